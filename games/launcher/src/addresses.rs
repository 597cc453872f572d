//! Addresses: completing those that are typed, and offering those that are known.

use std::net::IpAddr;

/// The ports of a match and of a server, unless others are typed.
const MATCH_PORT: u16 = 5550;
const SERVER_PORT: u16 = 5580;

/// An address that can be picked instead of typed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Suggestion {
    pub address: String,
    /// What else is known of it.
    pub remark: String,
    /// The link mode that it is waiting to play.
    pub mode: Option<usize>,
}

fn has_port(place: &str) -> bool {
    place.contains(':') && !place.ends_with(']')
}

/// `HOST:PORT`, from either part, both or neither.
pub fn place(typed: &str, usual_host: &str) -> String {
    let place = if typed.is_empty() { usual_host } else { typed };
    match place.parse::<u16>() {
        Ok(port) => format!("{usual_host}:{port}"),
        Err(_) if has_port(place) => place.into(),
        Err(_) => format!("{place}:{MATCH_PORT}"),
    }
}

/// A server's URL, to which a code can be added. One with a public name is behind a proxy.
pub fn server(typed: &str) -> String {
    let typed = typed.trim_end_matches('/');
    if typed.contains("://") {
        format!("{typed}/")
    } else if has_port(typed) {
        format!("ws://{typed}/")
    } else if typed.contains('.') && typed.parse::<IpAddr>().is_err() {
        format!("wss://{typed}/")
    } else {
        format!("ws://{typed}:{SERVER_PORT}/")
    }
}

/// Of the words of `RECENT`, the servers or else the hosts.
pub fn recent(words: &str, wants_servers: bool) -> Vec<Suggestion> {
    let mut found = Vec::new();
    for word in words.split_whitespace().filter(|word| word.contains("://") == wants_servers) {
        let without_code = word.rsplit_once('/').filter(|(base, _)| !base.ends_with('/'));
        let address = without_code.map_or(word, |(base, _)| base).into();
        let suggestion = Suggestion { address, remark: "used before".into(), mode: None };
        if !found.contains(&suggestion) {
            found.push(suggestion);
        }
    }
    found
}

/// Of the lines of `HOSTS.LST`, those that offer one of a game's link modes.
pub fn hosts(list: &str, game: &vhw::Program) -> Vec<Suggestion> {
    let host = |line: &str| {
        let mut words = line.split_whitespace();
        words.next().filter(|name| *name == game.name)?;
        let (mode, address) = (words.next()?.parse::<usize>().ok()?, words.next()?.into());
        let rules = game.link_modes.get(mode)?.title;
        let remark = words.next().map_or(rules.into(), |player| format!("{player}, {rules}"));
        Some(Suggestion { address, remark, mode: Some(mode) })
    };
    list.lines().filter_map(host).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_server_gets_whatever_part_of_its_url_is_left_out() {
        let typed = ["a.org", "attic", "10.0.0.7", "a.org:81", "ws://a.org/rooms/"];
        let urls =
            ["wss://a.org/", "ws://attic:5580/", "ws://10.0.0.7:5580/", "ws://a.org:81/", typed[4]];
        assert_eq!(typed.map(server), urls);
    }

    #[test]
    fn recent_rooms_are_offered_as_their_servers_once_each() {
        let words = "wss://a.org/AB-CD attic:5550 wss://a.org/EF ws://b:1 wss://c/rooms/";
        let addresses = |servers| recent(words, servers).into_iter().map(|it| it.address);
        assert!(addresses(true).eq(["wss://a.org", "ws://b:1", "wss://c/rooms"]));
        assert!(addresses(false).eq(["attic:5550"]));
    }
}
