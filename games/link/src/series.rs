//! Matches against one rival: names, choices, pauses and rematches.

use vhw::Rng;

use crate::connection::{Agreement, Connection};
use crate::duel::{Duel, LAST_MOVE, Outcome, Side, Strength, Verdict};
use crate::fault::Fault;

/// The sender is ready for the next match.
const READY: u8 = 123;
/// Then a count of the pauses that have begun or ended, so that two at once are one.
const PAUSE: u8 = 124;
/// Then the rules, the length of the series and the bot's strength.
const CHOICES: u8 = 125;
/// Then whether the sender is a bot, its name, and [`END_OF_NAME`].
const PLAYER: u8 = 126;
const END_OF_NAME: u8 = 0;

/// The most characters in a name.
pub const NAME_LENGTH: usize = 10;
pub const BEST_OF: [u8; 3] = [1, 3, 5];
/// The frames before play begins or goes on.
const COUNTDOWN: u32 = 90;
/// The frames after a verdict in which the match's last moments are left in view.
pub const LAST_LOOK: u32 = 70;
/// The frames after a verdict at which a series goes on by itself.
const INTERVAL: u32 = LAST_LOOK + 150;

/// What the players choose before a series.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choices {
    /// One of [`Duel::RULES`].
    pub rules: usize,
    /// 1, 3 or 5.
    pub best_of: u8,
    /// That of any bot.
    pub strength: Strength,
}

impl Choices {
    /// The usual choices under some rules.
    pub fn new(rules: usize) -> Choices {
        Choices { rules, best_of: 3, strength: Strength::Normal }
    }
}

/// Someone at one end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Player {
    /// With a name in printable ASCII, which may be empty.
    Person(String),
    Bot,
}

impl Player {
    pub fn named(name: &str) -> Player {
        let printable = |letter| if matches!(letter, ' '..='~') { letter } else { '?' };
        Player::Person(name.trim().chars().map(printable).take(NAME_LENGTH).collect())
    }
}

/// One side's view of its matches. Each pair has this side first.
pub struct Series<D> {
    side: Side,
    seeds: Rng,
    /// Without one, as with the first release of Bub, there are only matches and rematches.
    pub(crate) has_lobby: bool,
    pub(crate) player: Player,
    /// Until it has introduced itself, it is `None`.
    pub(crate) rival: Option<Player>,
    pub(crate) choices: Choices,
    /// Whether the other side has yet to be told of a change.
    choices_are_new: bool,
    /// What the master last chose, which holds when both are ready.
    masters_choices: Choices,
    pub(crate) ready: [bool; 2],
    pauses: u8,
    /// The part that has arrived of a message of several codes.
    partial: Vec<u8>,
    earlier_wins: [u32; 2],
    /// The length of the present series, or the last.
    pub best_of: u8,
    /// The present match, or the last.
    pub duel: Option<D>,
    /// The matches begun.
    pub number: u32,
    /// The frames until play begins.
    pub countdown: u32,
    /// The frames since the verdict, from 1 in the frame that brings it.
    pub over_for: u32,
}

impl<D: Duel> Series<D> {
    pub(crate) fn new(
        agreement: Agreement,
        player: Player,
        choices: Choices,
        line: &mut Connection,
    ) -> Series<D> {
        let mut series = Series {
            side: if agreement.is_master { Side::Master } else { Side::Slave },
            seeds: Rng::new(agreement.seed),
            has_lobby: agreement.has_lobby,
            player: player.clone(),
            rival: None,
            choices,
            choices_are_new: false,
            masters_choices: choices,
            ready: [!agreement.has_lobby; 2],
            pauses: 0,
            partial: Vec::new(),
            earlier_wins: [0; 2],
            best_of: choices.best_of,
            duel: None,
            number: 0,
            countdown: 0,
            over_for: 0,
        };
        if series.has_lobby {
            series.introduce(player, line);
        }
        series.start_if_ready();
        series
    }

    /// The players' names, unless one side is too old to give them.
    pub fn names(&self) -> Option<[String; 2]> {
        let name = |player: &Player, side: Side| match player {
            Player::Bot => format!("{} bot", self.choices.strength.title()),
            Player::Person(name) if !name.is_empty() => name.clone(),
            Player::Person(_) if self.player == Player::Bot || self.rival == Some(Player::Bot) => {
                "Player".into()
            }
            Player::Person(_) => format!("Player {}", side as u8 + 1),
        };
        Some([name(&self.player, self.side), name(self.rival.as_ref()?, self.side.other())])
    }

    /// How the match has ended, if it has.
    pub fn verdict(&self) -> Option<Verdict> {
        self.duel.as_ref()?.verdict()
    }

    /// The matches won in this series.
    pub fn wins(&self) -> [u32; 2] {
        let is = |outcome| u32::from(self.verdict().is_some_and(|it| it.outcome == outcome));
        [self.earlier_wins[0] + is(Outcome::Won), self.earlier_wins[1] + is(Outcome::Lost)]
    }

    /// Whether either player has stopped the match.
    pub fn is_paused(&self) -> bool {
        self.pauses % 2 == 1 && self.verdict().is_none()
    }

    /// Whether no series is under way: none has begun, or the last has been won.
    pub fn is_over(&self) -> bool {
        let is_won = self.wins().into_iter().any(|wins| wins > u32::from(self.best_of / 2));
        self.has_lobby && (self.duel.is_none() || is_won)
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.duel.as_ref().is_none_or(D::is_finished)
    }

    pub(crate) fn introduce(&mut self, player: Player, line: &mut Connection) {
        line.send_all(&[PLAYER, u8::from(player == Player::Bot)]);
        if let Player::Person(name) = &player {
            line.send_all(name.as_bytes());
        }
        line.send(END_OF_NAME);
        self.player = player;
    }

    /// Whether this side may still change the choices.
    pub(crate) fn can_choose(&self) -> bool {
        self.is_over() && !self.ready[0] && (self.side == Side::Master || !self.ready[1])
    }

    pub(crate) fn choose(&mut self, choices: Choices) {
        if self.can_choose() {
            self.choices = choices;
            self.choices_are_new = true;
        }
    }

    /// Asks for the next match, which starts when both have.
    pub(crate) fn get_ready(&mut self, line: &mut Connection) {
        if self.ready[0] || self.duel.is_some() && self.over_for <= LAST_LOOK {
            return;
        }
        if self.is_over() && (self.side == Side::Master || self.choices_are_new) {
            self.tell_choices(line);
        }
        self.ready[0] = true;
        line.send(READY);
        self.start_if_ready();
    }

    /// Stops the match for both players, or lets it go on.
    pub(crate) fn toggle_pause(&mut self, line: &mut Connection) {
        if self.has_lobby && (self.is_paused() || !self.is_finished()) {
            self.count_pause(line);
        }
    }

    pub(crate) fn give_up(&mut self, line: &mut Connection) {
        if self.is_paused() {
            self.toggle_pause(line);
        }
        if let Some(duel) = self.duel.as_mut().filter(|duel| !duel.is_finished()) {
            duel.give_up(line);
        }
    }

    /// Follows the other side's moves, and then plays a frame.
    pub(crate) fn tick(&mut self, controls: D::Controls, line: &mut Connection) -> Vec<D::Event> {
        if self.has_lobby && !self.is_over() && self.over_for > INTERVAL {
            self.get_ready(line);
        }
        for code in line.take_moves() {
            if let Err(fault) = self.follow(code, line) {
                line.fail(fault);
            }
        }
        // The rival may need more frames to reach the verdict that this side has.
        if self.pauses % 2 == 1 && self.verdict().is_some() {
            self.count_pause(line);
        }
        // A held key must not queue up changes on a slow line.
        if self.choices_are_new && line.is_flushed() {
            self.tell_choices(line);
        }
        let (is_paused, mut events) = (self.is_paused(), Vec::new());
        match &mut self.duel {
            Some(_) if is_paused => {}
            Some(duel) if self.countdown > 0 => {
                self.countdown -= 1;
                duel.warm_up(controls);
            }
            Some(duel) => events = duel.tick(controls, line),
            None => {}
        }
        self.over_for = self.over_for.saturating_add(self.verdict().is_some().into());
        events
    }

    fn follow(&mut self, code: u8, line: &mut Connection) -> Result<(), Fault> {
        self.partial.push(code);
        match std::mem::take(&mut self.partial)[..] {
            [code @ ..=LAST_MOVE] => {
                return self.duel.as_mut().ok_or(Fault::OutOfStep)?.follow(code, line);
            }
            [READY] => {
                self.ready[1] = true;
                self.start_if_ready();
            }
            _ if !self.has_lobby => return Err(Fault::OutOfStep),
            [PAUSE, count] if (1..64).contains(&(count.wrapping_sub(self.pauses) % 128)) => {
                self.set_pauses(count)
            }
            [PAUSE, _] => {}
            [CHOICES, rules, best_of, strength] => {
                let (rules, strength) =
                    (usize::from(rules), Strength::ALL.get(usize::from(strength)));
                let strength =
                    strength.filter(|_| rules < D::RULES.len() && BEST_OF.contains(&best_of));
                self.hear_choices(Choices {
                    rules,
                    best_of,
                    strength: *strength.ok_or(Fault::OutOfStep)?,
                });
            }
            [PLAYER, is_bot, ref name @ .., END_OF_NAME] => self.meet(if is_bot == 1 {
                Player::Bot
            } else {
                Player::named(&String::from_utf8_lossy(name))
            }),
            ref part @ [PAUSE | CHOICES | PLAYER, ..] if part.len() <= 2 + NAME_LENGTH => {
                self.partial = part.into()
            }
            _ => return Err(Fault::OutOfStep),
        }
        Ok(())
    }

    /// The first choices are a person's rather than a bot's, and otherwise the master's.
    fn meet(&mut self, rival: Player) {
        let [is_bot, meets_bot] = [&self.player, &rival].map(|player| *player == Player::Bot);
        let leads = if is_bot == meets_bot { self.side == Side::Master } else { meets_bot };
        self.choices_are_new |= self.rival.replace(rival).is_none() && leads && self.can_choose();
    }

    fn tell_choices(&mut self, line: &mut Connection) {
        let Choices { rules, best_of, strength } = self.choices;
        line.send_all(&[CHOICES, rules as u8, best_of, strength as u8]);
        self.choices_are_new = false;
        if self.side == Side::Master {
            self.masters_choices = self.choices;
        }
    }

    fn hear_choices(&mut self, choices: Choices) {
        if self.side == Side::Slave {
            self.masters_choices = choices;
        }
        if self.is_over() && (self.side == Side::Slave || !self.ready[0]) {
            self.choices = choices;
        }
    }

    fn count_pause(&mut self, line: &mut Connection) {
        self.set_pauses((self.pauses + 1) % 128);
        line.send_all(&[PAUSE, self.pauses]);
    }

    fn set_pauses(&mut self, count: u8) {
        self.pauses = count;
        self.countdown = COUNTDOWN;
    }

    fn start_if_ready(&mut self) {
        if self.ready != [true; 2] {
            return;
        }
        let is_new = self.is_over();
        self.earlier_wins = if is_new { [0; 2] } else { self.wins() };
        if is_new {
            self.choices = self.masters_choices;
            self.best_of = self.choices.best_of;
        }
        self.duel = Some(D::start(self.side, self.choices.rules, self.seeds.next_u64()));
        self.number += 1;
        self.ready = [false; 2];
        self.over_for = 0;
        self.set_pauses(self.pauses.next_multiple_of(2) % 128);
    }
}
