//! What a trace says of its run before the first frame.

use super::codec::{Put, Take};
use crate::hash;
use anyhow::{Context, Result, ensure};
use vhw::text::quoted;
use vhw::{Boot, Program};

pub const MOST_MACHINES: usize = 2;

/// Which part of a program was run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    /// Its `main`.
    Game,
    /// Its editor.
    Editor,
}

impl Entry {
    /// The program with that part as its `main`, on the machine that it needs.
    pub fn of(self, program: &Program) -> Result<Program> {
        let mut part = *program;
        if self == Entry::Editor {
            part.main = part.editor.with_context(|| format!("{} has no editor", part.name))?;
            part.machine = part.editor_machine.unwrap_or(part.machine);
            part.controls = &[];
        }
        Ok(part)
    }
}

/// How much of its frames a trace keeps, besides their times.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keeps {
    /// The hashes of picture and sound.
    Hashes,
    /// Those, the pictures themselves, and what each voice was playing.
    Pictures,
    /// Nothing, as in a saved game. It can be resumed, but has nothing to verify.
    InputsOnly,
}

/// What made a trace's pictures and sound. Another build may make others from the same inputs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Build {
    /// The version of vhw.
    pub version: String,
    /// The machine's revision.
    pub machine: u32,
    /// The hash of the program's embedded files. Format 1 has none.
    pub data: Option<u64>,
}

impl Build {
    /// This one.
    pub fn of(program: &Program) -> Build {
        let version = env!("CARGO_PKG_VERSION").into();
        Build { version, machine: vhw::REVISION, data: Some(hash::files(program.files)) }
    }

    /// The only one that wrote format 1.
    fn first() -> Build {
        Build { version: "0.1.0".into(), machine: 1, data: None }
    }
}

/// What was run, and by which build.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Header {
    /// The program's name.
    pub program: String,
    /// The part of it.
    pub entry: Entry,
    /// One for each machine. Each names its revision.
    pub boots: Vec<Boot>,
    /// The trace's form.
    pub keeps: Keeps,
    /// What made it.
    pub build: Build,
}

impl Header {
    /// For a run of this build, with pictures.
    pub fn new(program: &Program, entry: Entry, boots: &[Boot]) -> Header {
        let mut boots = boots.to_vec();
        for boot in &mut boots {
            boot.revision.get_or_insert(program.revision);
        }
        let build = Build::of(program);
        Header { program: program.name.into(), entry, boots, keeps: Keeps::Pictures, build }
    }

    /// The same in another form.
    pub fn keeping(&self, keeps: Keeps) -> Header {
        Header { keeps, ..self.clone() }
    }

    /// The revision of the program that was played: the highest, if two machines' differ.
    pub fn revision(&self) -> u32 {
        self.boots.iter().filter_map(|boot| boot.revision).max().unwrap_or(1)
    }

    /// The program among these that can replay it.
    pub fn find<'p>(&self, programs: &[&'p Program]) -> Result<&'p Program> {
        let name = quoted(&self.program);
        let program = programs.iter().find(|program| program.name == self.program);
        let program = program.with_context(|| {
            format!("it is a trace of {name}, which this program does not have")
        })?;
        ensure!(
            self.revision() <= program.revision,
            "it is of revision {} of {name}, which is newer than this build's {}; upgrade to play it",
            self.revision(),
            program.revision
        );
        Ok(program)
    }

    /// Whether this build of the program must give the very pictures and sound that were recorded.
    pub fn is_from_this_build(&self, program: &Program) -> bool {
        self.revision() == program.revision && self.build == Build::of(program)
    }

    pub(crate) fn encode(&self) -> Vec<u8> {
        let mut out = Vec::new();
        out.block(self.program.as_bytes());
        out.extend([self.entry as u8, self.keeps as u8, self.boots.len() as u8]);
        for boot in &self.boots {
            out.texts(boot.args.iter());
            out.texts(boot.env.iter().map(|(name, _)| name));
            out.texts(boot.env.iter().map(|(_, value)| value));
            out.number(boot.seed);
            out.number(boot.date);
            out.number(boot.revision.unwrap_or(1).into());
        }
        out.block(self.build.version.as_bytes());
        out.number(self.build.machine.into());
        out.extend(self.build.data.unwrap_or(0).to_le_bytes());
        out
    }

    pub(crate) fn decode(take: &mut Take, format: u16) -> Result<Header> {
        let program = take.text()?;
        let entry = [Entry::Game, Entry::Editor][take.count(1)?];
        let keeps = [Keeps::Hashes, Keeps::Pictures, Keeps::InputsOnly][take.count(2)?];
        let mut boots = vec![Boot::default(); take.count(MOST_MACHINES)?];
        ensure!(!boots.is_empty(), "it has no machine");
        for boot in &mut boots {
            boot.args = take.texts()?;
            boot.env = take.texts()?.into_iter().zip(take.texts()?).collect();
            boot.seed = take.number()?;
            boot.date = take.number()?;
            boot.revision = Some(if format == 1 { 1 } else { take.number()?.try_into()? });
        }
        let build = match format {
            1 => Build::first(),
            _ => Build {
                version: take.text()?,
                machine: take.number()?.try_into()?,
                data: Some(take.hash()?),
            },
        };
        Ok(Header { program, entry, boots, keeps, build })
    }
}
