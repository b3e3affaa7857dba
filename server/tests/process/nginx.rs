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
    /// In turn. `/node/1` leads to the first alone, and so on, for nodes that have such a `--node-url`.
    pub(crate) async fn before(nodes: &[Served]) -> Self {
        let (mut servers, mut paths) = (String::new(), String::new());
        for (number, address) in (1..).zip(nodes.iter().map(Served::address)) {
            servers += &format!("server {address} fail_timeout=3s;");
            paths += &format!("location ^~ /node/{number}/api/ {{ proxy_pass http://{address}/api/; }}");
        }
        let site = TEMPLATE.replace("location / {", &format!("{paths} location / {{"));
        Self::start(&format!("upstream nodes {{ {servers} }} {site}"), "nodes", "127.0.0.1").await
    }

    pub(crate) async fn resolving(nodes: &str, resolver: &str) -> Self {
        Self::start(TEMPLATE, nodes, resolver).await
    }

    async fn start(template: &str, nodes: &str, resolver: &str) -> Self {
        let (folder, address) = (TempDir::new().unwrap(), format!("127.0.0.1:{}", Daemon::free_port()));
        let site = template
            .replace("${LISTEN}", &address)
            .replace("${NODES}", nodes)
            .replace("${RESOLVER}", resolver);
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
