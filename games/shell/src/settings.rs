//! Text files that have a heading with a version, and then a statement on each line.

use vhw::text::{TextError, decode, quoted, statements};
use vhw::{Failure, FileError, FileFault, Key, Pc};

const VERSION: &str = "1";

/// What a game keeps in such a file. A missing or empty file holds the default.
pub trait Settings: Default {
    /// The file's name.
    const FILE: &str;
    /// The words of its heading before the version, in lower case.
    const KIND: &str;

    /// What begins a comment.
    const REMARK: char = '#';

    /// Takes a statement's first word and the rest, or says what is wrong with them.
    fn take(&mut self, key: &str, value: &str) -> Result<(), String>;

    /// The lines that follow the heading.
    fn lines(&self) -> Vec<String>;

    /// The first line.
    fn heading() -> String {
        format!("{} {VERSION}", Self::KIND)
    }

    /// Each statement, with the number of its line. By default `#` begins a comment.
    fn statements(file: &[u8]) -> Result<Vec<(usize, String)>, TextError> {
        Ok(statements(&decode(file)).map(|(line, text)| (line, text.into())).collect())
    }

    /// Reads a file's contents.
    fn parse(file: &[u8]) -> Result<Self, TextError> {
        let (mut settings, mut statements) = (Self::default(), Self::statements(file)?.into_iter());
        if let Some((line, heading)) = statements.next() {
            check_heading::<Self>(&heading)
                .map_err(|cause| TextError::new(Self::FILE, line, cause))?;
        }
        take_all(&mut settings, statements)?;
        Ok(settings)
    }

    /// The contents of a file.
    fn encode(&self) -> Vec<u8> {
        let lines = std::iter::once(Self::heading()).chain(self.lines());
        lines.flat_map(|line| (line + "\r\n").into_bytes()).collect()
    }

    /// Reads the file.
    fn load(pc: &mut Pc) -> Result<Self, Failure> {
        match pc.read_file(Self::FILE) {
            Err(FileError { fault: FileFault::NotFound, .. }) => Ok(Self::default()),
            file => Ok(Self::parse(&file?)?),
        }
    }

    /// Changes the file as it is now, which another running copy may have written. Its comments are
    /// kept, and so is the whole of one that cannot be read.
    fn update(pc: &mut Pc, change: impl FnOnce(&mut Self)) -> Result<(), Failure> {
        pc.update_file(Self::FILE, |old| {
            let mut settings = Self::parse(old.unwrap_or_default())?;
            change(&mut settings);
            Ok(with_remarks(&settings, &decode(old.unwrap_or_default())))
        })
    }

    /// Saves only what differs from `before`, so that another running copy's changes stand.
    fn save_changes(&self, pc: &mut Pc, before: &Self) -> Result<(), Failure> {
        let (old, mut changes) =
            (Self::statements(&before.encode())?, Self::statements(&self.encode())?);
        changes.retain(|statement| !old.contains(statement));
        Self::update(pc, |saved| take_all(saved, changes).expect("it reads what it writes"))
    }
}

/// The contents of a file, with the order, comments and blank lines of `old`.
fn with_remarks<S: Settings>(settings: &S, old: &str) -> Vec<u8> {
    let statement =
        |line: &str| S::statements(line.as_bytes()).ok()?.pop().map(|it| it.1.to_lowercase());
    let words = |line: &str| {
        Vec::from_iter(statement(line).unwrap_or_default().split_whitespace().map(String::from))
    };
    let mut fresh: Vec<String> = std::iter::once(S::heading()).chain(settings.lines()).collect();
    let mut lines = Vec::new();
    for line in old.lines() {
        let Some(said) = statement(line) else {
            lines.push(line.to_owned());
            continue;
        };
        // Its successor is the line that begins with the most of the same words.
        let own = words(line);
        let likeness =
            |at: &usize| words(&fresh[*at]).iter().zip(&own).take_while(|(a, b)| a == b).count();
        let successor = (0..fresh.len()).rev().max_by_key(likeness).filter(|at| likeness(at) > 0);
        let remark = line.find(S::REMARK).filter(|_| !said.contains(S::REMARK));
        let remark = remark.map_or("", |at| &line[line[..at].trim_end().len()..]);
        lines.push(successor.map_or(String::new(), |at| fresh.remove(at)) + remark);
    }
    lines.into_iter().chain(fresh).flat_map(|line| (line + "\r\n").into_bytes()).collect()
}

fn check_heading<S: Settings>(heading: &str) -> Result<(), String> {
    let heading = heading.to_ascii_lowercase().split_whitespace().collect::<Vec<_>>().join(" ");
    match heading.rsplit_once(' ') {
        Some((kind, VERSION)) if kind == S::KIND => Ok(()),
        Some((kind, _)) if kind == S::KIND => Err("it is from another version of the game".into()),
        _ => Err(format!("it should begin \"{} {VERSION}\"", S::KIND)),
    }
}

fn take_all<S: Settings>(
    settings: &mut S,
    statements: impl IntoIterator<Item = (usize, String)>,
) -> Result<(), TextError> {
    for (line, text) in statements.into_iter().filter(|it| check_heading::<S>(&it.1).is_err()) {
        let (key, value) = text.split_once(char::is_whitespace).unwrap_or((&text, ""));
        settings.take(key, value.trim()).map_err(|cause| TextError::new(S::FILE, line, cause))?;
    }
    Ok(())
}

/// The one of `choices` that a word names, in any letter case.
pub fn named<T: Copy>(choices: &[T], name: fn(T) -> &'static str, word: &str) -> Result<T, String> {
    let found = choices.iter().copied().find(|&choice| name(choice).eq_ignore_ascii_case(word));
    found.ok_or_else(|| {
        let names: Vec<&str> = choices.iter().map(|&choice| name(choice)).collect();
        format!("{} is not one of {}", quoted(word), names.join(", "))
    })
}

/// The key that a word names.
pub fn key(word: &str) -> Result<Key, String> {
    Key::from_name(word).ok_or_else(|| format!("{} is not the name of a key", quoted(word)))
}

/// A word as a volume.
pub fn volume(word: &str) -> Result<u8, String> {
    let volume = word.parse().ok().filter(|&volume| volume <= 100);
    volume.ok_or_else(|| format!("{} is not a volume from 0 to 100", quoted(word)))
}

/// A volume after so many steps of a menu.
pub fn louder(volume: u8, steps: i32) -> u8 {
    (i32::from(volume) + 10 * steps).clamp(0, 100) as u8
}

/// The choice so many steps on from the one at `place`, going round.
pub fn cycled<T: Copy>(choices: &[T], place: usize, steps: i32) -> T {
    choices[(place as i32 + steps).rem_euclid(choices.len() as i32) as usize]
}

/// What to say of a statement's first word that means nothing.
pub fn unknown(key: &str) -> String {
    format!("{} is not a setting", quoted(key))
}

/// For fuzzing and tests: reads any bytes, and checks that what is accepted survives being written.
pub fn round_trip<S: Settings>(file: &[u8]) {
    if let Ok(written) = S::parse(file).map(|settings| settings.encode()) {
        assert_eq!(S::parse(&written).map(|settings| settings.encode()), Ok(written));
    }
}

/// For tests: [`round_trip`] on thousands of damaged copies of a good file.
pub fn survives_damage<S: Settings>(good: &[u8]) {
    let mut rng = vhw::Rng::new(1);
    for round in 0..5000 {
        let mut file = good.to_vec();
        for _ in 0..if round % 10 == 0 { file.len() } else { 2 } {
            let (at, byte) = (rng.below(file.len() as u32) as usize, rng.below(256) as u8);
            file[at] = if rng.chance(1, 2) { byte } else { good[usize::from(byte) % good.len()] };
        }
        round_trip::<S>(&file);
    }
}
