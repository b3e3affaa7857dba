//! A real nginx on loopback, with the configuration that Compose gives it.

use std::fs;
use std::ops::Deref;

use heroboard_tests::{Daemon, TestApi, eventually};
use reqwest::Method;
use tempfile::TempDir;

use crate::program::Served;

const TEMPLATE: &str = include_str!("../../../deploy/nginx.conf.template");

pub(crate) struct Nginx {
    api: TestApi,
    _daemon: Daemon,
    _folder: TempDir,
}

impl Nginx {
    pub(crate) async fn before([one, two]: &[Served; 2]) -> Self {
        let (folder, address) = (TempDir::new().unwrap(), format!("127.0.0.1:{}", Daemon::free_port()));
        let site = TEMPLATE.replace("${LISTEN}", &address);
        let site = site.replace("${NODE_1}", one.address()).replace("${NODE_2}", two.address());
        let temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
            .map(|kind| format!("{kind}_temp_path {kind};"));
        let whole = format!(
            "daemon off; master_process off; pid pid; events {{}} http {{ access_log off; {} {site} }}",
            temporary.concat()
        );
        fs::write(folder.path().join("nginx.conf"), whole).unwrap();
        let mut command = Daemon::command(Daemon::find("nginx", ["/usr/sbin".into()]), "TERM");
        let daemon = Daemon::start(command.args(["-c", "nginx.conf", "-e", "log", "-p"]).arg(folder.path()));

        let api = TestApi::at(format!("http://{address}"));
        eventually("nginx answers", async || api.request(Method::GET, "/healthz").send().await.ok()).await;
        Self { api, _daemon: daemon, _folder: folder }
    }
}

impl Deref for Nginx {
    type Target = TestApi;

    fn deref(&self) -> &TestApi {
        &self.api
    }
}
