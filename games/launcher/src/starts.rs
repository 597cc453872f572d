//! The ways to start a game, and the arguments of `vhw` for each.

use crate::shelf::Game;

/// An entry in a game's menus.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Start {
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
    Host,
    Join,
    OpenRoom,
    EnterRoom,
    Dial,
    AwaitCall,
}

use Start::*;

pub const FRIEND: [Start; 6] = [Host, Join, OpenRoom, EnterRoom, Dial, AwaitCall];

impl Game {
    /// Its first menu.
    pub fn starts(self, has_link_anywhere: bool) -> Vec<Start> {
        let program = self.program;
        match program.name {
            _ if has_link_anywhere => {}
            "bub" => return vec![Alone, LinkedBot, SideBySide, Host, Join, Edit],
            "raider" => return vec![Alone, Edit],
            _ => return vec![Alone],
        }
        let mut starts = vec![Alone];
        if !program.link_modes.is_empty() {
            starts.extend([Bot, SideBySide, Friend]);
        }
        starts.extend((program.link_modes.len() > 1).then_some(Rules));
        starts.extend(program.editor.map(|_| Edit));
        starts
    }

    pub fn entry(self, start: Start, mode: usize) -> String {
        let modes = self.program.link_modes;
        match start {
            Alone if modes.is_empty() => "Play",
            Alone => "One player",
            Bot | LinkedBot => "Against the bot",
            SideBySide => "Side by side (WASD+Space, arrows+Ctrl)",
            Friend => "With a friend at another computer",
            Rules => return format!("Rules for two: < {} >", modes[mode].title),
            Edit => self.label.editing,
            Host => "Host a match on your network",
            Join => "Join a match",
            OpenRoom => "Open a room on the internet",
            EnterRoom => "Enter a room by its code",
            Dial => "Dial with the modem",
            AwaitCall => "Wait for the modem to ring",
        }
        .into()
    }

    /// `address` is for the starts that ask for one.
    pub fn command(self, start: Start, mode: usize, address: &str) -> Vec<String> {
        let (name, mode) = (self.program.name, self.program.link_modes.get(mode));
        let (args, bot_args) = mode.map_or((&[][..], &[][..]), |it| (it.args, it.bot_args));
        let [listen, connect, room] =
            ["listen", "connect", "room"].map(|option| format!("--{option}={address}"));
        let words = match start {
            Alone | Friend | Rules => vec![name],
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
