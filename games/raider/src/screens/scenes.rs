//! The two ways in which a game ends.

use vhw::Pc;
use vhw_drivers::mode13::Surface;
use vhw_drivers::picture::Rect;
use vhw_drivers::text::{Align, grouped};
use vhw_music::Repeat;

use super::Console;
use crate::draw::panels::{self, MIDDLE, PITCH, clock};
use crate::draw::{Art, Effects, Ink, Pose, Ramp, money, room};
use crate::rules::{FRAMES_A_SECOND, Game, HERO_SIZE};
use crate::sound::{DEATH_TUNE, ENDING_TUNE, Effect};

/// The player may still be hammering the keys, so they count only after this many frames.
const DEAF_FRAMES: u32 = 60;

/// Holds the room still for a moment with the hero in a pose, and melts it.
fn freeze(pc: &mut Pc, console: &mut Console, game: &Game, pose: Pose) {
    console.sound.tune(pc, "", Repeat::Once);
    room::gauges(pc, &mut console.screen.scenery(), &console.art, game, game.progress.energy);
    for _ in 0..50 {
        console.show(pc, |pc, surface, art| {
            room::things(pc, surface, art, game);
            surface.put(pc, art.hero(pose, game.hero.facing), game.hero.x, game.hero.y);
        });
    }
    console.melt(pc);
}

fn tally(pc: &mut Pc, surface: &mut Surface, art: &Art, game: &Game, (x, y): (i32, i32)) {
    let progress = &game.progress;
    let rows = [
        ("Cash", money(progress.cash.into())),
        ("Rooms", format!("{} of {}", progress.rooms_visited(), game.world.levels.len())),
        ("Baddies", progress.shot.to_string()),
        ("Time", clock(progress.seconds())),
        ("Score", if progress.cheated { "cheated".into() } else { grouped(game.score()) }),
    ];
    for (row, (name, value)) in (0..).zip(rows) {
        surface.text(pc, art.small(Ink::White), name, x - 4, y + row * PITCH, Align::Right);
        surface.text(pc, art.small(Ink::Gold), &value, x + 4, y + row * PITCH, Align::Left);
    }
}

/// As in the game that the manual's author loved: he walks to the middle and lies down.
pub fn death(pc: &mut Pc, console: &mut Console, game: &Game) {
    const GROUND: i32 = 166;
    const BED: i32 = MIDDLE - HERO_SIZE / 2;
    const WALK: u32 = 160;
    freeze(pc, console, game, Pose::Hurt);
    let art = console.art.clone();
    console.scene(pc, &art.night);
    console.sound.tune(pc, DEATH_TUNE, Repeat::Once);
    let facing = if game.hero.x <= BED { 1 } else { -1 };
    while console.frame < 14 * FRAMES_A_SECOND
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
            let surface = &mut console.screen.scenery();
            surface.text(pc, art.large(Ink::Red), "Game over", MIDDLE, 34, Align::Centre);
            tally(pc, surface, &art, game, (MIDDLE, 60));
        }
        let x = BED - facing * WALK.saturating_sub(frame) as i32 / 2;
        console.show(pc, |pc, surface, art| {
            surface.put(pc, art.hero(pose, facing), x, GROUND - HERO_SIZE);
            for age in [0, 50, 100].map(|lag| (frame + lag) as i32 % 150) {
                if pose == Pose::Lying {
                    let (x, y) = (MIDDLE + facing * (4 + age / 9), GROUND - 22 - age / 6);
                    surface.text(pc, art.small(Ink::Dim), "z", x, y, Align::Centre);
                }
            }
        });
    }
}

pub fn victory(pc: &mut Pc, console: &mut Console, game: &Game) {
    const RAMPS: [Ramp; 5] = [Ramp::Yellow, Ramp::Red, Ramp::Cyan, Ramp::Green, Ramp::Orange];
    console.sound.play(pc, Effect::Jewel);
    freeze(pc, console, game, Pose::Cheering);
    let art = console.art.clone();
    console.scene(pc, &art.ending);
    console.sound.tune(pc, ENDING_TUNE, Repeat::Forever);
    let (tints, mut effects) = (console.tints(), Effects::new(console.rng.next_u64()));
    let surface = &mut console.screen.scenery();
    panels::panel(pc, surface, Rect::new(178, 62, 132, 126), &tints.glass);
    let moral = "A new roof for the burrow, and peas for everyone.";
    panels::paragraph(pc, surface, &art, Ink::Green, moral, Rect::new(186, 70, 116, 3 * PITCH));
    tally(pc, surface, &art, game, (240, 110));
    surface.text(pc, art.small(Ink::Dim), "Press Enter", 244, 172, Align::Centre);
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
        console.show(pc, |pc, surface, art| effects.draw(pc, surface, art));
    }
}
