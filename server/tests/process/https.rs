//! HTTPS with the host's own files. The browser scenarios try an authority.

use std::fs;
use std::net::TcpListener;
use std::sync::Arc;

use futures_util::{SinkExt as _, StreamExt as _};
use heroboard_tests::{Daemon, TestApi, TestDatabase, eventually};
use rcgen::{CertifiedKey, KeyPair};
use rustls::{ClientConfig, RootCertStore};
use tempfile::TempDir;
use tokio::io::{AsyncReadExt as _, AsyncWriteExt as _};
use tokio::net::TcpStream;
use tokio_rustls::TlsConnector;
use tokio_rustls::client::TlsStream;
use tokio_tungstenite::tungstenite::Message;

use crate::cluster::postgres;
use crate::program::{Served, run};

struct Pem {
    made: CertifiedKey<KeyPair>,
    certificate: String,
    key: String,
    _folder: TempDir,
}

impl Pem {
    fn new() -> Self {
        let (made, folder) =
            (rcgen::generate_simple_self_signed(["localhost".into()]).unwrap(), TempDir::new().unwrap());
        let [certificate, key] =
            ["cert.pem", "key.pem"].map(|name| folder.path().join(name).display().to_string());
        // As Notepad saves it.
        fs::write(&certificate, format!("\u{FEFF}{}", made.cert.pem().replace('\n', "\r\n"))).unwrap();
        fs::write(&key, made.signing_key.serialize_pem()).unwrap();
        Self { made, certificate, key, _folder: folder }
    }

    fn flags(&self) -> [&str; 4] {
        ["--tls-cert", &self.certificate, "--tls-key", &self.key]
    }

    /// None unless the server shows this very certificate.
    async fn connect(&self, server: &Served) -> Option<TlsStream<TcpStream>> {
        let mut roots = RootCertStore::empty();
        roots.add(self.made.cert.der().clone()).unwrap();
        let config =
            ClientConfig::builder_with_provider(Arc::new(rustls::crypto::aws_lc_rs::default_provider()));
        let config = config.with_safe_default_protocol_versions().unwrap().with_root_certificates(roots);
        let stream = TcpStream::connect(server.address()).await.unwrap();
        TlsConnector::from(Arc::new(config.with_no_client_auth()))
            .connect("localhost".try_into().unwrap(), stream)
            .await
            .ok()
    }

    async fn ask(&self, server: &Served, route: &str, token: &str, body: &str) -> String {
        exchange(self.connect(server).await.unwrap(), route, token, body).await
    }

    async fn open_room(&self, server: &Served) -> serde_json::Value {
        let json = |answer: String| {
            serde_json::from_str::<serde_json::Value>(answer.split_once("\r\n\r\n").unwrap().1).unwrap()
        };
        let guest = json(self.ask(server, "POST /api/v1/players", "", "").await);
        let (token, room) = (guest["token"].as_str().unwrap(), r#"{"game": "mines", "mode": "versus"}"#);
        json(self.ask(server, "POST /api/v1/rooms", token, room).await)
    }

    async fn watch(
        &self,
        server: &Served,
        url: &str,
    ) -> tokio_tungstenite::WebSocketStream<TlsStream<TcpStream>> {
        let (mut socket, _) =
            tokio_tungstenite::client_async(url, self.connect(server).await.unwrap()).await.unwrap();
        socket.send(Message::text(r#"{"type": "hello", "protocol": 1, "role": "spectator"}"#)).await.unwrap();
        assert!(socket.next().await.unwrap().unwrap().to_text().unwrap().contains("welcome"));
        socket
    }
}

async fn exchange(
    mut stream: impl tokio::io::AsyncRead + tokio::io::AsyncWrite + Unpin,
    route: &str,
    token: &str,
    body: &str,
) -> String {
    let head = format!(
        "{route} HTTP/1.1\r\nhost: localhost:9\r\nconnection: close\r\nauthorization: Bearer {token}"
    );
    stream
        .write_all(format!("{head}\r\ncontent-length: {}\r\n\r\n{body}", body.len()).as_bytes())
        .await
        .unwrap();
    let mut answer = String::new();
    stream.read_to_string(&mut answer).await.unwrap();
    answer
}

#[tokio::test]
async fn new_files_are_read_and_no_socket_is_dropped() {
    let (database, old, new) = (TestDatabase::sqlite(), Pem::new(), Pem::new());
    let server = Served::with(&database, |it| it.args(old.flags()));
    assert!(server.url().starts_with("https://"));
    let room = old.open_room(&server).await;
    let url = room["ws_url"].as_str().unwrap();
    assert!(url.starts_with("wss://localhost:9/"), "{url}");
    let mut socket = old.watch(&server, url).await;

    fs::copy(&new.certificate, &old.certificate).unwrap();
    server.expect_in_log("the certificate stays as it was").await;
    assert!(old.connect(&server).await.is_some());
    fs::copy(&new.key, &old.key).unwrap();
    eventually("it shows the new one", async || new.connect(&server).await).await;
    socket.send(Message::Ping("still here".into())).await.unwrap();
    while !socket.next().await.unwrap().unwrap().is_pong() {}
}

#[tokio::test]
async fn plain_http_is_sent_on_and_the_metrics_have_a_port_of_their_own() {
    let (database, pem, apart) =
        (TestDatabase::sqlite(), Pem::new(), format!("127.0.0.1:{}", Daemon::free_port()));
    let server = Served::with(&database, |it| it.args(pem.flags()).args(["--metrics-listen", &apart]));
    let plain =
        exchange(TcpStream::connect(server.address()).await.unwrap(), "GET /join/K7MX3P?watch", "", "").await;
    assert!(
        plain.starts_with("HTTP/1.1 308")
            && plain.contains("location: https://localhost:9/join/K7MX3P?watch\r"),
        "{plain}"
    );
    assert!(pem.ask(&server, "GET /metrics", "", "").await.starts_with("HTTP/1.1 404"));

    let apart = TestApi::at(format!("http://{apart}"));
    pem.open_room(&server).await;
    apart.expect_metric("heroboard_rooms", 1.0).await;
    assert_eq!(apart.get("/games").await.status, 404);
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn nodes_with_https_pass_sockets_on() {
    let (postgres, pem) = (postgres(), Pem::new());
    let database = TestDatabase::within(&postgres);
    let [owner, other] = [(); 2].map(|()| Served::with(&database, |it| it.args(pem.flags())));
    pem.watch(&other, pem.open_room(&owner).await["ws_url"].as_str().unwrap()).await;
}

#[test]
fn a_bad_file_or_a_taken_port_is_named_with_what_to_do() {
    let (database, pem, other) = (TestDatabase::sqlite(), Pem::new(), Pem::new());
    let cut = format!("{}.cut", pem.certificate);
    fs::write(&cut, &pem.made.cert.pem()[..200]).unwrap();
    for (certificate, key, advice) in [
        (&pem.key, &pem.certificate, "give the certificate as PEM"),
        (&pem.certificate, &pem.certificate, "give the key as PEM, with no passphrase"),
        (&pem.certificate, &other.key, "give its own key"),
        (&cut, &pem.key, "copy it again"),
        (&pem.certificate, &format!("{cut}.lost"), "cannot read --tls-key"),
    ] {
        run(database.location(), &["--tls-cert", certificate, "--tls-key", key]).failed(1, advice);
    }
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = taken.local_addr().unwrap().to_string();
    let serve = |root: &str| {
        let authority = ["--acme-directory", &format!("https://{address}/dir"), "--acme-root", root];
        run(
            database.location(),
            &[&["--domain", "localhost", "--redirect-listen", &address], &authority[..]].concat(),
        )
    };
    serve(&pem.key).failed(1, "cannot use --acme-root");
    let root = format!("{cut}.root");
    fs::write(&root, pem.made.cert.pem()).unwrap();
    serve(&root).failed(1, "stop the program that has this port, or name another with --redirect-listen");
}
