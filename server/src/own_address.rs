//! Where other machines reach a server that listens on all of its addresses.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};

/// The address from which it would talk to one of `neighbours`, or else that of its first network.
pub(crate) fn find(bound: SocketAddr, neighbours: impl IntoIterator<Item = SocketAddr>) -> SocketAddr {
    if !bound.ip().is_unspecified() {
        return bound;
    }
    let networks = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
    let networks = networks.filter(|it| it.is_oper_up() && !it.is_link_local()).map(|it| it.ip());
    let mut own = neighbours.into_iter().filter_map(source_towards).chain(networks);
    let found = own.find(|ip| !ip.is_loopback() && (ip.is_ipv4() || bound.is_ipv6()));
    SocketAddr::new(found.unwrap_or(Ipv4Addr::LOCALHOST.into()), bound.port())
}

/// It only has the system choose a route, and sends nothing.
fn source_towards(neighbour: SocketAddr) -> Option<IpAddr> {
    let any =
        if neighbour.is_ipv4() { IpAddr::from(Ipv4Addr::UNSPECIFIED) } else { Ipv6Addr::UNSPECIFIED.into() };
    let socket = UdpSocket::bind((any, 0)).ok()?;
    socket.connect(neighbour).and_then(|()| socket.local_addr()).ok().map(|address| address.ip())
}
