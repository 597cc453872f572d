//! Terrain: what never changes goes into the scenery, and the rest into each frame.

use vhw_drivers::picture::Rect;
use vhw_shell::{Ink, Lettering, Point};

use super::{Pen, Ramp, money};
use crate::files::room::{Kind, Thing};
use crate::files::terrain::Role;
use crate::rules::{FRAMES_A_TICK, Game};

/// A piece flickers for this many frames before it comes or goes.
const WARNING: u32 = 30;

/// The top left corner of each square of a thing that fills `area`.
pub fn squares(thing: &Thing, area: Rect) -> impl Iterator<Item = Point> + Clone + use<> {
    let [across, down] = thing.piece.span;
    let side = Kind::Terrain.size();
    (0..across * down).map(move |at| (area.x + at % across * side, area.y + at / across * side))
}

/// Whether a piece belongs to the scenery.
pub fn is_still(thing: &Thing) -> bool {
    use Role::*;
    let role = thing.piece.role;
    role == Secret
        || thing.habits.extra_frames == 0 && matches!(role, Scenery | Ladder | Ledge | Ice | Spikes)
}

/// Four corners, where something solid will be.
fn ghost(pen: &mut Pen, (x, y): Point) {
    for (i, j) in [(1, 0), (16, 0), (1, 6), (16, 6)] {
        pen.fill(Rect::new(x + i, y + j, 3, 1), Ramp::Steel.shade(2));
    }
}

/// The pieces that move or change.
pub fn moving(pen: &mut Pen, game: &Game) {
    let (pictures, frame) = (&game.level.pictures, game.room_frames);
    for (index, thing) in game.level.room.things(Kind::Terrain).iter().enumerate() {
        if is_still(thing) {
            continue;
        }
        let (role, [first, ..]) = (thing.piece.role, thing.piece.settings);
        let soon = game.piece_changes_in(index).filter(|&left| left <= WARNING);
        let flickers = soon.is_some() && frame % 6 < 3;
        let Some(mut area) = game.piece_at(index) else {
            for (x, y) in squares(thing, thing.area(Kind::Terrain)) {
                match role {
                    Role::Blinking | Role::Bridge => ghost(pen, (x, y)),
                    Role::Jet if soon.is_some() => {
                        pen.art
                            .puff(frame / 4 % 4)
                            .into_iter()
                            .for_each(|it| pen.put(it, (x + 3, y + 9)));
                    }
                    _ => {}
                }
            }
            continue;
        };
        let nth = |frame: u32| frame * thing.habits.delay as u32;
        let last = thing.habits.extra_frames as u32;
        let ticks = match role {
            Role::Blinking | Role::Bridge if flickers => continue,
            Role::Switch => nth(last * u32::from(game.is_live(first))),
            Role::Crumbling => nth(soon.map_or(0, |left| last - last * left / (WARNING + 1))),
            Role::Conveyor => frame * first.unsigned_abs(),
            _ => frame / FRAMES_A_TICK,
        };
        match role {
            Role::Key => area.y += [0, -1, -2, -1][frame as usize / 10 % 4],
            Role::Crumbling => area.x += i32::from(flickers),
            _ => {}
        }
        let Some(sprite) = pictures.sprite(Kind::Terrain, thing, ticks) else { continue };
        // Water shows only its surface, as the rest is a tint in the scenery.
        let shown =
            squares(thing, area).filter(|at| role != Role::Water || at.1 == area.y && at.1 > 0);
        shown.for_each(|at| pen.put(sprite, at));
        if role == Role::Toll {
            let x = (area.x + area.width / 2).clamp(22, 298);
            pen.caption(Ink::Gold, &money(first.into()), (x, area.y - 10));
        }
    }
}
