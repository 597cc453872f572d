//! The device CON, and functions 01h to 0Ch, which use standard input and output.

use super::handles::{STDIN, STDOUT};
use super::{Error, Served, process};
use crate::board::Far;
use crate::call::{Call, Halves};
use crate::drive::to_text;
use crate::machine::Dos;
use crate::rom::Routine;
use std::collections::VecDeque;
use vhw_x86::Eflags;

const CTRL_C: u8 = 0x03;
const BACKSPACE: u8 = 0x08;
const END_OF_FILE: u8 = 0x1A;
const ESCAPE: u8 = 0x1B;
const TAB_STOP: usize = 8;
/// The longest line that is typed for a handle, and that is printed on the host.
const LONGEST_TYPED: usize = 127;
const LONGEST_PRINTED: usize = 4096;

#[derive(Default)]
pub struct Console {
    pub is_break_pressed: bool,
    /// The second byte of a key that has no character.
    scan_code: Option<u8>,
    /// The line being typed.
    typed: Vec<u8>,
    /// What is left of a finished line, for reads by handle.
    unread: VecDeque<u8>,
    /// The line being printed, and the place in it.
    printed: Vec<u8>,
    column: usize,
    /// The stack of the call that Ctrl-C has broken into.
    broken: Far,
}

impl Dos<'_> {
    /// Puts bytes on the screen, and each finished line on the host's standard output.
    pub fn show(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            let console = &mut self.kernel.console;
            match byte {
                b'\t' => {
                    let spaces = TAB_STOP - console.column % TAB_STOP;
                    self.show(&[b' '; TAB_STOP][..spaces]);
                    continue;
                }
                b'\r' => console.column = 0,
                BACKSPACE => console.column = console.column.saturating_sub(1),
                b'\n' => self.print_line(),
                0x07 => {}
                _ => {
                    console.printed.resize(console.printed.len().max(console.column + 1), b' ');
                    console.printed[console.column] = byte;
                    console.column += 1;
                    if console.column == LONGEST_PRINTED {
                        self.print_line();
                    }
                }
            }
            self.bios(0x10, Call { ax: 0x0E00 | u16::from(byte), bx: 7, ..Call::default() });
        }
    }

    fn print_line(&mut self) {
        let line = std::mem::take(&mut self.kernel.console.printed);
        self.kernel.console.column = 0;
        self.cpu.bus.socket.print(to_text(&line));
    }

    pub fn flush_console(&mut self) {
        if !self.kernel.console.printed.is_empty() {
            self.print_line();
        }
    }

    fn keyboard(&mut self, function: u16) -> Call {
        self.bios(0x16, Call { ax: function << 8, ..Call::default() })
    }

    pub(super) fn peek_key(&mut self) -> Option<u8> {
        let waiting = Some(self.keyboard(1)).filter(|r| !r.zero).map(|r| r.ax.low());
        let console = &self.kernel.console;
        console.scan_code.or(console.is_break_pressed.then_some(CTRL_C)).or(waiting)
    }

    pub fn take_key(&mut self) -> Served<u8> {
        self.peek_key().ok_or(Error::Wait)?;
        if let Some(code) = self.kernel.console.scan_code.take() {
            return Ok(code);
        }
        let key = if self.keyboard(1).zero { 0 } else { self.keyboard(0).ax };
        if std::mem::take(&mut self.kernel.console.is_break_pressed) {
            return Ok(CTRL_C);
        }
        self.kernel.console.scan_code = (key.low() == 0).then_some(key.high());
        Ok(key.low())
    }

    fn check_break(&mut self) -> Served {
        if self.kernel.console.scan_code.is_none() && self.peek_key() == Some(CTRL_C) {
            self.take_key()?;
            return Err(Error::Break);
        }
        Ok(())
    }

    pub(super) fn begin_break(&mut self) {
        self.show(b"^C\r\n");
        self.kernel.console.typed.clear();
        self.kernel.console.broken = self.stack();
        self.jump(Routine::Break.entry());
    }

    /// A handler that returns by RETF with the carry set ends the program. Otherwise the call is made again.
    pub fn after_break(&mut self) {
        let is_far_return = self.stack() != self.kernel.console.broken;
        if is_far_return && self.cpu.registers.eflags().contains(Eflags::CF) {
            return self.terminate(process::INTERRUPTED, None);
        }
        self.set_stack(self.stack().plus(2 * u16::from(is_far_return)));
        self.jump(Routine::Vector(0x21).entry());
    }

    /// Takes keys into the line being typed, and returns it at Enter.
    fn edit_line(&mut self, most: usize) -> Served<Vec<u8>> {
        self.cpu.bus.socket.expect_text();
        loop {
            self.check_break()?;
            let key = self.take_key()?;
            let console = &mut self.kernel.console;
            let erased = match key {
                b'\r' => return Ok(std::mem::take(&mut console.typed)),
                0 => {
                    console.scan_code = None;
                    0
                }
                BACKSPACE => console.typed.pop().iter().len(),
                ESCAPE => console.typed.drain(..).len(),
                _ if console.typed.len() < most => {
                    console.typed.push(key);
                    self.show(&[key]);
                    0
                }
                _ => 0,
            };
            self.show(&b"\x08 \x08".repeat(erased));
        }
    }

    /// A read by handle: of keys as they come if it is raw, and otherwise of a line.
    pub(super) fn read_console(&mut self, most: usize, is_raw: bool) -> Served<Vec<u8>> {
        while is_raw && self.kernel.console.unread.len() < most {
            let key = self.take_key()?;
            self.kernel.console.unread.push_back(key);
        }
        if most > 0 && self.kernel.console.unread.is_empty() {
            let line = self.edit_line(LONGEST_TYPED)?;
            self.show(b"\r\n");
            let whole = line.into_iter().chain(*b"\r\n");
            self.kernel.console.unread.extend(whole.take_while(|&byte| byte != END_OF_FILE));
        }
        let unread = &mut self.kernel.console.unread;
        Ok(unread.drain(..most.min(unread.len())).collect())
    }

    fn input(&mut self) -> Served<u8> {
        if self.is_console(STDIN) {
            return self.take_key();
        }
        Ok(self.read(STDIN, 1).ok().and_then(|bytes| bytes.first().copied()).unwrap_or(END_OF_FILE))
    }

    /// Writes to standard output, if there is any.
    pub fn output(&mut self, bytes: &[u8]) {
        if !bytes.is_empty() {
            _ = self.write(STDOUT, bytes);
        }
    }

    /// Function 0Ah.
    fn input_line(&mut self, buffer: Far) -> Served {
        let Some(most) = usize::from(self.byte(buffer)).checked_sub(1) else { return Ok(()) };
        let mut line = Vec::new();
        if self.is_console(STDIN) {
            line = self.edit_line(most)?;
        } else {
            while let Some(byte) =
                Some(self.input()?).filter(|it| ![b'\r', END_OF_FILE].contains(it))
            {
                line.extend(Some(byte).filter(|&byte| byte != b'\n' && line.len() < most));
            }
            self.output(&line);
        }
        self.output(b"\r");
        self.set_bytes(buffer.plus(1), &[&[line.len() as u8], &line[..], b"\r"].concat());
        Ok(())
    }

    pub(super) fn call_console(&mut self, r: &mut Call) -> Served {
        let (function, dl) = (r.ax.high(), r.dx.low());
        if matches!(function, 0x01 | 0x02 | 0x08 | 0x09 | 0x0B) {
            self.check_break()?;
        }
        match function {
            0x01 | 0x07 | 0x08 => {
                r.ax.set_low(self.input()?);
                self.output(&[r.ax.low()][..usize::from(function == 0x01)]);
            }
            0x06 if dl == 0xFF => {
                r.zero = !self.is_ready(STDIN);
                r.ax.set_low(if r.zero { 0 } else { self.input()? });
            }
            0x02 | 0x06 => {
                self.output(&[dl]);
                r.ax.set_low(dl);
            }
            0x03 => r.ax.set_low(self.read(3, 1)?.first().copied().unwrap_or(END_OF_FILE)),
            0x04 | 0x05 => _ = self.write(u16::from(function) - 1, &[dl]),
            0x09 => {
                let text = self.string(r.ds_dx(), b'$', u16::MAX);
                self.output(&text);
                r.ax.set_low(b'$');
            }
            0x0A => self.input_line(r.ds_dx())?,
            0x0B => r.ax.set_low(if self.is_ready(STDIN) { 0xFF } else { 0 }),
            _ => {
                // A buffer whose pointers a program has spoilt may never be empty.
                (0..256).map_while(|_| self.take_key().ok()).count();
                if matches!(r.ax.low(), 0x01 | 0x06..=0x08 | 0x0A) {
                    // If it has to wait, it is not this function that is called again.
                    r.ax <<= 8;
                    self.set_registers(r);
                    return self.call_console(r);
                }
                r.ax.set_low(0);
            }
        }
        Ok(())
    }
}
