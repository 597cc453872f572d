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

use std::fmt;

use vhw::text::{TextError, decode, quoted, statements};
use vhw::{Failure, Gather, Pc, Works};

/// The most members of a set.
pub const MAX_MEMBERS: usize = 99;
/// The most characters in a title or an author.
pub const TITLE_LENGTH: usize = 24;
const MAX_SIZE: usize = 1 << 20;

/// A line without its comment, and its number.
pub type Statement<'a> = (usize, &'a str);

/// Reads a member from the statements that follow its word, given the file and that word's line.
pub type Reader<M> = fn(&str, usize, &[Statement]) -> Result<M, TextError>;

/// The DOS switch that chooses a set.
pub const SWITCH: &str = "-set";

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

    /// Those statements.
    fn write(&self) -> String;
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

/// The set that DOS arguments name after [`SWITCH`], and the other arguments.
pub fn take_switch(args: &[String]) -> Result<(Option<String>, Vec<String>), String> {
    let is_switch = |arg: &String| arg.replacen('/', "-", 1).eq_ignore_ascii_case(SWITCH);
    let Some(at) = args.iter().position(is_switch) else { return Ok((None, args.to_vec())) };
    let name = args.get(at + 1).ok_or("-set needs a name")?;
    Ok((Some(name.clone()), [&args[..at], &args[at + 2..]].concat()))
}

/// The columns of the `X`s in a row of `width` dots and `X`s. `others` are the words that its
/// line could have begun with instead.
pub fn row(text: &str, width: i32, others: &str) -> Result<Vec<i32>, String> {
    let marks: Vec<char> = text.chars().filter(|mark| !mark.is_whitespace()).collect();
    if !marks.iter().all(|mark| ".xX".contains(*mark)) {
        return Err(format!("{} is not {others} or a row of . and X", quoted(text)));
    } else if marks.len() != width as usize {
        return Err(format!("a row needs {width} places, but this has {}", marks.len()));
    }
    Ok((0..).zip(marks).filter(|it| it.1 != '.').map(|it| it.0).collect())
}

/// Such rows.
pub fn rows(width: i32, height: i32, is_marked: impl Fn(i32, i32) -> bool) -> String {
    let row =
        |y| String::from_iter((0..width).map(|x| if is_marked(x, y) { 'X' } else { '.' })) + "\n";
    (0..height).map(row).collect()
}

/// The text of its file.
impl<M: Member> fmt::Display for Set<M> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{} 1\ntitle {}\nauthor {}", M::KIND, self.title, self.author)?;
        self.members.iter().try_for_each(|member| write!(f, "\n{}\n{}", M::WORD, member.write()))
    }
}

impl<M: Member> Set<M> {
    /// The game's works, if they are these sets.
    pub const fn works(noun: &'static str, gather: Gather) -> Works {
        Works::new(noun, M::PLACE, Some(SWITCH), Self::describe, gather)
    }

    fn describe(contents: &[u8]) -> Option<(String, String)> {
        let text = decode(&contents[..contents.len().min(MAX_SIZE)]);
        let mut head = statements(&text).map(|it| split(it.1)).take_while(|it| it.0 != M::WORD);
        let (game, rest) = head.next()?;
        let said: Vec<_> = head.collect();
        let value = |word: &str| said.iter().rfind(|it| it.0 == word).map_or("", |it| it.1).into();
        format!("{game} {}", rest.to_lowercase())
            .starts_with(M::KIND)
            .then(|| (value("title"), value("author")))
    }

    /// A [`Gather`] for a set that needs no other file.
    pub fn gather(
        pc: &mut Pc,
        name: &str,
        new_name: &str,
    ) -> Result<Vec<(String, Vec<u8>)>, Failure> {
        let contents = pc.read_file(&Self::file(name))?;
        Self::parse(name, &contents)?;
        Ok(vec![(Self::file(new_name), contents)])
    }

    /// Reads the one that a person means by a name.
    pub fn load(pc: &mut Pc, wanted: &str) -> Result<Set<M>, Failure> {
        let name = Self::works("set", Self::gather).find(pc, wanted)?.name;
        Ok(Self::parse(&name, &pc.read_file(&Self::file(&name))?)?)
    }

    /// The file of the set with this name.
    pub fn file(name: &str) -> String {
        format!("{}\\{name}{}", M::PLACE.0, M::PLACE.1)
    }

    /// Reads a file's contents.
    pub fn parse(name: &str, contents: &[u8]) -> Result<Set<M>, TextError> {
        Self::parse_by(name, contents, M::read)
    }

    /// The same, with another reader of its members.
    pub fn parse_by(name: &str, contents: &[u8], read: Reader<M>) -> Result<Set<M>, TextError> {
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
            set.members.push(read(file, part[0].0, &part[1..])?);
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
