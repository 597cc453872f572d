//! Addresses as people type them, and as they should be told them.

use std::net::{IpAddr, Ipv4Addr, SocketAddr, ToSocketAddrs};

use anyhow::{Result, anyhow, ensure};
use vhw::text::quoted;

/// The port of a match, unless another is given.
const USUAL_PORT: u16 = 5550;

/// A host's name or address, and a port.
pub type Place = (String, u16);

fn port(text: &str) -> Result<u16> {
    text.parse().map_err(|_| anyhow!("{} is not a port from 1 to 65535", quoted(text)))
}

fn is_number(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Reads `HOST[:PORT]`.
pub fn place(text: &str) -> Result<Place> {
    let is_bare = text.ends_with(']') || text.parse::<IpAddr>().is_ok();
    let (host, port) = match text.rsplit_once(':').filter(|_| !is_bare) {
        Some((host, number)) => (host, port(number)?),
        None => (text, USUAL_PORT),
    };
    ensure!(!is_number(host), "{} needs a host, as in localhost:{USUAL_PORT}", quoted(text));
    Ok((host.trim_matches(['[', ']']).into(), port))
}

/// Reads `[ADDR:]PORT`, or an address alone. A bare port is on loopback.
pub fn own_place(text: &str) -> Result<Place> {
    if is_number(text) { Ok((Ipv4Addr::LOCALHOST.to_string(), port(text)?)) } else { place(text) }
}

/// At least one address.
pub fn resolve(place: &Place) -> Result<Vec<SocketAddr>> {
    let addresses: Vec<SocketAddr> = place.to_socket_addrs().into_iter().flatten().collect();
    ensure!(!addresses.is_empty(), "cannot find the host {}; check its name", quoted(&place.0));
    Ok(addresses)
}

/// Where others can call a listener that is bound to this, the likeliest first. There is at least
/// one.
pub fn usable(bound: SocketAddr) -> Vec<SocketAddr> {
    if !bound.ip().is_unspecified() {
        return vec![bound];
    }
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let own = interfaces.iter().filter(|it| it.is_oper_up()).map(if_addrs::Interface::ip);
    let mut own: Vec<IpAddr> =
        own.filter(|ip| !ip.is_loopback() && (ip.is_ipv4() || bound.is_ipv6())).collect();
    own.sort_by_key(unlikeliness);
    if own.is_empty() {
        own.push(Ipv4Addr::LOCALHOST.into());
    }
    own.into_iter().map(|ip| (ip, bound.port()).into()).collect()
}

/// Homes use 192.168, and containers' bridges 172.
fn unlikeliness(address: &IpAddr) -> u8 {
    match address {
        IpAddr::V4(ip) if ip.octets().starts_with(&[192, 168]) => 0,
        IpAddr::V4(ip) if ip.is_link_local() || ip.is_private() && ip.octets()[0] == 172 => 2,
        IpAddr::V4(_) => 1,
        IpAddr::V6(_) => 3,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_host_without_a_port_gets_the_usual_one() {
        for (text, host, port) in [
            ("attic", "attic", 5550),
            ("10.0.0.7:99", "10.0.0.7", 99),
            ("::1", "::1", 5550),
            ("[::1]", "::1", 5550),
            ("[::1]:99", "::1", 99),
        ] {
            assert_eq!(place(text).unwrap(), (host.into(), port));
        }
        assert!(["", "5550", ":5550", "attic:", "attic:x"].iter().all(|it| place(it).is_err()));
    }
}
