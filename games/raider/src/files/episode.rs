//! The episode file: the size of the map, the start, the quota and three folders, and then
//! any of our own sections, which tell its tale.

use std::fmt;
use std::ops::RangeInclusive;

use vhw::text::{TextError, quoted};

use super::reader::Reader;
use super::room::Side;
use super::{Line, hundredths, path};

const VERSION: &str = "1.11";
pub const MAP_SIDE: RangeInclusive<i32> = 1..=20;
pub const MAX_ENERGY: i32 = 300;
/// In hundredths.
pub const QUOTA: RangeInclusive<i32> = 1..=1_000_000_000;

/// A room's column and row on the map, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place(pub i32, pub i32);

impl Place {
    pub fn beyond(self, side: Side) -> Place {
        let (across, down) = side.step();
        Place(self.0 + across, self.1 + down)
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}-{}", self.0, self.1)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Episode {
    pub columns: i32,
    pub rows: i32,
    pub start_x: i32,
    pub start_y: i32,
    pub energy: i32,
    /// The cash that wins, in hundredths.
    pub quota: i32,
    /// The original's array sizes, which are only kept.
    pub dimensions: [i32; 5],
    pub start: Place,
    pub pictures: String,
    pub saves: String,
    pub rooms: String,
    /// Where the data folder is named.
    pub rooms_line: Line,
    pub tale: Tale,
}

/// What the sections after the manual's values say. Whatever is left out is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tale {
    pub title: String,
    pub author: String,
    pub story: String,
    /// The words of the ending.
    pub moral: String,
    /// The ending's background, among the episode's pictures.
    pub picture: String,
    /// The ending's tune.
    pub tune: String,
}

impl Tale {
    const HEADINGS: [&str; 6] =
        ["[title]", "[author]", "[story]", "[ending]", "[ending picture]", "[ending tune]"];

    fn texts(&mut self) -> [&mut String; 6] {
        let Tale { title, author, story, moral, picture, tune } = self;
        [title, author, story, moral, picture, tune]
    }

    /// A section's text is all the values up to the next heading. Those before the first are
    /// passed over, as the original did.
    fn read(reader: &mut Reader) -> Result<Tale, TextError> {
        let section =
            |value: &str| Tale::HEADINGS.iter().position(|h| h.eq_ignore_ascii_case(value));
        let (mut tale, mut current) = (Tale::default(), 0);
        reader.skip_until(|value| section(value).is_some());
        while reader.left() > 0 {
            let value = reader.text("a section")?;
            if let Some(next) = section(&value) {
                current = next;
            } else if value.starts_with('[') {
                let (found, known) = (quoted(&value), Tale::HEADINGS.join(", "));
                return Err(reader.fault(format!("{found} is not one of {known}")));
            } else if !value.is_empty() {
                let text = &mut tale.texts()[current];
                text.push_str(if text.is_empty() { "" } else { " " });
                text.push_str(&value);
            }
        }
        Ok(tale)
    }
}

impl Episode {
    /// Reads an episode. `file` is its name, for messages.
    pub fn parse(file: &str, contents: &[u8]) -> Result<Episode, TextError> {
        let mut reader = Reader::new(file, contents)?;
        let version = reader.text("the format's version, 1.11")?;
        if version.parse::<f64>().ok() != VERSION.parse().ok() {
            let found = quoted(&version);
            return Err(reader.fault(format!("expected the version, {VERSION}, not {found}")));
        }
        let columns = reader.whole("the rooms across", MAP_SIDE)?;
        let rows = reader.whole("the rooms down", MAP_SIDE)?;
        let start_x = reader.whole("the starting x", 0..=319)?;
        let start_y = reader.whole("the starting y", 0..=199)?;
        let energy = reader.whole("the starting energy", 1..=MAX_ENERGY)?;
        let quota = reader.fraction("the cash needed", QUOTA)?;
        let mut dimensions = [0; 5];
        reader.record(dimensions.len(), "the line of array sizes");
        for size in &mut dimensions {
            *size = reader.whole("one of five array sizes", -32_768..=32_767)?;
        }
        let mut start = Place(1, 1);
        if reader.is_number(0) && (reader.is_number(1) || reader.left() > 3) {
            start.0 = reader.whole("the starting room's column", 1..=columns)?;
            start.1 = reader.whole("the starting room's row", 1..=rows)?;
        }
        Ok(Episode {
            columns,
            rows,
            start_x,
            start_y,
            energy,
            quota,
            dimensions,
            start,
            pictures: reader.text("the pictures folder")?,
            saves: reader.text("the saves folder")?,
            rooms: reader.text("the data folder")?,
            rooms_line: reader.line(),
            tale: Tale::read(&mut reader)?,
        })
    }

    /// Every place on the map, in reading order.
    pub fn places(&self) -> impl Iterator<Item = Place> + use<> {
        let columns = self.columns;
        (1..=self.rows).flat_map(move |row| (1..=columns).map(move |column| Place(column, row)))
    }

    pub fn holds(&self, place: Place) -> bool {
        (1..=self.columns).contains(&place.0) && (1..=self.rows).contains(&place.1)
    }

    pub fn room_file(&self, place: Place) -> String {
        path(&self.rooms, &place.to_string(), ".DAT")
    }
}

/// The text of its file.
impl fmt::Display for Episode {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let lines = [
            (VERSION.into(), "version"),
            (self.columns.to_string(), "rooms across"),
            (self.rows.to_string(), "rooms down"),
            (self.start_x.to_string(), "starting x"),
            (self.start_y.to_string(), "starting y"),
            (self.energy.to_string(), "starting energy"),
            (hundredths(self.quota), "cash needed"),
            (self.dimensions.map(|size| size.to_string()).join(","), "array sizes, not used"),
            (format!("{},{}", self.start.0, self.start.1), "starting room"),
            (format!("\"{}\"", self.pictures), "pictures folder"),
            (format!("\"{}\"", self.saves), "saves folder"),
            (format!("\"{}\"", self.rooms), "data folder"),
        ];
        lines.iter().try_for_each(|(value, meaning)| write!(f, "{value:16} '{meaning}\r\n"))?;
        let mut tale = self.tale.clone();
        let mut told = Tale::HEADINGS.iter().zip(tale.texts()).filter(|it| !it.1.is_empty());
        told.try_for_each(|(heading, text)| write!(f, "\"{heading}\"\r\n\"{text}\"\r\n"))
    }
}
