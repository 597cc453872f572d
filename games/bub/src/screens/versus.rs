//! Two players: waiting for the other side, the matches, and what went wrong.

use vhw::{Failure, Pc, Rng};
use vhw_drivers::picture::Rect;
use vhw_drivers::serial::{self, SerialPort};
use vhw_shell::{Ink, Lettering};

use super::media::{Console, arena, controls, scene};
use crate::bot::{Bot, Skill};
use crate::draw::layout::MIDDLE;
use crate::draw::{Banner, Effects, NOTICE, Pen, VERSUS, field, panels};
use crate::link::{Connection, Duel, Fault, Reason, Terms, Verdict};
use crate::options::LinkOptions;
use crate::rules::FRAMES_PER_SECOND;
use crate::sound::Effect;

/// The serial port, and the conversation on it.
struct Line {
    port: SerialPort,
    connection: Connection,
}

impl Line {
    fn open(pc: &mut Pc, options: &LinkOptions) -> Result<Line, String> {
        if let Some(objection) = options.objection() {
            return Err(objection);
        }
        let divisor = serial::divisor(options.baud).map_err(|error| format!("{error}."))?;
        let port = SerialPort::open(pc, options.slot, options.baud)
            .map_err(|error| format!("{error}."))?;
        // Two headless runs have one seed, but their cables lead to different places.
        let cable = pc.env("CABLE").unwrap_or_default();
        let seed =
            cable.bytes().fold(pc.seed(), |seed, byte| Rng::new(seed).next_u64() ^ u64::from(byte));
        let terms = Terms { role: options.role, old_school: options.old_school, divisor };
        Ok(Line { port, connection: Connection::new(terms, seed) })
    }

    /// Call once a frame.
    fn pump(&mut self, pc: &mut Pc) {
        let arrived = self.port.receive(pc);
        let answer = self.connection.exchange(pc.now(), &arrived);
        if !answer.is_empty() {
            self.port.send(pc, &answer);
        }
    }

    fn hang_up(self, pc: &mut Pc) {
        self.port.set_break(pc, false);
        self.port.send(pc, &Connection::farewell());
        self.port.close(pc);
    }
}

/// The two-player game, from start to exit.
pub fn versus(pc: &mut Pc, console: &mut Console, options: &LinkOptions) -> Result<(), Failure> {
    let failure = || Failure::unusable("the two-player game could not go on");
    let line = Line::open(pc, options).map_err(|message| {
        explain(pc, console, &message, |_, _| {});
        failure()
    })?;
    pc.finally(
        &mut Some(line),
        |pc, line| {
            let line = line.as_mut().expect("only the clean-up takes it");
            let fault = match negotiate(pc, console, line, options) {
                Some(duel) => Series::new(duel, options.bot).play(pc, console, line),
                None => line.connection.fault(),
            };
            let Some(fault) = fault else { return Ok(()) };
            explain(pc, console, fault.message(), |pc, frame| {
                // A much slower UART misses our bytes altogether, but it cannot miss a break.
                line.port.set_break(pc, fault == Fault::Garbled && frame % 20 < 10);
                line.pump(pc);
            });
            if fault == Fault::Quit { Ok(()) } else { Err(failure()) }
        },
        |pc, line| line.take().into_iter().for_each(|line| line.hang_up(pc)),
    )
}

/// Waits until terms are agreed, they cannot be, or the player leaves.
fn negotiate(
    pc: &mut Pc,
    console: &mut Console,
    line: &mut Line,
    options: &LinkOptions,
) -> Option<Duel> {
    let cable =
        pc.env("CABLE").map(|cable| format!("The cable is {cable}.")).unwrap_or_else(|| {
            let advice = "No cable is plugged in. Start Bub with --listen, --connect or --serial.";
            pc.warn(advice);
            advice.into()
        });
    let rules = if options.old_school { "old-school" } else { "standard" };
    let settings = format!(
        "Port {:X}h, IRQ {}, {} bps, {rules} rules",
        options.slot.base, options.slot.irq, options.baud
    );
    scene(pc, console, NOTICE, |pen| {
        pen.heading(Ink::Gold, "Two players", (MIDDLE, 22));
        pen.caption(Ink::Gold, "Waiting for the other player", (MIDDLE, 58));
        pen.caption(Ink::Accent, &settings, (MIDDLE, 116));
        pen.paragraph(Ink::Plain, &cable, Rect::new(60, 132, 200, 66));
        pen.caption(Ink::Accent, "Esc to leave", (MIDDLE, 198));
    });
    while line.connection.fault().is_none() && !console.escaped() {
        if let Some(agreement) = line.connection.agreement() {
            return Some(Duel::new(agreement));
        }
        let (frame, invalid) = (console.frame, line.connection.saw_invalid(pc.now()));
        console.show(pc, |pen| {
            for (place, ball) in (0..8).zip(&pen.art.balls) {
                let phase = ((frame + 64 - place * 5) % 64).min(20) as i32;
                pen.put(ball, (MIDDLE - 78 + 20 * place as i32, 86 - phase * (20 - phase) / 10));
            }
            white_dot(pen, invalid);
        });
        line.pump(pc);
    }
    None
}

fn white_dot(pen: &mut Pen, invalid_packet: bool) {
    if invalid_packet {
        pen.put(&pen.art.white_dot, (0, 0));
    }
}

/// Says why the game is over, until a key is pressed or there has been time to read it.
fn explain(
    pc: &mut Pc,
    console: &mut Console,
    message: &str,
    mut each_frame: impl FnMut(&mut Pc, u32),
) {
    const UNSKIPPABLE: u32 = FRAMES_PER_SECOND;
    const LONGEST: u32 = 15 * FRAMES_PER_SECOND;
    pc.warn(message);
    scene(pc, console, NOTICE, |pen| {
        pen.heading(Ink::Red, "Link closed", (MIDDLE, 22));
        pen.paragraph(Ink::Plain, message, Rect::new(60, 90, 200, 99));
        pen.caption(Ink::Accent, "Enter to leave", (MIDDLE, 198));
    });
    let leaves = |console: &Console| console.entered() || console.escaped();
    while console.frame < LONGEST && !(console.frame >= UNSKIPPABLE && leaves(console)) {
        console.show(pc, |_| {});
        each_frame(pc, console.frame);
    }
}

/// Matches against one rival.
struct Series {
    duel: Duel,
    bot: Option<Bot>,
    effects: Effects,
    /// The number of the match that `effects` belongs to.
    shown: u32,
    /// The frames since the verdict.
    over_for: u32,
}

impl Series {
    /// The frames after the verdict in which the pit's last moments are left in view.
    const LAST_LOOK: u32 = 70;

    fn new(duel: Duel, bot: bool) -> Series {
        Series {
            shown: duel.number,
            duel,
            bot: bot.then(|| Bot::new(Skill::Casual)),
            effects: Effects::new(),
            over_for: 0,
        }
    }

    /// Plays until the player leaves, or until the fault that it returns.
    fn play(mut self, pc: &mut Pc, console: &mut Console, line: &mut Line) -> Option<Fault> {
        /// How long the result outlasts the connection, and a player who leaves waits for the
        /// other to learn it.
        const PARTING: u32 = 3 * FRAMES_PER_SECOND;
        arena(pc, console, VERSUS);
        let mut leaving_at = None;
        loop {
            let fault = line.connection.fault();
            if console.escaped() && self.duel.is_finished() {
                leaving_at.get_or_insert(console.frame + PARTING);
            }
            if leaving_at.is_some_and(|frame| {
                console.frame >= frame || line.connection.is_flushed() || fault.is_some()
            }) {
                return None;
            }
            if fault.is_some() && !(1..Series::LAST_LOOK + PARTING).contains(&self.over_for) {
                return fault;
            }
            line.pump(pc);
            self.advance(pc, console, &mut line.connection);
            self.show(pc, console, &line.connection);
        }
    }

    fn advance(&mut self, pc: &mut Pc, console: &mut Console, connection: &mut Connection) {
        if console.escaped() {
            self.duel.give_up(connection);
        }
        let asks = console.entered() || self.bot.is_some() && self.duel.again.1;
        if asks && self.over_for > Series::LAST_LOOK {
            self.duel.ask_again(connection);
        }
        let controls =
            self.bot.as_mut().map_or(controls(console), |bot| bot.controls(&self.duel.play));
        let events = self.duel.tick(controls, connection);
        if self.shown != self.duel.number {
            (self.shown, self.effects, self.over_for) = (self.duel.number, Effects::new(), 0);
        }
        console.react(pc, &events, &self.duel.play, &mut self.effects);
        if let Some(verdict) = self.duel.verdict() {
            self.conclude(pc, console, verdict);
        }
    }

    fn conclude(&mut self, pc: &mut Pc, console: &mut Console, verdict: Verdict) {
        let (side, ledger) = (self.duel.side, &self.duel.ledger);
        let won = verdict.winner == side;
        if self.over_for == 0 {
            console.sound.play(pc, if won { Effect::Win } else { Effect::Loss });
            let (result, why) =
                (if won { "You win" } else { "You lose" }, cause(won, verdict.reason));
            let (sent, received) = (ledger.sent_by(side), ledger.sent_by(side.other()));
            pc.print(format!(
                "Match {}: {result}. {why} Balls sent: {sent} by you, {received} by your rival.",
                self.shown
            ));
        }
        self.over_for += 1;
        if won {
            self.effects.celebrate(self.duel.play.board().pit());
        } else {
            self.effects.crumble(self.duel.play.board().pit());
        }
    }

    fn show(&self, pc: &mut Pc, console: &mut Console, connection: &Connection) {
        let (duel, now) = (&self.duel, pc.now());
        let wins = format!("{} to {}", duel.wins().0, duel.wins().1);
        let banner = self.banner(connection);
        console.show(pc, |pen| {
            field::draw(pen, &duel.play, &self.effects);
            panels::score(pen, duel.play.score(), ["WINS", &wins], &self.effects);
            panels::stack(pen, duel.ledger.stack);
            panels::rival(
                pen,
                duel.rival.pit(),
                if connection.is_silent(now) { "No signal" } else { "" },
            );
            if let Some((banner, print)) = &banner {
                panels::banner(pen, *banner, 80, print);
            }
            white_dot(pen, connection.saw_invalid(now));
        });
    }

    fn banner(&self, connection: &Connection) -> Option<(Banner, String)> {
        let Some(verdict) = self.duel.verdict() else {
            let ready = self.duel.countdown > 0 && !self.duel.is_finished();
            return ready.then(|| (Banner::Ready, format!("Match {}", self.shown)));
        };
        let won = verdict.winner == self.duel.side;
        let next = match self.duel.again {
            _ if connection.fault().is_some() => "Your rival has gone.",
            (true, _) => "Waiting for your rival",
            (_, true) => "Your rival wants more!\nEnter: rematch",
            _ => "Enter: rematch",
        };
        let print = format!("{}\n\n{next}\nEsc: leave", cause(won, verdict.reason));
        (self.over_for > Series::LAST_LOOK)
            .then_some((if won { Banner::Win } else { Banner::Lose }, print))
    }
}

fn cause(won: bool, reason: Reason) -> &'static str {
    match (won, reason) {
        (true, Reason::Cleared) => "You cleared the pit.",
        (true, Reason::Void) => "Your rival overflowed.",
        (true, Reason::GaveUp) => "Your rival gave up.",
        (false, Reason::Cleared) => "Your rival cleared.",
        (false, Reason::Void) => "You hit the void.",
        (false, Reason::GaveUp) => "You gave up.",
    }
}
