//! A text file that holds a set of levels or arenas, with a title and an author.
//!
//! ```text
//! bub set 1
//! title Teasers
//! author Ada
//!
//! level
//! ...
//! ```

use vhw::text::{TextError, decode, quoted, statements};
use vhw::{Failure, Pc};

/// The most members of a set.
pub const MAX_MEMBERS: usize = 99;
/// The most characters in a title or an author.
pub const TITLE_LENGTH: usize = 24;
const MAX_SIZE: usize = 1 << 20;

/// A line without its comment, and its number.
pub type Statement<'a> = (usize, &'a str);

/// What a set is made of.
pub trait Member: Sized {
    /// The folder of its sets, and the ending of their names.
    const PLACE: (&str, &str);
    /// The words of a set's first line before the version, in lower case.
    const KIND: &str;
    /// The word that begins each member.
    const WORD: &str;

    /// Reads one from the statements that follow that word, which is on `line`.
    fn read(file: &str, line: usize, statements: &[Statement]) -> Result<Self, TextError>;
}

/// The contents of such a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Set<M> {
    /// Its file's name, without the folder and the ending.
    pub name: String,
    /// What a list calls it.
    pub title: String,
    /// Who made it, if the file says.
    pub author: String,
    /// At least one.
    pub members: Vec<M>,
}

/// A statement's first word, in lower case, and the rest.
pub fn split(statement: &str) -> (String, &str) {
    let (word, rest) = statement.split_once(char::is_whitespace).unwrap_or((statement, ""));
    (word.to_lowercase(), rest.trim())
}

impl<M: Member> Set<M> {
    /// The file of the set with this name.
    pub fn file(name: &str) -> String {
        format!("{}\\{name}{}", M::PLACE.0, M::PLACE.1)
    }

    /// Reads a file's contents.
    pub fn parse(name: &str, contents: &[u8]) -> Result<Set<M>, TextError> {
        let file = &Self::file(name);
        if contents.len() > MAX_SIZE {
            return Err(TextError::new(file, 1, "the file is larger than the limit of 1 MB"));
        }
        let (text, heading) = (decode(contents), format!("{} 1", M::KIND));
        let all: Vec<Statement> = statements(&text).collect();
        let mut parts = all.chunk_by(|_, next| !next.1.eq_ignore_ascii_case(M::WORD));
        let head = parts.next().unwrap_or(&[(1, "")]);
        if !head[0].1.to_lowercase().split_whitespace().eq(heading.split(' ')) {
            return Err(TextError::new(file, head[0].0, format!("it should begin \"{heading}\"")));
        }
        let mut set = Set {
            name: name.into(),
            title: name.into(),
            author: String::new(),
            members: Vec::new(),
        };
        for &(line, statement) in &head[1..] {
            let cause = match split(statement) {
                (_, text) if text.chars().count() > TITLE_LENGTH => {
                    format!("a title or an author has at most {TITLE_LENGTH} characters")
                }
                (word, text) if word == "title" || word == "author" => {
                    *if word == "title" { &mut set.title } else { &mut set.author } = text.into();
                    continue;
                }
                _ => format!("{} is not title, author, or {} alone", quoted(statement), M::WORD),
            };
            return Err(TextError::new(file, line, cause));
        }
        for part in parts {
            if set.members.len() == MAX_MEMBERS {
                return Err(TextError::new(
                    file,
                    part[0].0,
                    format!("a set holds at most {MAX_MEMBERS}"),
                ));
            }
            set.members.push(M::read(file, part[0].0, &part[1..])?);
        }
        if set.members.is_empty() {
            let cause = format!("the set is empty; begin each of its parts with \"{}\"", M::WORD);
            return Err(TextError::new(file, head[head.len() - 1].0, cause));
        }
        Ok(set)
    }

    /// Every set in the folder, or why it cannot be read.
    pub fn load_all(pc: &mut Pc) -> Vec<Result<Set<M>, Failure>> {
        let files = pc.list_files(M::PLACE.0);
        let names = files.iter().filter_map(|file| file.strip_suffix(M::PLACE.1));
        names.map(|name| Ok(Self::parse(name, &pc.read_file(&Self::file(name))?)?)).collect()
    }

    /// The sets that can be read. Each of the others gets a warning.
    pub fn load_good(pc: &mut Pc) -> Vec<Set<M>> {
        let all = Self::load_all(pc).into_iter();
        all.filter_map(|set| {
            set.map_err(|it| pc.warn(format_args!("{}; that set is left out", it.message))).ok()
        })
        .collect()
    }

    /// Its name as one word, for a score table or a setting. No two names give the same.
    pub fn word(&self) -> String {
        let plain = |byte: u8| match byte {
            b'A'..=b'Z' | b'0'..=b'9' => char::from(byte.to_ascii_lowercase()).to_string(),
            _ => format!("%{byte:02x}"),
        };
        self.name.bytes().map(plain).collect()
    }
}
