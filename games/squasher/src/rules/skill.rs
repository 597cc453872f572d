//! What the nine skills change.

pub const SKILLS: usize = 9;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Skill {
    pub name: &'static str,
    /// The man's speed, in tenths of a square a second.
    pub pace: u32,
    /// The monsters' speeds, as percentages of the man's.
    pub squasher: u32,
    pub squisher: u32,
    /// The percentage of turnings at which a monster goes anywhere.
    pub blunders: u32,
    /// The ticks that the squasher takes to break a wall.
    pub hammering: u32,
    /// How many squares down a passage the squisher notices the man.
    pub sight: i32,
}

impl Skill {
    pub const ALL: [Skill; SKILLS] = [
        Skill::new("Stroll", [56, 38, 44, 30, 260], 3),
        Skill::new("Amble", [59, 44, 50, 25, 230], 4),
        Skill::new("Trot", [62, 49, 55, 20, 200], 5),
        Skill::new("Hurry", [65, 54, 60, 16, 175], 6),
        Skill::new("Chase", [68, 59, 65, 12, 150], 7),
        Skill::new("Hunt", [72, 64, 70, 9, 125], 8),
        Skill::new("Panic", [76, 69, 75, 6, 105], 10),
        Skill::new("Frenzy", [80, 74, 80, 3, 85], 12),
        Skill::new("Doom", [85, 80, 86, 0, 65], 15),
    ];

    const fn new(name: &'static str, figures: [u32; 5], sight: i32) -> Skill {
        let [pace, squasher, squisher, blunders, hammering] = figures;
        Skill { name, pace, squasher, squisher, blunders, hammering, sight }
    }

    /// The skill on a level, counted from 1: the monsters gain a little on each, up to the fifth.
    pub fn on_level(self, level: u32) -> Skill {
        let gain = 2 * (level - 1).min(4);
        Skill { squasher: self.squasher + gain, squisher: self.squisher + gain, ..self }
    }
}
