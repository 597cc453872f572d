//! Questions, messages and lists, each shown over the last frame until it is answered.

use vhw::{Key, Pc};
use vhw_drivers::modex::SCREEN;
use vhw_drivers::picture::Rect;
use vhw_drivers::text::Align;

use crate::Desk;

pub(crate) const LINE: i32 = 10;
pub(crate) const BUTTON: i32 = 13;

impl Desk {
    /// Shows a window in the middle of the screen until `body`, which is given the area below the
    /// title, has an answer.
    pub fn window<R>(
        &mut self,
        pc: &mut Pc,
        title: &str,
        (width, height): (i32, i32),
        mut body: impl FnMut(&mut Desk, &mut Pc, Rect) -> Option<R>,
    ) -> R {
        let (width, height, behind) = (width + 12, height + 23, self.canvas.clone());
        let area =
            Rect::new((SCREEN.width - width) / 2, (SCREEN.height - 9 - height) / 2, width, height);
        self.forget_input();
        loop {
            self.canvas.fill(area.moved(3, 3), self.theme.ink);
            self.panel(area);
            self.canvas.fill(Rect { height: 13, ..area }, self.theme.face);
            self.canvas.bevel(area, self.theme.light, self.theme.ink);
            self.text(title, SCREEN.width / 2, area.y + 3, Align::Centre, self.theme.accent);
            if let Some(answer) =
                body(self, pc, Rect::new(area.x + 6, area.y + 18, width - 12, height - 23))
            {
                self.canvas = behind;
                self.forget_input();
                return answer;
            }
            self.status("", "");
            self.show(pc);
        }
    }

    /// A row of buttons at the foot of an area. Enter presses the first, and Esc the last.
    pub fn answers(&mut self, area: Rect, answers: &[&str]) -> Option<usize> {
        const PITCH: i32 = 62;
        let left = area.x + (area.width - PITCH * answers.len() as i32 + 4) / 2;
        let mut chosen = self.entered().then_some(0);
        for (index, answer) in answers.iter().enumerate() {
            let button =
                Rect::new(left + PITCH * index as i32, area.bottom() - BUTTON, PITCH - 4, BUTTON);
            if self.button(button, answer, "") {
                chosen = Some(index);
            }
        }
        chosen.or(self.keys.pressed(Key::Esc).then(|| answers.len().saturating_sub(1)))
    }

    /// Asks a question, and gives the index of the answer.
    pub fn ask(&mut self, pc: &mut Pc, title: &str, question: &str, answers: &[&str]) -> usize {
        const WIDTH: i32 = 280;
        let lines = self.font.wrap(question, WIDTH);
        let widest = lines.iter().map(|line| self.font.width(line)).max().unwrap_or(0);
        let height = LINE * (lines.len() as i32).min(18);
        self.window(pc, title, (widest.max(190), height + 5 + BUTTON), |desk, _, area| {
            desk.paragraph(question, Rect { width: WIDTH, height, ..area }, desk.theme.white);
            desk.answers(area, answers)
        })
    }

    /// Shows a message until it has been read.
    pub fn tell(&mut self, pc: &mut Pc, title: &str, message: &str) {
        self.ask(pc, title, message, &["OK"]);
    }

    /// Asks what is to become of unsaved work: `Some(true)` to save it, `Some(false)` to drop it,
    /// or `None` to go back to it.
    pub fn ask_to_save(&mut self, pc: &mut Pc, what: &str) -> Option<bool> {
        let question = format!("Save the changes to {what}?");
        let answer = self.ask(pc, "Unsaved work", &question, &["Save", "Discard", "Cancel"]);
        (answer < 2).then_some(answer == 0)
    }

    /// Offers a list of names, a page at a time, and gives the index of the one clicked.
    pub fn pick(&mut self, pc: &mut Pc, title: &str, names: &[String]) -> Option<usize> {
        const ROWS: usize = 13;
        const PAGE: usize = 4 * ROWS;
        let (mut first, rows) = (0, names.len().min(ROWS) as i32);
        self.window(pc, title, (280, 12 * rows + 5 + BUTTON), |desk, _, area| {
            for (at, name) in names.iter().skip(first).take(PAGE).enumerate() {
                let (x, y) = (area.x + 70 * (at / ROWS) as i32, area.y + 12 * (at % ROWS) as i32);
                if desk.button(
                    Rect::new(x, y, 69, 11),
                    &name.chars().take(12).collect::<String>(),
                    name,
                ) {
                    return Some(Some(first + at));
                }
            }
            let answers = &["More", "Cancel"][usize::from(names.len() <= PAGE)..];
            if answers[desk.answers(area, answers)?] == "Cancel" {
                return Some(None);
            }
            first = if first + PAGE < names.len() { first + PAGE } else { 0 };
            None
        })
    }
}
