//! What the launcher says of each game, and the ways to start it.

/// A way to start a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Start {
    /// The arguments of `vhw`.
    Command(&'static str),
    /// Bub, waiting for a call at an address.
    Host,
    /// Bub, calling an address.
    Join,
}

pub struct Game {
    pub name: &'static str,
    pub about: &'static str,
    pub credit: &'static str,
    /// Keys, and what they do.
    pub keys: &'static [(&'static str, &'static str)],
    pub starts: &'static [(Start, &'static str)],
}

use Start::Command;

pub const SHELF: [Game; 5] = [
    Game {
        name: "bub",
        about: "Burst the bubbles before the roof falls.",
        credit: "Brad Spencer, 1997",
        keys: &[("Left, Right", "aim"), ("Space", "shoot"), ("P", "pause")],
        starts: &[
            (Command("bub"), "One player"),
            (Command("link bub --bot"), "Against the bot"),
            (Command("link bub"), "Side by side (WASD+Space, arrows+Ctrl)"),
            (Start::Host, "Host a match for another computer"),
            (Start::Join, "Join a match"),
            (Command("edit bub"), "Edit the levels"),
        ],
    },
    Game {
        name: "columns",
        about: "Line up three jewels, and set off chains.",
        credit: "Autumn Springs, 2001",
        keys: &[("Left, Right", "move"), ("Up, Space", "rotate the jewels"), ("Down", "hurry")],
        starts: &[(Command("columns"), "Play")],
    },
    Game {
        name: "dsnake",
        about: "Eat, grow, and blow up what is in the way.",
        credit: "Daniel Schlyder, 2000",
        keys: &[
            ("Arrows", "turn"),
            ("Space, B", "bomb blue walls, grey walls"),
            ("Left Ctrl", "reverse"),
        ],
        starts: &[(Command("dsnake"), "Play")],
    },
    Game {
        name: "raider",
        about: "Run, jump and shoot your way to a fortune.",
        credit: "Jason Earl, 1999",
        keys: &[("Left, Right", "run"), ("Space, Up", "jump"), ("Ctrl, Enter", "shoot")],
        starts: &[
            (Command("raider"), "Play"),
            (Command("edit raider"), "Edit the rooms and sprites"),
        ],
    },
    Game {
        name: "squasher",
        about: "Take the money bags, and mind the hammer.",
        credit: "SPETER Software, 1990",
        keys: &[("Arrows", "walk"), ("Space", "stand still"), ("P", "pause")],
        starts: &[(Command("squasher"), "Play")],
    },
];

/// The port of a match, unless another is typed.
const PORT: u16 = 5550;

impl Start {
    /// For one that needs an address: two lines about it, and what it is if none is typed.
    pub fn question(self) -> Option<([&'static str; 2], &'static str)> {
        match self {
            Command(_) => None,
            Start::Host => Some((
                ["Wait for a call at which address?", "0.0.0.0 lets your whole network call."],
                "0.0.0.0",
            )),
            Start::Join => Some((
                [
                    "Call which computer? Give its name or",
                    "address, and :PORT if that is not 5550.",
                ],
                "localhost",
            )),
        }
    }

    /// The arguments of `vhw`, given what was typed.
    pub fn command(self, typed: &str) -> String {
        let option = match self {
            Command(command) => return command.into(),
            Start::Host => "listen",
            Start::Join => "connect",
        };
        let typed: String = typed.split_whitespace().collect();
        let usual = self.question().map_or("", |question| question.1);
        let place = if typed.is_empty() { usual } else { &typed };
        let has_port = place.rsplit_once(':').is_some() && !place.ends_with(']');
        match place.parse::<u16>() {
            Ok(port) => format!("bub --{option}={usual}:{port}"),
            Err(_) if has_port => format!("bub --{option}={place}"),
            Err(_) => format!("bub --{option}={place}:{PORT}"),
        }
    }
}
