//! Playing series against one rival.

use vhw::Pc;
use vhw_shell::{Console, PAUSE_KEYS};

use super::line::{Far, Line};
use super::lobby::lobby;
use super::view::{Banner, Notice, Status, View};
use crate::connection::{Agreement, Connection, Protocol};
use crate::duel::{Duel, Outcome, Verdict};
use crate::packet::{Role, Terms};
use crate::robot::{End, Robot};
use crate::series::{Choices, LAST_LOOK, Player, Series};

/// How long a result outlasts the connection, and a player who leaves waits for the other to
/// learn it.
const PARTING: u32 = 3 * 60;

/// Whoever plays on this machine, which lasts from one rival to the next.
pub struct Seat<D: Duel> {
    pub player: Player,
    pub robot: Option<Robot<D>>,
    pub choices: Choices,
}

impl<D: Duel> Seat<D> {
    /// The person whom `PLAYER` names. That is not the second of two in one window.
    pub fn person(pc: &Pc, choices: Choices) -> Seat<D> {
        let name = pc.env("PLAYER").filter(|_| pc.env("LINK").is_none_or(|machine| machine != "2"));
        Seat { player: Player::named(&name.unwrap_or_default()), robot: None, choices }
    }
}

/// Plays the game's own bot, under one of its rules at first, until the player leaves.
pub fn against_bot<V: View>(pc: &mut Pc, console: &mut Console<V::Media>, rules: usize) {
    let [connection, bots] = [Role::Master, Role::Slave].map(|role| {
        Connection::new(Protocol::brisk("bot"), Terms::new(role), console.rng.next_u64())
    });
    let end = End::new(bots, Choices::new(rules), console.rng.next_u64());
    let mut line = Line { connection, far: Far::Bot(Box::new(end), Vec::new()) };
    let agreement = loop {
        line.pump(pc);
        if let Some(agreement) = line.connection.agreement() {
            break agreement;
        }
    };
    meet::<V>(pc, console, &mut line, agreement, &mut Seat::person(pc, Choices::new(rules)));
}

/// Plays until the player leaves, which gives true, or the connection fails.
pub fn meet<V: View>(
    pc: &mut Pc,
    console: &mut Console<V::Media>,
    line: &mut Line<V::Duel>,
    agreement: Agreement,
    seat: &mut Seat<V::Duel>,
) -> bool {
    let series =
        &mut Series::new(agreement, seat.player.clone(), seat.choices, &mut line.connection);
    let has_left = loop {
        let has_begun = !series.has_lobby || lobby::<V>(pc, console, line, series, &mut seat.robot);
        console.is_typing = false;
        if !has_begun {
            break line.connection.fault().is_none();
        }
        match play::<V>(pc, console, line, series, &mut seat.robot) {
            Exit::Lobby => {}
            exit => break exit == Exit::Left,
        }
    };
    seat.player = series.player.clone();
    has_left
}

#[derive(PartialEq, Eq)]
enum Exit {
    Lobby,
    Left,
    Failed,
}

fn play<V: View>(
    pc: &mut Pc,
    console: &mut Console<V::Media>,
    line: &mut Line<V::Duel>,
    series: &mut Series<V::Duel>,
    robot: &mut Option<Robot<V::Duel>>,
) -> Exit {
    V::open_arena(pc, console, series.duel.as_ref().expect("a match has begun"));
    let (mut view, mut shown) = (V::new(pc, console), (series.number, series.choices.rules));
    let (mut leaving_at, mut is_paused) = (None, false);
    let exit = loop {
        let has_failed = line.connection.fault().is_some();
        if console.escaped() && series.is_finished() {
            if series.is_over() && !series.ready[0] && !has_failed {
                break Exit::Lobby;
            }
            leaving_at.get_or_insert(console.frame + PARTING);
        }
        if leaving_at.is_some_and(|frame| {
            console.frame >= frame || line.connection.is_flushed() || has_failed
        }) {
            break Exit::Left;
        }
        if has_failed && !(1..LAST_LOOK + PARTING).contains(&series.over_for) {
            break Exit::Failed;
        }
        line.pump(pc);
        let connection = &mut line.connection;
        if console.escaped() {
            series.give_up(connection);
        } else if console.pressed(&PAUSE_KEYS) || console.entered() && series.is_paused() {
            series.toggle_pause(connection);
        }
        if console.entered() {
            series.get_ready(connection);
        }
        let controls = match robot {
            Some(robot) => robot.controls(series, connection),
            None => V::controls(console),
        };
        let events = series.tick(controls, connection);
        let duel = series.duel.as_ref().expect("a match has begun");
        if shown.0 != series.number {
            if shown.1 != series.choices.rules {
                V::open_arena(pc, console, duel);
            }
            view = V::new(pc, console);
            shown = (series.number, series.choices.rules);
        }
        if std::mem::replace(&mut is_paused, series.is_paused()) != is_paused {
            V::set_paused(pc, console, is_paused);
        }
        view.react(pc, console, (series, duel), &events);
        if let Some(verdict) = series.verdict().filter(|_| series.over_for == 1) {
            report(pc, series, duel, verdict);
        }
        let status = Status {
            banner: banner(series, connection),
            is_silent: connection.is_silent(pc.now()),
            saw_invalid: connection.saw_invalid(pc.now()),
        };
        console.show(pc, |pen| view.draw(pen, (series, duel), &status));
    };
    if is_paused {
        V::set_paused(pc, console, false);
    }
    exit
}

fn report<D: Duel>(pc: &mut Pc, series: &Series<D>, duel: &D, Verdict { outcome, cause }: Verdict) {
    let (result, (what, [ours, theirs])) =
        (["You win", "You lose", "A draw"][outcome as usize], duel.tally());
    let number = series.number;
    pc.print(format!(
        "Match {number}: {result}. {cause} {what}: {ours} by you, {theirs} by your rival."
    ));
    if series.is_over() && series.best_of > 1 {
        let [won, lost] = series.wins();
        pc.print(format!("Best of {}: {result}, {won} to {lost}.", series.best_of));
    }
}

fn banner<D: Duel>(series: &Series<D>, connection: &Connection) -> Option<Banner> {
    let [won, lost] = series.wins();
    let (notice, print) = match series.verdict() {
        None if series.is_paused() => (Notice::Paused, "P: go on\nEsc: give up".into()),
        None if series.countdown == 0 || series.is_finished() => return None,
        None if series.has_lobby => {
            (Notice::Ready, format!("Best of {}\n{won} to {lost}", series.best_of))
        }
        None => (Notice::Ready, format!("Match {}", series.number)),
        Some(_) if series.over_for <= LAST_LOOK => return None,
        Some(Verdict { outcome, cause }) => {
            let standing = match outcome {
                _ if !series.has_lobby || series.best_of == 1 => String::new(),
                Outcome::Won if series.is_over() => {
                    format!("The series is yours,\n{won} to {lost}!\n")
                }
                _ if series.is_over() => format!("The series is lost,\n{won} to {lost}.\n"),
                _ => format!("It stands {won} to {lost}.\n"),
            };
            let next = match series.ready {
                _ if connection.fault().is_some() => "Your rival has gone.",
                [true, _] => "Waiting for your rival",
                _ if series.has_lobby && !series.is_over() => "Enter: next match",
                [_, true] => "Your rival wants more!\nEnter: rematch",
                _ => "Enter: rematch",
            };
            let escape = if series.is_over() && !series.ready[0] { "menu" } else { "leave" };
            (Notice::Over(outcome), format!("{cause}\n{standing}\n{next}\nEsc: {escape}"))
        }
    };
    Some(Banner { notice, print })
}
