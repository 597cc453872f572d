//! A game, from its first frame to its place in the list.

use vhw::{Key, Pc};
use vhw_drivers::menu::NameEntry;
use vhw_drivers::picture::Rect;
use vhw_drivers::scores::Entry;
use vhw_drivers::text::{Align, grouped};
use vhw_shell::scores::Mark;
use vhw_shell::settings::Settings;
use vhw_shell::{Ink, Lettering, PAUSE_KEYS, Size};

use super::media::{Console, accept, backdrop, read_records, set};
use super::{guide, records};
use crate::bot;
use crate::draw::{Effects, MIDDLE, Pen, Target, order};
use crate::files::arenas::Course;
use crate::files::config::NAME_LENGTH;
use crate::files::keys::is_bindable;
use crate::files::scores::{self, List};
use crate::files::stats::Stats;
use crate::revision::Revision;
use crate::rules::{Command, Ending, FRAMES_PER_SECOND, Game, Mode, Phase, Setup, Speed, Stage};
use crate::sound::Cue;

/// After the end, the frames in which keys are ignored, and those until the game moves on.
const DEAF_FRAMES: u32 = FRAMES_PER_SECOND / 4;
const ENDING_FRAMES: u32 = 2 * FRAMES_PER_SECOND;
/// After a pause, the frames in which to find the snake again.
const HOLD_FRAMES: u32 = FRAMES_PER_SECOND / 2;
/// Under this, the top of a list is nothing to shout about.
const PROUD_SCORE: u64 = 500;
const DEMO_FRAMES: u32 = 60 * FRAMES_PER_SECOND;

/// A game, and all that is seen of it.
struct Scene {
    game: Game,
    effects: Effects,
    rivals: Vec<Entry>,
}

impl Scene {
    fn new(console: &mut Console, setup: Setup, course: &Course) -> Scene {
        let rivals = console.scores.table(&List::of(setup, course).table()).to_vec();
        Scene {
            game: Game::new(setup, console.rng.next_u64()),
            effects: Effects::default(),
            rivals,
        }
    }

    fn tick(&mut self, pc: &mut Pc, console: &Console) {
        self.game.tick();
        let events = std::mem::take(&mut self.game.events);
        self.effects.tick(&self.game, &events);
        console.sound.events(pc, &events);
    }

    fn draw(&self, pen: &mut Pen) {
        pen.panel(&self.game, Target::of(&self.rivals, self.game.score));
        pen.items(&self.game);
        self.effects.draw_morsels(pen);
        pen.snake(&self.game);
        self.effects.draw(pen);
    }
}

/// What must be recorded, even if the window is closed.
struct Session<'a> {
    console: &'a mut Console,
    scene: Scene,
    course: &'a Course,
    list: &'a List,
    /// What stands over the arena before the snake sets off.
    briefing: [String; 2],
    name: NameEntry,
    mark: Mark,
    /// Its line in the list, once it is recorded.
    entry: Option<Entry>,
}

/// Plays games of the chosen kind until the player has had enough.
pub fn games(pc: &mut Pc, console: &mut Console) {
    let (setup, course) = (console.config.setup, &console.course().clone());
    let list = &List::of(setup, course);
    console.sound.next_tune(pc);
    backdrop(pc, console, Some(setup.mode));
    loop {
        read_records(pc, console);
        let mut session = Session::new(pc, console, course, list);
        let ending = pc.finally(
            &mut session,
            |pc, session| session.run(pc),
            |pc, session| session.record(pc),
        );
        let entry = session.entry.expect("the clean-up has recorded it");
        let is_listed = console.scores.table(&list.table()).contains(&entry);
        console.last_game = Some((list.clone(), entry));
        if ending == Ending::GaveUp && !is_listed || !records::after_game(pc, console) {
            return;
        }
    }
}

impl<'a> Session<'a> {
    fn new(pc: &mut Pc, console: &'a mut Console, course: &'a Course, list: &'a List) -> Self {
        let (setup, briefing) = (console.config.setup, ["Get ready!".into(), String::new()]);
        let (scene, name) = (Scene::new(console, setup, course), NameEntry::new(NAME_LENGTH));
        Session { console, scene, course, list, briefing, name, mark: Mark::new(pc), entry: None }
    }

    fn run(&mut self, pc: &mut Pc) -> Ending {
        let ending = self.stages(pc);
        if let Some(place) = self.console.scores.place(&self.list.table(), self.scene.game.score) {
            self.ask_name(pc, place + 1);
        }
        ending
    }

    fn stages(&mut self, pc: &mut Pc) -> Ending {
        self.console.sound.cue(pc, Cue::Start);
        let (mut ending, count) = (Ending::GaveUp, self.course.stages.len());
        for number in 1..=count.max(1) {
            if let Some(stage) = self.course.stages.get(number - 1) {
                self.scene.game.enter(stage, self.course.is_tour.then_some(number as u32));
                self.scene.effects = Effects::default();
                let task = format!("{number} of {count}: {}", order(stage.goal));
                self.briefing =
                    [stage.name.clone(), if self.course.is_tour { task } else { String::new() }];
            }
            ending = self.play(pc);
            if ending != Ending::GaveUp {
                self.announce(pc, ending, number == count);
            }
            if ending != Ending::GoalMet {
                break;
            }
        }
        ending
    }

    fn play(&mut self, pc: &mut Pc) -> Ending {
        let (console, scene, mut has_steered) = (&mut *self.console, &mut self.scene, false);
        let mut held = 0;
        loop {
            console.show(pc, |pen| {
                scene.draw(pen);
                if let Phase::Ready(_) = scene.game.phase {
                    pen.line(Size::Huge, Ink::Gold, &self.briefing[0], 170);
                    pen.line(Size::Large, Ink::Plain, &self.briefing[1], 214);
                }
            });
            let (game, bindings) = (&mut scene.game, &console.config.bindings);
            // A gamepad's Start is Enter. It pauses whenever it has nothing else to do.
            let is_spare = match bindings.command(Key::Enter) {
                Some(Command::BuyLife) => {
                    game.setup.mode != Mode::Cash || game.lives == game.setup.lives()
                }
                command => command.is_none(),
            };
            let presses = console.keys.presses().filter(|press| !press.repeat);
            let presses = presses.filter(|press| !is_spare || press.key != Key::Enter);
            for command in presses.filter_map(|press| bindings.command(press.key)) {
                has_steered |= matches!(command, Command::Turn(_));
                game.command(command);
            }
            let pauses = has_steered && is_spare && console.pressed(&[Key::Enter]);
            if pauses || console.pressed(&PAUSE_KEYS) || console.escaped() && Revision::of(pc).asks
            {
                pause(pc, console, scene);
                held = HOLD_FRAMES;
                // The arrow that ends a pause also turns the snake.
                let keys = console.keys.presses().map(|press| press.key);
                keys.filter_map(|key| console.config.bindings.command(key))
                    .filter(|command| matches!(command, Command::Turn(_)))
                    .for_each(|turn| scene.game.command(turn));
            }
            if console.escaped() {
                scene.game.phase = Phase::Over(Ending::GaveUp);
            }
            match held {
                0 => scene.tick(pc, console),
                _ => held -= 1,
            }
            if let Phase::Over(ending) = scene.game.phase {
                return ending;
            }
        }
    }

    fn announce(&mut self, pc: &mut Pc, ending: Ending, is_last: bool) {
        let ink = if ending == Ending::GoalMet { Ink::Gold } else { Ink::Red };
        let (heading, cause) = match ending {
            Ending::GoalMet if is_last => ("Tour complete!", "You have met every goal"),
            Ending::GoalMet => ("Goal!", "On to the next arena"),
            Ending::ArenaFull => ("Arena full!", "There is no room left for food"),
            Ending::AteItself => ("Game over", "You ate yourself"),
            _ => ("Game over", "You hit a wall"),
        };
        let top = if self.scene.game.snake.head().cell.y < 10 { 330 } else { 130 };
        for frame in 0..ENDING_FRAMES {
            self.console.show(pc, |pen| {
                self.scene.draw(pen);
                pen.cast.opacity((64 + frame * 64).min(255) as u8);
                pen.fill(Rect::new(10, top, 620, 84), [0, 0, 0, 150]);
                pen.line(Size::Huge, ink, heading, top + 10);
                pen.line(Size::Large, Ink::Plain, cause, top + 54);
                pen.cast.opacity(255);
            });
            self.scene.tick(pc, self.console);
            if frame >= DEAF_FRAMES && self.console.dismissed() {
                return;
            }
        }
    }

    /// What has been typed or, until then, the last name.
    fn name(&self) -> String {
        let typed = self.name.text();
        if typed.is_empty() { &self.console.config.name } else { typed }.into()
    }

    fn ask_name(&mut self, pc: &mut Pc, place: usize) {
        let is_proud = self.scene.game.score >= PROUD_SCORE;
        self.console.sound.cue(pc, if is_proud { Cue::Record } else { Cue::Choose });
        let heading = match place {
            _ if !is_proud => "On the list".into(),
            1 if !self.scene.rivals.is_empty() => "The best ever!".into(),
            _ => format!("Number {place}!"),
        };
        loop {
            let (name, is_typed) = (self.name(), !self.name.text().is_empty());
            self.console.show(pc, |pen| {
                self.scene.draw(pen);
                pen.board(Rect::new(120, 150, 400, 220));
                pen.line(Size::Huge, Ink::Gold, &heading, 176);
                let points = format!("{} points", grouped(self.scene.game.score));
                pen.line(Size::Large, Ink::Plain, &points, 224);
                pen.highlight(Rect::new(150, 272, 340, 32));
                pen.line(Size::Large, if is_typed { Ink::Gold } else { Ink::Accent }, &name, 278);
                let x = MIDDLE + pen.art.font(Size::Large, Ink::Gold).width(&name) / 2 + 3;
                if pen.frame % 30 < 18 {
                    pen.text((Size::Large, Ink::Plain), "_", (x, 278), Align::Left);
                }
                pen.note(Ink::Accent, "Type your name and press Enter", 326);
            });
            self.scene.tick(pc, self.console);
            // A gamepad's first button is Space, and a hash would begin a comment in the file.
            if !is_typed && self.console.confirmed()
                || self.console.type_into(pc, &mut self.name, |press| press.character != Some('#'))
            {
                return;
            }
        }
    }

    fn record(&mut self, pc: &mut Pc) {
        let (name, game) = (self.name(), &self.scene.game);
        let (entry, table) = (self.mark.on(scores::entry(pc, game, &name)), self.list.table());
        // Both files are written before any trouble is shown, which waits for a key.
        let listed =
            (game.score > 0).then(|| self.mark.record(pc, scores::FILE, &table, entry.clone()));
        let counted = Stats::update(pc, |stats| stats.add(game.setup.mode, &game.tally()));
        let console = &mut *self.console;
        console.stats.add(game.setup.mode, &game.tally());
        if let Some(listed) = listed {
            console.scores.add(&table, entry.clone());
            if let Some(listed) = accept(pc, console, scores::FILE.name, listed.map_err(Into::into))
            {
                console.scores.merge(&listed);
            }
        }
        accept(pc, console, Stats::FILE, counted);
        if name != console.config.name {
            set(pc, console, |config| config.name = name.clone());
        }
        self.entry = Some(entry);
    }
}

/// Waits for a key. Esc is left for the game to see.
fn pause(pc: &mut Pc, console: &mut Console, scene: &Scene) {
    let (bindings, setup) = (console.config.bindings.clone(), scene.game.setup);
    let asks = console.escaped();
    loop {
        console.show(pc, |pen| {
            scene.draw(pen);
            guide::reminder(pen, &bindings, setup, asks);
        });
        // Alt may be the start of a change of window.
        let resumes =
            |key| is_bindable(key) && !matches!(key, Key::LeftAlt | Key::RightAlt | Key::Tab);
        if console.keys.presses().any(|press| !press.repeat && resumes(press.key))
            || console.pressed(&[Key::P, Key::Pause, Key::Esc])
        {
            return;
        }
    }
}

/// Plays one arena for the editor, with the player's own settings. Nothing is recorded.
pub fn trial(pc: &mut Pc, console: &mut Console, stage: &Stage) {
    let course = &Course { stages: vec![stage.clone()], is_tour: true, ..Course::default() };
    let setup = console.config.setup;
    backdrop(pc, console, Some(setup.mode));
    let list = &List::of(setup, course);
    Session::new(pc, console, course, list).stages(pc);
}

/// The bot plays until a key is pressed. Nothing is recorded.
pub fn demo(pc: &mut Pc, console: &mut Console) {
    let mode = if console.rng.chance(1, 2) { Mode::Deluxe } else { Mode::Cash };
    let mut scene = Scene::new(
        console,
        Setup { mode, speed: Speed::Fast, three_lives: false },
        &Course::default(),
    );
    backdrop(pc, console, Some(mode));
    scene.game.phase = Phase::Running;
    for _ in 0..DEMO_FRAMES {
        let game = &mut scene.game;
        if game.stride + game.setup.speed.steps_a_second() >= FRAMES_PER_SECOND
            && let Some(command) = bot::command(game)
        {
            game.command(command);
        }
        scene.tick(pc, console);
        console.show(pc, |pen| {
            scene.draw(pen);
            pen.line(Size::Large, Ink::Plain, "Demo - press a key", 440);
        });
        let is_stopped = console.keys.presses().any(|press| is_bindable(press.key));
        if is_stopped || console.pressed(&[Key::Esc, Key::P]) || scene.game.phase != Phase::Running
        {
            return;
        }
    }
}
