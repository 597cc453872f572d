//! A dialog of numbers, choices and names.

use std::ops::RangeInclusive;

use vhw::{Key, Pc};
use vhw_drivers::picture::Rect;
use vhw_drivers::text::Align;

use crate::Desk;
use crate::dialogs::BUTTON;

const ROW: i32 = 14;
const ROWS: usize = 8;
/// A text that may be longer than this has several lines, and typing adds to it.
const LINE_LENGTH: usize = 32;

enum Value<'a> {
    /// The value, its range, and how many of it make one.
    Number(&'a mut i32, RangeInclusive<i32>, i32),
    Choice(&'a mut usize, Vec<String>),
    /// The text, and its greatest length.
    Text(&'a mut String, usize),
}

impl Value<'_> {
    fn height(&self) -> i32 {
        match self {
            Value::Text(_, limit) => ROW + 10 * (limit.saturating_sub(1) / LINE_LENGTH) as i32,
            _ => ROW,
        }
    }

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
    pub fn run(self, pc: &mut Pc, desk: &mut Desk, title: &str) -> bool {
        self.run_over(pc, desk, title, |_, _, _| {})
    }

    /// The same, over a preview that `paint` renews whenever the indices of the choices change.
    pub fn run_over(
        mut self,
        pc: &mut Pc,
        desk: &mut Desk,
        title: &str,
        mut paint: impl FnMut(&mut Pc, &mut Desk, &[usize]),
    ) -> bool {
        let heights: Vec<i32> = self.fields.iter().map(|field| field.2.height()).collect();
        let (width, field) = if heights.len() > ROWS { (150, 94) } else { (250, 180) };
        let size = (
            width * heights.len().div_ceil(ROWS) as i32,
            heights.iter().take(ROWS).sum::<i32>() + 3 + BUTTON,
        );
        loop {
            let chosen = self.choices();
            let answer = desk.window(pc, title, size, |desk, pc, area| {
                pc.expect_text();
                self.take_keys(desk);
                for (index, height) in heights.iter().enumerate() {
                    let right = area.x + width * (index / ROWS + 1) as i32;
                    let y = area.y + heights[index / ROWS * ROWS..index].iter().sum::<i32>();
                    self.field(desk, index, Rect::new(right - field, y, field, height - 2));
                }
                let answer = desk.answers(area, &["OK", "Cancel"]);
                if !self.complaint.is_empty() {
                    self.complaint.clone_into(&mut desk.hint);
                }
                match answer {
                    Some(answer) if answer == 1 || self.settle() => Some(Some(answer == 0)),
                    _ => (self.choices() != chosen).then_some(None),
                }
            });
            match answer {
                Some(is_ok) => return is_ok,
                None => paint(pc, desk, &self.choices()),
            }
        }
    }

    fn choices(&self) -> Vec<usize> {
        let index = |field: &(_, _, Value)| {
            if let Value::Choice(it, _) = &field.2 { Some(**it) } else { None }
        };
        self.fields.iter().filter_map(index).collect()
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
                _ if desk.ctrl() => {}
                // The games' files could not hold these two.
                (_, Some('"' | '#') | None) => {}
                (_, Some(character)) => {
                    let typed = self.typed.get_or_insert(if limit > LINE_LENGTH {
                        start
                    } else {
                        String::new()
                    });
                    typed.extend((typed.chars().count() < limit).then_some(character));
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
        if area.height > ROW {
            desk.paragraph(
                &shown,
                Rect { width: inner.width - 4, ..inner.moved(2, 2) },
                theme.white,
            );
        } else {
            desk.text(&shown, inner.x + inner.width / 2, area.y + 2, Align::Centre, theme.white);
        }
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
