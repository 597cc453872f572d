//! A room: its scenery, all that moves in it, and the gauges.

use vhw::Pc;
use vhw_drivers::mode13::Surface;
use vhw_drivers::picture::Rect;
use vhw_drivers::text::Align;

use super::{Art, INK, Ink, Pose, Ramp, money};
use crate::files::episode::MAX_ENERGY;
use crate::files::room::Kind;
use crate::rules::{FRAMES_A_TICK, Game, Hero};
use crate::world::Level;

/// The background, and the blocks with the shadows that they cast on it.
pub fn scenery(pc: &mut Pc, surface: &mut Surface, level: &Level, shadows: &[u8; 256]) {
    const SHADOW: i32 = 3;
    let (pictures, blocks) = (&level.pictures, level.room.things(Kind::Block));
    surface.picture(pc, &pictures.backdrop.picture, 0, 0);
    let sprites =
        blocks.iter().filter_map(|block| Some((block, pictures.sprite(Kind::Block, block, 0)?)));
    for (block, sprite) in sprites.clone() {
        for (x, y, run) in sprite.picture().runs() {
            let row = Rect::new(block.x + x + SHADOW, block.y + y + SHADOW, run.len() as i32, 1);
            surface.tint(pc, row, shadows);
        }
    }
    for (block, sprite) in sprites {
        surface.put(pc, sprite, block.x, block.y);
    }
}

pub fn pose(hero: &Hero, frame: u32) -> Pose {
    match hero.speed {
        (_, ..0) => Pose::Rising,
        (_, 200..) => Pose::Falling,
        (0, _) if frame % 220 > 210 => Pose::Blinking,
        (0, _) => Pose::Standing,
        _ => Pose::Running(frame / 5),
    }
}

/// The coins, the energy, the baddies and the pellets.
pub fn things(pc: &mut Pc, surface: &mut Surface, art: &Art, game: &Game) {
    const BOB: [i32; 8] = [0, 0, -1, -1, 0, 0, 1, 1];
    let (pictures, frame) = (&game.level.pictures, game.room_frames);
    for &(kind, index) in &game.items {
        let thing = game.thing(kind, index);
        let Some(sprite) = pictures.sprite(kind, thing, 0) else { continue };
        let phase = frame.wrapping_add((thing.x + 1000) as u32 / 2);
        let bob = if kind == Kind::Coin { BOB[phase as usize / 6 % BOB.len()] } else { 0 };
        surface.put(pc, sprite, thing.x, thing.y + bob);
        if let Some(glint) = art.twinkle(frame.wrapping_add(index as u32 * 67) % 260 / 4) {
            surface.put(pc, glint, thing.x + kind.size() / 4 - 4, thing.y + kind.size() / 4 - 4);
        }
    }
    for baddy in &game.baddies {
        let (thing, (x, y)) = (game.thing(Kind::Baddy, baddy.index), baddy.corner());
        if let Some(sprite) = pictures.sprite(Kind::Baddy, thing, frame / FRAMES_A_TICK) {
            surface.put(pc, sprite, x, y);
        }
    }
    for pellet in &game.pellets {
        surface.put(pc, art.pellet(), pellet.area.x - 1, pellet.area.y - 1);
    }
}

/// The hero, who flinches and then flickers after a loss.
pub fn hero(pc: &mut Pc, surface: &mut Surface, art: &Art, game: &Game) {
    let hero = &game.hero;
    let pose = match game.mercy {
        52.. => Pose::Hurt,
        left if left % 8 >= 5 => return,
        _ => pose(hero, game.room_frames),
    };
    surface.put(pc, art.hero(pose, hero.facing), hero.x, hero.y);
}

fn gauge(pc: &mut Pc, surface: &mut Surface, area: Rect, full: i32, ramp: Ramp) {
    surface.fill(pc, Rect::new(area.x - 1, area.y - 1, area.width + 2, area.height + 2), INK);
    surface.fill(pc, area, Ramp::Steel.shade(7));
    for row in 0..area.height {
        let shade =
            if area.height > 3 { [3, 1, 3, 4, 5, 6][row as usize] } else { 2 + 2 * row as u8 };
        surface.fill(pc, Rect::new(area.x, area.y + row, full, 1), ramp.shade(shade));
    }
}

fn plate(pc: &mut Pc, surface: &mut Surface, x: i32, width: i32) {
    surface.fill(pc, Rect::new(x, 0, width, 15), INK);
    surface.fill(pc, Rect::new(x + 1, 0, width - 2, 14), Ramp::Gold.shade(4));
    surface.fill(pc, Rect::new(x + 2, 0, width - 4, 13), Ramp::Steel.shade(9));
}

/// The energy on the left and the cash on the right. `shown` is the energy as the bar has it.
pub fn gauges(pc: &mut Pc, surface: &mut Surface, art: &Art, game: &Game, shown: i32) {
    const BAR: i32 = 50;
    let (cash, quota) = (i64::from(game.progress.cash), i64::from(game.world.episode.quota));
    let (ramp, ink) = match shown {
        ..=60 => (Ramp::Red, Ink::Red),
        61..=140 => (Ramp::Orange, Ink::White),
        _ => (Ramp::Green, Ink::White),
    };
    plate(pc, surface, -2, 91);
    surface.put(pc, art.heart(), 1, 1);
    gauge(pc, surface, Rect::new(13, 3, BAR, 6), (shown * BAR + MAX_ENERGY - 1) / MAX_ENERGY, ramp);
    surface.text(pc, art.small(ink), &shown.to_string(), 85, 2, Align::Right);

    let (font, goal) = (art.small(Ink::Gold), format!("/{}", money(quota).trim_end_matches(".00")));
    let (goal_width, widest) =
        (font.width(&goal), money(quota).replace(|c: char| c.is_ascii_digit(), "0"));
    let width = font.width(&widest) + goal_width + 2;
    plate(pc, surface, 303 - width, width + 19);
    surface.put(pc, art.coin(), 306 - width, 1);
    surface.text(pc, font, &money(cash), 318 - goal_width, 0, Align::Right);
    surface.text(pc, art.small(Ink::Dim), &goal, 319, 0, Align::Right);
    let full = (cash.min(quota) * i64::from(width) / quota) as i32;
    gauge(pc, surface, Rect::new(318 - width, 10, width, 2), full, Ramp::Yellow);
}
