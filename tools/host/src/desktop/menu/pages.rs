//! What each page offers.

use crate::desktop::keys::{self, Action};
use crate::desktop::notice::gauge;
use crate::settings::{Device, LOUDEST, PadButton, Settings};
use crate::slots::{Preview, Slot};
use crate::window::{Aspect, View};
use vhw::{Control, Key, Program};
use vhw_runner::controls::Side;

const ARROWS: [Key; 4] = [Key::Left, Key::Right, Key::Up, Key::Down];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Page {
    Main,
    Save,
    Load,
    Picture,
    Sound,
    /// Of one of the games, by its number.
    Controls(usize, Device),
    Player,
    Help,
}

/// What the desktop is to do.
#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Close,
    Quit,
    Act(Action),
    Save(Slot),
    Load(Slot),
    Name(String),
    /// These have the numbers of a game and of its control.
    BindKey(usize, usize, Option<Side>, Key),
    BindButton(usize, usize, PadButton),
    Unbind(usize),
}

/// What choosing a row does.
#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    Nothing,
    Back,
    Open(Page),
    /// Shows another page in place of this one.
    Turn(Page),
    AskName,
    AskControl(usize),
    Do(Command),
}

pub struct Row {
    pub label: String,
    pub value: String,
    pub effect: Effect,
    /// What Left does, if Right and Enter do the other thing.
    pub less: Option<Effect>,
    pub slot: Option<Slot>,
}

/// All that the pages show.
pub struct Facts<'a> {
    pub settings: &'a Settings,
    pub view: View,
    pub scale: usize,
    pub mute: bool,
    /// The programs that have controls, the running one first.
    pub games: &'a [Program],
    pub two_players: bool,
    /// `None` if this run cannot be saved.
    pub saved: Option<&'a [(Slot, Preview)]>,
    pub own_keys: &'static [(&'static str, &'static str)],
}

impl Facts<'_> {
    pub fn preview(&self, slot: Slot) -> Option<&Preview> {
        self.saved?.iter().find(|saved| saved.0 == slot).map(|saved| &saved.1)
    }
}

fn row(label: &str, value: impl Into<String>, effect: Effect) -> Row {
    Row { label: label.into(), value: value.into(), effect, less: None, slot: None }
}

fn dial(label: &str, value: impl Into<String>, [less, more]: [Effect; 2]) -> Row {
    Row { less: Some(less), ..row(label, value, more) }
}

fn act(action: Action) -> Effect {
    Effect::Do(Command::Act(action))
}

fn switch(label: &str, is_second: bool, values: [&str; 2], action: Action) -> Row {
    dial(label, values[usize::from(is_second)], [act(action), act(action)])
}

impl Page {
    pub fn title(self) -> &'static str {
        match self {
            Page::Main => "Menu",
            Page::Save => "Save",
            Page::Load => "Load",
            Page::Picture => "Picture",
            Page::Sound => "Sound",
            Page::Controls(..) => "Controls",
            Page::Player => "Player",
            Page::Help => "Keys",
        }
    }

    pub fn rows(self, facts: &Facts) -> Vec<Row> {
        let (view, settings, off_on) = (facts.view, facts.settings, ["off", "on"]);
        let mut rows = match self {
            Page::Main => return main(facts),
            Page::Save => Slot::OWN.map(|it| slot(it, Effect::Do(Command::Save(it)), facts)).into(),
            Page::Load => {
                let load = |it| {
                    facts.preview(it).map_or(Effect::Nothing, |_| Effect::Do(Command::Load(it)))
                };
                Slot::OWN
                    .into_iter()
                    .chain([Slot::Last])
                    .map(|it| slot(it, load(it), facts))
                    .collect()
            }
            Page::Picture => vec![
                dial(
                    "Window",
                    format!("{}x", facts.scale),
                    [Action::Smaller, Action::Larger].map(act),
                ),
                switch("Full screen", view.full_screen, off_on, Action::FullScreen),
                switch(
                    "Fill it with",
                    view.largest_fit,
                    ["whole pixels", "largest fit"],
                    Action::LargestFit,
                ),
                switch(
                    "Shape",
                    view.aspect == Aspect::Monitor,
                    ["square pixels", "4:3"],
                    Action::Aspect,
                ),
                switch("Scanlines", view.scanlines, off_on, Action::Scanlines),
            ],
            Page::Sound => {
                let level = gauge(settings.volume.into(), LOUDEST.into());
                let volume = dial("Volume", level, [Action::Quieter, Action::Louder].map(act));
                vec![volume, switch("Sound", !facts.mute, off_on, Action::Mute)]
            }
            Page::Controls(game, device) => controls(game, device, facts),
            Page::Player => vec![
                row("Name", &settings.name, Effect::AskName),
                switch("Pause when away", settings.pause_when_away, off_on, Action::PauseWhenAway),
            ],
            Page::Help => {
                let own = facts.own_keys.iter().map(|&(key, what)| (key.to_owned(), what));
                own.chain(keys::help()).map(|(key, what)| row(&key, what, Effect::Back)).collect()
            }
        };
        rows.push(row("Back", "", Effect::Back));
        rows
    }
}

fn main(facts: &Facts) -> Vec<Row> {
    let device = if facts.two_players { Device::Half(Side::Left) } else { Device::Keyboard };
    let mut rows = vec![row("Continue", "", Effect::Do(Command::Close))];
    let sound = gauge(if facts.mute { 0 } else { facts.settings.volume.into() }, LOUDEST.into());
    let size = if facts.view.full_screen {
        "full screen".into()
    } else {
        format!("{}x window", facts.scale)
    };
    for (page, label, value, is_offered) in [
        (Page::Save, "Save", "quickly: F10", facts.saved.is_some()),
        (Page::Load, "Load", "Shift+F10", facts.saved.is_some()),
        (Page::Picture, "Picture", &size, true),
        (Page::Sound, "Sound", &sound, true),
        (Page::Controls(0, device), "Controls", "", !facts.games.is_empty()),
        (Page::Player, "Player", &facts.settings.name, true),
        (Page::Help, "Help", "", true),
    ] {
        rows.extend(is_offered.then(|| row(label, value, Effect::Open(page))));
    }
    rows.push(row("Quit", "", Effect::Do(Command::Quit)));
    rows
}

fn slot(slot: Slot, effect: Effect, facts: &Facts) -> Row {
    let date = facts.preview(slot).map(|preview| preview.saved.format("%-d %b").to_string());
    Row { slot: Some(slot), ..row(&slot.title(), date.unwrap_or("empty".into()), effect) }
}

/// The places before and after one, round a circle.
fn neighbours(place: usize, count: usize) -> [usize; 2] {
    [(place + count - 1) % count, (place + 1) % count]
}

fn controls(game: usize, device: Device, facts: &Facts) -> Vec<Row> {
    let program = &facts.games[game];
    let mut devices = vec![(Device::Keyboard, "keyboard"), (Device::Pad, "pad")];
    if !program.link_modes.is_empty() {
        devices.extend([
            (Device::Half(Side::Left), "left of two"),
            (Device::Half(Side::Right), "right of two"),
        ]);
    }
    let place = devices.iter().position(|it| it.0 == device).unwrap_or(0);
    let turn = |game, device| Effect::Turn(Page::Controls(game, device));
    let mut rows = vec![
        dial(
            "Game",
            program.title,
            neighbours(game, facts.games.len()).map(|it| turn(it, Device::Keyboard)),
        ),
        dial(
            "For the",
            devices[place].1,
            neighbours(place, devices.len()).map(|it| turn(game, devices[it].0)),
        ),
    ];
    for (number, control) in program.controls.iter().enumerate() {
        rows.push(row(
            control.name,
            binding(program, control, device, facts.settings),
            Effect::AskControl(number),
        ));
    }
    rows.push(row("Restore the usual controls", "", Effect::Do(Command::Unbind(game))));
    rows
}

/// What works a control now.
fn binding(program: &Program, control: &Control, device: Device, settings: &Settings) -> String {
    let (side, mut usual) = match device {
        Device::Keyboard => (None, control.keys.to_vec()),
        Device::Half(side) => (Some(side), Vec::from_iter(side.usual_key(control))),
        Device::Pad => {
            let buttons = PadButton::ALL.into_iter().zip(settings.pad_keys(program));
            let own = buttons.filter(|(_, key)| key.is_some_and(|key| control.keys.contains(&key)));
            let stick =
                control.keys.iter().any(|key| ARROWS.contains(key)).then(|| "stick".to_owned());
            return list(own.map(|(button, _)| format!("{button:?}")).chain(stick));
        }
    };
    let chosen = |control| settings.key(program.name, side, control);
    usual.retain(|&key| program.controls.iter().all(|other| chosen(other) != Some(key)));
    list(chosen(control).map_or(usual, |key| vec![key]).into_iter().map(keys::title))
}

fn list(names: impl Iterator<Item = String>) -> String {
    let names: Vec<String> = names.collect();
    if names.is_empty() { "none".into() } else { names.join(", ") }
}
