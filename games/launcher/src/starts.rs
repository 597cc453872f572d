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
    /// Leads to the list of the game's works.
    Works,
    Settings,
    /// One of those works, which leads to [`Game::uses_of_a_work`].
    Work,
    PlayWork,
    EditWork,
    Pack,
    /// The editor, from that list.
    Make,
    /// Leads to the list of zips.
    Zips,
    /// One of those zips.
    Add,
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
        starts.extend(program.works.map(|_| Works));
        starts.push(Settings);
        starts
    }

    pub fn uses_of_a_work(self) -> &'static [Start] {
        if self.program.editor.is_some() { &[PlayWork, EditWork, Pack] } else { &[PlayWork, Pack] }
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
            Works | Work => self.label.works,
            PlayWork => "Play it",
            EditWork => "Edit it",
            Pack => "Pack it for a friend",
            Make => "Make your own",
            Zips | Add => "Add one from a zip",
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
            Edit | Make => self.label.editing,
            Works | Work => "Choose one, pack it, or add a friend's",
            PlayWork => "Start the game with it",
            EditWork => "Open it in the editor",
            Pack => "Make a zip with all that it needs",
            Zips | Add => "It replaces nothing of yours",
            Settings => "Picture, sound, controls and your name",
            Host | Join => "On your own network",
            OpenRoom => "On the internet: you are given a code",
            EnterRoom => "On the internet, with your friend's code",
            Dial | AwaitCall => "With the modem, as in 1997",
        }
    }

    /// `subject` is the address, the work or the zip, for the starts that have one.
    pub fn command(self, start: Start, mode: usize, subject: &str) -> Vec<String> {
        let (name, mode) = (self.program.name, self.program.link_modes.get(mode));
        let (args, bot_args) = mode.map_or((&[][..], &[][..]), |it| (it.args, it.bot_args));
        let [listen, connect, room] =
            ["listen", "connect", "room"].map(|option| format!("--{option}={subject}"));
        let work = self.program.works.map(|works| works.args(subject)).unwrap_or_default();
        let work: Vec<&str> = work.iter().map(String::as_str).collect();
        let words = match start {
            Alone | Friend | Rules | Works | Work | Settings => vec![name],
            Continue => vec![name, "--continue"],
            Edit | Make => vec!["edit", name],
            PlayWork => [&[name], &work[..]].concat(),
            EditWork => [&["edit", name], &work[..]].concat(),
            Pack => vec!["pack", name, subject],
            Zips => vec!["add"],
            Add => vec!["add", subject],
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
