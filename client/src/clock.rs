//! The client's one clock, which the socket's thread and the frames share.

use std::sync::LazyLock;

use web_time::Instant;

/// Seconds since the clock was first read. It never goes back.
pub fn now() -> f64 {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed().as_secs_f64()
}
