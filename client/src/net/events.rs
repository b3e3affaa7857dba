//! A stream of Server-Sent Events that keeps itself open.

use super::Api;
use crate::platform::{Stream, StreamEvent};

/// The server speaks at least every 50 s.
const SILENCE_S: f64 = 70.0;
const LONGEST_PAUSE_S: f64 = 15.0;
/// Far more than any event.
const MOST_UNREAD_BYTES: usize = 1 << 20;

#[derive(Debug, PartialEq)]
pub(crate) enum Told {
    /// From now on nothing is missed. What happened before has to be asked for.
    Opened,
    Event {
        name: String,
        data: String,
    },
    /// With the status of the answer, if it was no success.
    Closed(u16),
}

#[derive(Default)]
pub(crate) struct EventSource {
    /// The URL and the token.
    wanted: (String, Option<String>),
    stream: Option<Stream>,
    unread: Vec<u8>,
    is_open: bool,
    failures: i32,
    /// When to open the stream afresh, unless it says something first.
    pub due_at: f64,
}

impl EventSource {
    /// All that has arrived. It listens to `path`, which has a query, as the player if `is_player`.
    pub(crate) fn poll(&mut self, api: &Api, path: &str, is_player: bool, now: f64) -> Vec<Told> {
        let unseen = if api.is_private && !is_player { "&unseen=true" } else { "" };
        let wanted = (api.url(path) + unseen, api.token.clone().filter(|_| is_player || api.is_private));
        if wanted != self.wanted {
            *self = Self { wanted, ..Self::default() };
        }
        let mut told = Vec::new();
        while let Some(event) = self.stream.as_mut().and_then(Stream::next) {
            let status = match event {
                StreamEvent::Bytes(bytes) if self.unread.len() < MOST_UNREAD_BYTES => {
                    told.extend((!std::mem::replace(&mut self.is_open, true)).then_some(Told::Opened));
                    told.extend(self.read(&bytes));
                    (self.failures, self.due_at) = (0, now + SILENCE_S);
                    continue;
                }
                StreamEvent::Bytes(_) => 0,
                StreamEvent::Closed(status) => status,
            };
            told.push(Told::Closed(status));
            (self.stream, self.due_at) = (None, now + 2f64.powi(self.failures).min(LONGEST_PAUSE_S));
            self.failures = self.failures.saturating_add(1);
        }
        if now >= self.due_at {
            self.stream = Some(Stream::open(&self.wanted.0, self.wanted.1.as_deref(), api.wake.clone()));
            (self.unread, self.is_open, self.due_at) = (Vec::new(), false, now + SILENCE_S);
        }
        told
    }

    /// Our server ends lines with LF, and gives each event one line of data.
    fn read(&mut self, bytes: &[u8]) -> Vec<Told> {
        self.unread.extend(bytes);
        let Some(last) = self.unread.windows(2).rposition(|two| two == b"\n\n") else { return Vec::new() };
        let whole: Vec<u8> = self.unread.drain(..last + 2).collect();
        let read = |event: &str| {
            let field = |name| event.lines().find_map(|line| line.strip_prefix(name)).map(str::to_owned);
            Some(Told::Event { name: field("event: ")?, data: field("data: ")? })
        };
        String::from_utf8_lossy(&whole).split("\n\n").filter_map(read).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn events_are_read_wherever_their_bytes_are_cut() {
        let bytes =
            "id: 1\n\nevent: a\ndata: \"安\"\nid: 1\n\nid: 2\nevent: b\ndata: {}\n\nevent: cut".as_bytes();
        for size in 1..=bytes.len() {
            let mut source = EventSource::default();
            let told: Vec<_> = bytes.chunks(size).flat_map(|chunk| source.read(chunk)).collect();
            assert_eq!(
                told,
                [("a", "\"安\""), ("b", "{}")]
                    .map(|(name, data)| Told::Event { name: name.into(), data: data.into() })
            );
        }
    }
}
