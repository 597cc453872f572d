//! The commands of a `.SKN` file.

use std::ops::RangeInclusive;

use vhw::text::{TextError, decode, quoted};
use vhw_drivers::dac::Rgb;
use vhw_drivers::vesa::SCREEN;

use super::{FIELD_SIZE, GEM, GLYPH};

const MAX_BYTES: usize = 1 << 20;
const MAX_BACKGROUNDS: usize = 200;
/// As many as the tallest picture holds.
const MAX_FRAMES: i32 = 128;
const MAX_DELAY: f64 = 10.0;
/// Names and descriptions are cut to this many characters.
const MAX_TEXT: usize = 78;

pub type Point = (i32, i32);

/// A file that a skin names.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Named {
    pub name: String,
    /// The line that names it, or `None` if it is inherited from the built-in skin.
    pub line: Option<usize>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Layout {
    pub field: Point,
    pub next: Point,
    pub score: Point,
    pub level: Point,
    pub jewels: Point,
    pub game_over: Point,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct About {
    pub name: String,
    pub author: String,
    pub date: String,
    pub description: [String; 3],
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Script {
    pub about: About,
    pub layout: Layout,
    pub font: Named,
    pub snapshot: Option<Named>,
    /// Each with the colour of the falling column's border.
    pub backgrounds: Vec<(Named, Rgb)>,
    pub gems: Named,
    pub frames: i32,
    pub frames_line: Option<usize>,
    /// The microseconds for which a frame of the match animation shows.
    pub delay: u32,
    pub music: Named,
    /// Bump, rotate, match and level up: the tracker's sample numbers plus one.
    pub effects: [i32; 4],
    pub effects_line: Option<usize>,
    pub game_over_picture: Named,
    pub game_over_music: Named,
}

impl Script {
    /// Reads the file `name`. Whatever it leaves out, besides its description, is as in `base`.
    pub fn parse(name: &str, file: &[u8], base: Script) -> Result<Script, TextError> {
        if file.len() > MAX_BYTES {
            return Err(TextError::new(name, 1, "the file is over the limit of 1 MB"));
        }
        let mut script = Script { about: About::default(), snapshot: None, ..base };
        let (inherited, text) = (std::mem::take(&mut script.backgrounds), decode(file));
        let lines = (1..).zip(text.lines().map(str::trim));
        let mut commands =
            lines.filter(|(_, line)| !line.is_empty() && !line.starts_with('#')).peekable();
        if commands.peek().is_none() {
            return Err(TextError::new(name, 1, "the file has no commands"));
        }
        for (number, line) in commands {
            let (command, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
            let line = Line { number, command, rest: rest.trim() };
            script.obey(&line).map_err(|cause| TextError::new(name, number, cause))?;
        }
        if script.backgrounds.is_empty() {
            script.backgrounds = inherited;
        }
        Ok(script)
    }

    /// The same, with its files marked as the built-in skin's.
    pub fn inherited(mut self) -> Script {
        let own = [
            &mut self.font,
            &mut self.gems,
            &mut self.music,
            &mut self.game_over_picture,
            &mut self.game_over_music,
        ];
        let backgrounds = self.backgrounds.iter_mut().map(|background| &mut background.0);
        backgrounds.chain(own).chain(&mut self.snapshot).for_each(|file| file.line = None);
        Script { frames_line: None, effects_line: None, ..self }
    }

    fn obey(&mut self, line: &Line) -> Result<(), String> {
        let Script { about, layout, .. } = self;
        match &*line.command.to_ascii_lowercase() {
            "name" => about.name = line.text(),
            "author" => about.author = line.text(),
            "date" => about.date = line.text(),
            "desc1" => about.description[0] = line.text(),
            "desc2" => about.description[1] = line.text(),
            "desc3" => about.description[2] = line.text(),
            "players" if line.values("1")? == ["1"] => {}
            "players" => return Err("Players must be 1".into()),
            "fieldxy" => layout.field = line.point("field", FIELD_SIZE)?,
            "nextpiecexy" => layout.next = line.point("next box", (GEM, 3 * GEM))?,
            "scorexy" => layout.score = line.point("score", (GLYPH, GLYPH))?,
            "levelxy" => layout.level = line.point("level", (GLYPH, GLYPH))?,
            "jewelsxy" => layout.jewels = line.point("jewel count", (GLYPH, GLYPH))?,
            "gameoverpicxy" => layout.game_over = line.point("picture", (1, 1))?,
            "font" => self.font = line.file()?,
            "snapshot" => self.snapshot = Some(line.file()?),
            "gemsfile" => self.gems = line.file()?,
            "musicfile" => self.music = line.file()?,
            "gameoverpic" => self.game_over_picture = line.file()?,
            "gameovermusic" => self.game_over_music = line.file()?,
            "bkg" if self.backgrounds.len() == MAX_BACKGROUNDS => {
                return Err(format!("a skin may have up to {MAX_BACKGROUNDS} backgrounds"));
            }
            "bkg" => self.backgrounds.push(line.background()?),
            "gemframes" => {
                [self.frames] = line.numbers("a number of frames", 1..=MAX_FRAMES)?;
                self.frames_line = Some(line.number);
            }
            "gemanim" => self.delay = line.microseconds()?,
            "musicsfx" => {
                self.effects = line.numbers("bump, rotate, match, level up", 0..=256)?;
                self.effects_line = Some(line.number);
            }
            _ => return Err(format!("{} is not a skin command", quoted(line.command))),
        }
        Ok(())
    }
}

struct Line<'a> {
    number: usize,
    command: &'a str,
    rest: &'a str,
}

impl<'a> Line<'a> {
    fn text(&self) -> String {
        self.rest.chars().map(|c| if c.is_control() { ' ' } else { c }).take(MAX_TEXT).collect()
    }

    /// The values, without any comment after them. A `#` inside a word begins none.
    fn bare(&self) -> &'a str {
        let mut marks = self.rest.match_indices('#').map(|(at, _)| &self.rest[..at]);
        marks.find(|before| before.ends_with(char::is_whitespace)).unwrap_or(self.rest).trim()
    }

    fn values<const N: usize>(&self, form: &str) -> Result<[&'a str; N], String> {
        let values: Vec<&str> =
            self.bare().trim_end_matches(',').split(',').map(str::trim).collect();
        values.try_into().map_err(|_| self.needs(form))
    }

    fn needs(&self, form: &str) -> String {
        format!("{} needs {form}, but has {}", self.command, quoted(self.bare()))
    }

    fn number(&self, word: &str, range: &RangeInclusive<i32>) -> Result<i32, String> {
        word.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
            let (command, low, high) = (self.command, range.start(), range.end());
            format!("{command} needs a whole number from {low} to {high}, not {}", quoted(word))
        })
    }

    fn numbers<const N: usize>(
        &self,
        form: &str,
        range: RangeInclusive<i32>,
    ) -> Result<[i32; N], String> {
        let mut numbers = [0; N];
        for (number, word) in numbers.iter_mut().zip(self.values::<N>(form)?) {
            *number = self.number(word, &range)?;
        }
        Ok(numbers)
    }

    fn point(&self, what: &str, (width, height): Point) -> Result<Point, String> {
        let [Ok(x), Ok(y)] = self.values("X, Y")?.map(str::parse::<i32>) else {
            return Err(self.needs("X, Y as whole numbers"));
        };
        let (right, bottom) = (SCREEN.width - width, SCREEN.height - height);
        if (0..=right).contains(&x) && (0..=bottom).contains(&y) {
            return Ok((x, y));
        }
        Err(format!(
            "at {x}, {y} the {what} is off the screen; X may be 0 to {right}, and Y 0 to {bottom}"
        ))
    }

    fn named(&self, name: &str) -> Result<Named, String> {
        match name.trim_matches('"') {
            "" => Err(format!("{} needs the name of a file", self.command)),
            name => Ok(Named { name: name.into(), line: Some(self.number) }),
        }
    }

    fn file(&self) -> Result<Named, String> {
        self.named(self.bare())
    }

    fn background(&self) -> Result<(Named, Rgb), String> {
        let [name, red, green, blue] = self.values("a file, red, green, blue")?;
        let part = |word| self.number(word, &(0..=255)).map(|part| part as u8);
        Ok((self.named(name)?, [part(red)?, part(green)?, part(blue)?]))
    }

    fn microseconds(&self) -> Result<u32, String> {
        let seconds = self.bare().parse().ok().filter(|time| (0.0..=MAX_DELAY).contains(time));
        let seconds = seconds.ok_or_else(|| self.needs("seconds from 0 to 10, such as .03"))?;
        Ok((seconds * 1e6 + 0.5) as u32)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const OF_2001: &[u8] = b"# mine\r\nNAME Caf\x82 #1\r\nauthor  A. N. Other \r\nDate 4/27/01\r\n\
        Desc1 one, two\r\nDesc2\r\nDesc3 three\r\nPlayers 1\r\n\r\nFont font.bmp\r\n\
        Snapshot \"my shot.bmp\"\r\nFieldXY 224 , 16\r\nNextPieceXY\t10,20\r\nScoreXY 1 ,2\r\n\
        LevelXY 3, 4\r\nJewelsXY 5,6 # here\r\nBKG a.bmp , 255,128 , 0\r\nbkg b#2.bmp,0,0,0\r\n\
        GemsFile gems.bmp\r\nGemFrames 9\r\nGemAnim .03\r\nMusicFile m.gdm\r\nMusicSFX 2, 3,4 ,5\r\n\
        GameOverPic o.bmp\r\nGameOverMusic o.gdm\r\nGameOverPicXY 7,8\r\n\x1A";

    fn parse(file: &[u8]) -> Result<Script, TextError> {
        Script::parse("A.SKN", file, Script::default())
    }

    #[test]
    fn every_command_is_read_as_it_was_typed_in_2001() {
        let file = |name: &str, line| Named { name: name.into(), line: Some(line) };
        let expected = Script {
            about: About {
                name: "Café #1".into(),
                author: "A. N. Other".into(),
                date: "4/27/01".into(),
                description: ["one, two", "", "three"].map(String::from),
            },
            layout: Layout {
                field: (224, 16),
                next: (10, 20),
                score: (1, 2),
                level: (3, 4),
                jewels: (5, 6),
                game_over: (7, 8),
            },
            font: file("font.bmp", 10),
            snapshot: Some(file("my shot.bmp", 11)),
            backgrounds: vec![(file("a.bmp", 17), [255, 128, 0]), (file("b#2.bmp", 18), [0; 3])],
            gems: file("gems.bmp", 19),
            frames: 9,
            frames_line: Some(20),
            delay: 30_000,
            music: file("m.gdm", 22),
            effects: [2, 3, 4, 5],
            effects_line: Some(23),
            game_over_picture: file("o.bmp", 24),
            game_over_music: file("o.gdm", 25),
        };
        assert_eq!(parse(OF_2001), Ok(expected));
    }

    #[test]
    fn commands_come_in_any_order() {
        let text = decode(OF_2001);
        let backwards: Vec<&str> = text.lines().rev().collect();
        let [a, b] = [&text, &backwards.join("\n")].map(|text| parse(text.as_bytes()).unwrap());
        assert_eq!(
            (a.about, a.layout, a.effects, a.delay),
            (b.about, b.layout, b.effects, b.delay)
        );
    }

    #[test]
    fn a_fault_has_its_line_and_cause() {
        let faults = [
            ("Colour red", "\"Colour\" is not a skin command"),
            ("FieldXY 449, 16", "the field is off the screen; X may be 0 to 448, and Y 0 to 32"),
            ("ScoreXY -1, 16", "the score is off the screen"),
            ("LevelXY 10", "LevelXY needs X, Y"),
            ("BKG a.bmp, 0, 256, 0", "from 0 to 255, not \"256\""),
            ("GemFrames 0", "from 1 to 128"),
            ("GemAnim NaN", "such as .03"),
            ("Players 2", "must be 1"),
            ("Font", "needs the name of a file"),
        ];
        for (line, cause) in faults {
            let said = parse(format!("Name A\n\n{line}").as_bytes()).unwrap_err().to_string();
            assert!(said.starts_with("A.SKN, line 3: ") && said.contains(cause), "{said}");
        }
    }

    #[test]
    fn no_bytes_panic_the_parser_or_put_the_field_off_the_screen() {
        let mut rng = vhw::Rng::new(1);
        for round in 0..5000 {
            let mut file = OF_2001.to_vec();
            for _ in 0..if round % 10 == 0 { 2000 } else { 2 } {
                let (at, any) = (rng.below(file.len() as u32) as usize, rng.below(256) as u8);
                file[at] = *rng.pick(&[any, b'9', b'-', b',', b'#', b' ', b'\n']).unwrap();
            }
            if let Ok(Script { layout: Layout { field: (x, y), .. }, .. }) = parse(&file) {
                assert!((0..=448).contains(&x) && (0..=32).contains(&y));
            }
        }
    }
}
