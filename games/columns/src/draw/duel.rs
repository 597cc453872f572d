//! Two wells side by side. A skin's layout is for one, so a match takes only its pictures.

use vhw_drivers::bitmap::Bitmap;
use vhw_drivers::picture::Rect;
use vhw_drivers::vesa::SCREEN;
use vhw_shell::{Ink, Lettering, Point};

use super::{MIDDLE, Pen};
use crate::link::{Duel, JEWELS_A_ROW};
use crate::rules::{Mode, STONE};
use crate::skin::{FIELD_SIZE, GEM};

/// This side's, and the other's.
pub const WELLS: [Rect; 2] =
    [Rect::new(14, 16, FIELD_SIZE.0, FIELD_SIZE.1), Rect::new(434, 16, FIELD_SIZE.0, FIELD_SIZE.1)];
/// Each player's card.
const CARDS: [Rect; 2] = [Rect::new(222, 11, 196, 170), Rect::new(222, 299, 196, 170)];
const BETWEEN: Rect = Rect::new(222, 194, 196, 92);

/// A skin's background out of focus, so that its frames and labels melt away, with the ground of
/// its field in each well.
pub fn backdrop(background: &Bitmap, field: Rect) -> Bitmap {
    const BLOCK: i32 = 40;
    let mean = |column: i32, row: i32| {
        let part = background.part(Rect::new(column * BLOCK, row * BLOCK, BLOCK, BLOCK));
        let sum =
            |channel: usize| part.pixels().iter().map(|it| i32::from(it[channel])).sum::<i32>();
        [0, 1, 2, 3].map(|channel| (sum(channel) / (BLOCK * BLOCK)) as u8)
    };
    let coarse = Bitmap::from_fn(SCREEN.width / BLOCK, SCREEN.height / BLOCK, mean);
    Bitmap::from_fn(SCREEN.width, SCREEN.height, |x, y| {
        if let Some(well) = WELLS.iter().find(|well| {
            (well.x..well.right()).contains(&x) && (well.y..well.bottom()).contains(&y)
        }) {
            return background.get(field.x + x - well.x, field.y + y - well.y);
        }
        let [x, y] = [(x, SCREEN.width), (y, SCREEN.height)]
            .map(|(at, side)| (at - BLOCK / 2).clamp(0, side - BLOCK - 1));
        let corners = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(right, down)| {
            let weight = (BLOCK - (x % BLOCK - right * BLOCK).abs())
                * (BLOCK - (y % BLOCK - down * BLOCK).abs());
            coarse.get(x / BLOCK + right, y / BLOCK + down).map(|part| i32::from(part) * weight)
        });
        [0, 1, 2, 3]
            .map(|part| (corners.iter().map(|it| it[part]).sum::<i32>() / (BLOCK * BLOCK)) as u8)
    })
}

/// The [`Pen::shift`] that takes the skin's field to a well.
pub fn shift(pen: &Pen, well: usize) -> Point {
    let field = pen.art.kit.field();
    (WELLS[well].x - field.x, WELLS[well].y - field.y)
}

/// A well's frame, and its player's name, next box, count of jewels and rows to come.
pub fn card(pen: &mut Pen, duel: &Duel, well: usize, name: &str, hides_jewels: bool) {
    let (area, card, game) = (WELLS[well], CARDS[well], &duel.wells[well].game);
    pen.moulding(Rect::new(area.x - 5, area.y - 5, area.width + 10, area.height + 10));
    pen.panel(card);
    let (ink, middle) = ([Ink::Gold, Ink::Plain][well], card.x + card.width / 2);
    pen.heading(
        ink,
        pen.wrap(name, card.width * 9 / 16).first().unwrap_or(&""),
        (middle, card.y + 13),
    );
    pen.caption(Ink::Accent, ["<  YOU", "RIVAL  >"][well], (middle, card.y + 37));
    let (next, facts) = [(card.x + 14, card.x + 120), (card.right() - 14 - GEM, card.x + 76)][well];
    pen.highlight(Rect::new(next - 3, card.y + 57, GEM + 6, 3 * GEM + 6));
    for (y, jewel) in (card.y + 60..).step_by(GEM as usize).zip(game.next).filter(|_| !hides_jewels)
    {
        pen.gem(jewel, (next, y));
    }
    pen.caption(Ink::Accent, "Jewels", (facts, card.y + 62));
    pen.shout(&game.score.jewels.to_string(), (facts, card.y + 80));
    if game.mode == Mode::Flash {
        pen.caption(Ink::Accent, "Time", (facts, card.y + 112));
        return pen.shout(&vhw_shell::clock(game.score.seconds()), (facts, card.y + 130));
    }
    for notch in 0..JEWELS_A_ROW {
        let is_lit = notch < game.score.jewels % JEWELS_A_ROW;
        let color =
            if is_lit { [255, 220 - 12 * notch as u8, 60, 255] } else { [120, 130, 220, 60] };
        pen.fill(Rect::new(facts - 53 + 9 * notch as i32, card.y + 104, 7, 10), color);
    }
    if duel.threat(well) > 0 {
        pen.gem(STONE, (facts - 40, card.y + 124));
        let ink = if pen.frame % 16 < 10 { Ink::Red } else { Ink::Gold };
        pen.heading(ink, &format!("+{}", duel.threat(well)), (facts + 18, card.y + 130));
    }
}

/// The standing of the series.
pub fn standing(pen: &mut Pen, best_of: u8, wins: [u32; 2], is_silent: bool) {
    pen.panel(BETWEEN);
    match is_silent {
        true => pen.caption(Ink::Red, "No signal", (MIDDLE, BETWEEN.y + 14)),
        false => pen.caption(Ink::Accent, &format!("Best of {best_of}"), (MIDDLE, BETWEEN.y + 14)),
    }
    pen.heading(Ink::Gold, &format!("{} : {}", wins[0], wins[1]), (MIDDLE, BETWEEN.y + 46));
    for (jewel, x) in [(0, BETWEEN.x + 14), (3, BETWEEN.right() - 14 - GEM)] {
        pen.gem(jewel, (x, BETWEEN.y + 40));
    }
}
