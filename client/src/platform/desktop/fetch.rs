//! An HTTP request on a thread of its own.

use std::error::Error;
use std::time::Duration;

use ureq::Agent;
use ureq::tls::{RootCerts, TlsConfig};

use crate::platform::http::{Request, Response};

/// Far more than any replay file.
const MAX_BODY_BYTES: u64 = 256 << 20;

pub(crate) fn fetch(request: Request, done: impl FnOnce(Result<Response, String>) + Send + 'static) {
    std::thread::spawn(move || done(exchange(request).map_err(|error| error.to_string())));
}

/// It trusts the authorities that this system does, an office's own among them.
pub(super) fn agent(limit: Duration) -> Agent {
    let tls = TlsConfig::builder().root_certs(RootCerts::PlatformVerifier).build();
    Agent::config_builder()
        .tls_config(tls)
        .timeout_global(Some(limit))
        .http_status_as_error(false)
        .build()
        .new_agent()
}

fn exchange(Request { method, url, headers, body, limit }: Request) -> Result<Response, Box<dyn Error>> {
    let agent = agent(limit);
    let head = ureq::http::Request::builder().method(method).uri(url);
    let head = headers.into_iter().fold(head, |head, (name, value)| head.header(name, value));
    let mut response = match body {
        Some(body) => agent.run(head.body(body)?)?,
        None => agent.run(head.body(())?)?,
    };
    let body = response.body_mut().with_config().limit(MAX_BODY_BYTES).read_to_vec()?;
    let retry_after = response.headers().get("retry-after").and_then(|value| value.to_str().ok());
    Ok(Response { status: response.status().as_u16(), retry_after: retry_after.map(str::to_owned), body })
}

#[cfg(test)]
mod tests {
    use std::io::Write as _;
    use std::net::TcpListener;
    use std::sync::mpsc;

    use super::*;

    #[test]
    fn a_request_ends_at_its_limit_wherever_the_answer_stops() {
        for said in ["", "HTTP/1.1 200 OK\r\n", "HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\n{"] {
            for (method, body) in [("GET", None), ("POST", Some(b"{}".to_vec()))] {
                let listener = TcpListener::bind("127.0.0.1:0").unwrap();
                let url = format!("http://{}/", listener.local_addr().unwrap());
                let (sender, outcome) = mpsc::channel();
                let limit = Duration::from_millis(500);
                fetch(Request { method, url, headers: Vec::new(), body, limit }, move |outcome| {
                    sender.send(outcome.err()).unwrap();
                });
                let (mut stream, _) = listener.accept().unwrap();
                stream.write_all(said.as_bytes()).unwrap();
                let cause = outcome.recv_timeout(heroboard_tests::PATIENCE).unwrap().unwrap();
                assert!(cause.contains("timeout"), "{method} after {said:?}: {cause}");
            }
        }
    }
}
