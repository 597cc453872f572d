//! The launcher, a program on the virtual PC. It gives [`Pc::run_next`] the arguments of `vhw` for
//! what the player chooses, or `settings GAME` for the host's own menu. The host chooses the zip that
//! `pack GAME NAME` writes, and asks for the one that a bare `add` reads.
//!
//! ```
//! static GAMES: &[&vhw::Program] = &[];
//! static LAUNCHER: vhw::Program = vhw_launcher::program(|pc| vhw_launcher::run(pc, GAMES));
//! ```
//!
//! | from its host | holds |
//! |---|---|
//! | `LAST`, `FAULT`, `NEWS` | the last choice, why it failed, and what it packed or added |
//! | `CONTINUE` | the games that were closed in mid-play, the latest first, between spaces |
//! | `RECENT` | addresses to offer, between spaces: hosts, and the URLs of rooms or their servers |
//! | `CODE` | a random code for a new room |
//! | `SERVER` | set by a web page, whose only cable is a room: the URL of its own server, if any |
//! | the file `HOSTS.LST` | a line `GAME MODE ADDRESS PLAYER` for each host on the local network |
//! | the files `GAME.LST`, `ZIPS.LST` | a line for each of a game's works, or each zip at hand: its name or path, a label and a remark, between tabs |
//!
//! This crate serves vhw's own hosts, and may change with them.

mod addresses;
mod display;
mod lists;
mod pages;
mod pointing;
mod screen;
mod shelf;
mod starts;

use vhw::{Adapter, Bus, Failure, Key, Main, Pc, Program, Spec};
use vhw_drivers::keyboard::{Keyboard, Press};
use vhw_music::{Audio, Card, Effect};

use pages::{Launcher, Page};
use pointing::Mouse;
use screen::Screen;

/// The revision that brought the games for two of Columns and Snake, rooms, the modem, Continue,
/// the settings and the mouse.
const LINK_ANYWHERE: u32 = 2;
/// The frames for which the drive is heard before a game starts.
const LOADING: u32 = 30;
/// The frames between looks at the hosts.
const REFRESH: u32 = 30;

/// The launcher, whose `main` calls [`run`].
pub const fn program(main: Main) -> Program {
    Program::new("launcher", |_| Spec::new(Adapter::Svga, Bus::Pci), main)
        .title("vhw")
        .usage("The launcher. With --dir, each game has a folder inside that one.")
        .files(vhw_data::LAUNCHER)
        .revision(LINK_ANYWHERE)
        .pad_keys(&[Key::Enter, Key::Esc])
}

/// Offers those of these programs that it has a disk for.
pub fn run(pc: &mut Pc, programs: &[&'static Program]) -> Result<(), Failure> {
    let games = shelf::games(programs);
    if games.is_empty() {
        return Err(Failure::unusable("the launcher has no games"));
    }
    let mut launcher = Launcher::new(pc, &games);
    let mut screen = Screen::open(pc, &games, launcher.number())?;
    let (keyboard, audio) = (Keyboard::install(pc), Audio::open(pc, Card::SoundBlaster));
    let [flip, drive] = ["FLIP.WAV", "DRIVE.WAV"].map(|name| Effect::load_or_warn(pc, name));
    let mut mouse = pc.has_revision(LINK_ANYWHERE).then(|| Mouse::reset(pc));
    'choosing: for frame in (0..REFRESH).cycle() {
        match launcher.page {
            Page::Loading(_) | Page::Settings => break,
            Page::Address(_) | Page::Code(..) => pc.expect_text(),
            _ => {}
        }
        if frame == 0 {
            launcher.look_for_hosts(pc);
        }
        screen.show(pc, &launcher);
        let highlight = launcher.highlight();
        let click = mouse.as_mut().and_then(|mouse| mouse.poll(pc, &mut launcher));
        let mut is_heard = false;
        for press in keyboard.poll(pc).presses().chain(click.map(Press::from)) {
            if !launcher.press(pc, press) {
                break 'choosing;
            }
            is_heard |= press.confirms() || press.key == Key::Esc;
        }
        if is_heard || launcher.highlight() != highlight {
            audio.effect(pc, &flip);
        }
    }
    if let Page::Settings = launcher.page {
        pc.run_next(&["settings".into(), launcher.game().program.name.into()]);
    }
    if let Page::Loading(command) = &launcher.page {
        audio.effect(pc, &drive);
        (0..LOADING).for_each(|_| screen.show(pc, &launcher));
        pc.run_next(command);
    }
    audio.close(pc);
    keyboard.remove(pc);
    Ok(())
}
