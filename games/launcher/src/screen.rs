//! The launcher's picture: a box of disks, a monitor, and the display on its system unit.

use vhw::{Failure, Key, Pc, RomFont};
use vhw_drivers::bitmap::{Bitmap, CLEAR, with_opacity};
use vhw_drivers::picture::Rect;
use vhw_drivers::text::{Align, Font};
use vhw_drivers::vesa::{Cast, Depth, SCREEN, Sprite, Stage};

use crate::display::{Display, HINT_GAP, Ink, Phrase, ROWS};
use crate::pages::Launcher;
use crate::shelf::Game;

const DEPTH: Depth = Depth::Sixteen;
const KEY_COLOUR: [u8; 3] = [255, 0, 255];
const TUBE: Rect = Rect::new(278, 28, 320, 240);
const DISPLAY: Rect = Rect::new(260, 318, 356, 106);
const LINE: i32 = 17;
const LETTER: i32 = 8;
const HINTS_TOP: i32 = 462;
const BOX: Rect = Rect::new(10, 76, 226, 340);
const BOX_FRONT: (i32, i32) = (8, 386);
const FIRST_DISK: (i32, i32) = (22, 92);
const DISK_PITCH: i32 = 60;
/// How far the chosen disk is pulled up, in the steps by which it moves each frame.
const LIFTS: [i32; 7] = [0, 5, 9, 12, 14, 15, 16];
/// The frames in which one picture fades into the next.
const DISSOLVE: u8 = 8;

const INKS: [[u8; 3]; 4] = [[208, 220, 248], [255, 216, 96], [120, 148, 208], [255, 128, 112]];

/// A game's disk, lit and in shadow, and its picture.
struct Exhibit {
    disks: [Sprite; 2],
    picture: Sprite,
    lift: usize,
}

struct Props {
    exhibits: Vec<Exhibit>,
    box_front: Sprite,
    fonts: [Font<Sprite>; 4],
}

pub struct Screen {
    stage: Stage,
    props: Props,
    /// The game on the monitor, the one before it, and the frames since it changed.
    shown: (usize, usize, u8),
    frame: u32,
}

/// What the mouse can point at.
pub enum Spot {
    Disk(usize),
    /// Of the list on the display.
    Item(usize),
    /// The rest of the display, or the monitor.
    Computer,
    Hint(Key),
}

pub fn spot_at((x, y): (i32, i32), display: &Display, disks: usize) -> Option<Spot> {
    let is_in = |area: Rect| {
        (area.x..area.x + area.width).contains(&x) && (area.y..area.y + area.height).contains(&y)
    };
    let width = |text: &str| LETTER * text.chars().count() as i32;
    let item = |phrase: &Phrase| {
        let (left, top) = corner(phrase.row, phrase.column);
        phrase.item.filter(|_| is_in(Rect::new(left, top, width(&phrase.text), LINE)))
    };
    if let Some(number) = display.phrases.iter().find_map(item) {
        return Some(Spot::Item(number));
    } else if is_in(DISPLAY) || is_in(TUBE) {
        return Some(Spot::Computer);
    } else if is_in(BOX) {
        let number = ((y - FIRST_DISK.1) / DISK_PITCH) as usize;
        return Some(Spot::Disk(number.min(disks - 1)));
    }
    let mut left = (SCREEN.width - width(display.hints)) / 2;
    for hint in display.hints.split(HINT_GAP) {
        if is_in(Rect::new(left, HINTS_TOP - LINE / 2, width(hint), 2 * LINE)) {
            return Key::from_name(hint.split(':').next()?).map(Spot::Hint);
        }
        left += width(hint) + width(HINT_GAP);
    }
    None
}

fn corner(row: usize, column: usize) -> (i32, i32) {
    (DISPLAY.x + LETTER * column as i32, DISPLAY.y + LINE * row as i32)
}

fn rom_font(ink: [u8; 3]) -> Font<Sprite> {
    Font::from_glyphs(14, 0, |character| {
        let rows = RomFont::Rows14.glyph(character as u8);
        let lit = |x: i32, y: i32| rows[y as usize] << x & 0x80 != 0;
        let glyph =
            Bitmap::from_fn(8, 14, |x, y| if lit(x, y) { with_opacity(ink, 255) } else { CLEAR });
        (Sprite::new(&glyph, DEPTH), 8)
    })
}

impl Screen {
    pub fn open(pc: &mut Pc, games: &[Game], game: usize) -> Result<Screen, Failure> {
        let mut load = |name: &str| Bitmap::load(pc, name).map(|it| it.keyed(KEY_COLOUR));
        let mut exhibits = Vec::new();
        for name in games.iter().map(|game| game.program.name) {
            let disk = load(&format!("DISKS\\{name}.BMP"))?;
            let shaded = disk.map(|[r, g, b, opacity]| [r / 8 * 5, g / 8 * 5, b / 4 * 3, opacity]);
            let picture = Sprite::new(&load(&format!("{name}.BMP"))?, DEPTH);
            let disks = [shaded, disk].map(|disk| Sprite::new(&disk, DEPTH));
            exhibits.push(Exhibit { disks, picture, lift: 0 });
        }
        let (desk, box_front) = (load("DESK.BMP")?, Sprite::new(&load("BOX.BMP")?, DEPTH));
        let mut stage = Stage::new(pc, DEPTH)?;
        stage.set_scenery(pc, &Sprite::new(&desk, DEPTH));
        let props = Props { exhibits, box_front, fonts: INKS.map(rom_font) };
        Ok(Screen { stage, props, shown: (game, game, DISSOLVE), frame: 0 })
    }

    pub fn show(&mut self, pc: &mut Pc, launcher: &Launcher) {
        let game = launcher.number();
        let (current, former, age) = self.shown;
        self.shown = if game == current {
            (game, former, DISSOLVE.min(age + 1))
        } else {
            (game, current, 1)
        };
        for (number, exhibit) in self.props.exhibits.iter_mut().enumerate() {
            let step = if number == game { 1 } else { -1 };
            exhibit.lift = exhibit.lift.saturating_add_signed(step).min(LIFTS.len() - 1);
        }
        self.frame += 1;
        let (props, (_, former, age), blink) = (&self.props, self.shown, self.frame & 16 == 0);
        self.stage.show(pc, |pc, cast| {
            props.disks(pc, cast, game);
            if age < DISSOLVE {
                cast.put(pc, &props.exhibits[former].picture, TUBE.x, TUBE.y);
                cast.opacity(255 / DISSOLVE * age);
            }
            cast.put(pc, &props.exhibits[game].picture, TUBE.x, TUBE.y);
            cast.opacity(255);
            props.display(pc, cast, &Display::of(launcher, if blink { "_" } else { "" }));
        });
    }
}

impl Props {
    fn disks(&self, pc: &mut Pc, cast: &mut Cast, game: usize) {
        cast.clip(Rect::new(0, 0, SCREEN.width, BOX_FRONT.1 + 30));
        for (number, exhibit) in self.exhibits.iter().enumerate() {
            let y = FIRST_DISK.1 + DISK_PITCH * number as i32 - LIFTS[exhibit.lift];
            cast.put(pc, &exhibit.disks[usize::from(number == game)], FIRST_DISK.0, y);
        }
        cast.clip(SCREEN);
        cast.put(pc, &self.box_front, BOX_FRONT.0, BOX_FRONT.1);
    }

    fn display(&self, pc: &mut Pc, cast: &mut Cast, display: &Display) {
        for Phrase { row, column, ink, text, .. } in &display.phrases {
            let font = &self.fonts[*ink as usize];
            for (row, line) in (*row..ROWS).zip(font.wrap(text, DISPLAY.width)) {
                let (x, y) = corner(row, *column);
                cast.text(pc, font, line, x, y, Align::Left);
            }
        }
        let font = &self.fonts[Ink::Plain as usize];
        cast.text(pc, font, display.hints, SCREEN.width / 2, HINTS_TOP, Align::Centre);
    }
}
