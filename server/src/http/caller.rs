//! Where a request comes from, and what it calls this server. Forwarding headers count only from a trusted proxy.

use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::sync::{Arc, Once};
use std::time::Duration;

use axum::extract::{ConnectInfo, FromRequestParts};
use axum::http::request::Parts;
use axum::http::{HeaderMap, header};
use heroboard_shared::PlayerId;
use ipnet::IpNet;
use tokio::time::timeout;

use super::peers::Voucher;
use super::{Answer, ApiError, App};
use crate::links::Links;
use crate::quotas::Payer;
use crate::store::{Account, AddressHash};

const FORWARDED_FOR: &str = "x-forwarded-for";
const FORWARDED_PROTO: &str = "x-forwarded-proto";
const MAX_HOST_BYTES: usize = 260;
const NOTE_ADDRESS_WAIT: Duration = Duration::from_millis(500);

pub(super) struct Caller {
    /// What per-address limits go by: an IPv4 address, or an IPv6 /64.
    pub(super) network: IpAddr,
    pub(super) links: Links,
    /// It has come through another node.
    pub(super) is_passed_on: bool,
}

impl Caller {
    pub(super) fn address(&self, app: &App) -> AddressHash {
        app.services.address_key.hash(self.network)
    }

    /// Notes that the player is here. That is not worth failing their request for, or holding it up long.
    pub(super) async fn note_player(&self, app: &App, player: &PlayerId) {
        let _ = timeout(NOTE_ADDRESS_WAIT, app.services.store.note_address(player, &self.address(app))).await;
    }

    pub(super) fn payer(&self, account: Option<&Account>) -> Payer {
        Payer { address: self.network, player: account.map(|account| account.player.id.clone()) }
    }
}

impl FromRequestParts<Arc<App>> for Caller {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Answer<Self> {
        let links = |base| Links { base, door: app.door.clone() };
        if let Some(Voucher { network, base }) = Voucher::of(app, &parts.headers)? {
            return Ok(Self { network, links: links(base), is_passed_on: true });
        }
        let peer = parts
            .extensions
            .get::<ConnectInfo<SocketAddr>>()
            .ok_or_else(|| ApiError::internal("no peer address"))?;
        let (peer, proxies, headers) =
            (peer.ip().to_canonical(), &app.config.trusted_proxies, &parts.headers);
        let is_proxied = is_trusted(peer, proxies);
        if !is_proxied && headers.contains_key(FORWARDED_FOR) {
            static WARNING: Once = Once::new();
            WARNING.call_once(|| {
                tracing::warn!(%peer, "ignoring X-Forwarded-For; if that is your proxy, name it with --trusted-proxy");
            });
        }
        let base = app.config.public_url.clone().unwrap_or_else(|| {
            let is_tls = app.tls.is_some()
                || is_proxied
                    && list(headers, FORWARDED_PROTO)
                        .next()
                        .is_some_and(|proto| proto.eq_ignore_ascii_case("https"));
            let host = host(headers).map_or_else(|| app.address.to_string(), str::to_owned);
            format!("{}://{host}", if is_tls { "https" } else { "http" })
        });
        Ok(Self {
            network: network(client_address(peer, headers, proxies)),
            links: links(base),
            is_passed_on: false,
        })
    }
}

pub(super) fn is_trusted(address: IpAddr, proxies: &[IpNet]) -> bool {
    proxies.iter().any(|proxy| proxy.contains(&address))
}

fn list<'a>(headers: &'a HeaderMap, name: &str) -> impl DoubleEndedIterator<Item = &'a str> + use<'a> {
    headers
        .get_all(name)
        .into_iter()
        .flat_map(|value| value.to_str().unwrap_or_default().split(','))
        .map(str::trim)
}

/// Only what can stand in a URL as it is.
fn host(headers: &HeaderMap) -> Option<&str> {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b".-_:[]".contains(&byte);
    let host = headers.get(header::HOST)?.to_str().ok()?;
    ((1..=MAX_HOST_BYTES).contains(&host.len()) && host.bytes().all(is_plain)).then_some(host)
}

/// Follows the hops back from the peer, for as long as each is a trusted proxy.
fn client_address(peer: IpAddr, headers: &HeaderMap, proxies: &[IpNet]) -> IpAddr {
    let parse =
        |hop: &str| hop.parse().or_else(|_| hop.parse().map(|with_port: SocketAddr| with_port.ip())).ok();
    let mut hops = list(headers, FORWARDED_FOR).rev().map_while(parse);
    let mut address = peer;
    while is_trusted(address, proxies)
        && let Some(hop) = hops.next()
    {
        address = hop.to_canonical();
    }
    address
}

pub(super) fn network(address: IpAddr) -> IpAddr {
    match address {
        IpAddr::V4(_) => address,
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn seen_as(peer: &str, forwarded_for: &'static str) -> String {
        let headers =
            HeaderMap::from_iter([(FORWARDED_FOR.parse().unwrap(), forwarded_for.parse().unwrap())]);
        network(client_address(peer.parse().unwrap(), &headers, &["127.0.0.0/8".parse().unwrap()]))
            .to_string()
    }

    #[test]
    fn only_trusted_hops_count() {
        assert_eq!(seen_as("192.0.2.1", "192.0.2.9"), "192.0.2.1");
        assert_eq!(seen_as("127.0.0.1", "192.0.2.9"), "192.0.2.9");
        assert_eq!(seen_as("127.0.0.1", "192.0.2.66, 192.0.2.9:5000, 127.0.0.2"), "192.0.2.9");
        assert_eq!(seen_as("127.0.0.1", "192.0.2.66, nonsense"), "127.0.0.1");
    }

    #[test]
    fn an_ipv6_network_is_one_address() {
        assert_eq!(seen_as("127.0.0.1", "2001:db8:1:2:3:4:5:6"), "2001:db8:1:2::");
        assert_eq!(seen_as("127.0.0.1", "::ffff:192.0.2.9"), "192.0.2.9");
    }
}
