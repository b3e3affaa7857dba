//! What the clients count, and the report that is made of it.

use std::collections::BTreeMap;
use std::fmt;
use std::time::Duration;

use hdrhistogram::Histogram;
use heroboard_shared::shooter::{TICKS_PER_FRAME, TICKS_PER_SECOND};
use serde::Serialize;

const FRAMES_PER_SECOND: u32 = TICKS_PER_SECOND / TICKS_PER_FRAME;
const ON_TIME: Duration = Duration::from_millis(25);
const SIGNIFICANT_DIGITS: u8 = 3;

/// Summed over all clients.
#[derive(Default)]
pub struct Tally {
    pub frames: u64,
    pub inputs: u64,
    pub lateness: Samples,
    pub(super) input_to_ack: Samples,
    pub(super) ticks: u64,
    pub(super) snapshots: u64,
    pub(super) rejected: u64,
    pub(super) matches: u64,
    pub(super) in_play: Duration,
    pub(super) received_bytes: u64,
    pub(super) sent_bytes: u64,
    pub(super) started: u32,
    errors: BTreeMap<String, u64>,
}

/// In microseconds.
pub struct Samples(Histogram<u64>);

impl Default for Samples {
    fn default() -> Self {
        Self(Histogram::new(SIGNIFICANT_DIGITS).expect("a histogram can be that precise"))
    }
}

impl Samples {
    pub fn record(&mut self, time: Duration) {
        let micros = u32::try_from(time.as_micros()).unwrap_or(u32::MAX);
        self.0.record(micros.into()).expect("the histogram grows to fit");
    }

    fn spread(&self) -> Option<Spread> {
        let ms = |quantile| self.0.value_at_quantile(quantile) as f64 / 1000.0;
        (!self.0.is_empty()).then(|| Spread { p50: ms(0.5), p99: ms(0.99), max: ms(1.0) })
    }
}

impl Tally {
    pub fn count_error(&mut self, code: &str) {
        *self.errors.entry(code.into()).or_default() += 1;
    }

    /// Forgets all but the errors.
    pub(super) fn restart(&mut self) {
        *self = Self { errors: std::mem::take(&mut self.errors), ..Self::default() };
    }

    pub(super) fn report(&self, rooms: u32, clients: u32, window: Duration) -> Report {
        let (seconds, in_play) = (window.as_secs_f64(), self.in_play.as_secs_f64());
        let client_seconds = seconds * f64::from(clients);
        // Only a shooter's frames fall due.
        let per_second = |count: u64| (!self.lateness.0.is_empty()).then(|| count as f64 / in_play);
        let share = |frames| per_second(frames).map(|rate| rate / f64::from(FRAMES_PER_SECOND));
        Report {
            rooms,
            clients,
            seconds,
            in_play: in_play / client_seconds,
            matches: self.matches,
            frames: self.frames,
            snapshots: self.snapshots,
            frames_per_second: per_second(self.frames),
            ticks_per_second: per_second(self.ticks),
            frames_delivered: share(self.frames),
            frames_on_time: share(self.lateness.0.count_between(0, ON_TIME.as_micros() as u64)),
            lateness_ms: self.lateness.spread(),
            inputs: self.inputs,
            rejected: self.rejected,
            input_to_ack_ms: self.input_to_ack.spread(),
            received_bytes_per_second: self.received_bytes as f64 / client_seconds,
            sent_bytes_per_second: self.sent_bytes as f64 / client_seconds,
            errors: self.errors.clone(),
        }
    }
}

/// Rates are for one client. Its fields are those of `--json`.
#[derive(Debug, Clone, Serialize)]
pub struct Report {
    pub rooms: u32,
    pub clients: u32,
    pub seconds: f64,
    /// The share of the time that was play, and not a countdown or a pause.
    pub in_play: f64,
    /// That ended.
    pub matches: u64,
    pub frames: u64,
    /// One for each client in each new match, and one whenever a client has fallen behind.
    pub snapshots: u64,
    /// In a second of play.
    pub frames_per_second: Option<f64>,
    pub ticks_per_second: Option<f64>,
    /// Shares of the frames that fell due.
    pub frames_delivered: Option<f64>,
    pub frames_on_time: Option<f64>,
    pub lateness_ms: Option<Spread>,
    pub inputs: u64,
    pub rejected: u64,
    pub input_to_ack_ms: Option<Spread>,
    pub received_bytes_per_second: f64,
    pub sent_bytes_per_second: f64,
    /// By code.
    pub errors: BTreeMap<String, u64>,
}

#[derive(Debug, Clone, Copy, Serialize)]
pub struct Spread {
    pub p50: f64,
    pub p99: f64,
    pub max: f64,
}

impl fmt::Display for Spread {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.1} ms median, {:.1} ms at 99%, {:.1} ms at most", self.p50, self.p99, self.max)
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { rooms, clients, seconds, matches, frames, inputs, rejected, .. } = self;
        writeln!(f, "rooms         {rooms}, with {clients} clients, for {seconds:.0} s")?;
        writeln!(f, "play          {:.1}% of the time; {matches} matches ended", self.in_play * 100.0)?;
        writeln!(f, "frames        {frames}, and {} snapshots", self.snapshots)?;
        if let (Some(frames), Some(ticks)) = (self.frames_per_second, self.ticks_per_second) {
            writeln!(f, "pace          {frames:.2} frames and {ticks:.1} ticks a second")?;
        }
        if let (Some(all), Some(on_time)) = (self.frames_delivered, self.frames_on_time) {
            let (all, on_time) = (all * 100.0, on_time * 100.0);
            writeln!(f, "delivered     {all:.1}% of frames due; {on_time:.1}% within {ON_TIME:?}")?;
        }
        if let Some(lateness) = self.lateness_ms {
            writeln!(f, "lateness      {lateness}")?;
        }
        writeln!(f, "inputs        {inputs}, of which {rejected} rejected")?;
        if let Some(wait) = self.input_to_ack_ms {
            writeln!(f, "input to ack  {wait}")?;
        }
        let (down, up) = (self.received_bytes_per_second, self.sent_bytes_per_second);
        writeln!(f, "payload       {down:.0} B/s to each client, {up:.0} B/s from each")?;
        let errors: Vec<_> = self.errors.iter().map(|(code, count)| format!("{count} {code}")).collect();
        write!(f, "errors        {}", if errors.is_empty() { "none".into() } else { errors.join(", ") })
    }
}
