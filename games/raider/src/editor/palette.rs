//! Every brush, by the background in front of which it is used.

use vhw::Pc;
use vhw_drivers::picture::Rect;
use vhw_drivers::text::Align;
use vhw_editor::Desk;

use super::Editor;
use super::brushes::shown;
use super::tools::Tool;
use crate::files::room::Kind;

const COLUMNS: i32 = 14;
const ROWS: i32 = 8;
const PITCH: i32 = 21;

impl Editor {
    /// The theme that is left on show is the one that the tray then offers.
    pub(super) fn palette_dialog(&mut self, pc: &mut Pc, desk: &mut Desk) {
        let brushes = &mut self.brushes;
        let chosen =
            desk.window(pc, "Palette", (COLUMNS * PITCH, ROWS * PITCH + 31), |desk, _, area| {
                let (mut step, hint) = (desk.arrows().0, "Another theme (LEFT, RIGHT)");
                for (x, label, by) in [(area.x, "<", -1), (area.right() - 21, ">", 1)] {
                    step += by * i32::from(desk.button(Rect::new(x, area.y, 20, 12), label, hint));
                }
                let number = brushes.theme.map_or(0, |theme| theme as i32 + 1) + step;
                brushes.theme = (number.rem_euclid(brushes.backgrounds.len() as i32 + 1) as usize)
                    .checked_sub(1);
                let name =
                    brushes.theme.map_or("Any theme", |theme| shown(&brushes.backgrounds[theme]));
                desk.text(
                    name,
                    area.x + area.width / 2,
                    area.y + 2,
                    Align::Centre,
                    desk.theme.white,
                );
                let mut at = 0;
                for kind in Kind::ALL {
                    for index in brushes
                        .offered(kind)
                        .into_iter()
                        .take((COLUMNS * ROWS - at).max(0) as usize)
                    {
                        let swatch = Rect::new(
                            area.x + at % COLUMNS * PITCH,
                            area.y + 15 + at / COLUMNS * PITCH,
                            20,
                            20,
                        );
                        let brush = &brushes.of_kind[kind as usize][index];
                        if desk.swatch(swatch, brush.sprite.picture(), &brush.hint(), false) {
                            return Some(Some((kind, index)));
                        }
                        at += 1;
                    }
                }
                desk.answers(area, &["Close"]).map(|_| None)
            });
        if let Some((kind, index)) = chosen {
            (self.brushes.chosen[kind as usize], self.tool) = (index, Tool::Place(kind));
        }
    }
}
