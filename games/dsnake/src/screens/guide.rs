//! How to play: the things in the arena, the power-ups and the keys.

use vhw::Pc;
use vhw_drivers::picture::Rect;
use vhw_drivers::text::Align;
use vhw_shell::{Ink, Lettering, Size};

use super::media::Console;
use crate::draw::{Icon, Pen};
use crate::files::keys::Bindings;
use crate::rules::{Command, Kind, Mode, Setup, Speed, Ware, Way};

const THINGS: [(Kind, &str, &str); 11] = [
    (Kind::Food(7), "Food", "A 7 scores 70 and makes you 7 longer"),
    (Kind::Megafood(20), "Megafood", "The same, but much more. It does not stay long"),
    (Kind::Frog { facing: Way::Right, hopped: false }, "Frog", "A power-up, if you can catch it"),
    (Kind::Gift, "Gift", "A power-up that keeps still"),
    (Kind::Candy, "Candy cane", "Fifty points for one segment"),
    (Kind::RedMushroom, "Red mushroom", "Poison: your keys work backwards"),
    (Kind::BlueMushroom, "Blue mushroom", "Makes two blue walls"),
    (Kind::Generator, "Generator", "Sows mushrooms while there are ten or more"),
    (Kind::Stone(4), "Stone food", "Eat it before it counts past 9 and becomes a wall"),
    (Kind::BlueWall, "Blue wall", "What food may turn into if you leave it"),
    (Kind::GreyWall, "Grey wall", "No shield stops this one"),
];

const POWERS: [(Icon, &str, &str); 9] = [
    (Icon::Antidote, "Antidote", "Mushrooms do nothing for a while"),
    (Icon::Diet, "Diet pill", "Food makes you shorter for a while"),
    (Icon::Doubler, "Doubler", "Twice the points, and half as much growth again"),
    (Icon::Tripler, "Tripler", "Three times the points, and twice the growth"),
    (Icon::Dynamite, "Dynamite", "Three sticks make a bomb"),
    (Icon::Bomb, "Bomb", "Clears every blue wall, or the nearest four grey"),
    (Icon::Reverse, "Reverse", "Your tail becomes your head"),
    (Icon::Shield, "Shield", "Takes you through one blue wall"),
    (Icon::Gold, "Gold", "In Deluxe Cash, it buys all the rest"),
];

/// What can be used or bought, and with which command.
const USES: [(Ware, Option<Command>, &str); 8] = [
    (Ware::Bomb, Some(Command::BombBlue), "Bomb blue walls"),
    (Ware::Bomb, Some(Command::BombGrey), "Bomb grey walls"),
    (Ware::Reverse, Some(Command::Reverse), "Reverse"),
    (Ware::Shield, None, "Shield"),
    (Ware::Antidote, Some(Command::BuyAntidote), "Antidote"),
    (Ware::Diet, Some(Command::BuyDiet), "Diet pill"),
    (Ware::Multiplier, Some(Command::BuyMultiplier), "Multiplier"),
    (Ware::Life, Some(Command::BuyLife), "A lost life"),
];

fn uses(setup: Setup) -> &'static [(Ware, Option<Command>, &'static str)] {
    match setup.mode {
        Mode::Cash => &USES[..USES.len() - usize::from(!setup.three_lives)],
        Mode::Deluxe => &USES[..4],
        Mode::UltraBasic | Mode::Basic => &[],
    }
}

/// The keys of a game's power-ups, with their prices if it has any.
fn key_list(pen: &mut Pen, bindings: &Bindings, setup: Setup, top: i32) {
    for (y, &(ware, command, title)) in (top..).step_by(28).zip(uses(setup)) {
        pen.icon(ware.into(), (150, y + 6));
        pen.small(Ink::Plain, title, (172, y), Align::Left);
        let keys = command.map_or("by itself".into(), |command| bindings.describe(command));
        pen.small(Ink::Gold, &keys, (322, y), Align::Left);
        if setup.mode == Mode::Cash {
            pen.small(Ink::Gold, &ware.price().to_string(), (474, y), Align::Right);
            pen.icon(Icon::Gold, (488, y + 5));
        }
    }
}

/// What a pause shows.
pub fn reminder(pen: &mut Pen, bindings: &Bindings, setup: Setup, asks: bool) {
    let height = (uses(setup).len() as i32 * 28 + 139) / 20 * 20;
    let board = Rect::new(110, 270 - height / 2, 420, height);
    pen.board(board);
    pen.line(Size::Huge, Ink::Gold, if asks { "Give up?" } else { "Paused" }, board.y + 24);
    key_list(pen, bindings, setup, board.y + 78);
    pen.note(
        Ink::Accent,
        if asks { "Enter: go on     Esc: end the game" } else { "P: go on     Esc: end the game" },
        board.bottom() - 38,
    );
}

fn entry(pen: &mut Pen, y: i32, name: &str, use_: &str) {
    pen.small(Ink::Gold, name, (66, y - 6), Align::Left);
    pen.small(Ink::Plain, use_, (196, y - 6), Align::Left);
}

fn page(pen: &mut Pen, number: usize, bindings: &Bindings) {
    let heading = ["In the arena", "Power-ups", "Keys and prices"][number];
    pen.page(&format!("<  {heading}  >"), "Left and right: more     Esc: menu");
    match number {
        0 => {
            for (y, (kind, name, use_)) in (78..).step_by(34).zip(THINGS) {
                let look = if kind.is_food() || kind.is_wall() { 0 } else { pen.frame / 16 };
                pen.put(pen.art.item(kind, look as usize), (42, y));
                entry(pen, y, name, use_);
            }
        }
        1 => {
            for (y, (icon, name, use_)) in (82..).step_by(36).zip(POWERS) {
                pen.icon(icon, (42, y));
                entry(pen, y, name, use_);
            }
            pen.note(Ink::Gold, "Too long? Bite the tip of your tail to lose half.", 396);
            pen.note(Ink::Plain, "But blue walls turn grey, and mushrooms spring up.", 414);
        }
        _ => {
            let ways = Way::ALL.map(|way| bindings.describe(Command::Turn(way)));
            pen.note(Ink::Plain, "Steer clear of the walls and of yourself with", 66);
            pen.note(Ink::Gold, &ways.join(",  "), 86);
            let setup = Setup { mode: Mode::Cash, speed: Speed::Normal, three_lives: true };
            key_list(pen, bindings, setup, 130);
            pen.note(Ink::Plain, "P: pause     F1: tune     F2: composer", 376);
            pen.note(Ink::Plain, "F4: frame rate     Shift+F11: screenshot", 396);
        }
    }
}

pub fn show(pc: &mut Pc, console: &mut Console) {
    let bindings = console.config.bindings.clone();
    console.browse(pc, (0, 3), |pen, number| page(pen, number, &bindings));
}
