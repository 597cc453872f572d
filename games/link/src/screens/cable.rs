//! A game over the serial port: waiting for the other side, and saying what went wrong.

use vhw::{Failure, Pc, Rng, Slot};
use vhw_drivers::serial::{self, SerialError, SerialPort};
use vhw_shell::Console;

use super::line::{Far, Line};
use super::matches::{Seat, meet};
use super::view::{Page, View};
use crate::connection::{Agreement, Connection, Protocol};
use crate::duel::Duel;
use crate::fault::Fault;
use crate::packet::{Role, Terms};
use crate::robot::Robot;
use crate::series::{Choices, Player};

/// The frames for which bad news cannot be skipped, and after which it goes by itself.
const UNSKIPPABLE: u32 = 60;
const LONGEST: u32 = 15 * 60;

/// Where the cable is, and what this side asks for on it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Port {
    /// The UART's address and IRQ, or why the player's cannot be used.
    pub slot: Result<Slot, String>,
    /// The line's speed.
    pub baud: u32,
    /// Who is to be the master.
    pub role: Role,
    /// Bub's rules, which its two sides must agree on before there is a lobby.
    pub old_school: bool,
}

impl Port {
    /// COM1 at 9600 baud.
    pub const USUAL: Port =
        Port { slot: Ok(Slot::COM1), baud: 9600, role: Role::Either, old_school: false };
}

fn is_set(pc: &Pc, variable: &str) -> bool {
    pc.env(variable).is_some_and(|value| !value.is_empty())
}

/// Whether the host has plugged in a cable.
pub fn has_cable(pc: &Pc) -> bool {
    is_set(pc, "CABLE")
}

/// The game for two, from start to exit, under one of its rules at first.
pub fn over_cable<V: View>(
    pc: &mut Pc,
    console: &mut Console<V::Media>,
    (protocol, port): (Protocol, &Port),
    rules: usize,
) -> Result<(), Failure> {
    let failure = || Failure::unusable("the two-player game could not go on");
    let line = open(pc, protocol, port).map_err(|message| {
        explain::<V>(pc, console, &message, |_, _| {});
        failure()
    })?;
    let mut seat = Seat::person(pc, Choices::new(rules));
    if is_set(pc, "BOT") {
        seat.player = Player::Bot;
        seat.robot = Some(Robot::new(seed(pc)));
    }
    let rules = <V::Duel as Duel>::RULES[rules].title.to_lowercase();
    let settings = port.slot.iter().map(|Slot { base, irq }| {
        format!("Port {base:X}h, IRQ {irq}, {} bps, {rules} rules", port.baud)
    });
    let page = Page {
        is_waiting: true,
        settings: settings.collect(),
        advice: "Esc to leave",
        ..Page::default()
    };
    // In one window nobody else can call, and a modem would need the terminal.
    let waits_again = protocol.has_lobby && !is_set(pc, "LINK") && !is_set(pc, "MODEM");
    let fault = pc.finally(
        &mut Some(line),
        |pc, line| {
            let line = line.as_mut().expect("only the clean-up takes it");
            calls::<V>(pc, console, line, (page, waits_again), &mut seat)
        },
        |pc, line| line.take().into_iter().for_each(|line| line.hang_up(pc)),
    );
    if matches!(fault, None | Some(Fault::Quit)) { Ok(()) } else { Err(failure()) }
}

/// Two headless runs have one seed, but their cables lead to different places, or their hosts
/// give them different stations.
fn seed(pc: &Pc) -> u64 {
    let cable = ["CABLE", "STATION"].map(|name| pc.env(name).unwrap_or_default()).concat();
    cable.bytes().fold(pc.seed(), |seed, byte| Rng::new(seed).next_u64() ^ u64::from(byte))
}

fn open<D: Duel>(pc: &mut Pc, protocol: Protocol, port: &Port) -> Result<Line<D>, String> {
    let sentence = |error: SerialError| format!("{error}.");
    let (slot, divisor) = (port.slot.clone()?, serial::divisor(port.baud).map_err(sentence)?);
    let far = Far::Cable(SerialPort::open(pc, slot, port.baud).map_err(sentence)?);
    let terms = Terms { old_school: port.old_school, divisor, ..Terms::new(port.role) };
    Ok(Line { connection: Connection::new(protocol, terms, seed(pc)), far })
}

/// Plays whoever is on the line, and then whoever comes next. Gives the fault that ends it all.
fn calls<V: View>(
    pc: &mut Pc,
    console: &mut Console<V::Media>,
    line: &mut Line<V::Duel>,
    (mut page, waits_again): (Page, bool),
    seat: &mut Seat<V::Duel>,
) -> Option<Fault> {
    page.message =
        pc.env("CABLE").map(|cable| format!("The cable is {cable}.")).unwrap_or_else(|| {
            pc.warn("No cable is plugged in. Start the game with --listen, --connect or --room.");
            "No cable is plugged in. Host a match or join one in the launcher.".into()
        });
    let mut last = None;
    loop {
        // Nobody is there to stop a bot that waits in vain.
        let patience = (last.is_some() && seat.robot.is_some()).then_some(LONGEST);
        match wait::<V>(pc, console, line, &page, patience) {
            Some(agreement) if meet::<V>(pc, console, line, agreement, seat) => return None,
            _ => {}
        }
        let Some(fault) = line.connection.fault().cloned() else { return last };
        if !waits_again || fault != Fault::Quit && !fault.is_time_out() {
            explain::<V>(pc, console, &fault.to_string(), |pc, frame| {
                // A much slower UART misses our bytes altogether, but it cannot miss a break.
                line.set_break(pc, fault == Fault::Garbled && frame % 20 < 10);
                line.pump(pc);
            });
            return Some(fault);
        }
        pc.warn(&fault);
        page.message = format!("{fault} A new series can begin when someone is back.");
        line.connection = line.connection.successor(pc.now());
        last = Some(fault);
    }
}

/// Waits until terms are agreed, they cannot be, the player leaves, or `patience` frames pass.
fn wait<V: View>(
    pc: &mut Pc,
    console: &mut Console<V::Media>,
    line: &mut Line<V::Duel>,
    page: &Page,
    patience: Option<u32>,
) -> Option<Agreement> {
    V::open_page(pc, console, page);
    for _ in 0..patience.unwrap_or(u32::MAX) {
        let agreement = line.connection.agreement();
        if line.connection.fault().is_some() || console.escaped() {
            break;
        } else if agreement.is_some() {
            return agreement;
        }
        let saw_invalid = line.connection.saw_invalid(pc.now());
        console.show(pc, |pen| V::draw_page(pen, page, saw_invalid));
        line.pump(pc);
    }
    None
}

/// Says why the game is over, until a key is pressed or there has been time to read it.
fn explain<V: View>(
    pc: &mut Pc,
    console: &mut Console<V::Media>,
    message: &str,
    mut each_frame: impl FnMut(&mut Pc, u32),
) {
    pc.warn(message);
    let page = Page {
        is_bad_news: true,
        message: message.into(),
        advice: "Enter to leave",
        ..Page::default()
    };
    V::open_page(pc, console, &page);
    for frame in 1..=LONGEST {
        console.show(pc, |pen| V::draw_page(pen, &page, false));
        each_frame(pc, frame);
        if frame >= UNSKIPPABLE && (console.entered() || console.escaped()) {
            return;
        }
    }
}
