//! How a program describes itself to a host, and what it is started with.

use crate::dos::Files;
use crate::keyboard::Key;
use crate::machine::Pc;
use crate::spec::Spec;
use crate::works::Works;

/// A program's entry point.
pub type Main = fn(&mut Pc) -> Result<(), Failure>;

/// A program that a host can run. Start from [`Program::new`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Program {
    /// Its name on the command line and in traces.
    pub name: &'static str,
    /// The title of its window.
    pub title: &'static str,
    /// Help on its DOS arguments and keys.
    pub usage: &'static str,
    /// Its embedded files.
    pub files: Files,
    /// The machine that it needs, which may depend on its arguments.
    pub machine: fn(&Boot) -> Spec,
    /// The program itself.
    pub main: Main,
    /// Reads its files as it would, and prints what they mean or what is wrong.
    pub check: Option<Main>,
    /// Its editor, which runs on the same files.
    pub editor: Option<Main>,
    /// The machine that the editor needs, if it is another.
    pub editor_machine: Option<fn(&Boot) -> Spec>,
    /// What players can make for it and give to each other.
    pub works: Option<&'static Works>,
    /// The keys that a gamepad's buttons press: south, east, west, north, and the left and right
    /// shoulders. Start is always Enter, Select is Esc, and the stick is the arrows.
    pub pad_keys: &'static [Key],
    /// Its newest revision, from 1. Raise it with any change that would make old inputs reach
    /// another board or score, and switch that change on by [`Pc::has_revision`].
    pub revision: u32,
    /// Its games for two over a cable, the usual one first. A program without any has no link mode.
    pub link_modes: &'static [LinkMode],
    /// What a player can do, for a host that lets them choose their own keys and buttons.
    pub controls: &'static [Control],
}

/// Something that a player does with a key.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Control {
    /// Its name in a menu, such as "Jump".
    pub name: &'static str,
    /// The keys that do it, the usual one first. A host finds them by their places on a US
    /// keyboard, whatever is printed on the player's.
    pub keys: &'static [Key],
}

impl Control {
    /// A control with these fields. It needs at least one key.
    pub const fn new(name: &'static str, keys: &'static [Key]) -> Control {
        assert!(!keys.is_empty());
        Control { name, keys }
    }
}

/// A game for two, as a launcher would list it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct LinkMode {
    /// Its name in a menu.
    pub title: &'static str,
    /// The DOS arguments that start it on a machine with a cable.
    pub args: &'static [&'static str],
    /// Those that start it against the program's own bot, on a machine without one.
    pub bot_args: &'static [&'static str],
}

impl LinkMode {
    /// A mode with these fields.
    pub const fn new(
        title: &'static str,
        args: &'static [&'static str],
        bot_args: &'static [&'static str],
    ) -> LinkMode {
        LinkMode { title, args, bot_args }
    }
}

impl Program {
    /// A program without files, whose window has its name for a title.
    pub const fn new(name: &'static str, machine: fn(&Boot) -> Spec, main: Main) -> Program {
        Program {
            name,
            title: name,
            usage: "",
            files: &[],
            machine,
            main,
            check: None,
            editor: None,
            editor_machine: None,
            works: None,
            pad_keys: &[Key::Space, Key::Enter, Key::Up, Key::P],
            revision: 1,
            link_modes: &[],
            controls: &[],
        }
    }

    /// Sets [`Program::title`](#structfield.title).
    pub const fn title(self, title: &'static str) -> Program {
        Program { title, ..self }
    }

    /// Sets [`Program::usage`](#structfield.usage).
    pub const fn usage(self, usage: &'static str) -> Program {
        Program { usage, ..self }
    }

    /// Sets [`Program::files`](#structfield.files).
    pub const fn files(self, files: Files) -> Program {
        Program { files, ..self }
    }

    /// Sets [`Program::check`](#structfield.check).
    pub const fn check(self, check: Main) -> Program {
        Program { check: Some(check), ..self }
    }

    /// Sets [`Program::editor`](#structfield.editor).
    pub const fn editor(self, editor: Main) -> Program {
        Program { editor: Some(editor), ..self }
    }

    /// Sets [`Program::editor_machine`](#structfield.editor_machine).
    pub const fn editor_machine(self, machine: fn(&Boot) -> Spec) -> Program {
        Program { editor_machine: Some(machine), ..self }
    }

    /// Sets [`Program::works`](#structfield.works).
    pub const fn works(self, works: &'static Works) -> Program {
        Program { works: Some(works), ..self }
    }

    /// Sets [`Program::pad_keys`](#structfield.pad_keys).
    pub const fn pad_keys(self, pad_keys: &'static [Key]) -> Program {
        Program { pad_keys, ..self }
    }

    /// Sets [`Program::revision`](#structfield.revision).
    pub const fn revision(self, revision: u32) -> Program {
        Program { revision, ..self }
    }

    /// Sets [`Program::link_modes`](#structfield.link_modes).
    pub const fn link_modes(self, link_modes: &'static [LinkMode]) -> Program {
        Program { link_modes, ..self }
    }

    /// Sets [`Program::controls`](#structfield.controls).
    pub const fn controls(self, controls: &'static [Control]) -> Program {
        Program { controls, ..self }
    }
}

/// Everything that a run starts from, besides files. Start from [`Boot::default`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Boot {
    /// The DOS command line, without the program's name.
    pub args: Vec<String>,
    /// Variables that the host adds to the DOS environment, such as `CABLE`.
    pub env: Vec<(String, String)>,
    /// The seed of the program's random numbers.
    pub seed: u64,
    /// The date and time at power-on, in seconds since the start of 1970.
    pub date: u64,
    /// The revision of the program to play as, or `None` for its newest.
    pub revision: Option<u32>,
}

impl Boot {
    /// A default boot with these DOS arguments.
    pub fn with_args(args: &[&str]) -> Boot {
        Boot { args: args.iter().map(|arg| arg.to_string()).collect(), ..Boot::default() }
    }

    /// Whether what came with a revision of the program is switched on.
    pub fn has_revision(&self, revision: u32) -> bool {
        self.revision.is_none_or(|played| played >= revision)
    }
}

impl Default for Boot {
    /// No arguments, seed 0, and the midnight that began 1 January 1997.
    fn default() -> Boot {
        Boot { args: Vec::new(), env: Vec::new(), seed: 0, date: 852_076_800, revision: None }
    }
}

/// Why a program gave up. Any error converts to one with exit status 2.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Failure {
    /// What the host prints. Without one, the program has run, and only has an exit status to give.
    pub message: String,
    /// The host's exit status.
    pub status: u8,
}

impl Failure {
    /// Bad usage or unusable input: exit status 2.
    pub fn unusable(message: impl Into<String>) -> Failure {
        Failure { message: message.into(), status: 2 }
    }

    /// A check found a fault: exit status 1.
    pub fn fault(message: impl Into<String>) -> Failure {
        Failure { message: message.into(), status: 1 }
    }
}

impl<E: std::error::Error> From<E> for Failure {
    fn from(error: E) -> Failure {
        Failure::unusable(error.to_string())
    }
}
