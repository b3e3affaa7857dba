//! Reading the values of `serve`'s flags, as people type them.

use std::net::IpAddr;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context as _, ensure};
use axum::http::Uri;
use axum::http::uri::Authority;
use ipnet::IpNet;
use jiff::{Span, SpanRelativeTo};

use crate::names::{BadName, Name};

const MOST_ABOUT_BYTES: usize = 16 * 1024;

/// None for a gap in a list, as after a last comma.
pub(super) type ListedNetwork = Option<IpNet>;

pub(super) fn base_url(text: &str) -> Result<String, &'static str> {
    let url = text.trim().parse::<Uri>().ok().filter(|url| url.query().is_none());
    match url.as_ref().map(|url| (url.scheme_str(), url.authority(), url.path().trim_end_matches('/'))) {
        Some((Some(scheme @ ("http" | "https")), Some(host), path)) => Ok(format!("{scheme}://{host}{path}")),
        _ => Err("give a whole address, such as https://arcade.example"),
    }
}

pub(super) fn node_url(text: &str) -> Result<String, &'static str> {
    let path = text.trim().trim_end_matches('/');
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"/-_.".contains(&byte);
    if path.starts_with('/') && path.bytes().all(is_plain) {
        return Ok(path.into());
    }
    base_url(text)
        .map_err(|_| "give a whole address, such as https://one.arcade.example, or a path, such as /node/1")
}

pub(super) fn host_and_port(text: &str) -> Result<String, &'static str> {
    let address =
        text.trim().parse::<Authority>().ok().filter(|it| it.port().is_some() && !it.host().is_empty());
    address.map(|address| address.to_string()).ok_or("give a host and a port, such as 192.0.2.7:7878")
}

pub(super) fn network(text: &str) -> Result<ListedNetwork, &'static str> {
    let parse = |text: &str| text.parse().or_else(|_| text.parse::<IpAddr>().map(IpNet::from));
    let network = Some(text.trim()).filter(|text| !text.is_empty()).map(parse).transpose();
    network.map_err(|_| "give an address or a network, such as 127.0.0.1 or 172.16.0.0/12")
}

pub(super) fn domain(text: &str) -> Result<String, &'static str> {
    let text = text.trim().to_ascii_lowercase();
    let name = text.trim_start_matches("https://").trim_start_matches("http://").trim_end_matches(['/', '.']);
    let is_label = |label: &str| {
        !label.is_empty() && label.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
    };
    if name.split('.').all(is_label) && name.parse::<IpAddr>().is_err() {
        return Ok(name.into());
    }
    Err(
        "give one name, such as arcade.example, with no port or path, and in its xn-- form if it is not ASCII",
    )
}

pub(super) fn interval(text: &str) -> Result<Duration, &'static str> {
    let span = text.trim().to_ascii_lowercase().parse::<Span>();
    let length = span.and_then(|span| span.to_duration(SpanRelativeTo::days_are_24_hours()));
    let length = length.and_then(Duration::try_from).ok().filter(|length| length.as_secs() > 0);
    length.ok_or("give a second or more, with its unit, such as 90s, 30m, 24h or 7d")
}

pub(super) fn arcade_name(text: &str) -> Result<String, BadName> {
    Name::title(text).map(|name| name.as_str().into())
}

pub(super) fn join_key(text: &str) -> Result<String, &'static str> {
    if text.trim().is_empty() { Err("give a key, such as a few words") } else { Ok(text.into()) }
}

pub(super) fn about(file: &Path) -> anyhow::Result<String> {
    let text = std::fs::read_to_string(file)
        .with_context(|| format!("cannot read --about {} as UTF-8 text", file.display()))?;
    let lines = Vec::from_iter(text.trim_start_matches('\u{FEFF}').trim().lines().map(str::trim_end));
    let text = lines.join("\n").replace('\r', "\n");
    ensure!(text.len() <= MOST_ABOUT_BYTES, "--about {} may have 16 KiB", file.display());
    Ok(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_domain_and_an_interval_are_read_however_they_are_typed() {
        for typed in ["arcade.example", " Arcade.Example. ", "https://arcade.example/"] {
            assert_eq!(domain(typed).as_deref(), Ok("arcade.example"));
        }
        for typed in
            ["", "a.example:443", "a.example/arcade", "*.example", "192.0.2.1", "a.example,b.example"]
        {
            assert!(domain(typed).is_err(), "{typed}");
        }
        for (typed, seconds) in
            [("90s", 90), ("30m", 1800), (" 24H ", 86_400), ("7d", 604_800), ("1h 30m", 5400)]
        {
            assert_eq!(interval(typed), Ok(Duration::from_secs(seconds)));
        }
        for typed in ["", "24", "0s", "-1h", "500ms", "1 month"] {
            assert!(interval(typed).is_err(), "{typed}");
        }
    }
}
