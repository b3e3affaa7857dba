//! The Prometheus metrics of one server.

use std::sync::Arc;

use heroboard_shared::api::ErrorCode;
use metrics::{Counter, Gauge, Histogram, counter, gauge, histogram, with_local_recorder};
use metrics_exporter_prometheus::{PrometheusBuilder, PrometheusRecorder};

const SECONDS: &[f64] = &[0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1.0];

pub(crate) struct Telemetry {
    recorder: Arc<PrometheusRecorder>,
    pub(crate) rooms: Gauge,
    pub(crate) connections: Gauge,
    pub(crate) streams: Gauge,
    pub(crate) players: Gauge,
    pub(crate) spectators: Gauge,
    pub(crate) matches_finished: Counter,
    pub(crate) ticks: Counter,
    pub(crate) tick_lateness_seconds: Histogram,
    pub(crate) sent_bytes: Counter,
    pub(crate) received_bytes: Counter,
    pub(crate) viewers_fell_behind: Counter,
    pub(crate) commit_seconds: Histogram,
    pub(crate) commit_failures: Counter,
    pub(crate) passed_on: Gauge,
    pub(crate) last_backup: Gauge,
    pub(crate) backup_failures: Counter,
    pub(crate) certificate_ends: Gauge,
    pub(crate) certificate_failures: Counter,
}

macro_rules! described {
    ($kind:ident, $describe:ident, $name:literal, $help:literal) => {{
        metrics::$describe!($name, $help);
        $kind!($name)
    }};
}

impl Telemetry {
    pub(crate) fn new() -> Self {
        let recorder = Arc::new(
            PrometheusBuilder::new().set_buckets(SECONDS).expect("there are buckets").build_recorder(),
        );
        let _local = metrics::set_default_local_recorder(&recorder);
        metrics::describe_counter!(
            "heroboard_refusals_total",
            "Requests and connections turned away, by error code"
        );
        Self {
            rooms: described!(gauge, describe_gauge, "heroboard_rooms", "Open rooms"),
            connections: described!(gauge, describe_gauge, "heroboard_websockets", "Open WebSockets"),
            streams: described!(gauge, describe_gauge, "heroboard_event_streams", "Open event streams"),
            players: described!(gauge, describe_gauge, "heroboard_players", "Connected players"),
            spectators: described!(gauge, describe_gauge, "heroboard_spectators", "Connected spectators"),
            matches_finished: described!(
                counter,
                describe_counter,
                "heroboard_matches_total",
                "Results stored"
            ),
            ticks: described!(counter, describe_counter, "heroboard_ticks_total", "Shooter ticks run"),
            tick_lateness_seconds: described!(
                histogram,
                describe_histogram,
                "heroboard_tick_lateness_seconds",
                "How late rooms wake"
            ),
            sent_bytes: described!(
                counter,
                describe_counter,
                "heroboard_sent_bytes_total",
                "WebSocket payload sent"
            ),
            received_bytes: described!(
                counter,
                describe_counter,
                "heroboard_received_bytes_total",
                "WebSocket payload received"
            ),
            viewers_fell_behind: described!(
                counter,
                describe_counter,
                "heroboard_fell_behind_total",
                "Viewers skipped for reading slowly"
            ),
            commit_seconds: described!(
                histogram,
                describe_histogram,
                "heroboard_commit_seconds",
                "Journal commits"
            ),
            commit_failures: described!(
                counter,
                describe_counter,
                "heroboard_commit_failures_total",
                "Journal commits refused"
            ),
            passed_on: described!(
                gauge,
                describe_gauge,
                "heroboard_websockets_passed_on",
                "WebSockets carried to another node"
            ),
            last_backup: described!(
                gauge,
                describe_gauge,
                "heroboard_last_backup_timestamp_seconds",
                "When the newest backup was made"
            ),
            backup_failures: described!(
                counter,
                describe_counter,
                "heroboard_backup_failures_total",
                "Backups that failed"
            ),
            certificate_ends: described!(
                gauge,
                describe_gauge,
                "heroboard_certificate_expiry_timestamp_seconds",
                "When the certificate expires"
            ),
            certificate_failures: described!(
                counter,
                describe_counter,
                "heroboard_certificate_failures_total",
                "Certificates that could not be got or read"
            ),
            recorder: recorder.clone(),
        }
    }

    pub(crate) fn count_refusal(&self, code: ErrorCode) {
        with_local_recorder(&self.recorder, || {
            counter!("heroboard_refusals_total", "code" => code.as_str()).increment(1)
        });
    }

    pub(crate) fn render(&self) -> String {
        self.recorder.handle().render()
    }

    /// Folds samples into their buckets. Without it they pile up until the next scrape.
    pub(crate) fn tidy(&self) {
        self.recorder.handle().run_upkeep();
    }
}

/// Counts one on a gauge for as long as it lives.
pub(crate) struct Counted(Gauge);

impl Counted {
    pub(crate) fn on(gauge: &Gauge) -> Self {
        gauge.increment(1);
        Self(gauge.clone())
    }
}

impl Drop for Counted {
    fn drop(&mut self) {
        self.0.decrement(1);
    }
}
