//! The small anglerfish who works the launcher.

use super::INK;
use crate::art::{Canvas, Color, Material, Shape, Vec2, WHITE, rgb, v};

const SKIN: Color = rgb(0x28B8B0);
const FIN: Color = rgb(0xF87858);

/// The middle of the crank, in his box.
const CRANK: Vec2 = v(3.6, 28.0);

fn handle(quarter: u8) -> Vec2 {
    CRANK + Vec2::polar(f32::from(quarter) * std::f32::consts::FRAC_PI_2 + 0.6, 3.2)
}

/// The frames of the sheet, in its order.
#[derive(Clone, Copy, PartialEq)]
pub enum Pose {
    Watching,
    Blinking,
    Pushing,
    Pulling,
    Puffing,
    Worried,
    Cheering,
    Beaten,
    /// Not in the sheet: his hand is so many quarters of the way round the crank.
    Cranking(u8),
}

fn limb(canvas: &mut Canvas, shape: &Shape, bevel: f32, color: Color) {
    canvas.fill(&shape.grown(0.6), INK);
    canvas.emboss(shape, bevel, Material::SATIN, color);
}

fn eyes(canvas: &mut Canvas, pose: Pose, face: Vec2) {
    for eye in [face + v(-5.2, -2.4), face + v(2.4, -2.6)] {
        let lid = |bend: f32| {
            Shape::curve(
                [eye + v(-2.3, 0.6), eye + v(0.0, 0.6 + bend), eye + v(2.3, 0.6)],
                0.6,
                0.6,
            )
        };
        match pose {
            Pose::Blinking => canvas.fill(&lid(1.6), INK),
            Pose::Cheering | Pose::Puffing => canvas.fill(&lid(-3.6), INK),
            Pose::Beaten => {
                let cross = [1.8, -1.8].map(|y| Shape::line(eye - v(1.8, y), eye + v(1.8, y), 0.6));
                canvas.fill(&Shape::union(cross), INK);
            }
            _ => {
                let white = Shape::ellipse(eye, v(3.2, 3.9));
                canvas.fill(&white.grown(0.5), INK);
                canvas.emboss(&white, 3.0, Material { ambient: 0.75, ..Material::MATTE }, WHITE);
                let (pupil, size) =
                    (eye + v(-0.8, -0.7), if pose == Pose::Worried { 1.1 } else { 1.9 });
                canvas.fill(&Shape::ellipse(pupil, v(size, size * 1.2)), rgb(0x181840));
                canvas.fill(&Shape::circle(pupil - v(0.35, 0.5) * size, size * 0.36), WHITE);
            }
        }
    }
}

fn mouth(canvas: &mut Canvas, pose: Pose, at: Vec2) {
    let lips = |bend: f32| {
        Shape::curve([at - v(3.8, 0.0), at + v(0.0, bend), at + v(3.8, 0.0)], 0.55, 0.55)
    };
    let open = match pose {
        Pose::Cheering => {
            Shape::ellipse(at, v(4.2, 4.2)).within(&Shape::ground(move |_| at.y - 0.4))
        }
        Pose::Puffing | Pose::Worried => Shape::ellipse(at + v(0.0, 1.2), v(1.9, 1.9)),
        Pose::Beaten => return canvas.fill(&lips(-2.6).moved(v(0.0, 1.8)), INK),
        _ => return canvas.fill(&lips(3.6), INK),
    };
    canvas.fill(&open, rgb(0x480818));
    canvas.fill(&Shape::circle(at + v(0.6, 4.4), 2.4).within(&open.grown(-0.4)), FIN);
}

/// The fish in a box of 32x36, at `scale` times that size.
pub fn draw(pose: Pose, scale: usize) -> Canvas {
    let mut canvas = Canvas::zoomed(32, 36, 3 * scale);
    let (lean, radii, hands) = match pose {
        Pose::Cranking(quarter) => {
            let hand = handle(quarter);
            ((hand.x - CRANK.x) * 0.25, v(10.6, 10.0), [hand, v(27.0, 28.5)])
        }
        Pose::Pushing => (-0.8, v(10.6, 10.0), [v(2.4, 23.0), v(26.0, 29.0)]),
        Pose::Pulling => (0.6, v(10.6, 10.0), [v(3.6, 30.0), v(27.5, 26.0)]),
        Pose::Puffing => (0.0, v(11.6, 10.8), [v(2.4, 24.0), v(28.6, 24.0)]),
        Pose::Cheering => (0.0, v(10.2, 10.6), [v(2.6, 15.0), v(28.6, 15.0)]),
        Pose::Beaten => (0.0, v(11.6, 8.4), [v(3.0, 33.0), v(27.5, 33.0)]),
        _ => (0.0, v(10.6, 10.0), [v(3.0, 27.5), v(27.0, 28.5)]),
    };
    let middle = v(15.5 + lean, 33.6 - radii.y);
    let crown = middle - v(-1.0, radii.y - 1.0);
    let lamp = crown + if pose == Pose::Beaten { v(-11.0, -1.0) } else { v(-8.0 - lean, -7.6) };

    let tail =
        Shape::polygon(&[v(8.0, 0.0), v(14.4, -6.0), v(13.0, -1.0), v(14.6, 3.0)]).grown(0.7);
    limb(&mut canvas, &tail.moved(v(15.5, middle.y)), 1.6, FIN);
    limb(&mut canvas, &Shape::star(crown + v(3.4, 1.8), 7, 4.8, 3.0), 1.6, FIN);
    limb(&mut canvas, &Shape::curve([crown, crown + v(0.0, -11.0), lamp], 0.9, 0.5), 0.9, SKIN);
    limb(&mut canvas, &Shape::stroke(&[middle + v(-8.0, 2.0), hands[0]], 1.4, 1.8), 1.8, FIN);
    for x in [10.5, 20.0] {
        limb(&mut canvas, &Shape::ellipse(v(x, 33.8), v(3.8, 1.7)), 1.7, FIN);
    }
    let (body, belly) =
        (Shape::ellipse(middle, radii), Shape::ellipse(middle + v(-1.5, 8.0), v(9.0, 6.4)));
    canvas.fill(&body.grown(0.6), INK);
    canvas.emboss(&body, radii.y, Material::SATIN, |p: Vec2| {
        SKIN.mix(rgb(0xFFE8B0).times(1.25), 0.5 - belly.distance(p))
    });
    for (spot, radius) in [(v(7.0, -4.2), 1.1), (v(8.4, -1.4), 0.7), (v(5.2, -7.0), 0.7)] {
        canvas.fill(&Shape::circle(middle + spot, radius).within(&body), SKIN.times(0.55));
    }
    limb(&mut canvas, &Shape::stroke(&[middle + v(7.6, 2.6), hands[1]], 1.2, 1.8), 1.8, FIN);
    canvas.fill(&Shape::circle(lamp, 3.0), INK);
    let glow = if pose == Pose::Beaten { rgb(0x787060) } else { rgb(0xFFE040) };
    canvas.emboss(
        &Shape::circle(lamp, 2.5),
        2.5,
        Material { ambient: 0.7, ..Material::GLASS },
        glow,
    );
    eyes(&mut canvas, pose, middle);
    mouth(&mut canvas, pose, middle + v(-1.6, 3.4));
    if pose == Pose::Worried {
        limb(
            &mut canvas,
            &Shape::stroke(&[v(27.0, 9.0), v(27.6, 13.0)], 0.2, 1.6),
            1.6,
            rgb(0xB0E8FF),
        );
    }
    canvas.shrunk(3)
}

pub fn sheet() -> Canvas {
    use Pose::*;
    let poses = [Watching, Blinking, Pushing, Pulling, Puffing, Worried, Cheering, Beaten];
    Canvas::sheet(&poses.map(|pose| draw(pose, 1).cut_out(INK)), poses.len())
}

/// A row of him at the crank, and a row of the crank itself, which is drawn 8 pixels to his left.
pub fn cranking() -> Canvas {
    let wheel = |quarter: u8| {
        let (mut canvas, shift) = (Canvas::zoomed(32, 36, 3), v(8.0, 0.0));
        let hub = CRANK + shift;
        limb(&mut canvas, &Shape::line(v(0.0, hub.y), hub, 1.3), 1.3, rgb(0xA8B4C8));
        limb(&mut canvas, &Shape::circle(hub, 5.0).outline(1.8), 1.0, rgb(0xF0C040));
        let across = (handle(quarter) - CRANK) * 1.4;
        limb(&mut canvas, &Shape::line(hub - across, hub + across, 0.8), 0.8, rgb(0xF0C040));
        canvas.shrunk(3)
    };
    let cells = (0..4).map(|quarter| draw(Pose::Cranking(quarter), 1)).chain((0..4).map(wheel));
    Canvas::sheet(&Vec::from_iter(cells.map(|cell| cell.cut_out(INK))), 4)
}

/// His small brother, who faces the other way, in the colours of the fins.
pub fn brother(pose: Pose, scale: usize) -> Canvas {
    let mut art = draw(pose, scale).mirrored();
    art.shade(
        |_, it| {
            if it.b > it.r * 1.3 { Color { r: it.g * 1.3, g: it.g, b: it.r, ..it } } else { it }
        },
    );
    art
}

pub fn loader() -> Canvas {
    Canvas::sheet(
        &[Pose::Watching, Pose::Cheering].map(|pose| brother(pose, 2).shrunk(3).cut_out(INK)),
        2,
    )
}

pub fn moods() -> Canvas {
    Canvas::sheet(&[Pose::Watching, Pose::Worried].map(|pose| draw(pose, 2).cut_out(INK)), 2)
}
