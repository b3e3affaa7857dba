//! A request whose answer does not end, read on a thread of its own.

use std::io::Read as _;
use std::sync::mpsc;
use std::time::Duration;

use crate::platform::events::{MAX_WAITING_FRAMES, StreamEvent, Wake};

/// A read cannot be interrupted, so this is what frees the thread of a link that has died.
const LIFETIME: Duration = Duration::from_secs(15 * 60);

/// Once it is dropped, the connection ends with the next bytes that come.
pub(crate) struct Stream(mpsc::Receiver<StreamEvent>);

impl Stream {
    pub(crate) fn open(url: &str, token: Option<&str>, wake: Wake) -> Self {
        let (sender, events) = mpsc::sync_channel(MAX_WAITING_FRAMES);
        let agent = super::fetch::agent(LIFETIME);
        let request = token.into_iter().fold(agent.get(url), |request, token| {
            request.header("Authorization", format!("Bearer {token}"))
        });
        std::thread::spawn(move || {
            let report = |event| sender.send(event).inspect(|()| wake()).is_ok();
            let mut body = match request.call() {
                Ok(response) if response.status().is_success() => response.into_body().into_reader(),
                Ok(response) => return report(StreamEvent::Closed(response.status().as_u16())),
                Err(_) => return report(StreamEvent::Closed(0)),
            };
            let mut buffer = vec![0; 16 * 1024];
            while let Ok(length @ 1..) = body.read(&mut buffer)
                && report(StreamEvent::Bytes(buffer[..length].into()))
            {}
            report(StreamEvent::Closed(0))
        });
        Self(events)
    }

    pub(crate) fn next(&mut self) -> Option<StreamEvent> {
        self.0.try_recv().ok()
    }
}
