//! A server from start to stop.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context as _;
use futures_util::future::join_all;
use tokio::time::{Instant, timeout_at};
use tokio_util::sync::CancellationToken;

use crate::config::{Config, Https};
use crate::door::Door;
use crate::http::{App, Frontage, Port, Purpose, Site};
use crate::services::Services;
use crate::store::{NodeAddresses, Store};
use crate::tls::Tls;
use crate::{own_address, upkeep};

/// Counted from the order to stop: for rooms to hand in, for the last commit, and for the last frames.
const ROOMS_STOP_WITHIN: Duration = Duration::from_millis(2500);
const JOURNAL_STOPS_WITHIN: Duration = Duration::from_millis(4000);
const ALL_STOPS_WITHIN: Duration = Duration::from_millis(4500);
/// A client that does not take its last frames holds the stop up no longer than this.
const LAST_FRAMES_WAIT: Duration = Duration::from_millis(500);

/// A server that has its ports and its database, and is ready to run.
pub struct Server {
    ports: Vec<Port>,
    app: Arc<App>,
}

impl Server {
    pub async fn bind(mut config: Config) -> anyhow::Result<Self> {
        let site = Site::load(config.web_dir.as_deref())?;
        let tls = config.https.clone().map(Tls::new).transpose()?;
        anyhow::ensure!(
            config.backups.is_none() || Store::is_file(&config.database)?,
            "--backup-dir is for SQLite; PostgreSQL has pg_dump"
        );
        let mut ports = vec![Port::open(&config.listen, Purpose::Arcade).await?];
        let address = ports[0].address()?;
        if let Some(Https::Acme(acme)) = &config.https {
            let usual = SocketAddr::new(address.ip(), 80).to_string();
            ports.push(Port::open(acme.redirect_listen.as_ref().unwrap_or(&usual), Purpose::Redirect).await?);
            let url = format!("https://{}:{}", acme.domain, address.port());
            config.public_url.get_or_insert_with(|| url.trim_end_matches(":443").into());
        }
        if let Some(listen) = &config.metrics_listen {
            ports.push(Port::open(listen, Purpose::Metrics).await?);
        }

        let (url, peer) = (config.node_url.as_deref(), config.peer_address.as_deref());
        let store =
            Store::open_to_serve(&config.database, NodeAddresses { url, peer, bound: Some(address) }).await?;
        if let Some(tls) = &tls {
            tls.present_stored(&store).await?;
        }
        let door = match &config.join_key {
            Some(key) => Some(Door::new(store.key("door").await?, key, config.limits.days_ahead)),
            None => None,
        };
        let services = Arc::new(Services::open(store, config.limits.clone()).await?);
        Ok(Self { ports, app: App::new(services, config, Frontage { address, site, tls, door }) })
    }

    pub fn address(&self) -> SocketAddr {
        self.app.address
    }

    pub(crate) fn scheme(&self) -> &'static str {
        if self.app.tls.is_some() { "https" } else { "http" }
    }

    /// The link that lets somebody into a private arcade.
    pub(crate) fn join_link(&self) -> Option<String> {
        let pass = self.app.door.as_ref()?.lasting_pass();
        let found = || format!("{}://{}", self.scheme(), own_address::find(self.address(), []));
        Some(format!("{}/#pass={pass}", self.app.config.public_url.clone().unwrap_or_else(found)))
    }

    /// Serves until `stop`. Then it stores every input, tells the clients to reconnect, leaves its rooms to any
    /// other node, and returns within 5 s.
    pub async fn run(self, stop: impl Future<Output = ()>) -> anyhow::Result<()> {
        let Self { ports, app } = self;
        let stop_writing = CancellationToken::new();
        let mut writer = tokio::spawn({
            let (services, stop) = (app.services.clone(), stop_writing.clone());
            async move { services.journal.write(&services.store, &services.telemetry, stop).await }
        });
        tokio::select! {
            _ = join_all(ports.into_iter().map(|port| port.serve(app.clone()))) => {}
            () = upkeep::run(app.clone()) => {}
            () = stop => {}
        }

        tracing::info!("stopping");
        let began = Instant::now();
        let _ = timeout_at(began + ROOMS_STOP_WITHIN, app.lobby.stop()).await;
        app.stopping.cancel();
        stop_writing.cancel();
        let flushed = timeout_at(began + JOURNAL_STOPS_WITHIN, &mut writer).await;
        writer.abort();
        app.tasks.close();
        let _ =
            timeout_at((Instant::now() + LAST_FRAMES_WAIT).min(began + ALL_STOPS_WITHIN), app.tasks.wait())
                .await;
        let _ = timeout_at(began + ALL_STOPS_WITHIN, app.services.store.close()).await;
        Ok(flushed
            .context("the database refused the last writes; matches will resume from their last commit")??)
    }
}
