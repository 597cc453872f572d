//! Names of eight characters and three, and paths of them.

use crate::kernel::Error;
use vhw::text::{from_cp437, to_cp437};

const LONGEST_PATH: usize = 79;

/// A name as a directory entry holds it: in capitals, and padded with spaces. In a pattern, `?` stands
/// for any character.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Name(pub [u8; 11]);

pub fn capital(byte: u8) -> u8 {
    let mut capitals = from_cp437(byte).to_uppercase();
    capitals.next().filter(|_| capitals.next().is_none()).and_then(to_cp437).unwrap_or(byte)
}

pub fn is_legal(byte: u8) -> bool {
    byte > b' ' && !b"\"*+,./:;<=>?[\\]|\x7F".contains(&byte)
}

pub fn to_text(bytes: &[u8]) -> String {
    bytes.iter().map(|&byte| from_cp437(byte)).collect()
}

pub fn to_bytes(text: &str) -> Vec<u8> {
    text.chars().map(|character| to_cp437(character).unwrap_or(b'?')).collect()
}

/// Fills one of a name's two fields, dropping what does not fit.
pub fn fill(field: &mut [u8], part: &[u8]) {
    field.fill(b' ');
    for (at, &byte) in part.iter().enumerate().take(field.len()) {
        if byte == b'*' {
            return field[at..].fill(b'?');
        }
        field[at] = capital(byte);
    }
}

impl Name {
    pub const BLANK: Name = Name([b' '; 11]);
    pub const DOT: Name = Name(*b".          ");
    pub const DOTS: Name = Name(*b"..         ");

    /// A name or a pattern as a program gives it.
    pub fn parse(text: &[u8]) -> Option<Name> {
        let mut parts = text.splitn(2, |&byte| byte == b'.').map(<[u8]>::trim_ascii_end);
        let (stem, ending) = (parts.next()?, parts.next().unwrap_or_default());
        let is_allowed = |&byte: &u8| is_legal(byte) || b"*? ".contains(&byte);
        let mut name = Name::BLANK;
        fill(&mut name.0[..8], stem);
        fill(&mut name.0[8..], ending);
        (!stem.is_empty() && stem.iter().chain(ending).all(is_allowed)).then_some(name)
    }

    /// A host's name, if DOS could have given it.
    pub fn of_host(host: &str) -> Option<Name> {
        let is_same = |name: &Name| to_text(&name.text()).to_uppercase() == host.to_uppercase();
        Name::parse(&to_bytes(host))
            .filter(|name| !name.is_pattern() && !host.contains(' '))
            .filter(is_same)
    }

    /// What stands for any other, such as `LONGNA~1.TXT`.
    pub fn alias(host: &str, number: usize) -> Name {
        let (stem, ending) = host.rsplit_once('.').unwrap_or((host, ""));
        let legal =
            |part| Vec::from_iter(to_bytes(part).into_iter().filter(|&byte| is_legal(byte)));
        let (mut stem, tail, mut name) = (legal(stem), format!("~{number}"), Name::BLANK);
        stem.truncate(8usize.saturating_sub(tail.len()));
        fill(&mut name.0[..8], &[&stem, tail.as_bytes()].concat());
        fill(&mut name.0[8..], &legal(ending));
        name
    }

    pub fn stem(&self) -> &[u8] {
        self.0[..8].trim_ascii_end()
    }

    /// With its dot.
    pub fn text(&self) -> Vec<u8> {
        match self.0[8..].trim_ascii_end() {
            [] => self.stem().into(),
            ending => [self.stem(), b".", ending].concat(),
        }
    }

    pub fn is_pattern(&self) -> bool {
        self.0.contains(&b'?')
    }

    pub fn matches(&self, pattern: &Name) -> bool {
        self.0.iter().zip(pattern.0).all(|(&byte, wanted)| wanted == b'?' || wanted == byte)
    }
}

/// The names from the root down. Only the last can be a pattern.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Path(pub Vec<Name>);

impl Path {
    /// Where a program's path leads from here. It cannot lead above the root, or to another drive.
    pub fn join(&self, text: &[u8]) -> Result<Path, Error> {
        let text = match text.trim_ascii() {
            [b'C' | b'c', b':', rest @ ..] => rest,
            [_, b':', ..] | [] => return Err(Error::PathNotFound),
            text => text,
        };
        let is_separator = |byte: &u8| b"\\/".contains(byte);
        let mut names =
            if text.first().is_some_and(is_separator) { Vec::new() } else { self.0.clone() };
        for part in text.split(is_separator) {
            match part {
                _ if names.last().is_some_and(Name::is_pattern) => return Err(Error::PathNotFound),
                b"" | b"." => {}
                b".." => _ = names.pop().ok_or(Error::PathNotFound)?,
                _ => names.push(Name::parse(part).ok_or(Error::FileNotFound)?),
            }
        }
        Some(Path(names))
            .filter(|path| path.text().len() <= LONGEST_PATH)
            .ok_or(Error::PathNotFound)
    }

    pub fn with(&self, name: Name) -> Path {
        Path([&self.0[..], &[name]].concat())
    }

    /// The folder and the last name.
    pub fn split(&self) -> Result<(Path, Name), Error> {
        let (name, folder) = self.0.split_last().ok_or(Error::PathNotFound)?;
        Ok((Path(folder.into()), *name))
    }

    /// Such as `C:\GAMES\GO.BAT`.
    pub fn text(&self) -> Vec<u8> {
        [b"C:\\".into(), self.0.iter().map(Name::text).collect::<Vec<_>>().join(&b'\\')].concat()
    }
}
