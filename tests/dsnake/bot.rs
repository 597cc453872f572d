//! A bot that plays through the keys. It works out its presses on a copy of the rules with the
//! same seed, and the statistics that the program then saves must be those of the copy.

use std::fmt::Write;

use vhw::Rng;
use vhw::host::MemoryDisk;
use vhw_dsnake::rules::{
    Command, Count, FRAMES_PER_SECOND, Game, Kind, Mode, Phase, Setup, Speed, Way,
};
use vhw_dsnake::{PROGRAM, bot};
use vhw_host::testing::Scenario;

use crate::{START, folder, listed, statistic};

fn key(command: Command) -> &'static str {
    match command {
        Command::Turn(way) => ["up", "right", "down", "left"][way as usize],
        Command::Reverse => "lctrl",
        Command::BombBlue => "space",
        Command::BombGrey => "lalt",
        Command::BuyAntidote => "a",
        Command::BuyDiet => "d",
        Command::BuyMultiplier => "x",
        Command::BuyLife => "enter",
    }
}

/// A game that has been played, and the keys that play it again.
pub struct Plan {
    pub game: Game,
    pub keys: String,
    pub frames: u64,
    seed: u64,
}

impl Plan {
    /// Asks `policy` before each step, until `is_done` or the game is over.
    pub fn new(
        setup: Setup,
        seed: u64,
        mut policy: impl FnMut(&Game) -> Option<Command>,
        is_done: impl Fn(&Plan) -> bool,
    ) -> Plan {
        let game = Game::new(setup, Rng::new(seed).next_u64());
        let mut plan = Plan { game, keys: START.into(), frames: 60, seed };
        while !is_done(&plan) && !matches!(plan.game.phase, Phase::Over(_)) {
            let command = match plan.game.phase {
                Phase::Ready(_) => Some(Command::Turn(Way::Right)),
                Phase::Running
                    if plan.game.stride + setup.speed.steps_a_second() >= FRAMES_PER_SECOND =>
                {
                    policy(&plan.game)
                }
                _ => None,
            };
            if let Some(command) = command {
                let (frame, key) = (plan.frames, key(command));
                writeln!(plan.keys, "{frame} down {key}\n{} up {key}", frame + 1).unwrap();
                plan.game.command(command);
            }
            plan.game.tick();
            plan.game.events.clear();
            plan.frames += 1;
        }
        plan
    }

    pub fn folder(&self) -> MemoryDisk {
        let Setup { mode, speed, three_lives } = self.game.setup;
        let lives = if three_lives { 3 } else { 1 };
        folder(&format!("mode {},speed {},lives {lives}", mode.word(), speed.word()))
    }

    pub fn scenario(&self, disk: &MemoryDisk, more_keys: &str) -> Scenario {
        Scenario::new(&PROGRAM)
            .seed(self.seed)
            .disk(disk)
            .keys(&format!("{}{more_keys}", self.keys))
    }

    /// Plays it on the machine, and returns the folder.
    fn perform(&self) -> MemoryDisk {
        let (disk, tally) = (self.folder(), self.game.tally());
        let mut player = self.scenario(&disk, &format!("{} tap p", self.frames)).start();
        player.frames(self.frames + 10).close();
        for &count in Count::ALL {
            let saved = statistic(&disk, self.game.setup.mode.word(), count.word());
            assert_eq!(saved, tally.get(count), "{count:?}");
        }
        disk
    }
}

/// Goes for whatever it has not met yet.
fn curious(game: &Game) -> Option<Command> {
    let (tally, powers) = (game.tally(), &game.powers);
    let lacks = |count| tally.get(count) == 0;
    let appetite = |kind| match kind {
        Kind::RedMushroom if lacks(Count::RedMushrooms) => 20,
        Kind::BlueMushroom if lacks(Count::BlueMushrooms) => 20,
        Kind::Generator if lacks(Count::Generators) => 90,
        Kind::Stone(_) if lacks(Count::Stones) => 60,
        Kind::Megafood(_) if !lacks(Count::Megafood) => 0,
        Kind::Food(_) if !lacks(Count::Tailbites) => 0,
        _ => bot::appetite(kind),
    };
    let Some(way) = bot::way(game, appetite) else { return Some(Command::Reverse) };
    if way != game.snake.heading() {
        return Some(bot::steer(game, way));
    }
    let can_spend = powers.bags >= 4 && !lacks(Count::Showers);
    let has_bomb = powers.dynamite == 3 || can_spend;
    let wishes = [
        (Command::BuyLife, powers.bags == 6 && game.lives < 3 && lacks(Count::Lives)),
        (Command::BuyAntidote, can_spend && lacks(Count::Antidotes)),
        (Command::BuyDiet, can_spend && lacks(Count::Pills)),
        (Command::BuyMultiplier, can_spend && (lacks(Count::Doublers) || lacks(Count::Triplers))),
        (Command::BombGrey, has_bomb && tally.get(Count::Bombs) == 1),
        (Command::BombBlue, has_bomb && (lacks(Count::Bombs) || game.setup.mode == Mode::Deluxe)),
        (Command::Reverse, powers.reverses > 0),
    ];
    wishes.into_iter().find(|wish| wish.1).map(|wish| wish.0)
}

/// The first game in which the bot meets everything but what the mode lacks.
fn meets_everything(mode: Mode, lacking: &[Count]) {
    let setup = Setup { mode, speed: Speed::TooFast, three_lives: true };
    let has_met_all = |plan: &Plan| {
        let tally = plan.game.tally();
        let is_met = |count: &Count| lacking.contains(count) || tally.get(*count) > 0;
        Count::ALL.iter().all(is_met) && tally.get(Count::Bombs) >= 2
    };
    let plan =
        |seed| Plan::new(setup, seed, curious, |plan| has_met_all(plan) || plan.frames > 12_000);
    let plan = (0..40).map(plan).find(has_met_all).expect("one game of 40 has everything");
    println!("{mode:?}: seed {} has everything by frame {}", plan.seed, plan.frames);
    let disk = plan.perform();
    assert_eq!(listed(&disk, &format!("{}-3", mode.word()))[0].score, plan.game.score);
}

#[test]
fn the_bot_meets_every_item_and_power_up_in_deluxe() {
    meets_everything(Mode::Deluxe, &[Count::Bags, Count::Lives]);
}

#[test]
fn the_bot_meets_every_item_and_power_up_in_deluxe_cash() {
    meets_everything(Mode::Cash, &[Count::Dynamite, Count::Reverses, Count::Shields]);
}

/// Round a tour of every cell: up the left column, and back and forth down the rest.
fn tour(game: &Game) -> Option<Command> {
    let cell = game.snake.head().cell;
    let way = match (cell.x, cell.y) {
        (0, 0) => Way::Right,
        (0, _) => Way::Up,
        (30, y) if y % 2 == 0 => Way::Down,
        (1, y) if y % 2 == 1 && y < 19 => Way::Down,
        (_, y) => [Way::Right, Way::Left][y as usize % 2],
    };
    (way != game.snake.heading()).then_some(Command::Turn(way))
}

#[test]
#[ignore = "takes half an hour of machine time"]
fn a_snake_that_fills_the_arena_is_recorded() {
    let setup = Setup { mode: Mode::UltraBasic, speed: Speed::TooFast, three_lives: false };
    let plan = Plan::new(setup, 0, tour, |_| false);
    assert_eq!(plan.game.phase, Phase::Over(vhw_dsnake::rules::Ending::ArenaFull));
    assert!(listed(&plan.perform(), "ultrabasic")[0].details[0] >= 617);
}
