//! What lies in the arena.

use vhw_drivers::picture::Rect;

use super::{CELL, Pen, centre};
use crate::rules::{Cell, FRAMES_PER_SECOND, Game, HOP_STEPS, Item, Kind, Phase, Spell};

/// The steps for which a thing shows that it is about to go.
const WARNING_STEPS: u32 = 16;
/// How far above its place a new thing is, in each quarter of its first steps.
const DROP: [i32; 8] = [14, 10, 5, 0, 3, 4, 3, 1];

impl Pen<'_> {
    pub fn items(&mut self, game: &Game) {
        if game.snake.wraps {
            self.open_edges();
        }
        let mut items: Vec<_> = game.arena.items().collect();
        items.sort_by_key(|(_, item)| !item.kind.is_wall());
        for (cell, item) in items {
            self.item(game, cell, item);
        }
    }

    /// Water in place of the border, with a ripple at each place where the snake can cross.
    fn open_edges(&mut self) {
        let sides = [(0, 60, 640, 10), (0, 470, 640, 10), (0, 70, 10, 400), (630, 70, 10, 400)];
        for (x, y, width, height) in sides {
            let side = Rect::new(x, y, width, height);
            self.fill(side, [24, 96, 168, 255]);
            let ripple = |along: i32| match width > height {
                true => Rect::new(x + along - 5, y + 2 + along / 20 % 2 * 4, 10, 2),
                false => Rect::new(x + 2 + along / 20 % 2 * 4, y + along - 15, 2, 10),
            };
            for along in (20..width.max(height + 10)).step_by(CELL as usize) {
                self.fill(ripple(along), [150, 220, 250, 255]);
            }
        }
    }

    fn item(&mut self, game: &Game, cell: Cell, item: Item) {
        let ((mut x, mut y), mut opacity) = (centre(cell), 255);
        let is_running = game.phase == Phase::Running;
        let quarters =
            item.age.saturating_mul(4).saturating_add(game.stride * 4 / FRAMES_PER_SECOND);
        if is_running && !item.kind.is_wall() {
            y -= DROP.get(quarters as usize).unwrap_or(&0);
        }
        if is_running && item.steps_left().is_some_and(|left| left < WARNING_STEPS) {
            match item.kind {
                Kind::Food(_) | Kind::Stone(_) => x += self.wave(8, 2) - 1,
                _ => opacity -= self.wave(16, 170),
            }
        }
        let look = match item.kind {
            Kind::Food(_) => game.powers.has(Spell::Diet).into(),
            Kind::Frog { facing, hopped: true }
                if is_running && item.age.is_multiple_of(HOP_STEPS) =>
            {
                let to_go = CELL - (game.stride * CELL as u32 / FRAMES_PER_SECOND) as i32;
                x -= facing.offset().0 * to_go;
                y -= facing.offset().1 * to_go + to_go * (CELL - to_go) / 20;
                2
            }
            Kind::Frog { .. } => usize::from(item.age % HOP_STEPS >= 3),
            Kind::Generator => self.frame as usize / 8,
            _ => (cell.x * 3 + cell.y * 5) as usize / 2,
        };
        self.put_faded(self.art.item(item.kind, look), (x, y), opacity);
        if matches!(item.kind, Kind::Megafood(_) | Kind::Gift)
            && let Some(glint) = self.art.sparkle.get((self.frame % 64 / 3) as usize)
        {
            self.put(glint, (x - 6, y - 7));
        }
    }
}
