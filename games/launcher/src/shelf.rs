//! What the launcher says of each game.

use vhw::Program;

pub struct Label {
    name: &'static str,
    pub about: &'static str,
    pub credit: &'static str,
    /// Keys, and what they do.
    pub keys: &'static [(&'static str, &'static str)],
    /// A line about its editor, if it has one.
    pub editing: &'static str,
    /// The entry for what players make.
    pub works: &'static str,
}

const LABELS: [Label; 5] = [
    Label {
        name: "bub",
        about: "Burst the bubbles before the roof falls.",
        credit: "Brad Spencer, 1997",
        keys: &[("Left, Right", "aim"), ("Space", "shoot"), ("P", "pause")],
        editing: "Edit the levels",
        works: "Level sets",
    },
    Label {
        name: "columns",
        about: "Line up three jewels, and set off chains.",
        credit: "Autumn Springs, 2001",
        keys: &[("Left, Right", "move"), ("Up, Space", "rotate the jewels"), ("Down", "hurry")],
        editing: "",
        works: "Skins",
    },
    Label {
        name: "dsnake",
        about: "Eat, grow, and blow up what is in the way.",
        credit: "Daniel Schlyder, 2000",
        keys: &[
            ("Arrows", "turn"),
            ("Space, B", "bomb blue walls, grey walls"),
            ("Left Ctrl", "reverse"),
        ],
        editing: "Edit the arenas",
        works: "Arenas",
    },
    Label {
        name: "raider",
        about: "Run, jump and shoot your way to a fortune.",
        credit: "Jason Earl, 1999",
        keys: &[("Left, Right", "run"), ("Space, Up", "jump"), ("Ctrl, Enter", "shoot")],
        editing: "Edit the rooms and sprites",
        works: "Episodes",
    },
    Label {
        name: "squasher",
        about: "Take the money bags, and mind the hammer.",
        credit: "SPETER Software, 1990",
        keys: &[("Arrows", "walk"), ("Space", "stand still"), ("P", "pause")],
        editing: "Edit the mazes",
        works: "Maze sets",
    },
];

/// A disk in the box.
#[derive(Clone, Copy)]
pub struct Game {
    pub program: &'static Program,
    pub label: &'static Label,
}

/// In the order of the box.
pub fn games(programs: &[&'static Program]) -> Vec<Game> {
    let game = |label: &'static Label| {
        Some(Game { program: programs.iter().find(|it| it.name == label.name)?, label })
    };
    LABELS.iter().filter_map(game).collect()
}
