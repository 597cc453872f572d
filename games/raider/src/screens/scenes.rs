//! The two ways in which a game ends.

use vhw::Pc;
use vhw_drivers::picture::Rect;
use vhw_music::Repeat;
use vhw_shell::{Ink, Lettering, Point};

use super::media::{Console, melt, scene};
use crate::draw::panels::{self, MIDDLE};
use crate::draw::{Effects, Pen, Pose, Ramp, room};
use crate::rules::{FRAMES_PER_SECOND, Game, HERO_SIZE};
use crate::sound::{DEATH_TUNE, ENDING_TUNE, Effect};

/// The player may still be hammering the keys, so they count only after this many frames.
const DEAF_FRAMES: u32 = 60;

/// Holds the room still for a moment with the hero in a pose, and melts it.
fn freeze(pc: &mut Pc, console: &mut Console, game: &Game, pose: Pose) {
    console.sound.tune(pc, "", Repeat::Once);
    room::gauges(&mut console.scenery(pc), game, game.progress.energy);
    for _ in 0..50 {
        console.show(pc, |pen| {
            room::things(pen, game);
            pen.put(pen.art.hero(pose, game.hero.facing), (game.hero.x, game.hero.y));
        });
    }
    melt(pc, console);
}

fn tally(pen: &mut Pen, game: &Game, at: Point) {
    pen.list([Ink::Plain, Ink::Gold], &panels::facts(game), at, 8);
}

/// As in the game that the manual's author loved: he walks to the middle and lies down.
pub fn death(pc: &mut Pc, console: &mut Console, game: &Game) {
    const GROUND: i32 = 166;
    const BED: i32 = MIDDLE - HERO_SIZE / 2;
    const WALK: u32 = 160;
    freeze(pc, console, game, Pose::Hurt);
    scene(pc, console, &console.art.clone().night);
    console.sound.tune(pc, DEATH_TUNE, Repeat::Once);
    let facing = if game.hero.x <= BED { 1 } else { -1 };
    while console.frame < 14 * FRAMES_PER_SECOND
        && !(console.frame > DEAF_FRAMES && console.dismissed())
    {
        let frame = console.frame;
        let pose = match frame.checked_sub(WALK) {
            None => Pose::Running(frame / 11),
            Some(..30) => Pose::Blinking,
            Some(..70) => Pose::Sitting,
            Some(_) => Pose::Lying,
        };
        if frame == WALK + 70 {
            console.sound.play(pc, Effect::Land);
            let pen = &mut console.scenery(pc);
            pen.heading(Ink::Red, "Game over", (MIDDLE, 34));
            tally(pen, game, (MIDDLE, 60));
        }
        let x = BED - facing * WALK.saturating_sub(frame) as i32 / 2;
        console.show(pc, |pen| {
            pen.put(pen.art.hero(pose, facing), (x, GROUND - HERO_SIZE));
            for age in [0, 50, 100].map(|lag| (frame + lag) as i32 % 150) {
                if pose == Pose::Lying {
                    let (x, y) = (MIDDLE + facing * (4 + age / 9), GROUND - 22 - age / 6);
                    pen.caption(Ink::Dim, "z", (x, y));
                }
            }
        });
    }
}

pub fn victory(pc: &mut Pc, console: &mut Console, game: &Game) {
    const RAMPS: [Ramp; 5] = [Ramp::Yellow, Ramp::Red, Ramp::Cyan, Ramp::Green, Ramp::Orange];
    console.sound.play(pc, Effect::Jewel);
    freeze(pc, console, game, Pose::Cheering);
    let (art, episode) = (console.art.clone(), &game.world.episode);
    scene(pc, console, game.world.ending.as_deref().unwrap_or(&art.ending));
    let tune = match &*episode.tale.tune {
        "" => ENDING_TUNE.into(),
        name => episode.tune_file(pc, name),
    };
    console.sound.tune(pc, &tune, Repeat::Forever);
    let (tints, mut effects) = (console.tints(), Effects::new(console.rng.next_u64()));
    let pen = &mut console.scenery(pc);
    panels::panel(pen, Rect::new(172, 48, 142, 146), &tints.glass);
    let moral = match &*episode.tale.moral {
        "" => "A new roof for the burrow, and peas for everyone.",
        moral => moral,
    };
    pen.paragraph(Ink::Accent, moral, Rect::new(179, 56, 128, 5 * Pen::PITCH));
    tally(pen, game, (240, 117));
    pen.caption(Ink::Dim, "Press Enter", (243, 178));
    while !(console.frame > DEAF_FRAMES && console.dismissed()) {
        let rng = &mut console.rng;
        match console.frame % 36 {
            0 => {
                let at = (rng.between(20, 170), rng.between(20, 90));
                effects.spray(at, RAMPS[rng.below(RAMPS.len() as u32) as usize], 50);
            }
            9 | 27 => effects.twinkle((rng.between(20, 160), rng.between(165, 195))),
            _ => {}
        }
        effects.tick();
        console.show(pc, |pen| effects.draw(pen));
    }
}
