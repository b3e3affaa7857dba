//! A server from start to stop.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context as _;
use tokio::net::TcpListener;
use tokio::time::{Instant, timeout_at};
use tokio_util::sync::CancellationToken;

use crate::config::Config;
use crate::http::{self, App, Site};
use crate::services::Services;
use crate::store::Store;
use crate::upkeep;

/// Counted from the order to stop: for rooms to hand in, for the last commit, and for the last frames.
const ROOMS_STOP_WITHIN: Duration = Duration::from_millis(2500);
const JOURNAL_STOPS_WITHIN: Duration = Duration::from_millis(4000);
const ALL_STOPS_WITHIN: Duration = Duration::from_millis(4500);
/// A client that does not take its last frames holds the stop up no longer than this.
const LAST_FRAMES_WAIT: Duration = Duration::from_millis(500);

/// A server that has its port and its database, and is ready to run.
pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
    app: Arc<App>,
}

impl Server {
    pub async fn bind(config: Config) -> anyhow::Result<Self> {
        let site = Site::load(config.web_dir.as_deref())?;
        let listener = http::listen(&config.listen)
            .await
            .with_context(|| format!("cannot listen on {}", config.listen))?;
        let address = listener.local_addr()?;
        let store = Store::open_to_serve(&config.database, config.node_url.as_deref()).await?;
        let services = Arc::new(Services::open(store, config.limits.clone()).await?);
        Ok(Self { listener, address, app: App::new(services, config, site, address) })
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Serves until `stop`. Then it stores every input, tells the clients to reconnect, leaves its rooms to any
    /// other node, and returns within 5 s.
    pub async fn run(self, stop: impl Future<Output = ()>) -> anyhow::Result<()> {
        let Self { listener, app, .. } = self;
        let stop_writing = CancellationToken::new();
        let mut writer = tokio::spawn({
            let (services, stop) = (app.services.clone(), stop_writing.clone());
            async move { services.journal.write(&services.store, &services.telemetry, stop).await }
        });
        tokio::select! {
            () = http::serve(listener, app.clone()) => {}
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
