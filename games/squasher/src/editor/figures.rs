//! The screen on which the six figures are drawn.

use vhw::{Failure, Key, Pc};
use vhw_drivers::modex::SCREEN;
use vhw_drivers::picture::{Picture, Rect};
use vhw_drivers::text::Align;
use vhw_editor::{Button, Changes, Desk, Edit, History, Keeper};

use super::EGA;
use crate::draw::scenery::{HEIGHT, WIDTH};
use crate::draw::{Theme, portrait};
use crate::files::figures::{self, ACROSS, Figure, MAX_POINTS};
use crate::files::{Settings, sets};

const ZOOM: i32 = 14;
const LEFT: i32 = *ACROSS.start() as i32;
const EASEL: Rect = Rect::new(6, 4, -2 * LEFT * ZOOM, HEIGHT * ZOOM);
const LABELS: [&str; 6] = ["Standing", "Walk 1", "Walk 2", "Bag", "Squasher", "Squisher"];

#[derive(Clone, Copy)]
enum Command {
    Edit(Edit),
    Mirror,
    Clear,
    Back,
}

const BUTTONS: [Button<Command>; 6] = [
    (Command::Mirror, "Mirror", Key::M, "Swap left and right"),
    (Command::Clear, "Clear", Key::Delete, "Take every point away"),
    (Command::Edit(Edit::Undo), "Undo", Key::Z, "Take back a change"),
    (Command::Edit(Edit::Redo), "Redo", Key::Y, "Make it again"),
    (Command::Edit(Edit::Save), "Save", Key::S, "Save the figures"),
    (Command::Back, "Back", Key::Esc, "Go back to the mazes"),
];

pub struct Figures {
    file: String,
    keeper: Keeper,
    all: History<[Figure; 6]>,
    at: usize,
    clipboard: Option<Figure>,
}

impl Figures {
    /// Those of the set with this name, which become its own when saved, or else the game's.
    pub fn open(pc: &mut Pc, set: &str) -> Result<Figures, Failure> {
        let (settings, mut keeper) = (Settings::load(pc)?, Keeper::default());
        let file =
            if set.is_empty() { settings.figures.clone() } else { sets::companion(set, ".FIG") };
        let settings = if set.is_empty() { settings } else { settings.for_set(pc, set) };
        _ = keeper.read(pc, &file);
        Ok(Figures {
            file,
            keeper,
            all: History::new(figures::load(pc, &settings)?),
            at: 0,
            clipboard: None,
        })
    }

    /// Offers any that were rescued, and edits them if they are wanted.
    pub fn restore(pc: &mut Pc, desk: &mut Desk, theme: &Theme) {
        let (mut keeper, folder) = (Keeper::default(), format!("{}\\", sets::WORKS.folder));
        let set_of =
            |file: &str| file.strip_prefix(&folder)?.strip_suffix(".FIG").map(String::from);
        let classic =
            Settings::load(pc).map(|settings| keeper.stem(&settings.figures)).unwrap_or_default();
        let file_of =
            |stem: &str| (stem == classic || set_of(stem).is_some()).then(|| stem.to_owned());
        for (file, contents) in keeper.offer(pc, desk, (&["", &folder], 1), file_of) {
            let restored =
                Figures::open(pc, &set_of(&file).unwrap_or_default()).and_then(|mut it| {
                    it.all.now = figures::parse(&file, &contents)?;
                    Ok(it)
                });
            match restored {
                Ok(figures) => figures.run(pc, desk, theme),
                Err(failure) => desk.tell(pc, "Not restored", &failure.message),
            }
        }
    }

    pub fn all(&self) -> &[Figure; 6] {
        &self.all.now
    }

    fn changes(&self) -> Changes {
        Vec::from_iter(
            self.all
                .is_unsaved()
                .then(|| (self.file.clone(), figures::write(&self.all.now).into_bytes())),
        )
    }

    pub fn run(mut self, pc: &mut Pc, desk: &mut Desk, theme: &Theme) {
        desk.forget_input();
        let edit = |pc: &mut Pc, it: &mut Figures| {
            while it.paint(pc, desk, theme).is_none_or(|command| it.obey(pc, desk, command)) {
                if !desk.is_busy() {
                    it.all.settle();
                }
                if it.keeper.is_due(pc) {
                    it.keeper.watch(pc, desk, it.changes());
                }
                desk.show(pc);
            }
            desk.forget_input();
        };
        pc.finally(&mut self, edit, |pc, it| it.keeper.close(pc, it.changes()));
    }

    fn save(&mut self, pc: &mut Pc, desk: &mut Desk) -> bool {
        let rewritten =
            |_: &str, old: &[u8]| Some(figures::write(&figures::parse("", old).ok()?).into_bytes());
        let is_saved = self.keeper.save(pc, desk, &self.changes(), rewritten);
        if is_saved {
            self.all.saved = self.all.now.clone();
        }
        is_saved
    }

    /// Gives whether to go on.
    fn obey(&mut self, pc: &mut Pc, desk: &mut Desk, command: Command) -> bool {
        let figure = &mut self.all.now[self.at];
        match command {
            Command::Mirror => figure.iter_mut().for_each(|point| point.0 = -1 - point.0),
            Command::Clear => figure.clear(),
            Command::Edit(Edit::Undo) => self.all.undo(),
            Command::Edit(Edit::Redo) => self.all.redo(),
            Command::Edit(Edit::Copy) => self.clipboard = Some(figure.clone()),
            Command::Edit(Edit::Cut) => self.clipboard = Some(std::mem::take(figure)),
            Command::Edit(Edit::Paste) => {
                *figure = self.clipboard.as_ref().unwrap_or(figure).clone()
            }
            Command::Edit(Edit::Duplicate) => {
                let copy = figure.clone();
                self.at = (self.at + 1) % LABELS.len();
                self.all.now[self.at] = copy;
            }
            Command::Edit(Edit::Save) => _ = self.save(pc, desk),
            Command::Edit(Edit::SaveAs) => {
                desk.notify("Figures go with their mazes. Save those as a set.")
            }
            Command::Back => {
                return self.all.is_unsaved()
                    && !desk
                        .ask_to_save(pc, &self.file)
                        .is_some_and(|save| !save || self.save(pc, desk));
            }
        }
        true
    }

    fn paint(&mut self, pc: &mut Pc, desk: &mut Desk, theme: &Theme) -> Option<Command> {
        let pictures: Vec<Picture> = self
            .all
            .now
            .iter()
            .enumerate()
            .map(|(at, it)| portrait(at, it).recoloured(|it| EGA + it))
            .collect();
        let (panel, (across, down)) = (desk.theme.panel, desk.arrows());
        self.at = (self.at as i32 + across + 3 * down).rem_euclid(LABELS.len() as i32) as usize;
        desk.panel(SCREEN);
        desk.canvas.shade(EASEL, |x, y, _| match (x - EASEL.x, y - EASEL.y) {
            (x, y) if x % ZOOM == 0 || y % ZOOM == 0 => panel,
            (x, y) => pictures[self.at].get(x / ZOOM + LEFT + WIDTH / 2, y / ZOOM).max(EGA),
        });
        let (figure, (touched, is_left)) =
            (&mut self.all.now[self.at], desk.stroke_squares(EASEL, (ZOOM, ZOOM)));
        for point in touched.into_iter().map(|(x, y)| (x + LEFT, y)) {
            if !is_left {
                figure.retain(|&other| other != point);
            } else if !figure.contains(&point) && figure.len() < MAX_POINTS as usize {
                figure.push(point);
                figure.sort_by_key(|&(x, y)| (y, x));
            }
        }
        let about = format!("{} of at most {MAX_POINTS} points", figure.len());
        for (index, (picture, label)) in pictures.iter().zip(LABELS).enumerate() {
            let area = Rect::new(130 + index as i32 % 3 * 63, 4 + index as i32 / 3 * 58, 56, 44);
            if desk.swatch(area, &Picture::default(), "Draw this one (arrows)", index == self.at) {
                self.at = index;
            }
            desk.canvas.stretch(picture, Rect::new(area.x + 4, area.y + 1, 3 * WIDTH, 3 * HEIGHT));
            desk.text(
                label,
                area.x + area.width / 2,
                area.bottom() + 2,
                Align::Centre,
                desk.theme.light,
            );
        }
        preview(desk, theme, &pictures);
        let command = desk.commands(Rect::new(4, 210, 52, 14), 6, &BUTTONS, |_| false);
        desk.status(
            &about,
            &format!("{}{}", self.file, if self.all.is_unsaved() { "*" } else { "" }),
        );
        command.or(desk.menu(pc, Command::Edit, &[]))
    }
}

/// A chase along a corridor, at twice the size.
fn preview(desk: &mut Desk, theme: &Theme, pictures: &[Picture]) {
    const STRIP: Rect = Rect::new(130, 130, 182, 70);
    let top = STRIP.y + (STRIP.height - 2 * HEIGHT) / 2;
    desk.canvas.shade(STRIP, |x, y, _| {
        let tile = if (top..top + 2 * HEIGHT).contains(&y) { &theme.floor } else { &theme.wall };
        EGA + tile.get(x / 2 % WIDTH, ((y - top).rem_euclid(2 * HEIGHT)) / 2)
    });
    let (run, step) = ((desk.frame % 330) as i32, desk.frame as usize / 8 % 2);
    let whole = std::mem::replace(&mut desk.canvas.clip, STRIP);
    for (index, x) in [(3, 140), (1 + step, run - 30), (4, run - 85), (5, run - 130)] {
        if index != 3 || run < 160 {
            desk.canvas
                .stretch(&pictures[index], Rect::new(STRIP.x + x, top, 2 * WIDTH, 2 * HEIGHT));
        }
    }
    desk.canvas.clip = whole;
}
