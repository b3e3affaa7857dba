//! HTTPS. Only a handshake looks at the certificate, so a new one disturbs no open connection.

mod acme;
mod certificate;
mod files;

use std::sync::Arc;

use anyhow::Result;
use rustls::ServerConfig;
use rustls::crypto::aws_lc_rs::default_provider;
use tokio_rustls::TlsAcceptor;

use self::certificate::Presented;
use crate::config::Https;
use crate::services::Services;
use crate::store::{Store, StoreError};

pub(crate) struct Tls {
    pub(crate) acceptor: TlsAcceptor,
    presented: Arc<Presented>,
    source: Https,
}

impl Tls {
    /// It fails if a file that the host has named is of no use.
    pub(crate) fn new(source: Https) -> Result<Self> {
        // The ACME library leaves the choice to rustls, which panics if it has two. This fails only if it is done already.
        let _ = default_provider().install_default();
        let presented = Arc::<Presented>::default();
        match &source {
            Https::Files(files) => presented.replace(&files::load(files)?),
            Https::Acme(acme) => acme::client(acme).map(drop)?,
        }
        let config = ServerConfig::builder_with_provider(default_provider().into())
            .with_safe_default_protocol_versions()?;
        let mut config = config.with_no_client_auth().with_cert_resolver(presented.clone());
        config.alpn_protocols = vec![b"http/1.1".into()];
        Ok(Self { acceptor: Arc::new(config).into(), presented, source })
    }

    /// So that the first connection after a restart already has it.
    pub(crate) async fn present_stored(&self, store: &Store) -> Result<(), StoreError> {
        let Https::Acme(acme) = &self.source else { return Ok(()) };
        acme::present_stored(acme, store, &self.presented).await.map(drop)
    }

    /// Runs until it is dropped.
    pub(crate) async fn keep_current(&self, services: &Services) {
        match &self.source {
            Https::Files(files) => files::watch(files, &self.presented, &services.telemetry).await,
            Https::Acme(acme) => acme::renew(acme, &self.presented, services).await,
        }
    }

    /// What the authority wants to hear when it asks for `token`.
    pub(crate) async fn answer(&self, store: &Store, token: &str) -> Result<Option<String>, StoreError> {
        let Https::Acme(acme) = &self.source else { return Ok(None) };
        let answer = store.certificate(&acme::name(acme)).await?.answer;
        Ok(answer.split_once('.').is_some_and(|(asked, _)| asked == token).then_some(answer))
    }
}
