//! Passes the driver's plain connections on to a server, over TLS or not. So both kinds of run have the same driver.

use std::fs;
use std::net::SocketAddr;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context as _, Result};
use tokio::io::copy_bidirectional;
use tokio::net::{TcpListener, TcpStream};
use tokio::task::JoinSet;
use tokio_rustls::TlsConnector;
use tokio_rustls::rustls::crypto::aws_lc_rs::default_provider;
use tokio_rustls::rustls::{ClientConfig, RootCertStore};

const NAME: &str = "localhost";

/// It stops when it is dropped.
pub(crate) struct Relay {
    pub(crate) url: String,
    _task: JoinSet<()>,
}

/// Writes a certificate and its key for the server. Gives its flags, and a client that trusts it.
pub(crate) fn certify(folder: &Path) -> Result<(Vec<String>, TlsConnector)> {
    let (made, mut flags) = (rcgen::generate_simple_self_signed([NAME.into()])?, Vec::new());
    for (name, pem) in [("tls-cert", made.cert.pem()), ("tls-key", made.signing_key.serialize_pem())] {
        fs::write(folder.join(name), pem)?;
        flags.push(format!("--{name}={}", folder.join(name).display()));
    }
    let mut roots = RootCertStore::empty();
    roots.add(made.cert.der().clone())?;
    let config = ClientConfig::builder_with_provider(Arc::new(default_provider()));
    let config = config.with_safe_default_protocol_versions()?.with_root_certificates(roots);
    Ok((flags, Arc::new(config.with_no_client_auth()).into()))
}

impl Relay {
    pub(crate) async fn to(url: &str, tls: Option<TlsConnector>) -> Result<Self> {
        let server: SocketAddr = url.split_once("://").context("a URL has a scheme")?.1.parse()?;
        let (listener, mut task) = (TcpListener::bind("127.0.0.1:0").await?, JoinSet::new());
        let url = format!("http://{}", listener.local_addr()?);
        task.spawn(async move {
            let mut connections = JoinSet::new();
            // The driver counts a connection that fails.
            while let Ok((near, _)) = listener.accept().await {
                connections.spawn(pass_on(near, server, tls.clone()));
            }
        });
        Ok(Self { url, _task: task })
    }
}

async fn pass_on(mut near: TcpStream, server: SocketAddr, tls: Option<TlsConnector>) -> Result<()> {
    let mut far = TcpStream::connect(server).await?;
    near.set_nodelay(true).and(far.set_nodelay(true))?;
    match tls {
        Some(tls) => copy_bidirectional(&mut near, &mut tls.connect(NAME.try_into()?, far).await?).await?,
        None => copy_bidirectional(&mut near, &mut far).await?,
    };
    Ok(())
}
