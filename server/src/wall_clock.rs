//! The time of day, as it is stored and shown. Nothing here depends on the host's time zone.

use std::time::Duration;

use jiff::Timestamp;

/// Milliseconds since 1970, in UTC.
pub(crate) type UnixMs = i64;

pub(crate) fn now() -> UnixMs {
    Timestamp::now().as_millisecond()
}

pub(crate) fn millis(duration: Duration) -> i64 {
    duration.as_millis().try_into().unwrap_or(i64::MAX)
}

pub(crate) fn ago(duration: Duration) -> UnixMs {
    now().saturating_sub(millis(duration))
}

pub(crate) fn timestamp(at: UnixMs) -> Timestamp {
    Timestamp::from_millisecond(at).unwrap_or_default()
}

pub(crate) fn rfc3339(at: UnixMs) -> String {
    format!("{:.3}", timestamp(at))
}

pub(crate) fn parse(rfc3339: &str) -> Option<UnixMs> {
    rfc3339.parse().ok().map(Timestamp::as_millisecond)
}

const IN_FILE_NAMES: &str = "%Y%m%dT%H%M%SZ";

/// To the second, and with no colon, which Windows forbids.
pub(crate) fn for_file_name(at: UnixMs) -> String {
    timestamp(at).strftime(IN_FILE_NAMES).to_string()
}

pub(crate) fn from_file_name(text: &str) -> Option<UnixMs> {
    let time = jiff::civil::DateTime::strptime(IN_FILE_NAMES, text).ok()?;
    jiff::tz::Offset::UTC.to_timestamp(time).ok().map(Timestamp::as_millisecond)
}
