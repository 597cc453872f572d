//! Hosts on the local network, through multicast DNS.

use std::collections::BTreeMap;
use std::net::{IpAddr, SocketAddr};
use std::time::Duration;

use mdns_sd::{Receiver, ResolvedService, ServiceDaemon, ServiceEvent, ServiceInfo};
use vhw::{Boot, Program};

use super::options::random;

const SERVICE: &str = "_vhw._tcp.local.";
const MOST_HOSTS: usize = 64;
const LONGEST_WORD: usize = 20;
/// The longest wait for the goodbye to go out.
const PARTING: Duration = Duration::from_millis(300);

/// What a host is waiting to play.
pub(super) struct Offer {
    game: &'static str,
    /// Which of its link modes.
    mode: usize,
    player: String,
}

impl Offer {
    /// A program without a game for two has none.
    pub fn of(program: &Program, boot: &Boot) -> Option<Offer> {
        let is_given = |arg: &&str| boot.args.iter().any(|given| given.eq_ignore_ascii_case(arg));
        let mode = program.link_modes.iter().rposition(|mode| mode.args.iter().all(is_given))?;
        let player = boot.env.iter().find(|(name, _)| name == "PLAYER");
        Some(Offer { game: program.name, mode, player: player.map_or("".into(), |it| word(&it.1)) })
    }
}

/// It lasts until it is dropped.
pub(super) struct Announcement(ServiceDaemon);

impl Announcement {
    pub fn new(offer: &Offer, addresses: &[SocketAddr]) -> mdns_sd::Result<Announcement> {
        let name = format!("{}-{:08x}", offer.game, random() as u32);
        let own: Vec<IpAddr> = addresses.iter().map(SocketAddr::ip).collect();
        let mode = offer.mode.to_string();
        let facts =
            [("txtvers", "1"), ("game", offer.game), ("mode", &mode), ("player", &offer.player)];
        let (host, port) = (format!("{name}.local."), addresses[0].port());
        let announcement = Announcement(ServiceDaemon::new()?);
        announcement.0.register(ServiceInfo::new(
            SERVICE,
            &name,
            &host,
            &own[..],
            port,
            &facts[..],
        )?)?;
        Ok(announcement)
    }
}

impl Drop for Announcement {
    fn drop(&mut self) {
        _ = self.0.shutdown().map(|done| done.recv_timeout(PARTING));
    }
}

/// Anyone's text, as one short word of printable ASCII.
fn word(text: &str) -> String {
    let letter = |letter: char| if letter.is_ascii_graphic() { letter } else { '_' };
    text.chars().take(LONGEST_WORD).map(letter).collect()
}

fn line(service: &ResolvedService) -> Option<String> {
    let fact = |name| service.get_property_val_str(name).map(word);
    let address =
        service.get_addresses_v4().into_iter().min_by_key(|ip| (ip.is_loopback(), *ip))?;
    let (game, mode, player) = (fact("game")?, fact("mode")?, fact("player").unwrap_or_default());
    Some(format!("{game} {mode} {address}:{} {player}\n", service.port))
}

struct Search {
    daemon: ServiceDaemon,
    news: Receiver<ServiceEvent>,
    lines: BTreeMap<String, String>,
}

impl Search {
    fn start() -> mdns_sd::Result<Search> {
        let daemon = ServiceDaemon::new()?;
        Ok(Search { news: daemon.browse(SERVICE)?, daemon, lines: BTreeMap::new() })
    }

    fn list(&mut self) -> String {
        for event in self.news.try_iter() {
            match event {
                ServiceEvent::ServiceResolved(it) if self.lines.len() < MOST_HOSTS => {
                    self.lines.extend(line(&it).map(|line| (it.fullname, line)))
                }
                ServiceEvent::ServiceRemoved(_, name) => _ = self.lines.remove(&name),
                _ => {}
            }
        }
        self.lines.values().map(String::as_str).collect()
    }
}

impl Drop for Search {
    fn drop(&mut self) {
        _ = self.daemon.shutdown();
    }
}

/// The hosts on the local network, which is not asked until they are first wanted.
#[derive(Default)]
pub(crate) struct HostList(Option<mdns_sd::Result<Search>>);

impl HostList {
    /// A line `GAME MODE ADDRESS PLAYER` for each.
    pub fn read(&mut self) -> Result<String, String> {
        let search = self.0.get_or_insert_with(Search::start).as_mut();
        search.map(Search::list).map_err(|error| error.to_string())
    }
}
