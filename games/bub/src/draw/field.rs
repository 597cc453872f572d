//! All that is between the walls: the roof, the balls, the launcher and the mascot.

use vhw_drivers::modex::{SCREEN, Sprite};
use vhw_drivers::text::grouped;
use vhw_shell::{Ink, Lettering};

use super::art::Pose;
use super::effects::{Effects, Look};
use super::layout::{LOADER, MASCOT, NEXT_BALL, WELL, on_screen};
use super::{Art, Pen};
use crate::rules::{Aim, BALL, Colour, Flight, LAUNCHER, Play, Point, ROW_PITCH};

/// Puts a square sprite `size` wide with its centre at a point of the pit.
#[track_caller]
fn centred(pen: &mut Pen, sprite: &Sprite, size: i32, at: Point) {
    let at = on_screen(at);
    pen.put(sprite, (at.x - size / 2, at.y - size / 2));
}

/// Everything, as it is during play.
pub fn draw(pen: &mut Pen, play: &Play, effects: &Effects) {
    pen.cast.clip(WELL);
    hanging_balls(pen, play, effects);
    machinery(pen, play, effects);
    if play.board().ending().is_none() && !effects.is_over {
        // Until play begins, the dots would cross the words in the pit.
        if play.frames() > 0 {
            guide(pen, play);
        }
        ammunition(pen, play, effects);
    }
    particles(pen, effects);
    pen.cast.clip(SCREEN);
}

/// The roof, the aimer and the mascot, without a ball in sight.
pub fn machinery(pen: &mut Pen, play: &Play, effects: &Effects) {
    const AIMER_PIVOT: i32 = 40;
    let roof = i32::from(play.board().pit().roof());
    let press = (roof * ROW_PITCH - effects.slide).max(0);
    for row in 0..roof {
        pen.put(&pen.art.rods, (WELL.x, row * ROW_PITCH - effects.slide));
    }
    pen.put(&pen.art.press, (WELL.x, press));
    let (pose, quarter) =
        (effects.pose(play), (play.aim().half_degrees() + Aim::LIMIT) as usize / 10 % 4);
    pen.put(&pen.art.cranking[4 + quarter], (MASCOT.x - 8, MASCOT.y));
    let mascot = match pose {
        Pose::Watching | Pose::Pushing | Pose::Pulling => &pen.art.cranking[quarter],
        _ => &pen.art.poses[pose as usize],
    };
    pen.put(mascot, (MASCOT.x, MASCOT.y));
    let throws = effects.since_shot < 12 || pose == Pose::Cheering;
    pen.put(
        &pen.art.loader[usize::from(throws)],
        (LOADER.x + 2 * i32::from(throws), LOADER.y - 2 * i32::from(throws)),
    );
    let frame = (play.aim().half_degrees() + Aim::LIMIT + Art::AIMER_STEP / 2) / Art::AIMER_STEP;
    let (pivot, recoil) = (on_screen(LAUNCHER), i32::from(effects.since_shot < 4));
    pen.put(
        &pen.art.aimers[frame as usize],
        (pivot.x - AIMER_PIVOT, pivot.y - AIMER_PIVOT + recoil),
    );
}

fn hanging_balls(pen: &mut Pen, play: &Play, effects: &Effects) {
    let (pit, all_settled) = (play.board().pit(), play.is_ready());
    for cell in pit.filled().take_while(|cell| cell.row() < effects.rows_shown) {
        if all_settled || !effects.is_rising(cell) {
            let colour = pit.get(cell).filter(|_| cell.row() < effects.stone_from);
            let (ball, at) =
                (&pen.art.balls[colour.map_or(Art::STONE, Colour::index)], pit.centre(cell));
            centred(pen, ball, BALL, Point { x: at.x, y: at.y - effects.slide });
        }
    }
}

/// A few dots beyond the aimer's tip, which show the half degrees that its frames cannot. A puzzle
/// has more.
fn guide(pen: &mut Pen, play: &Play) {
    let (mut path, dots) =
        (Flight::shot(play.aim()), if play.board().supply().is_some() { 11 } else { 4 });
    for strides in std::iter::once(22).chain(std::iter::repeat(5)).take(dots) {
        for _ in 0..strides {
            path.advance();
        }
        if path.contact(play.board().pit()).is_some() {
            break;
        }
        centred(pen, &pen.art.guide_dot, 12, path.position());
    }
}

/// The ball in the air, the one in the launcher and the next.
fn ammunition(pen: &mut Pen, play: &Play, effects: &Effects) {
    const HOP_FRAMES: i32 = 8;
    let [loaded, next] =
        [play.board().loaded(), play.board().next()].map(|ball| &pen.art.balls[ball.index()]);
    let has_next = play.board().supply().is_none_or(|supply| supply.len() > 1);
    let Some(flight) = play.flight() else {
        if has_next {
            centred(pen, next, BALL, NEXT_BALL);
        }
        return centred(pen, loaded, BALL, LAUNCHER);
    };
    let step = effects.since_shot.min(HOP_FRAMES);
    let hop = Point {
        x: NEXT_BALL.x + (LAUNCHER.x - NEXT_BALL.x) * step / HOP_FRAMES,
        y: NEXT_BALL.y + (LAUNCHER.y - NEXT_BALL.y) * step / HOP_FRAMES
            - step * (HOP_FRAMES - step) * 2 / 3,
    };
    if has_next {
        centred(pen, next, BALL, hop);
    }
    centred(pen, loaded, BALL, flight.position());
}

fn particles(pen: &mut Pen, effects: &Effects) {
    for (look, at) in effects.looks() {
        match look {
            Look::Ball(ball) => centred(pen, &pen.art.balls[ball], BALL, at),
            Look::Burst(frame) => centred(pen, &pen.art.bursts[frame], 28, at),
            Look::Twinkle(frame) => centred(pen, &pen.art.twinkles[frame], 12, at),
            Look::Points(points) => {
                let at = on_screen(at);
                pen.caption(Ink::Gold, &grouped(points), (at.x, at.y - 5));
            }
        }
    }
}
