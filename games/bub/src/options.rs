//! The DOS command line, and the machine that it asks for.

use std::ops::RangeInclusive;

use vhw::text::quoted;
use vhw::{Adapter, Boot, Bus, Slot, Spec};
use vhw_link::Role;
use vhw_link::screens::Port;

pub const USAGE: &str = "\
Keys: Left and Right aim, Up centres, Space shoots, P or Pause pauses, Esc gives up.

  -q        no sound
  -f FILE   play FILE[.S3M] as the music
  -set NAME play the levels of SETS\\NAME.SET
  -v        go straight to a match against the bot

Two players (with a cable option, all of these may be left out):
  -pXXX     the serial port's address, in hex (default 3f8)
  -iN       its IRQ: 3, 4, 5 or 7
  -bN       the line speed (default 9600)
  -m        be the master: exactly one of two players who give -p, -i or -b must be
  -o        old-school rules: no new rows";

const IRQS: [u8; 4] = [3, 4, 5, 7];
/// The motherboard, the sound cards and the VGA.
const TAKEN_PORTS: [RangeInclusive<u16>; 6] =
    [0..=0xFF, 0x220..=0x22F, 0x240..=0x24F, 0x340..=0x347, 0x388..=0x38B, 0x3B0..=0x3DF];

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Options {
    pub quiet: bool,
    /// The file named by `-f`, as it was typed.
    pub music: Option<String>,
    /// The level set to offer first.
    pub set: Option<String>,
    pub against_bot: bool,
    pub old_school: bool,
    pub link: Option<Port>,
}

impl Options {
    /// Reads switches in any order and letter case, after `-` or `/`. `has` tells whether the
    /// environment sets a variable.
    pub fn parse(args: &[String], has: impl Fn(&str) -> bool) -> Result<Options, String> {
        let (set, args) = vhw_shell::sets::take_switch(args)?;
        let (mut options, mut args) = (Options { set, ..Options::default() }, args.iter());
        let (mut port, mut irq, mut baud) = (None, None, None);
        let mut master = false;
        while let Some(arg) = args.next() {
            let unknown = || format!("{} is not one of Bub's switches\n\n{USAGE}", quoted(arg));
            let switch = arg.strip_prefix(['-', '/']).and_then(|rest| rest.split_at_checked(1));
            let (letter, attached) = switch.ok_or_else(unknown)?;
            let mut value =
                || if attached.is_empty() { args.next().map_or("", |next| next) } else { attached };
            match (&*letter.to_ascii_lowercase(), attached) {
                ("q", "") => options.quiet = true,
                ("m", "") => master = true,
                ("o", "") => options.old_school = true,
                ("v", "") => options.against_bot = true,
                ("f", _) => {
                    let name = Some(value()).filter(|name| !name.is_empty());
                    options.music = Some(name.ok_or("-f needs the name of a music file")?.into());
                }
                ("p", _) => {
                    let hex = value().to_ascii_lowercase();
                    let base =
                        u16::from_str_radix(hex.trim_start_matches("0x").trim_end_matches('h'), 16);
                    port = Some(base.map_err(|_| "-p needs a port's address in hex, as in -p2f8")?);
                }
                ("i", _) => irq = Some(value().parse().map_err(|_| "-i needs an IRQ, as in -i3")?),
                ("b", _) => {
                    baud = Some(value().parse().map_err(|_| "-b needs a speed, as in -b9600")?)
                }
                _ => return Err(unknown()),
            }
        }
        let role = match (master, port.is_some() || irq.is_some() || baud.is_some()) {
            (true, _) => Role::Master,
            // Two machines in one window get one command line, which cannot name just one master.
            (false, true) if !has("LINK") => Role::Slave,
            (false, _) => Role::Either,
        };
        let Options { old_school, against_bot, .. } = options;
        if has("CABLE") || role != Role::Either || old_school && !against_bot {
            let base = port.unwrap_or(Slot::COM1.base);
            let usual = if [Slot::COM2.base, Slot::COM4.base].contains(&base) {
                Slot::COM2
            } else {
                Slot::COM1
            };
            let slot = vacant(Slot { base, irq: irq.unwrap_or(usual.irq) });
            options.link = Some(Port { slot, baud: baud.unwrap_or(9600), role, old_school });
        }
        Ok(options)
    }
}

/// The slot, or why no serial card can sit there.
fn vacant(slot @ Slot { base, irq }: Slot) -> Result<Slot, String> {
    let clashes =
        |last: u16| TAKEN_PORTS.iter().any(|taken| base <= *taken.end() && last >= *taken.start());
    if !IRQS.contains(&irq) {
        Err(format!("IRQ {irq} is not supported. Use -i3, -i4, -i5 or -i7."))
    } else if base.checked_add(7).is_none_or(clashes) {
        Err(format!("Port {base:X}h is not free for a serial card. Try -p3f8 or -p2f8."))
    } else {
        Ok(slot)
    }
}

/// A 486 with an ISA VGA, its serial card jumpered as the switches say and its sound cards moved
/// out of that card's way.
pub fn machine(boot: &Boot) -> Spec {
    let mut spec = Spec::new(Adapter::Vga, Bus::Isa);
    let link = Options::parse(&boot.args, |_| false).ok().and_then(|options| options.link);
    if let Some(slot) = link.and_then(|link| link.slot.ok()) {
        spec.cable = slot;
        for (card, spare_irq) in [(&mut spec.sound_blaster, 10), (&mut spec.gus, 11)] {
            if let Some(card) = card.as_mut().filter(|card| card.irq == slot.irq) {
                card.irq = spare_irq;
            }
        }
    }
    spec
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(line: &str, has_cable: bool) -> Result<Options, String> {
        Options::parse(&line.split_whitespace().map(String::from).collect::<Vec<_>>(), |name| {
            has_cable && name == "CABLE"
        })
    }

    #[test]
    fn switches_come_in_any_order_and_case() {
        let link =
            Some(Port { slot: Ok(Slot::COM2), baud: 300, role: Role::Master, old_school: true });
        let music = Some("Tune".into());
        let options =
            Options { quiet: true, music, against_bot: false, old_school: true, link, set: None };
        for line in ["-p2f8 -i3 -b300 -m -o -q -f Tune", "-FTune /Q -O -M -B 300 -P2F8"] {
            assert_eq!(parse(line, false), Ok(options.clone()));
        }
    }

    #[test]
    fn a_cable_alone_means_two_players_who_pick_a_master() {
        let role = |line, cable| parse(line, cable).unwrap().link.map(|link| link.role);
        assert_eq!([role("-q", false), role("-v -o", false)], [None; 2]);
        assert_eq!(
            (role("-q", true), role("-b9600", true)),
            (Some(Role::Either), Some(Role::Slave))
        );
    }

    #[test]
    fn bad_switches_are_refused() {
        for line in ["q", "-", "-x", "-quiet", "-é", "-f", "-pxyz", "-i999", "-b"] {
            assert!(parse(line, false).is_err(), "{line}");
        }
    }

    #[test]
    fn sound_cards_move_off_the_serial_irq() {
        for irq in ["-i5", "-i7"] {
            let spec = machine(&Boot::with_args(&[irq]));
            let mut irqs =
                vec![spec.cable.irq, spec.gus.unwrap().irq, spec.sound_blaster.unwrap().irq];
            irqs.retain(|taken| format!("-i{taken}") != irq);
            assert!(irqs.len() == 2 && irqs[0] != irqs[1] && spec.cable.irq != 4);
        }
    }
}
