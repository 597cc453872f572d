//! The menus that interrupt play: the map, saving and loading.

use vhw::{Key, Pc};
use vhw_drivers::menu::{Action, Menu};
use vhw_drivers::picture::Rect;
use vhw_drivers::text::{Align, grouped};

use super::Console;
use crate::draw::panels::{self, MIDDLE, PITCH, clock};
use crate::draw::{Ink, money, room};
use crate::files::save::{SLOTS, Save};
use crate::rules::Game;
use crate::world::World;

const PANEL: Rect = Rect::new(28, 18, 264, 172);

/// How an interruption ends.
pub enum Resolve {
    GoOn,
    Saved,
    Load(Save),
    GiveUp,
}

#[derive(Clone, Copy)]
enum Choice {
    GoOn,
    Save,
    Load,
    GiveUp,
}

/// Makes the scenery a still of the game behind an empty panel.
fn cover(pc: &mut Pc, console: &mut Console, game: &Game) {
    let tints = console.tints();
    let (art, surface) = (&console.art, &mut console.screen.scenery());
    room::scenery(pc, surface, game.level, &tints.shadow);
    room::gauges(pc, surface, art, game, game.progress.energy);
    room::things(pc, surface, art, game);
    room::hero(pc, surface, art, game);
    panels::panel(pc, surface, PANEL, &tints.glass);
}

/// Does what `key` asks: F2 saves, F3 loads, and any other shows the map and a menu.
pub fn open(pc: &mut Pc, console: &mut Console, game: &Game, key: Key) -> Resolve {
    let shortcut =
        [(Key::F2, Choice::Save), (Key::F3, Choice::Load)].into_iter().find(|s| s.0 == key);
    loop {
        let choice = shortcut.map_or_else(|| map(pc, console, game), |(_, choice)| choice);
        cover(pc, console, game);
        let done = match choice {
            Choice::GoOn => Some(Resolve::GoOn),
            Choice::GiveUp => Some(Resolve::GiveUp),
            Choice::Save => save(pc, console, game).then_some(Resolve::Saved),
            Choice::Load => load(pc, console, game.world).map(Resolve::Load),
        };
        if let Some(resolve) = done.or(shortcut.map(|_| Resolve::GoOn)) {
            return resolve;
        }
    }
}

fn map(pc: &mut Pc, console: &mut Console, game: &Game) -> Choice {
    cover(pc, console, game);
    let (art, surface) = (&console.art, &mut console.screen.scenery());
    let (progress, name) = (&game.progress, &game.level.room.name);
    let heading = if name.is_empty() { &format!("Room {}", progress.place) } else { name };
    surface.text(pc, art.small(Ink::Gold), heading, MIDDLE, 24, Align::Centre);
    panels::map(pc, surface, art, game, Rect::new(40, 35, 240, 102));
    let facts = [
        ("Rooms", format!("{} of {}", progress.rooms_visited(), game.world.levels.len())),
        ("Baddies", progress.shot.to_string()),
        ("Time", clock(progress.seconds())),
        ("Score", if progress.cheated { "cheated".into() } else { grouped(game.score()) }),
    ];
    for (row, (name, value)) in (0..).zip(facts) {
        surface.text(pc, art.small(Ink::Dim), name, 216, 140 + row * PITCH, Align::Right);
        surface.text(pc, art.small(Ink::White), &value, 222, 140 + row * PITCH, Align::Left);
    }
    let mut menu = Menu::new([
        (Choice::GoOn, "Go on"),
        (Choice::Save, "Save game"),
        (Choice::Load, "Load game"),
        (Choice::GiveUp, "Give up"),
    ]);
    loop {
        let frame = console.frame;
        console
            .show(pc, |pc, surface, art| panels::menu(pc, surface, art, &menu, (100, 140), frame));
        let unpaused = console.keys.pressed(Key::P) || console.keys.pressed(Key::Pause);
        match console.work(pc, &mut menu) {
            Some(Action::Chosen(choice)) => return choice,
            Some(Action::Cancelled) => return Choice::GoOn,
            _ if unpaused => return Choice::GoOn,
            _ => {}
        }
    }
}

/// Offers the slots until `choose` succeeds with one, or the player goes back. With `skip_empty`,
/// the highlight starts on the first that holds a game.
fn slots<T>(
    pc: &mut Pc,
    console: &mut Console,
    world: &World,
    (heading, skip_empty): (&str, bool),
    choose: impl Fn(&mut Pc, u8) -> Result<T, String>,
) -> Option<T> {
    let saves: Vec<_> = SLOTS.map(|slot| (slot, Save::load(pc, world, slot))).collect();
    let items = saves.iter().map(|(slot, save)| {
        let contents = match save {
            Ok(Some(Save { progress, .. })) => {
                let (cash, time) = (money(progress.cash.into()), clock(progress.seconds()));
                format!("room {}, {cash}, {time}", progress.place)
            }
            Ok(None) => "empty".into(),
            Err(_) => "unreadable".into(),
        };
        (Some(*slot), format!("{slot}: {contents}"))
    });
    let mut menu = Menu::new(items.chain([(None, "Back".into())]));
    for _ in saves.iter().take_while(|(_, save)| skip_empty && !matches!(save, Ok(Some(_)))) {
        menu.press(Key::Down.into());
    }
    let mut complaint = String::new();
    loop {
        let frame = console.frame;
        console.show(pc, |pc, surface, art| {
            surface.text(pc, art.large(Ink::Green), heading, MIDDLE, 42, Align::Centre);
            panels::menu(pc, surface, art, &menu, (MIDDLE, 70), frame);
            panels::paragraph(pc, surface, art, Ink::Red, &complaint, Rect::new(40, 130, 240, 55));
        });
        match console.work(pc, &mut menu) {
            Some(Action::Chosen(Some(slot))) => match choose(pc, slot) {
                Ok(chosen) => return Some(chosen),
                Err(message) => complaint = message,
            },
            Some(Action::Cancelled | Action::Chosen(None)) => return None,
            _ => {}
        }
    }
}

fn save(pc: &mut Pc, console: &mut Console, game: &Game) -> bool {
    let store = |pc: &mut Pc, slot| {
        let stored = game.save().store(pc, game.world, slot);
        stored
            .map_err(|failure| format!("Not saved. {}.", failure.message))
            .inspect_err(|m| pc.warn(m))
    };
    slots(pc, console, game.world, ("Save game", false), store).is_some()
}

/// Offers the saved games, over a panel that is already in the scenery.
pub fn load(pc: &mut Pc, console: &mut Console, world: &World) -> Option<Save> {
    slots(pc, console, world, ("Load game", true), |pc, slot| {
        let save = Save::load(pc, world, slot).map_err(|failure| failure.message);
        save.inspect_err(|message| pc.warn(message))?.ok_or("Nothing is saved there.".into())
    })
}
