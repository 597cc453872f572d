//! Programs: their prefixes and environments, loading them, and their ends.

use super::arena::OWNERS_NAME;
use super::executable::Executable;
use super::files::check_drive;
use super::handles::{CLOSED, HANDLE_COUNT, HANDLE_TABLE};
use super::{Error, Served, VERSION, fcb};
use crate::board::Far;
use crate::call::{Call, Halves};
use crate::drive::{Path, to_text};
use crate::machine::Dos;
use crate::rom::{Routine, jump_to};
use vhw_x86::Eflags;

/// It is built in, unless the drive has one.
pub const COMMAND_COM: &[u8] = b"C:\\COMMAND.COM";

/// The fields of a program segment prefix.
const MEMORY_END: u16 = 0x02;
const CALL_5: u16 = 0x05;
/// Copies of vectors 22h, 23h and 24h.
const VECTORS: u16 = 0x0A;
const PARENT: u16 = 0x16;
const HANDLES: u16 = 0x18;
pub const ENVIRONMENT: u16 = 0x2C;
const PREVIOUS: u16 = 0x38;
const REPORTED_VERSION: u16 = 0x40;
const DISPATCHER: u16 = 0x50;
const BLOCKS: [u16; 2] = [0x5C, 0x6C];
pub const TAIL: u16 = 0x80;
const PSP_SIZE: u16 = 0x100;
const PSP_PARAGRAPHS: u16 = PSP_SIZE / 16;

pub const LONGEST_TAIL: usize = 126;
const LARGEST_ENVIRONMENT: usize = 0x8000;
const TERMINATE_VECTOR: u8 = 0x22;
/// The owner of a block until its program has a PSP.
const DOS: u16 = 8;

/// How a program ended, in the high byte of its exit code.
pub const NORMAL: u16 = 0x0000;
pub const INTERRUPTED: u16 = 0x0100;
pub const RESIDENT: u16 = 0x0300;

/// A program that is in memory, ready to start.
struct Loaded {
    psp: u16,
    stack: Far,
    start: Far,
}

impl Dos<'_> {
    /// Makes the first process, which is its own parent.
    pub fn start_first_process(&mut self, variables: &[u8], paragraphs: u16) -> Served {
        let psp = self.allocate(paragraphs, DOS)?;
        self.set_owner(psp, psp);
        self.kernel.psp = psp;
        self.make_psp(psp, psp + paragraphs, [CLOSED; 20]);
        self.set_variables(variables)?;
        self.open_standard_handles()
    }

    fn make_psp(&mut self, psp: u16, end: u16, handles: [u8; 20]) {
        let environment = self.word(Far(self.kernel.psp, ENVIRONMENT));
        let vectors = self.bytes(Far(0, 4 * u16::from(TERMINATE_VECTOR)), 12);
        self.set_bytes(Far(psp, 0), &[0; PSP_SIZE as usize]);
        self.set_bytes(Far(psp, 0), &[0xCD, 0x20]);
        self.set_word(Far(psp, MEMORY_END), end);
        // A far call that wraps round to the jump at vector 30h. Its offset is CP/M's size of memory.
        self.set_bytes(Far(psp, CALL_5), &[0x9A, 0xF0, 0xFE, 0x1D, 0xF0]);
        self.set_bytes(Far(psp, VECTORS), &vectors);
        self.set_word(Far(psp, PARENT), self.kernel.psp);
        self.set_bytes(Far(psp, HANDLES), &handles);
        self.set_word(Far(psp, ENVIRONMENT), environment);
        self.set_word(Far(psp, HANDLE_COUNT), handles.len() as u16);
        self.set_pointer(Far(psp, HANDLE_TABLE), Far(psp, HANDLES));
        self.set_dword(Far(psp, PREVIOUS), u32::MAX);
        self.set_word(Far(psp, REPORTED_VERSION), VERSION);
        self.set_bytes(Far(psp, DISPATCHER), &[0xCD, 0x21, 0xCB]);
        self.set_bytes(Far(psp, TAIL), b"\0\r");
    }

    /// An environment's variables, each with its zero.
    pub fn variables(&mut self, segment: u16) -> Served<Vec<u8>> {
        let mut variables = Vec::new();
        while segment != 0 && self.byte(Far(segment, variables.len() as u16)) != 0 {
            let at = Far(segment, variables.len() as u16);
            variables.extend(self.string(at, 0, LARGEST_ENVIRONMENT as u16).into_iter().chain([0]));
            if variables.len() >= LARGEST_ENVIRONMENT {
                return Err(Error::InvalidEnvironment);
            }
        }
        Ok(variables)
    }

    fn make_environment(&mut self, variables: &[u8], program: &[u8], owner: u16) -> Served<u16> {
        let variables = if variables.is_empty() { &[0] } else { variables };
        let block = [variables, &[0, 1, 0], program, &[0]].concat();
        let segment = self.allocate(block.len().div_ceil(16) as u16, owner)?;
        self.set_bytes(Far(segment, 0), &block);
        Ok(segment)
    }

    /// Gives the running shell another environment.
    pub fn set_variables(&mut self, variables: &[u8]) -> Served {
        let (psp, field) = (self.kernel.psp, Far(self.kernel.psp, ENVIRONMENT));
        if variables.len() >= LARGEST_ENVIRONMENT {
            return Err(Error::InvalidEnvironment);
        }
        let old = self.word(field);
        _ = self.free(old);
        let new = self.make_environment(variables, COMMAND_COM, psp)?;
        self.set_word(field, new);
        Ok(())
    }

    /// The running program's, from the header of its block.
    pub fn program_name(&mut self) -> Option<String> {
        let name = self.string(Far(self.kernel.psp.wrapping_sub(1), OWNERS_NAME), 0, 8);
        (!name.is_empty() && name.iter().all(u8::is_ascii_graphic)).then(|| to_text(&name))
    }

    fn read_executable(&mut self, path: &Path) -> Served<Executable> {
        let pc = &mut self.cpu.bus.socket;
        let parsed = match self.drive.find_file(pc, path) {
            Err(_) if path.text() == COMMAND_COM => Executable::parse(&jump_to(Routine::Shell)),
            found => Executable::parse(self.drive.contents(pc, found?)?),
        };
        parsed.map_err(|cause| {
            self.kernel.load_fault = Some(cause.into());
            Error::InvalidFormat
        })
    }

    fn place(&mut self, program: &Executable, segment: u16, relocation: u16) {
        self.set_bytes(Far(segment, 0), &program.image);
        for &Far(base, offset) in &program.relocations {
            let at = Far(base.wrapping_add(segment), offset);
            let word = self.word(at);
            self.set_word(at, word.wrapping_add(relocation));
        }
        self.drive.cost += (program.image.len() + 4 * program.relocations.len()) as u64 * 10;
    }

    /// Returns the segment of a program's block, and its size.
    fn make_room(&mut self, program: &Executable) -> Served<(u16, u16)> {
        let (image, [least, most]) = match &program.header {
            Some(header) => (header.paragraphs, header.extra),
            None => ((program.image.len() + 2).div_ceil(16) as u16, [0, u16::MAX]),
        };
        let (base, largest) = (image + PSP_PARAGRAPHS, self.largest_free()?);
        if largest < base.saturating_add(least) {
            self.kernel.load_fault = Some("there is not enough conventional memory for it".into());
            return Err(Error::OutOfMemory);
        }
        let size =
            if most == 0 { largest } else { largest.min(base.saturating_add(least.max(most))) };
        Ok((self.allocate(size, DOS)?, size))
    }

    fn load(&mut self, path: &Path, parameters: Far) -> Served<Loaded> {
        let program = self.read_executable(path)?;
        let inherited = match self.word(parameters) {
            0 => self.word(Far(self.kernel.psp, ENVIRONMENT)),
            given => given,
        };
        let variables = self.variables(inherited)?;
        let environment = self.make_environment(&variables, &path.text(), DOS)?;
        let (psp, size) = self.make_room(&program).inspect_err(|_| _ = self.free(environment))?;
        let [tail, first, second] = [(2, 128), (6, 16), (10, 16)].map(|(field, length)| {
            let at = self.pointer(parameters.plus(field));
            self.bytes(at, length)
        });

        let (handles, back) = (self.inherit_handles(), self.pointer(self.stack()));
        self.set_vector(TERMINATE_VECTOR, back);
        self.make_psp(psp, psp + size, handles);
        self.set_word(Far(psp, ENVIRONMENT), environment);
        self.set_bytes(Far(psp, BLOCKS[0]), &[first, second].concat());
        self.set_bytes(Far(psp, TAIL), &tail);
        self.set_owner(environment, psp);
        self.set_owner(psp, psp);
        self.set_bytes(Far(psp - 1, OWNERS_NAME), &[path.split()?.1.stem(), &[0; 8]].concat()[..8]);

        let Some(header) = &program.header else {
            self.place(&program, psp + PSP_PARAGRAPHS, 0);
            let stack = Far(psp, (size.min(0x1000) << 4).wrapping_sub(2));
            self.set_word(stack, 0);
            return Ok(Loaded { psp, stack, start: Far(psp, PSP_SIZE) });
        };
        // A program that wants nothing extra goes at the top of its block.
        let base =
            psp + if header.extra[1] == 0 { size - header.paragraphs } else { PSP_PARAGRAPHS };
        self.place(&program, base, base);
        let [stack, start] =
            [header.stack, header.start].map(|it| Far(it.0.wrapping_add(base), it.1));
        Ok(Loaded { psp, stack, start })
    }

    /// Keeps the running program's registers, for when a child of it ends.
    fn give_way(&mut self, to: u16) {
        self.kernel.parents.insert(self.kernel.psp, self.cpu.registers.clone());
        self.kernel.psp = to;
    }

    /// Function 4Bh.
    fn execute(&mut self, r: &Call) -> Served {
        let (path, parameters) = (self.path(r.ds_dx())?, r.es_bx());
        if r.ax.low() == 3 {
            let [segment, relocation] = [0, 2].map(|field| self.word(parameters.plus(field)));
            return self.read_executable(&path).map(|it| self.place(&it, segment, relocation));
        }
        let Loaded { psp, stack, start } = self.load(&path, parameters)?;
        let drives = BLOCKS.map(|at| check_drive(self.byte(Far(psp, at))).map_or(0xFF, |()| 0));
        let ax = u16::from_le_bytes(drives);
        self.give_way(psp);
        self.kernel.dta = Far(psp, TAIL);
        if r.ax.low() == 1 {
            let stack = stack.plus(2u16.wrapping_neg());
            self.set_word(stack, ax);
            self.set_words(parameters.plus(0x0E), &[stack.1, stack.0, start.1, start.0]);
            return Ok(());
        }
        // Small programs count on these, which DOS happens to leave.
        let (si, di, bp) = (start.1, stack.1, 0x091C);
        self.cpu.registers = Default::default();
        self.set_registers(&Call {
            ax,
            cx: 0xFF,
            dx: psp,
            si,
            di,
            bp,
            ds: psp,
            es: psp,
            ..Call::default()
        });
        self.resume(stack, start);
        Err(Error::Gone)
    }

    fn resume(&mut self, stack: Far, at: Far) {
        self.set_stack(stack);
        self.jump(at);
        self.cpu.registers.set_eflags(Eflags::IF);
    }

    /// Ends the running program, which may keep so many paragraphs and its files.
    pub fn terminate(&mut self, exit: u16, kept: Option<u16>) {
        let psp = self.kernel.psp;
        let (parent, vectors) = (self.word(Far(psp, PARENT)), self.bytes(Far(psp, VECTORS), 12));
        self.kernel.exit = exit;
        self.shells.remove(&psp);
        if let Some(size) = kept {
            _ = self.resize(psp, size.max(6));
        } else if parent != psp {
            (0..256).for_each(|handle| _ = self.close(handle));
            self.free_all(psp);
        }
        _ = self.drive.flush_all(&mut self.cpu.bus.socket);
        let Some(registers) = self.kernel.parents.get(&parent).filter(|_| !self.shells.is_empty())
        else {
            return self.ending = Some(Ok(exit.low()));
        };
        self.cpu.registers = registers.clone();
        self.kernel.psp = parent;
        self.kernel.dta = Far(parent, TAIL);
        self.set_bytes(Far(0, 4 * u16::from(TERMINATE_VECTOR)), &vectors);
        let back = self.vector(TERMINATE_VECTOR);
        self.resume(self.stack().plus(6), back);
    }

    pub(super) fn call_process(&mut self, r: &mut Call) -> Served {
        let status = u16::from(r.ax.low());
        match r.ax.high() {
            0x00 => self.terminate(NORMAL, None),
            0x31 => self.terminate(RESIDENT | status, Some(r.dx)),
            0x4C => self.terminate(NORMAL | status, None),
            _ => return self.manage_process(r),
        }
        Err(Error::Gone)
    }

    fn manage_process(&mut self, r: &mut Call) -> Served {
        match r.ax.to_be_bytes() {
            [0x26, _] => {
                let copy = self.bytes(Far(self.kernel.psp, 0), PSP_SIZE.into());
                self.set_bytes(Far(r.dx, 0), &copy);
                self.set_pointer(Far(r.dx, HANDLE_TABLE), Far(r.dx, HANDLES));
            }
            [0x55, _] => {
                let handles = self.inherit_handles();
                self.make_psp(r.dx, r.si, handles);
                self.give_way(r.dx);
            }
            // A resident program that borrows DOS must not lose the place of the parent that it was.
            [0x50, _] if self.kernel.parents.contains_key(&self.kernel.psp) => {
                self.kernel.psp = r.bx
            }
            [0x50, _] => self.give_way(r.bx),
            [0x4D, _] => r.ax = std::mem::take(&mut self.kernel.exit),
            [_, 0 | 1 | 3] => self.execute(r)?,
            _ => return Err(Error::MissingSubfunction),
        }
        Ok(())
    }

    /// Writes the parameters of function 4Bh at `at`, with a tail and the two names parsed from it.
    pub fn set_parameters(&mut self, at: Far, tail: &[u8]) {
        let [first, second, counted] = [0x10, 0x20, 0x30].map(|offset| at.plus(offset));
        self.set_words(at, &[0, counted.1, at.0, first.1, at.0, second.1, at.0]);
        self.set_bytes(counted, &[&[tail.len() as u8], tail, b"\r"].concat());
        let mut words = tail.split(|byte| b" \t,;=".contains(byte)).filter(|it| !it.is_empty());
        for place in [first, second] {
            let mut block = [0; 16];
            fcb::parse(words.next().unwrap_or_default(), fcb::SKIP_SEPARATOR, &mut block);
            self.set_bytes(place, &block);
        }
    }
}
