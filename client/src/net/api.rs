//! The HTTP API. A request returns at once, and its answer is picked up in a later frame.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::mpsc;
use std::time::Duration;

use heroboard_shared::api::ErrorCode;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::failure::Failure;
use crate::platform::{self, Request, Response, Wake};

/// Short enough to ask again, and more than once, within the 30 s that a match waits for a missing player.
const READ_LIMIT: Duration = Duration::from_secs(10);
/// Quick match keeps a request for 20 s.
const WRITE_LIMIT: Duration = Duration::from_secs(30);
const DOWNLOAD_LIMIT: Duration = Duration::from_secs(120);

/// An answer that is on its way. It comes within the request's time limit, if only as a failure.
pub(crate) struct Pending<T>(Option<(mpsc::Receiver<Result<T, Failure>>, Api)>);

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
        let answer = self.0.as_ref()?.0.try_recv().ok()?;
        let (_, asker) = self.0.take()?;
        if answer.as_ref().is_err_and(Failure::means_signed_out) {
            asker.refused.set(asker.token);
        }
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

/// One that has not been asked for yet.
impl<T> Default for Fetch<T> {
    fn default() -> Self {
        Pending::default().into()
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

    pub(crate) fn is_refused_as(&mut self, code: ErrorCode) -> bool {
        matches!(self.get(), Some(Err(failure)) if failure.is(code))
    }
}

#[derive(Clone)]
pub(crate) struct Api {
    pub server: String,
    pub token: Option<String>,
    /// Even to watch, the server wants the token.
    pub is_private: bool,
    pub wake: Wake,
    /// The token that the server last turned down, whichever screen had asked.
    refused: Rc<Cell<Option<String>>>,
}

impl Api {
    pub(crate) fn new(wake: Wake) -> Self {
        Self { server: String::new(), token: None, is_private: false, wake, refused: Rc::default() }
    }

    /// For another player at this device.
    pub(crate) fn as_player(&self, token: &str) -> Self {
        Self { token: Some(token.to_owned()), refused: Rc::default(), ..self.clone() }
    }

    /// Whether an answer has just shown that the token in use is no good.
    pub(crate) fn take_refusal(&self) -> bool {
        self.refused.take().is_some_and(|refused| self.token == Some(refused))
    }

    /// Makes text safe to put in a query or a path. In a path, a + would not stand for a space.
    pub(crate) fn escape(text: &str) -> String {
        String::from_iter(form_urlencoded::byte_serialize(text.as_bytes())).replace('+', "%20")
    }

    pub(crate) fn url(&self, path: &str) -> String {
        format!("{}/api/v1{path}", self.server)
    }

    pub(crate) fn get<T: DeserializeOwned + Send + 'static>(&self, path: &str) -> Pending<T> {
        self.send("GET", path, None, READ_LIMIT, read_json)
    }

    pub(crate) fn post<T: DeserializeOwned + Send + 'static>(
        &self,
        path: &str,
        body: &impl Serialize,
    ) -> Pending<T> {
        self.send("POST", path, Some(json(body)), WRITE_LIMIT, read_json)
    }

    pub(crate) fn patch<T: DeserializeOwned + Send + 'static>(
        &self,
        path: &str,
        body: &impl Serialize,
    ) -> Pending<T> {
        self.send("PATCH", path, Some(json(body)), WRITE_LIMIT, read_json)
    }

    /// Like `post`, for a route that answers 202 until it has something: that is None.
    pub(crate) fn wait_for<T: DeserializeOwned + Send + 'static>(
        &self,
        path: &str,
        body: &impl Serialize,
    ) -> Pending<Option<T>> {
        self.send("POST", path, Some(json(body)), WRITE_LIMIT, |response| {
            if response.status == 202 { Ok(None) } else { read_json(response).map(Some) }
        })
    }

    /// A `POST` with no body, whose answer says nothing but that it worked.
    pub(crate) fn act(&self, path: &str) -> Pending<()> {
        self.send("POST", path, Some(Vec::new()), WRITE_LIMIT, |_| Ok(()))
    }

    /// A request with a body, whose answer is not needed.
    pub(crate) fn tell(&self, method: &'static str, path: &str, body: &impl Serialize) -> Pending<()> {
        self.send(method, path, Some(json(body)), WRITE_LIMIT, |_| Ok(()))
    }

    pub(crate) fn delete(&self, path: &str) -> Pending<()> {
        self.send("DELETE", path, None, WRITE_LIMIT, |_| Ok(()))
    }

    pub(crate) fn download(&self, path: &str) -> Pending<Vec<u8>> {
        self.send("GET", path, None, DOWNLOAD_LIMIT, |response| Ok(response.body))
    }

    fn send<T: Send + 'static>(
        &self,
        method: &'static str,
        path: &str,
        body: Option<Vec<u8>>,
        limit: Duration,
        read: fn(Response) -> Result<T, Failure>,
    ) -> Pending<T> {
        let kind = body.as_ref().map(|_| ("Content-Type", "application/json".to_owned()));
        let bearer = self.token.as_ref().map(|token| ("Authorization", format!("Bearer {token}")));
        let headers = kind.into_iter().chain(bearer).collect();
        let (sender, receiver) = mpsc::sync_channel(1);
        let wake = self.wake.clone();
        platform::fetch(Request { method, url: self.url(path), headers, body, limit }, move |outcome| {
            let answer = match outcome {
                Ok(response @ Response { status: 200..300, .. }) => read(response),
                Ok(response) => Err(Failure::of(&response)),
                Err(cause) => Err(Failure::unreachable(cause)),
            };
            if sender.try_send(answer).is_ok() {
                wake();
            }
        });
        Pending(Some((receiver, self.clone())))
    }
}

fn json(body: &impl Serialize) -> Vec<u8> {
    let mut bytes = Vec::new();
    heroboard_shared::wire::write_json(body, &mut bytes);
    bytes
}

fn read_json<T: DeserializeOwned>(response: Response) -> Result<T, Failure> {
    serde_json::from_slice(&response.body).map_err(Failure::unreadable)
}
