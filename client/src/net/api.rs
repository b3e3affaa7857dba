//! The HTTP API. A request returns at once, and its answer is picked up in a later frame.

use std::sync::mpsc;
use std::time::Duration;

use ehttp::Method;
use heroboard_shared::api::ErrorBody;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Wake;

/// Why something did not work: the server's own error, or one of the codes here.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Failure {
    pub code: String,
    pub message: String,
    /// Whether the same request may work later.
    pub passing: bool,
}

impl Failure {
    /// No answer came.
    pub(crate) const UNREACHABLE: &str = "unreachable";
    /// An answer came that this version cannot read.
    pub(crate) const UNREADABLE: &str = "unreadable";

    pub(crate) fn lasting(code: &str, message: impl ToString) -> Self {
        Self { code: code.to_owned(), message: message.to_string(), passing: false }
    }

    pub(crate) fn unreachable(message: impl ToString) -> Self {
        Self { passing: true, ..Self::lasting(Self::UNREACHABLE, message) }
    }

    /// Whether the server and this client no longer understand each other.
    pub(crate) fn means_upgrade(&self) -> bool {
        [Self::UNREADABLE, "unsupported_protocol", "unknown_game"].contains(&self.code.as_str())
    }

    fn of(response: &ehttp::Response) -> Self {
        let passing = response.status >= 500 || response.status == 429;
        let status = format!("HTTP {} {}", response.status, response.status_text);
        match serde_json::from_slice(&response.bytes) {
            Ok(ErrorBody { error, .. }) => Self { code: error.code, message: error.message, passing },
            // A proxy speaks for a server that is down.
            Err(_) if passing => Self::unreachable(status),
            Err(_) => Self::lasting(Self::UNREADABLE, status),
        }
    }
}

/// An answer that is on its way.
pub(crate) struct Pending<T>(Option<mpsc::Receiver<Result<T, Failure>>>);

impl<T> Default for Pending<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T> Pending<T> {
    pub(crate) fn is_waiting(&self) -> bool {
        self.0.is_some()
    }

    /// The answer, once.
    pub(crate) fn take(&mut self) -> Option<Result<T, Failure>> {
        let answer = self.0.as_ref()?.try_recv().ok()?;
        self.0 = None;
        Some(answer)
    }
}

/// An answer that is kept for showing. While it is asked for again, the old one stays.
pub(crate) struct Fetch<T> {
    pending: Pending<T>,
    answer: Option<Result<T, Failure>>,
}

impl<T> From<Pending<T>> for Fetch<T> {
    fn from(pending: Pending<T>) -> Self {
        Self { pending, answer: None }
    }
}

impl<T> Fetch<T> {
    pub(crate) fn refresh(&mut self, pending: Pending<T>) {
        self.pending = pending;
        self.answer.take_if(|answer| answer.is_err());
    }

    pub(crate) fn get(&mut self) -> Option<&Result<T, Failure>> {
        if let Some(answer) = self.pending.take() {
            self.answer = Some(answer);
        }
        self.answer.as_ref()
    }

    pub(crate) fn ready(&mut self) -> Option<&T> {
        self.get()?.as_ref().ok()
    }
}

#[derive(Clone)]
pub(crate) struct Api {
    pub server: String,
    pub token: Option<String>,
    pub wake: Wake,
}

impl Api {
    /// Makes a cursor safe to put in a query.
    pub(crate) fn escape(text: &str) -> String {
        percent_encoding::utf8_percent_encode(text, percent_encoding::NON_ALPHANUMERIC).to_string()
    }

    pub(crate) fn url(&self, path: &str) -> String {
        format!("{}/api/v1{path}", self.server)
    }

    pub(crate) fn get<T: DeserializeOwned + Send + 'static>(&self, path: &str) -> Pending<T> {
        self.send(Method::GET, path, None, read_json)
    }

    pub(crate) fn post<T: DeserializeOwned + Send + 'static>(
        &self,
        path: &str,
        body: &impl Serialize,
    ) -> Pending<T> {
        self.send(Method::POST, path, Some(json(body)), read_json)
    }

    pub(crate) fn patch<T: DeserializeOwned + Send + 'static>(
        &self,
        path: &str,
        body: &impl Serialize,
    ) -> Pending<T> {
        self.send(Method::PATCH, path, Some(json(body)), read_json)
    }

    /// Like `post`, for a route that answers 202 until it has something: that is None.
    pub(crate) fn wait_for<T: DeserializeOwned + Send + 'static>(
        &self,
        path: &str,
        body: &impl Serialize,
    ) -> Pending<Option<T>> {
        self.send(Method::POST, path, Some(json(body)), |response| {
            if response.status == 202 { Ok(None) } else { read_json(response).map(Some) }
        })
    }

    /// For a request whose answer says nothing but that it worked.
    pub(crate) fn act(&self, method: Method, path: &str) -> Pending<()> {
        self.send(method, path, None, |_| Ok(()))
    }

    pub(crate) fn download(&self, path: &str) -> Pending<Vec<u8>> {
        self.send(Method::GET, path, None, |response| Ok(response.bytes))
    }

    fn send<T: Send + 'static>(
        &self,
        method: Method,
        path: &str,
        body: Option<Vec<u8>>,
        read: fn(ehttp::Response) -> Result<T, Failure>,
    ) -> Pending<T> {
        // Quick match keeps a request for 20 s.
        let timeout = Duration::from_secs(if method == Method::GET { 15 } else { 30 });
        let mut request = ehttp::Request::new(method, self.url(path), ehttp::Headers::default());
        request.timeout = Some(timeout);
        if let Some(body) = body {
            request = request.with_body(body).with_header("Content-Type", "application/json");
        }
        if let Some(token) = &self.token {
            request = request.with_header("Authorization", format!("Bearer {token}"));
        }
        let (sender, receiver) = mpsc::sync_channel(1);
        let wake = self.wake.clone();
        ehttp::fetch(request, move |outcome| {
            let answer = match outcome {
                Ok(response) if response.ok => read(response),
                Ok(response) => Err(Failure::of(&response)),
                Err(cause) => Err(Failure::unreachable(cause)),
            };
            if sender.try_send(answer).is_ok() {
                wake();
            }
        });
        Pending(Some(receiver))
    }
}

fn json(body: &impl Serialize) -> Vec<u8> {
    let mut bytes = Vec::new();
    heroboard_shared::wire::write_json(body, &mut bytes);
    bytes
}

fn read_json<T: DeserializeOwned>(response: ehttp::Response) -> Result<T, Failure> {
    serde_json::from_slice(&response.bytes).map_err(|error| Failure::lasting(Failure::UNREADABLE, error))
}
