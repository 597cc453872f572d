//! The screen before a series: who plays, and by which rules.

use vhw::{Key, Pc};
use vhw_drivers::menu::{Action, Menu, NameEntry};
use vhw_shell::settings::cycled;
use vhw_shell::{Console, Ink, Lettering};

use super::line::Line;
use super::view::{Layout, Page, Pen, View};
use crate::duel::{Duel, Strength};
use crate::robot::Robot;
use crate::series::{BEST_OF, Choices, NAME_LENGTH, Player, Series};

/// A player who presses nothing for this many frames is taken to be ready for a first series.
const PATIENCE: u32 = 10 * 60;
const FRIEND: &str = "To play a friend instead, host a match or join one in the launcher.";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Row {
    Start,
    Rules,
    BestOf,
    Strength,
    Name,
}

struct Lobby {
    rows: Vec<Row>,
    menu: Menu<Row>,
    /// A new name, while it is being typed.
    name: NameEntry,
    /// The frames until the player is taken to be ready.
    patience: Option<u32>,
    has_cable: bool,
}

/// Runs until a series begins, which gives true, or the player leaves or the line fails.
pub fn lobby<V: View>(
    pc: &mut Pc,
    console: &mut Console<V::Media>,
    line: &mut Line<V::Duel>,
    series: &mut Series<V::Duel>,
    robot: &mut Option<Robot<V::Duel>>,
) -> bool {
    let (page, number) = (Page::default(), series.number);
    let mut lobby = Lobby {
        rows: Vec::new(),
        menu: Menu::new([(Row::Start, "")]),
        name: NameEntry::new(NAME_LENGTH),
        patience: (line.has_cable() && number == 0 && robot.is_none()).then_some(PATIENCE),
        has_cable: line.has_cable(),
    };
    // Two machines that share a keyboard would both take the letters.
    let can_type = robot.is_none() && pc.env("LINK").is_none();
    V::open_page(pc, console, &page);
    while series.number == number {
        lobby.list_rows(series, can_type);
        let (saw_invalid, blink) = (line.connection.saw_invalid(pc.now()), console.frame % 30 < 20);
        console.show(pc, |pen| {
            V::draw_page(pen, &page, saw_invalid);
            lobby.draw::<V>(pen, series, blink);
        });
        line.pump(pc);
        if console.escaped() || line.connection.fault().is_some() {
            return false;
        }
        lobby.work(pc, console, series, line);
        let controls = robot.as_mut().map(|robot| robot.controls(series, &mut line.connection));
        series.tick(controls.unwrap_or_default(), &mut line.connection);
    }
    true
}

impl Lobby {
    fn list_rows<D: Duel>(&mut self, series: &Series<D>, can_type: bool) {
        let mut rows = vec![Row::Start, Row::Rules, Row::BestOf];
        let has_bot = series.player == Player::Bot || series.rival == Some(Player::Bot);
        rows.extend(has_bot.then_some(Row::Strength));
        rows.extend(can_type.then_some(Row::Name));
        if self.rows != rows {
            self.menu = Menu::new(rows.iter().map(|&row| (row, "")));
            self.rows = rows;
        }
    }

    fn work<M: vhw_shell::Media, D: Duel>(
        &mut self,
        pc: &mut Pc,
        console: &mut Console<M>,
        series: &mut Series<D>,
        line: &mut Line<D>,
    ) {
        self.patience =
            self.patience.filter(|_| !console.touched()).map(|left| left.saturating_sub(1));
        let is_typing =
            self.menu.current() == Some(Row::Name) && !console.pressed(&[Key::Up, Key::Down]);
        console.is_typing = is_typing;
        let mut action = None;
        if !is_typing {
            action = console.work(pc, &mut self.menu);
        } else if console.type_into(pc, &mut self.name, |_| true) {
            self.menu.press(Key::Home.into());
        }
        if self.menu.current() != Some(Row::Name) && !self.name.text().is_empty() {
            series.introduce(Player::named(self.name.text()), &mut line.connection);
            self.name = NameEntry::new(NAME_LENGTH);
        }
        let mut choices @ Choices { rules, best_of, strength } = series.choices;
        match action {
            Some(Action::Adjusted(Row::Rules, by)) => {
                choices.rules = cycled(&Vec::from_iter(0..D::RULES.len()), rules, by)
            }
            Some(Action::Adjusted(Row::BestOf, by)) => {
                choices.best_of = cycled(&BEST_OF, usize::from(best_of / 2), by)
            }
            Some(Action::Adjusted(Row::Strength, by)) => {
                choices.strength = cycled(&Strength::ALL, strength as usize, by)
            }
            Some(Action::Chosen(_)) => series.get_ready(&mut line.connection),
            _ if self.patience == Some(0) => series.get_ready(&mut line.connection),
            _ => {}
        }
        if choices != series.choices {
            series.choose(choices);
        }
    }

    fn draw<V: View>(&self, pen: &mut Pen<V>, series: &Series<V::Duel>, blink: bool) {
        let Layout { middle, status, menu, pitch, summary, advice, .. } = V::LAYOUT;
        let (choices, names) = (series.choices, series.names());
        let [own, rival] = names.clone().unwrap_or_default();
        let players = if names.is_some() {
            format!("{own} (YOU)   vs   {rival}")
        } else {
            "Connected".into()
        };
        pen.caption(Ink::Gold, &players, (middle, status));
        let rules = &<V::Duel as Duel>::RULES[choices.rules];
        for (&row, (y, _, is_current)) in self.rows.iter().zip(self.menu.rows(menu, pitch)) {
            let label = match row {
                Row::Start if series.ready[0] => "Ready".into(),
                Row::Start => "Start".into(),
                Row::Rules => format!("Game: {}", rules.title),
                Row::BestOf => format!("Best of {}", choices.best_of),
                Row::Strength => format!("Bot: {}", choices.strength.title()),
                Row::Name if is_current => {
                    format!("Name: {}{}", self.name.text(), if blink { "_" } else { " " })
                }
                Row::Name => format!("Name: {own}"),
            };
            V::draw_row(pen, y, &label, is_current);
        }
        let row = self.menu.current();
        let is_offer = !self.has_cable && row == Some(Row::Strength);
        pen.paragraph(Ink::Plain, if is_offer { FRIEND } else { rules.summary }, summary);
        let hint = match (series.ready, self.patience, row) {
            ([true, _], ..) => format!("Waiting for {rival}"),
            (_, Some(left), _) => format!("Enter: start, or wait {} s", left.div_ceil(60)),
            ([_, true], ..) => format!("{rival} is ready.   Enter: start"),
            (.., Some(Row::Name)) => "Type your name and press Enter".into(),
            (.., Some(Row::Start)) => "Enter: start     Esc: leave".into(),
            _ => "Left and Right: change     Enter: start".into(),
        };
        pen.caption(Ink::Accent, &hint, (middle, advice));
    }
}
