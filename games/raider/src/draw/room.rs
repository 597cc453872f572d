//! A room: its scenery, all that moves in it, and the gauges.

use vhw_drivers::picture::Rect;
use vhw_drivers::text::Align;
use vhw_shell::{Ink, Lettering, Size};

use super::terrain::{self, is_still, squares};
use super::{INK, Pen, Pose, Ramp, money};
use crate::files::episode::MAX_ENERGY;
use crate::files::room::Kind;
use crate::files::terrain::{Role, Tactic};
use crate::rules::{FRAMES_A_TICK, Game, Hero, overlap};

/// The background, the blocks and the still terrain, and the shadows that they cast on it.
pub fn scenery(pen: &mut Pen, game: &Game, shadows: &[u8; 256], wet: &[u8; 256]) {
    const SHADOW: i32 = 3;
    let (pictures, room) = (&game.level.pictures, &game.level.room);
    pen.surface.picture(pen.pc, &pictures.backdrop.picture, 0, 0);
    let blocks = room.things(Kind::Block).iter().map(|block| (Kind::Block, block));
    let still = game.pieces().filter(|it| is_still(it.1)).map(|it| (Kind::Terrain, it.1));
    let (mut props, mut solids) = (Vec::new(), Vec::new());
    for (kind, thing) in still.chain(blocks) {
        let Some(sprite) = pictures.sprite(kind, thing, 0) else { continue };
        let is_prop = kind == Kind::Terrain && thing.piece.role == Role::Scenery;
        let layer = if is_prop { &mut props } else { &mut solids };
        layer.extend(squares(thing, thing.area(kind)).map(|at| (sprite, at)));
    }
    props.into_iter().for_each(|(sprite, at)| pen.put(sprite, at));
    for (_, _, area) in game.pieces().filter(|it| it.1.piece.role == Role::Water) {
        let surface = if area.y > 0 { 3 } else { 0 };
        pen.surface.tint(pen.pc, area.moved(0, surface).within(area), wet);
    }
    for &(sprite, (left, top)) in &solids {
        for (x, y, run) in sprite.picture().runs() {
            let row = Rect::new(left + x + SHADOW, top + y + SHADOW, run.len() as i32, 1);
            pen.surface.tint(pen.pc, row, shadows);
        }
    }
    solids.into_iter().for_each(|(sprite, at)| pen.put(sprite, at));
}

pub fn pose(hero: &Hero, frame: u32) -> Pose {
    match hero.speed {
        _ if hero.climbing => Pose::Climbing((hero.x + hero.y).unsigned_abs() / 7),
        _ if hero.swimming && !hero.on_ground => Pose::Running(frame / 9),
        (_, ..0) => Pose::Rising,
        (_, 200..) => Pose::Falling,
        (0, _) if frame % 220 > 210 => Pose::Blinking,
        (0, _) => Pose::Standing,
        _ => Pose::Running(frame / 5),
    }
}

/// All that moves or can be taken, but the hero.
pub fn things(pen: &mut Pen, game: &Game) {
    const BOB: [i32; 8] = [0, 0, -1, -1, 0, 0, 1, 1];
    let (pictures, frame) = (&game.level.pictures, game.room_frames);
    terrain::moving(pen, game);
    let secrets: Vec<_> = game.pieces().filter(|it| it.1.piece.role == Role::Secret).collect();
    for &(kind, index) in &game.items {
        let thing = game.thing(kind, index);
        if secrets.iter().any(|secret| overlap(secret.2, thing.area(kind))) {
            // Now and then, a glint gives the place away.
            pen.art
                .twinkle(frame % 300 / 4)
                .into_iter()
                .for_each(|it| pen.put(it, (thing.x, thing.y)));
            continue;
        }
        let Some(sprite) = pictures.sprite(kind, thing, 0) else { continue };
        let phase = frame.wrapping_add((thing.x + 1000) as u32 / 2);
        let bob = if kind == Kind::Coin { BOB[phase as usize / 6 % BOB.len()] } else { 0 };
        pen.put(sprite, (thing.x, thing.y + bob));
        if let Some(glint) = pen.art.twinkle(frame.wrapping_add(index as u32 * 67) % 260 / 4) {
            pen.put(glint, (thing.x + kind.size() / 4 - 4, thing.y + kind.size() / 4 - 4));
        }
    }
    for baddy in &game.baddies {
        let (thing, (x, y)) = (game.thing(Kind::Baddy, baddy.index), baddy.corner());
        if let Some(sprite) = pictures.sprite(Kind::Baddy, thing, frame / FRAMES_A_TICK) {
            let takes_aim = matches!(thing.wits.tactic, Tactic::Shoot | Tactic::Boss)
                && game.frames_to_volley(baddy.index) < 24;
            let shakes = takes_aim || baddy.is_startled() || baddy.smart > 0;
            pen.put(sprite, (x + if shakes { frame as i32 / 2 % 3 - 1 } else { 0 }, y));
        }
        let body = game.body(baddy);
        if baddy.is_startled() {
            pen.caption(Ink::Red, "!", (body.x + body.width / 2, body.y - 11));
        }
        if thing.wits.tactic == Tactic::Boss {
            let strength = thing.wits.armour + 1;
            gauge(
                pen,
                Rect::new(100, 4, 110, 6),
                110 * (strength - baddy.wounds) / strength,
                Ramp::Red,
            );
        }
    }
    for missile in &game.missiles {
        pen.put(pen.art.missile(frame / 4), (missile.area().x - 3, missile.area().y - 3));
    }
    let held =
        (0..).zip(game.terrain.keys).flat_map(|(colour, count)| (0..count).map(move |_| colour));
    for (x, colour) in (91..).step_by(9).zip(held.take(12)) {
        pen.put(pen.art.key(colour), (x, 1));
    }
    for pellet in &game.pellets {
        pen.put(pen.art.pellet(), (pellet.area.x - 1, pellet.area.y - 1));
    }
}

/// The hero, who flinches and then flickers after a loss.
pub fn hero(pen: &mut Pen, game: &Game) {
    let hero = &game.hero;
    let pose = match game.mercy {
        52.. => Pose::Hurt,
        left if left % 8 >= 5 => return,
        _ => pose(hero, game.room_frames),
    };
    pen.put(pen.art.hero(pose, hero.facing), (hero.x, hero.y));
}

fn gauge(pen: &mut Pen, area: Rect, full: i32, ramp: Ramp) {
    pen.fill(Rect::new(area.x - 1, area.y - 1, area.width + 2, area.height + 2), INK);
    pen.fill(area, Ramp::Steel.shade(7));
    for row in 0..area.height {
        let shade =
            if area.height > 3 { [3, 1, 3, 4, 5, 6][row as usize] } else { 2 + 2 * row as u8 };
        pen.fill(Rect::new(area.x, area.y + row, full, 1), ramp.shade(shade));
    }
}

fn plate(pen: &mut Pen, x: i32, width: i32) {
    pen.fill(Rect::new(x, 0, width, 15), INK);
    pen.fill(Rect::new(x + 1, 0, width - 2, 14), Ramp::Gold.shade(4));
    pen.fill(Rect::new(x + 2, 0, width - 4, 13), Ramp::Steel.shade(9));
}

/// The energy on the left and the cash on the right. `shown` is the energy as the bar has it.
pub fn gauges(pen: &mut Pen, game: &Game, shown: i32) {
    const BAR: i32 = 50;
    let (cash, quota) = (i64::from(game.progress.cash), i64::from(game.world.episode.quota));
    let (ramp, ink) = match shown {
        ..=60 => (Ramp::Red, Ink::Red),
        61..=140 => (Ramp::Orange, Ink::Plain),
        _ => (Ramp::Green, Ink::Plain),
    };
    plate(pen, -2, 91);
    pen.put(pen.art.heart(), (1, 1));
    gauge(pen, Rect::new(13, 3, BAR, 6), (shown * BAR + MAX_ENERGY - 1) / MAX_ENERGY, ramp);
    pen.small(ink, &shown.to_string(), (85, 2), Align::Right);

    let (font, goal) = (pen.art.font(Size::Small, Ink::Gold), format!("/{}", money(quota)));
    let (goal_width, widest) =
        (font.width(&goal), money(quota).replace(|c: char| c.is_ascii_digit(), "0"));
    let width = font.width(&widest) + goal_width + 2;
    plate(pen, 303 - width, width + 19);
    pen.put(pen.art.coin(), (306 - width, 1));
    pen.small(Ink::Gold, &money(cash), (318 - goal_width, 0), Align::Right);
    pen.small(Ink::Dim, &goal, (319, 0), Align::Right);
    let full = (cash.min(quota) * i64::from(width) / quota) as i32;
    gauge(pen, Rect::new(318 - width, 10, width, 2), full, Ramp::Yellow);
}
