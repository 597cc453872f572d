//! A game, where its skin puts it.

use vhw_drivers::bitmap::with_opacity;
use vhw_drivers::dac::Rgb;
use vhw_drivers::picture::Rect;
use vhw_drivers::text::{Align, grouped};
use vhw_drivers::vesa::SCREEN;
use vhw_shell::{Ink, Lettering};

use super::{Kit, Pen};
use crate::rules::{CELL, FLASHING, Game, MAGIC, Mode, Phase, Piece, Place, fallen};
use crate::skin::{GEM, Point};

/// Matched jewels light up for this long before their animation.
const LIT_TICKS: u32 = 8;
/// The ticks between two rows as the field is swept clean.
pub const SWEEP_TICKS: u32 = 4;

/// How long matched jewels take to go, in a skin.
pub fn vanish_ticks(kit: &Kit) -> u32 {
    LIT_TICKS + kit.animation.ticks()
}

fn pixels(altitude: u32) -> i32 {
    (altitude * GEM as u32 / CELL) as i32
}

/// The score, the level and the count of jewels.
pub fn counters(pen: &mut Pen, game: &Game) {
    let (kit, score) = (&pen.art.kit, game.score);
    let counters = [
        (kit.layout.score, score.total()),
        (kit.layout.level, score.level.into()),
        (kit.layout.jewels, score.jewels.into()),
    ];
    for ((x, y), number) in counters {
        let digits = grouped(number);
        let x = x.min(SCREEN.width - kit.font.width(&digits));
        pen.skin_text(&digits, (x, y), Align::Left);
    }
}

pub fn next_box(pen: &mut Pen, game: &Game) {
    let (x, y) = pen.art.kit.layout.next;
    for (row, jewel) in (0..).zip(game.next) {
        pen.gem(jewel, (x, y + row * GEM));
    }
}

/// The field, so many pixels below its place, and the falling piece.
pub fn jewels(pen: &mut Pen, game: &Game, border: Rgb, sunk: i32) {
    let kit = &pen.art.kit;
    pen.clip_to_field();
    pen.shift.1 += sunk;
    for (place, jewel) in game.field.jewels() {
        let (gem, (x, y)) = (&kit.gems[usize::from(jewel)], kit.corner(place));
        match &game.phase {
            Phase::Vanishing(places) if places.contains(&place) => {
                match game.age.checked_sub(LIT_TICKS) {
                    None => pen.put(&gem.lit, (x, y)),
                    Some(age) => {
                        // In a match the game, and not the skin, sets the pace.
                        let ticks = (game.vanish_ticks - LIT_TICKS).max(1);
                        dissolving(pen, place, jewel, age * kit.animation.ticks() / ticks)
                    }
                }
            }
            _ if game.mode == Mode::Flash && !game.found && place == FLASHING => {
                let lit = pen.frame % 24 < 9;
                pen.put(if lit { &gem.lit } else { &gem.still }, (x, y));
                pen.outline(Rect::new(x, y, GEM, GEM), 1, with_opacity(border, 255));
            }
            Phase::Settling(falls) => {
                let rows = falls.iter().find(|fall| fall.0 == place).map_or(0, |fall| fall.1);
                let to_go = (rows as u32 * CELL).saturating_sub(fallen(game.age));
                pen.gem(jewel, (x, y - pixels(to_go)));
            }
            _ => pen.gem(jewel, (x, y)),
        }
    }
    pen.shift.1 -= sunk;
    if let Phase::Steering(piece) = &game.phase {
        falling(pen, piece, border);
    }
    pen.cast.clip(SCREEN);
}

/// The falling piece's jewels, faintly, where they would come to rest.
pub fn marker(pen: &mut Pen, game: &Game) {
    let Phase::Steering(piece) = &game.phase else { return };
    pen.clip_to_field();
    pen.cast.opacity(70);
    for (x, above, jewel) in piece.parts() {
        pen.gem(jewel, pen.art.kit.corner((x, game.field.height(x) + above)));
    }
    pen.cast.opacity(255);
    pen.cast.clip(SCREEN);
}

/// A red glow that throbs at the top of the field.
pub fn warning(pen: &mut Pen) {
    let (field, throb) = (pen.art.kit.field(), [2, 3, 4, 5, 4, 3][pen.frame as usize / 6 % 6]);
    for band in 0..6 {
        let area = Rect::new(field.x, field.y + 8 * i32::from(band), field.width, 8);
        pen.fill(area, [255, 30, 20, throb * (6 - band) * 6]);
    }
}

/// Labels and values on a panel, in the first corner where it hides nothing that the skin places.
pub fn notes(pen: &mut Pen, rows: &[(&str, String)]) {
    let (layout, height) = (&pen.art.kit.layout, 22 + 18 * rows.len() as i32);
    let counters =
        [layout.score, layout.level, layout.jewels].map(|(x, y)| Rect::new(x, y, 120, 14));
    let boxes = [pen.art.kit.field(), Rect::new(layout.next.0, layout.next.1, GEM, 3 * GEM)];
    let corners = [(12, 456 - height), (468, 456 - height), (468, 12), (12, 12)];
    let corners = corners.map(|(x, y)| Rect::new(x, y, 160, height));
    let hidden = |corner: &Rect| {
        let shared = counters.iter().chain(&boxes).map(|it| it.within(*corner));
        shared.filter(|it| it.width > 0 && it.height > 0).count()
    };
    let area = corners.into_iter().min_by_key(hidden).unwrap_or(corners[0]);
    pen.panel(area);
    for (y, (label, value)) in (area.y + 13..).step_by(18).zip(rows) {
        pen.small(Ink::Accent, label, (area.x + 14, y), Align::Left);
        pen.small(Ink::Gold, value, (area.right() - 14, y), Align::Right);
    }
}

/// The field after the game, `age` ticks into going from the bottom up.
pub fn sweep(pen: &mut Pen, game: &Game, age: u32) {
    pen.clip_to_field();
    for (place, jewel) in game.field.jewels() {
        match age.checked_sub(place.1 as u32 * SWEEP_TICKS) {
            None => pen.gem(jewel, pen.art.kit.corner(place)),
            Some(age) => dissolving(pen, place, jewel, age),
        }
    }
    pen.cast.clip(SCREEN);
}

fn dissolving(pen: &mut Pen, place: Place, jewel: u8, age: u32) {
    let kit = &pen.art.kit;
    if let Some(frame) = kit.animation.frame(age) {
        pen.put(&kit.gems[usize::from(jewel)].frames[frame], kit.corner(place));
    }
}

fn falling(pen: &mut Pen, piece: &Piece, border: Rgb) {
    let kit = &pen.art.kit;
    let corner = |place: Place| -> Point {
        let (x, y) = kit.corner(place);
        (x, y - pixels(piece.altitude))
    };
    for (x, above, jewel) in piece.parts() {
        pen.gem(jewel, corner((x, above)));
    }
    let (width, height) = piece.size();
    let (x, y) = corner((piece.x, height - 1));
    let area = Rect::new(x, y, width as i32 * GEM, height as i32 * GEM);
    pen.outline(area, 1, with_opacity(border, 255));
    if MAGIC.contains(&piece.jewels[0]) {
        for (part, age) in (0..3).zip([0, 22, 11]) {
            pen.twinkle((x + 8 + part % 2 * 16, y + 12 + part * GEM), (pen.frame + age) % 33);
        }
    }
}
