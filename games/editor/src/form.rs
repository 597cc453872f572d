//! A dialog of numbers, choices and names.

use std::ops::RangeInclusive;

use vhw::{Key, Pc};
use vhw_drivers::picture::Rect;
use vhw_drivers::text::Align;

use crate::Desk;
use crate::dialogs::BUTTON;

const ROW: i32 = 14;
const ROWS: usize = 8;

enum Value<'a> {
    /// The value, its range, and how many of it make one.
    Number(&'a mut i32, RangeInclusive<i32>, i32),
    Choice(&'a mut usize, Vec<String>),
    /// The text, and its greatest length.
    Text(&'a mut String, usize),
}

impl Value<'_> {
    fn shown(&self) -> String {
        match self {
            Value::Number(value, _, scale) => (f64::from(**value) / f64::from(*scale)).to_string(),
            Value::Choice(index, names) => names.get(**index).cloned().unwrap_or_default(),
            Value::Text(text, _) => text.to_string(),
        }
    }

    fn step(&mut self, by: i32) {
        match self {
            Value::Number(value, range, scale) => {
                let moved = value.saturating_add(by * (*scale / 4).max(1));
                **value = moved.clamp(*range.start(), *range.end());
            }
            Value::Choice(index, names) => {
                **index = (**index as i32 + by).rem_euclid(names.len().max(1) as i32) as usize;
            }
            Value::Text(..) => {}
        }
    }

    /// Takes what has been typed, or says what is wanted instead.
    fn accept(&mut self, typed: &str) -> Result<(), String> {
        match self {
            Value::Number(value, range, scale) => {
                let scale = f64::from(*scale);
                let number = typed.trim().parse().ok().filter(|number: &f64| number.is_finite());
                let number = number.map(|number| (number * scale).round() as i32);
                let (low, high) =
                    (f64::from(*range.start()) / scale, f64::from(*range.end()) / scale);
                **value = number
                    .filter(|n| range.contains(n))
                    .ok_or(format!("a number from {low} to {high}"))?;
            }
            Value::Choice(..) => {}
            Value::Text(text, _) => **text = typed.split_whitespace().collect::<Vec<_>>().join(" "),
        }
        Ok(())
    }
}

/// Up to 16 values, which [`Form::run`] changes in place.
#[derive(Default)]
pub struct Form<'a> {
    fields: Vec<(&'a str, &'a str, Value<'a>)>,
    focus: usize,
    /// What is being typed in the field with the focus.
    typed: Option<String>,
    complaint: String,
}

impl<'a> Form<'a> {
    fn with(mut self, label: &'a str, hint: &'a str, value: Value<'a>) -> Form<'a> {
        self.fields.push((label, hint, value));
        self
    }

    /// Adds a whole number.
    pub fn number(
        self,
        label: &'a str,
        hint: &'a str,
        value: &'a mut i32,
        range: RangeInclusive<i32>,
    ) -> Form<'a> {
        self.with(label, hint, Value::Number(value, range, 1))
    }

    /// Adds a number that is kept in hundredths, as is its range.
    pub fn fraction(
        self,
        label: &'a str,
        hint: &'a str,
        value: &'a mut i32,
        range: RangeInclusive<i32>,
    ) -> Form<'a> {
        self.with(label, hint, Value::Number(value, range, 100))
    }

    /// Adds an index into some names.
    pub fn choice(
        self,
        label: &'a str,
        hint: &'a str,
        index: &'a mut usize,
        names: &[impl AsRef<str>],
    ) -> Form<'a> {
        self.with(
            label,
            hint,
            Value::Choice(index, names.iter().map(|name| name.as_ref().into()).collect()),
        )
    }

    /// Adds a line of text.
    pub fn text(
        self,
        label: &'a str,
        hint: &'a str,
        text: &'a mut String,
        limit: usize,
    ) -> Form<'a> {
        self.with(label, hint, Value::Text(text, limit))
    }

    /// Shows the form, and gives whether it ended with OK. The values change either way.
    pub fn run(mut self, pc: &mut Pc, desk: &mut Desk, title: &str) -> bool {
        let (count, rows) = (self.fields.len(), self.fields.len().min(ROWS) as i32);
        let (width, field) = if count > ROWS { (150, 94) } else { (250, 180) };
        let size = (width * count.div_ceil(ROWS) as i32, ROW * rows + 3 + BUTTON);
        desk.window(pc, title, size, |desk, pc, area| {
            pc.expect_text();
            self.take_keys(desk);
            for index in 0..count {
                let (right, y) = (
                    area.x + width * (index / ROWS + 1) as i32,
                    area.y + ROW * (index % ROWS) as i32,
                );
                self.field(desk, index, Rect::new(right - field, y, field, ROW - 2));
            }
            let answer = desk.answers(area, &["OK", "Cancel"]);
            if !self.complaint.is_empty() {
                self.complaint.clone_into(&mut desk.hint);
            }
            (answer? == 1 || self.settle()).then_some(answer == Some(0))
        })
    }

    /// Stores what has been typed. Gives whether it was fit.
    fn settle(&mut self) -> bool {
        let (label, _, value) = &mut self.fields[self.focus];
        let wanted = self.typed.take().and_then(|typed| value.accept(&typed).err());
        self.complaint = wanted.map_or(String::new(), |wanted| format!("{label} needs {wanted}."));
        self.complaint.is_empty()
    }

    fn take_keys(&mut self, desk: &Desk) {
        for press in desk.keys.presses() {
            let (count, value) = (self.fields.len(), &mut self.fields[self.focus].2);
            let (limit, start) = match value {
                Value::Text(text, limit) => (*limit, text.to_string()),
                _ => (12, String::new()),
            };
            match (press.key, press.character) {
                (Key::Tab | Key::Down | Key::Up, _) if self.settle() => {
                    self.focus =
                        (self.focus + if press.key == Key::Up { count - 1 } else { 1 }) % count;
                }
                (Key::Left | Key::Right, _) if self.settle() => {
                    self.fields[self.focus].2.step(if press.key == Key::Left { -1 } else { 1 });
                }
                _ if matches!(self.fields[self.focus].2, Value::Choice(..)) => {}
                (Key::Backspace, _) => _ = self.typed.get_or_insert(start).pop(),
                // The games' files could not hold these two.
                (_, Some('"' | '#') | None) => {}
                (_, Some(character)) => {
                    let typed = self.typed.get_or_insert_default();
                    typed.extend((typed.len() < limit).then_some(character));
                }
            }
        }
    }

    fn field(&mut self, desk: &mut Desk, index: usize, area: Rect) {
        let (label, hint, value) = &self.fields[index];
        let (hint, focused, theme) = (*hint, index == self.focus, desk.theme);
        let arrow = if matches!(value, Value::Text(..)) { 0 } else { 10 };
        let inner = Rect::new(area.x + arrow, area.y, area.width - 2 * arrow, area.height);
        let shown = match &self.typed {
            Some(typed) if focused => format!("{typed}_"),
            _ => value.shown(),
        };
        desk.text(
            label,
            area.x - 3,
            area.y + 2,
            Align::Right,
            if focused { theme.accent } else { theme.light },
        );
        desk.well(inner);
        let whole = std::mem::replace(&mut desk.canvas.clip, inner);
        desk.text(&shown, inner.x + inner.width / 2, area.y + 2, Align::Centre, theme.white);
        desk.canvas.clip = whole;
        if focused {
            desk.canvas.bevel(inner, theme.accent, theme.accent);
        }
        let mut step =
            desk.clicked(inner, hint).then_some(matches!(value, Value::Choice(..)).into());
        for (x, label, by) in [(area.x, "<", -1), (inner.right(), ">", 1)] {
            if arrow > 0 && desk.stepper(Rect { x, width: arrow, ..area }, label, hint) {
                step = Some(by);
            }
        }
        if let Some(by) = step
            && self.settle()
        {
            self.focus = index;
            self.fields[index].2.step(by);
        }
    }
}
