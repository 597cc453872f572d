//! The ways to start a game, and the arguments of `vhw` for each.

use crate::shelf::Game;

/// An entry in a game's menus.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Start {
    /// The game that was closed.
    Continue,
    Alone,
    Bot,
    /// The bot on a second machine.
    LinkedBot,
    SideBySide,
    /// Leads to [`FRIEND`].
    Friend,
    /// Changes the link mode.
    Rules,
    Edit,
    Settings,
    Host,
    Join,
    OpenRoom,
    EnterRoom,
    Dial,
    AwaitCall,
}

use Start::*;

pub const FRIEND: [Start; 6] = [Host, Join, OpenRoom, EnterRoom, Dial, AwaitCall];
pub const ROOMS: [Start; 2] = [OpenRoom, EnterRoom];

impl Game {
    /// Its first menu.
    pub fn starts(self, has_link_anywhere: bool, was_closed: bool) -> Vec<Start> {
        let program = self.program;
        match program.name {
            _ if has_link_anywhere => {}
            "bub" => return vec![Alone, LinkedBot, SideBySide, Host, Join, Edit],
            "raider" => return vec![Alone, Edit],
            _ => return vec![Alone],
        }
        let mut starts = if was_closed { vec![Continue, Alone] } else { vec![Alone] };
        if !program.link_modes.is_empty() {
            starts.extend([Bot, SideBySide, Friend]);
        }
        starts.extend((program.link_modes.len() > 1).then_some(Rules));
        starts.extend(program.editor.map(|_| Edit));
        starts.push(Settings);
        starts
    }

    pub fn entry(self, start: Start, mode: usize) -> String {
        let modes = self.program.link_modes;
        match start {
            Continue => "Continue",
            Alone if modes.is_empty() => "Play",
            Alone => "One player",
            Bot | LinkedBot => "Against the bot",
            SideBySide => "Side by side",
            Friend => "With a friend",
            Rules => return format!("Rules: {}", modes[mode].title),
            Edit => "Editor",
            Settings => "Settings",
            Host => "Host a match",
            Join => "Join a match",
            OpenRoom => "Open a room",
            EnterRoom => "Enter a room",
            Dial => "Dial a number",
            AwaitCall => "Wait for a call",
        }
        .into()
    }

    /// A line about an entry.
    pub fn remark(self, start: Start) -> &'static str {
        match start {
            Continue => "Go on from where you closed it",
            Alone => self.label.about,
            Bot | LinkedBot => "A match, at any of three strengths",
            SideBySide => "WASD and Space; the arrows and right Shift",
            Friend => "A match between two computers",
            Rules => "For every game for two. Enter changes them",
            Edit => self.label.editing,
            Settings => "Picture, sound, controls and your name",
            Host | Join => "On your own network",
            OpenRoom => "On the internet: you are given a code",
            EnterRoom => "On the internet, with your friend's code",
            Dial | AwaitCall => "With the modem, as in 1997",
        }
    }

    /// `address` is for the starts that ask for one.
    pub fn command(self, start: Start, mode: usize, address: &str) -> Vec<String> {
        let (name, mode) = (self.program.name, self.program.link_modes.get(mode));
        let (args, bot_args) = mode.map_or((&[][..], &[][..]), |it| (it.args, it.bot_args));
        let [listen, connect, room] =
            ["listen", "connect", "room"].map(|option| format!("--{option}={address}"));
        let words = match start {
            Alone | Friend | Rules | Settings => vec![name],
            Continue => vec![name, "--continue"],
            Edit => vec!["edit", name],
            Bot => [&[name], bot_args].concat(),
            LinkedBot => vec!["link", name, "--bot"],
            SideBySide => [&["link", name], args].concat(),
            Host => [&[name], args, &[&listen]].concat(),
            Join => [&[name], args, &[&connect]].concat(),
            OpenRoom | EnterRoom => [&[name], args, &[&room]].concat(),
            Dial => [&[name], args, &["--modem"]].concat(),
            AwaitCall => [&[name], args, &["--modem", &listen]].concat(),
        };
        words.into_iter().map(String::from).collect()
    }
}
