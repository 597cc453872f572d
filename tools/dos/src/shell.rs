//! COMMAND.COM, as far as a batch file needs it. It is a process like any other, whose code is a loop in
//! ROM: its service takes a line, and leaves in the registers a call of INT 21h for the loop to make.

use crate::ENDINGS;
use crate::board::Far;
use crate::call::{Call, Halves};
use crate::drive::{Path, to_bytes, to_text};
use crate::kernel::{COMMAND_COM, ENVIRONMENT, Error, LONGEST_TAIL, STDIN, STDOUT, TAIL};
use crate::machine::Dos;
use crate::rom::Routine;
use std::rc::Rc;
use vhw::text::{decode, quoted};
use vhw::{Failure, MILLISECOND};
use vhw_x86::Eflags;

/// Its block holds its PSP, a program's name, the parameters for running that, and its stack.
const PARAGRAPHS: u16 = 0x60;
const PROGRAM_NAME: u16 = 0x100;
const PARAMETERS: u16 = 0x180;
const DEEPEST_CALL: usize = 16;
const LARGEST_BATCH: usize = 64 << 10;
const LONGEST_LINE: usize = 1024;
/// The calls that the loop makes.
const NOTHING: u16 = 0x1900;
const EXECUTE: u16 = 0x4B00;
const EXIT: u16 = 0x4C00;
const NOT_RUN: u8 = 2;

struct Script {
    /// Its file, or nothing for a command line.
    name: Option<String>,
    lines: Rc<[String]>,
    /// How many lines have been taken.
    done: usize,
    arguments: Vec<String>,
}

#[derive(Default)]
pub struct Shell {
    /// The innermost is last.
    scripts: Vec<Script>,
    /// The handles that are redirected, each with a copy of what it was.
    redirected: Vec<(u16, u16)>,
    /// The program that it has asked for.
    running: Option<String>,
    status: u8,
    is_paused: bool,
    is_first: bool,
}

/// What is wrong with a line.
type Obeyed<T = ()> = Result<T, String>;

/// The first word, and the rest with the space before it.
fn split_word(line: &str) -> (&str, &str) {
    let line = line.trim_start();
    line.split_at(line.find([' ', '\t', '/', '=', ',', ';']).unwrap_or(line.len()))
}

impl Dos<'_> {
    /// Starts the first shell, which runs one file.
    pub fn start_shell(&mut self, file: &str, words: &[String]) -> Result<(), Failure> {
        let mut variables = format!("COMSPEC={}\0PATH=C:\\\0PROMPT=$P$G\0", to_text(COMMAND_COM));
        for name in ["BLASTER", "ULTRASND"] {
            variables
                .extend(self.cpu.bus.socket.env(name).map(|value| format!("{name}={value}\0")));
        }
        _ = self.start_first_process(&to_bytes(&variables), PARAGRAPHS);
        self.shells.insert(self.kernel.psp, Shell { is_first: true, ..Shell::default() });
        self.set_stack(Far(self.kernel.psp, 16 * PARAGRAPHS));
        self.cpu.registers.set_eflags(Eflags::IF);
        self.set_registers(&Call { ax: NOTHING, ..Call::default() });
        self.jump(Routine::Shell.entry().plus(1));

        let short = to_text(&self.drive.shorten(&mut self.cpu.bus.socket, file));
        let tail: String = words.iter().map(|word| format!(" {word}")).collect();
        let path = self.find_program(&short);
        let path = path.ok_or_else(|| Failure::unusable(format!("{file}: no such program")))?;
        _ = path.split().map(|(folder, _)| self.change_folder(folder));
        self.launch(&path, &tail, true).map_err(Failure::unusable)
    }

    fn shell(&mut self) -> &mut Shell {
        self.shells.entry(self.kernel.psp).or_default()
    }

    /// One that a program has run obeys what follows `/C`.
    fn start_another_shell(&mut self) {
        let psp = self.kernel.psp;
        let tail = to_text(&self.string(Far(psp, TAIL + 1), b'\r', LONGEST_TAIL as u16));
        self.set_stack(Far(psp, 16 * PARAGRAPHS));
        _ = self.resize(psp, PARAGRAPHS);
        let Some(at) = tail.to_ascii_uppercase().find("/C") else {
            return self.lack("prompt".into());
        };
        let lines = [tail[at + 2..].to_owned()].into();
        self.shell().scripts.push(Script { name: None, lines, done: 0, arguments: Vec::new() });
    }

    pub fn run_shell(&mut self) {
        if !self.shells.contains_key(&self.kernel.psp) {
            if self.shells.len() == DEEPEST_CALL {
                return self.terminate(NOT_RUN.into(), None);
            }
            self.start_another_shell();
        }
        if self.shell().is_paused && self.take_key() == Err(Error::Wait) {
            return self.wait_and_retry(Routine::DosIdle);
        }
        self.shell().is_paused = false;
        let result = self.finish_command().and_then(|()| self.next_command());
        if let Err(cause) = result {
            self.complain(cause);
        }
        self.drive.cost += MILLISECOND / 10;
    }

    fn complain(&mut self, cause: String) {
        let shell = self.shell();
        shell.status = NOT_RUN;
        let line = match shell.scripts.last() {
            Some(Script { name: Some(name), done, .. }) => format!("{name}, line {done}: {cause}"),
            None if shell.is_first => return self.ending = Some(Err(Failure::unusable(cause))),
            _ => cause,
        };
        self.cpu.bus.socket.warn(line);
    }

    fn finish_command(&mut self) -> Obeyed {
        let (r, has_failed) = (self.registers(), self.cpu.registers.eflags().contains(Eflags::CF));
        self.set_registers(&Call { ax: NOTHING, ..Call::default() });
        for (handle, copy) in std::mem::take(&mut self.shell().redirected).into_iter().rev() {
            _ = self.duplicate(copy, Some(handle));
            _ = self.close(copy);
        }
        let Some(program) = self.shell().running.take() else { return Ok(()) };
        if has_failed {
            let cause = self.kernel.load_fault.take();
            return Err(format!("{program}: {}", cause.unwrap_or(format!("DOS error {}", r.ax))));
        }
        self.shell().status = self.kernel.exit.low();
        Ok(())
    }

    fn next_command(&mut self) -> Obeyed {
        let shell = self.shell();
        let Some(script) = shell.scripts.last_mut() else {
            let ax = EXIT | u16::from(shell.status);
            self.set_registers(&Call { ax, ..Call::default() });
            return Ok(());
        };
        let Some(line) = script.lines.get(script.done).cloned() else {
            shell.scripts.pop();
            return Ok(());
        };
        script.done += 1;
        let line = line.trim_start_matches([' ', '\t', '@']);
        if line.starts_with(':') || split_word(line).0.eq_ignore_ascii_case("REM") {
            return Ok(());
        }
        let line = self.expand(line)?;
        let line = self.redirect(&line)?;
        self.obey(&line)
    }

    fn environment(&mut self) -> Vec<String> {
        let segment = self.word(Far(self.kernel.psp, ENVIRONMENT));
        let variables = to_text(&self.variables(segment).unwrap_or_default());
        variables.split_terminator('\0').map(String::from).collect()
    }

    fn variable(&mut self, name: &str) -> String {
        let prefix = name.to_uppercase() + "=";
        self.environment().iter().find_map(|it| it.strip_prefix(&prefix)).unwrap_or_default().into()
    }

    fn set_variable(&mut self, setting: &str) -> Obeyed {
        let (name, value) = setting.split_once('=').ok_or("SET needs NAME=VALUE")?;
        let (prefix, mut variables) = (name.to_uppercase() + "=", self.environment());
        variables.retain(|variable| !variable.starts_with(&prefix));
        variables.extend((!value.is_empty()).then(|| prefix + value));
        let block: String = variables.into_iter().map(|variable| variable + "\0").collect();
        self.set_variables(&to_bytes(&block)).or(Err("the environment is full".into()))
    }

    /// Puts in the arguments `%0` to `%9`, and each `%NAME%`.
    fn expand(&mut self, mut rest: &str) -> Obeyed<String> {
        let mut line = String::new();
        while let Some((before, after)) =
            rest.split_once('%').filter(|_| line.len() <= LONGEST_LINE)
        {
            line += before;
            if let Some(number) = after.chars().next().and_then(|digit| digit.to_digit(10)) {
                let script = self.shell().scripts.last();
                line.extend(script.and_then(|it| it.arguments.get(number as usize)).cloned());
                rest = &after[1..];
            } else if let Some((name, after)) = after.split_once('%') {
                line += &if name.is_empty() { "%".into() } else { self.variable(name) };
                rest = after;
            } else {
                rest = after;
            }
        }
        let line = Some(line + rest).filter(|line| line.len() <= LONGEST_LINE);
        line.ok_or(format!("it is longer than {LONGEST_LINE} characters"))
    }

    /// Carries out each `<`, `>` and `>>`, and returns the rest of the line.
    fn redirect(&mut self, mut rest: &str) -> Obeyed<String> {
        let mut line = String::new();
        while let Some(at) = rest.find(['<', '>']) {
            line += &rest[..at];
            let after = rest[at..].trim_start_matches(['<', '>']);
            let (sign, after) = (&rest[at..rest.len() - after.len()], after.trim_start());
            let (name, after) =
                after.split_at(after.find([' ', '\t', '<', '>']).unwrap_or(after.len()));
            self.redirect_to(sign, name).or(Err(format!("cannot open {}", quoted(name))))?;
            rest = after;
        }
        Some(line + rest).filter(|line| !line.contains('|')).ok_or("there are no pipes".into())
    }

    fn redirect_to(&mut self, sign: &str, name: &str) -> Result<(), Error> {
        let path = self.path_of(name)?;
        let (handle, file) = match sign {
            "<" => (STDIN, self.open(&path, 0)?),
            ">>" => (STDOUT, self.open(&path, 1).or_else(|_| self.create(&path, 0))?),
            _ => (STDOUT, self.create(&path, 0)?),
        };
        self.seek(file, if handle == STDOUT { 2 } else { 0 }, 0)?;
        let copy = self.duplicate(handle, None)?;
        self.shell().redirected.push((handle, copy));
        self.duplicate(file, Some(handle))?;
        self.close(file)
    }

    fn path_of(&self, name: &str) -> Result<Path, Error> {
        self.drive.current.join(&to_bytes(name))
    }

    fn files_named(&mut self, pattern: &str) -> Vec<Path> {
        self.path_of(pattern).and_then(|path| self.matching(&path)).unwrap_or_default()
    }

    fn obey(&mut self, line: &str) -> Obeyed {
        let (word, tail) = split_word(line);
        let (command, argument) = (word.to_ascii_uppercase(), tail.trim());
        match command.as_str() {
            "" | "C:" | "BREAK" | "VERIFY" | "PROMPT" => {}
            "ECHO" if ["", "ON", "OFF"].contains(&&*argument.to_uppercase()) => {}
            _ if command == "ECHO" || command.starts_with("ECHO.") => {
                self.output(&to_bytes(&format!("{}\r\n", &line.trim_start()[5..])));
            }
            "CLS" => _ = self.bios(0x10, Call { ax: 3, ..Call::default() }),
            "PAUSE" => {
                self.output(b"Press any key to continue . . .\r\n");
                self.shell().is_paused = true;
            }
            "EXIT" => self.shell().scripts.clear(),
            "SHIFT" => {
                let script = self.shell().scripts.last_mut().filter(|it| !it.arguments.is_empty());
                script.into_iter().for_each(|script| _ = script.arguments.remove(0));
            }
            "SET" => self.set_variable(tail.trim_start())?,
            "PATH" => self.set_variable(&format!("PATH={}", argument.trim_start_matches('=')))?,
            "CD" | "CHDIR" => self.enter(argument)?,
            _ if command.starts_with("CD.") || command.starts_with("CD\\") => {
                self.enter(&word[2..])?
            }
            "DEL" | "ERASE" => self.files_named(argument).iter().for_each(|it| _ = self.delete(it)),
            "GOTO" => self.go_to(argument)?,
            "IF" => return self.test(argument)?.map_or(Ok(()), |then| self.obey(then)),
            "LH" | "LOADHIGH" | "LOADFIX" => return self.obey(tail),
            _ => {
                let (name, tail) = if command == "CALL" { split_word(tail) } else { (word, tail) };
                let unknown = || format!("{} is not a command or a program", quoted(name));
                let path = self.find_program(name).ok_or_else(unknown)?;
                self.launch(&path, tail, command == "CALL")?;
            }
        }
        Ok(())
    }

    fn enter(&mut self, folder: &str) -> Obeyed {
        let entered = self.path_of(folder).and_then(|path| self.change_folder(path));
        entered.or(Err(format!("there is no folder {}", quoted(folder))))
    }

    fn go_to(&mut self, label: &str) -> Obeyed {
        let Some(script) = self.shell().scripts.last_mut() else { return Ok(()) };
        let label = label.trim_start_matches(':');
        let is_it = |line: &String| {
            line.trim()
                .strip_prefix(':')
                .is_some_and(|it| split_word(it).0.eq_ignore_ascii_case(label))
        };
        let found = script.lines.iter().position(is_it);
        script.done = found.ok_or(format!("there is no label {}", quoted(label)))?;
        Ok(())
    }

    /// What follows the condition of an IF, if that holds.
    fn test<'l>(&mut self, line: &'l str) -> Obeyed<Option<&'l str>> {
        let (first, rest) = split_word(line);
        let is_negated = first.eq_ignore_ascii_case("NOT");
        let condition = if is_negated { rest } else { line };
        let (kind, rest) = split_word(condition);
        let (operand, then) = split_word(rest.trim_start_matches([' ', '=']));
        let holds = match kind.to_ascii_uppercase().as_str() {
            "ERRORLEVEL" => operand.parse().is_ok_and(|least: u8| self.shell().status >= least),
            "EXIST" => !self.files_named(operand).is_empty(),
            _ => {
                let (left, right) = condition.split_once("==").ok_or("IF needs a condition")?;
                let (right, then) = right.trim_start().split_once(' ').unwrap_or((right, ""));
                return Ok(((left.trim() == right) != is_negated).then_some(then));
            }
        };
        Ok((holds != is_negated).then_some(then))
    }

    /// Looks in the current folder, and then along the PATH.
    fn find_program(&mut self, name: &str) -> Option<Path> {
        let (name, folders) = (name.to_uppercase(), self.variable("PATH"));
        let has_ending = ENDINGS.iter().any(|ending| name.ends_with(ending));
        let folders = folders.split(';').map(|folder| format!("{folder}\\"));
        for folder in [String::new()].into_iter().chain(folders) {
            for ending in if has_ending { &[""][..] } else { &ENDINGS } {
                let Ok(path) = self.path_of(&format!("{folder}{name}{ending}")) else { continue };
                let is_there = self.drive.find_file(&mut self.cpu.bus.socket, &path).is_ok();
                if is_there || path.text() == COMMAND_COM {
                    return Some(path);
                }
            }
        }
        None
    }

    /// A batch file takes the place of the one that names it, unless it is called.
    fn launch(&mut self, path: &Path, tail: &str, is_called: bool) -> Obeyed {
        let name = to_text(&path.text()[3..]);
        if tail.chars().count() > LONGEST_TAIL {
            return Err(format!("{name}: its arguments are longer than {LONGEST_TAIL} characters"));
        } else if !name.ends_with(".BAT") {
            let psp = self.kernel.psp;
            self.set_string(Far(psp, PROGRAM_NAME), &path.text());
            self.set_parameters(Far(psp, PARAMETERS), &to_bytes(tail));
            let (ax, bx, dx) = (EXECUTE, PARAMETERS, PROGRAM_NAME);
            self.set_registers(&Call { ax, bx, dx, ds: psp, es: psp, ..Call::default() });
            self.kernel.load_fault = None;
            self.shell().running = Some(name);
            return Ok(());
        }
        let pc = &mut self.cpu.bus.socket;
        let read = self
            .drive
            .find_file(pc, path)
            .and_then(|id| self.drive.read(pc, id, 0, LARGEST_BATCH + 1));
        let text = read.ok().filter(|text| text.len() <= LARGEST_BATCH);
        let text =
            text.ok_or(format!("{name}: it is unreadable, or over {} KiB", LARGEST_BATCH >> 10))?;
        let scripts = &mut self.shell().scripts;
        if !is_called {
            scripts.pop();
        } else if scripts.len() == DEEPEST_CALL {
            return Err(format!("batch files call each other more than {DEEPEST_CALL} deep"));
        }
        let arguments =
            [name.as_str()].into_iter().chain(tail.split_whitespace()).map(String::from);
        let (arguments, lines) =
            (arguments.collect(), decode(&text).lines().map(String::from).collect());
        scripts.push(Script { name: Some(name), lines, done: 0, arguments });
        Ok(())
    }
}
