//! The menus that interrupt play: the map, saving and loading.

use vhw::{Key, Pc};
use vhw_drivers::menu::{Action, Menu};
use vhw_drivers::picture::Rect;
use vhw_shell::{Ink, Lettering, PAUSE_KEYS, clock};

use super::media::Console;
use crate::draw::panels::{self, MIDDLE};
use crate::draw::{money, room};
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
    let pen = &mut console.scenery(pc);
    room::scenery(pen, game, &tints.shadow, &tints.wet);
    room::gauges(pen, game, game.progress.energy);
    room::things(pen, game);
    room::hero(pen, game);
    panels::panel(pen, PANEL, &tints.glass);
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
    let pen = &mut console.scenery(pc);
    let (progress, name) = (&game.progress, &game.level.room.name);
    let heading = if name.is_empty() { &format!("Room {}", progress.place) } else { name };
    pen.caption(Ink::Gold, heading, (MIDDLE, 24));
    panels::map(pen, game, Rect::new(40, 35, 240, 102));
    pen.list([Ink::Dim, Ink::Plain], &panels::facts(game)[1..], (219, 140), 6);
    let mut menu = Menu::new([
        (Choice::GoOn, "Go on"),
        (Choice::Save, "Save game"),
        (Choice::Load, "Load game"),
        (Choice::GiveUp, "Give up"),
    ]);
    loop {
        console.show(pc, |pen| panels::menu(pen, &menu, (100, 140)));
        match console.work(pc, &mut menu) {
            Some(Action::Chosen(choice)) => return choice,
            Some(Action::Cancelled) => return Choice::GoOn,
            _ if console.pressed(&PAUSE_KEYS) => return Choice::GoOn,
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
                format!("{}, room {}, {cash}, {time}", progress.difficulty.name(), progress.place)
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
        let action = console.ask(pc, &mut menu, |pen, menu| {
            pen.heading(Ink::Accent, heading, (MIDDLE, 42));
            panels::menu(pen, menu, (MIDDLE, 70));
            pen.paragraph(Ink::Red, &complaint, Rect::new(40, 130, 240, 55));
        });
        match action {
            Action::Chosen(Some(slot)) => match choose(pc, slot) {
                Ok(chosen) => return Some(chosen),
                Err(message) => complaint = message,
            },
            Action::Cancelled | Action::Chosen(None) => return None,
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
