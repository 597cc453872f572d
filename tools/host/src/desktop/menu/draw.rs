//! The menu as a picture, small enough for the smallest window.

use super::pages::{Effect, Facts, Page, Row};
use super::state::{Asking, Menu, VISIBLE_ROWS};
use crate::desktop::colours::{BAR, EDGE, FAINT, GOLD, GROUND, SHADOW, TEXT};
use crate::settings::Device;
use crate::sketch::{CELL, Sketch};
use crate::slots::{PREVIEW_SIZE, Slot};
use crate::window::Size;
use vhw::RomFont::{Rows8, Rows14};
use vhw_runner::image::Image;

const WIDTH: usize = 304;
const HEIGHT: usize = 192;
const HEADING: usize = 22;
const FOOT: usize = HEIGHT - 17;
const FIRST_ROW: usize = HEADING + 6;
const LINE: usize = 11;
const MARGIN: usize = 8;
const PREVIEW: Size = (WIDTH - MARGIN - PREVIEW_SIZE.0, FIRST_ROW + 2);

impl Menu {
    /// The row in view that is at a place in the picture. It is negative above them.
    pub fn line_at((_, y): Size) -> isize {
        (y as isize - FIRST_ROW as isize).div_euclid(LINE as isize)
    }

    /// Whether a click there is on the arrow at the left of a row's value.
    pub fn is_on_less(&self, (x, _): Size, facts: &Facts) -> bool {
        let row = self.page.rows(facts).swap_remove(self.row);
        row.less.is_some() && x < WIDTH - MARGIN - CELL * (row.value.chars().count() / 2 + 2)
    }
}

/// `notice` takes the place of the hint at its foot.
pub fn draw(menu: &Menu, facts: &Facts, notice: Option<&str>) -> Image {
    let mut panel = Image::from_fn(WIDTH, HEIGHT, |_, y| match y {
        0..HEADING => BAR - 0x010205 * y as u32,
        FOOT.. => SHADOW,
        _ => GROUND + 0x000102 * (y as u32 / 12),
    });
    panel.outline(0..WIDTH, 0..HEIGHT, EDGE);
    panel.fill(0..WIDTH, HEADING..HEADING + 1, EDGE);
    panel.write(Rows14, MARGIN + 1, 5, menu.page.title(), GROUND);
    panel.write(Rows14, MARGIN, 4, menu.page.title(), GOLD);
    panel.write(Rows8, WIDTH - MARGIN - 3 * CELL, 8, "vhw", FAINT);
    let rows = menu.page.rows(facts);
    let has_slots = matches!(menu.page, Page::Save | Page::Load);
    let right = if has_slots { PREVIEW.0 - MARGIN } else { WIDTH - MARGIN };
    for (number, row) in rows.iter().enumerate().skip(menu.top).take(VISIBLE_ROWS) {
        let y = FIRST_ROW + (number - menu.top) * LINE;
        draw_row(&mut panel, row, (right, y), (number == menu.row).then_some(&menu.asking));
    }
    if rows.len() > VISIBLE_ROWS {
        let along = |row: usize| FIRST_ROW + row * VISIBLE_ROWS * LINE / rows.len();
        panel.fill(WIDTH - 4..WIDTH - 2, along(menu.top)..along(menu.top + VISIBLE_ROWS), FAINT);
    }
    if let Some(slot) = rows[menu.row].slot {
        draw_preview(&mut panel, slot, facts);
    }
    let hint = match (&menu.asking, menu.page) {
        (Some(Asking::Name(_)), _) => "Enter: keep it     Esc: leave it",
        (Some(_), Page::Controls(_, Device::Pad)) => "Press a button     Esc: leave it",
        (Some(_), _) => "Press a key        Esc: leave it",
        (None, _) => "Enter: choose      Esc: back",
    };
    panel.write(
        Rows8,
        MARGIN,
        FOOT + 5,
        notice.unwrap_or(hint),
        if notice.is_some() { GOLD } else { FAINT },
    );
    panel
}

/// `chosen` is what is being asked, if this is the row under the bar.
fn draw_row(panel: &mut Image, row: &Row, (right, y): Size, chosen: Option<&Option<Asking>>) {
    if chosen.is_some() {
        panel.fill(MARGIN - 4..right + 3, y..y + LINE, BAR);
    }
    let value = match chosen {
        Some(Some(Asking::Name(name))) => format!("{name}_"),
        Some(Some(Asking::Control(_))) => "?".into(),
        Some(None) if row.less.is_some() => format!("< {} >", row.value),
        _ if row.less.is_some() => format!("{}  ", row.value),
        _ => row.value.clone(),
    };
    let is_off = row.effect == Effect::Nothing;
    let end = panel.write(Rows8, MARGIN, y + 2, &row.label, if is_off { FAINT } else { TEXT });
    let value: String = value.chars().take(right.saturating_sub(end + CELL) / CELL).collect();
    panel.write(
        Rows8,
        right - CELL * value.chars().count(),
        y + 2,
        &value,
        if is_off { FAINT } else { GOLD },
    );
}

fn draw_preview(panel: &mut Image, slot: Slot, facts: &Facts) {
    let ((left, top), (width, height)) = (PREVIEW, PREVIEW_SIZE);
    panel.fill(left..left + width, top..top + height, SHADOW);
    panel.outline(left - 1..left + width + 1, top - 1..top + height + 1, EDGE);
    let Some(preview) = facts.preview(slot) else { return };
    for (row, y) in preview.picture.pixels.chunks(width).zip(top..) {
        panel.pixels[y * WIDTH + left..][..width].copy_from_slice(row);
    }
    panel.write(
        Rows8,
        left,
        top + height + 6,
        &preview.saved.format("%Y-%m-%d %H:%M").to_string(),
        TEXT,
    );
}
