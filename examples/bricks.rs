//! Bricks, ported from `bricks.asm`, whose every picture it matches. Any key serves the ball, the arrows
//! steer the bat, and Esc leaves.

use vhw::{Adapter, Bus, Failure, Pc, Program, Spec};

pub(crate) static BRICKS: Program =
    Program::new("bricks", |_| Spec::new(Adapter::Vga, Bus::Pci), play);

const VIDEO: u32 = 0xA0000;
const PITCH: u32 = 80;
const PAGE: u32 = PITCH * 240;
/// The background, out of sight.
const SKY: u32 = VIDEO + 2 * PAGE;
const BAT_Y: i32 = 224;

struct Game {
    bat: i32,
    steer: i32,
    x: i32,
    y: i32,
    drift: i32,
    fall: i32,
    /// Ten bricks of 32 pixels by six of 8, from row 24.
    wall: [bool; 60],
}

impl Game {
    fn step(&mut self) {
        if (0..=320 - 48).contains(&(self.bat + self.steer)) {
            self.bat += self.steer;
        }
        if self.fall != 0 {
            self.move_ball();
        }
        if self.fall == 0 {
            self.x = self.bat + 22;
            self.y = BAT_Y - 4;
        }
    }

    fn move_ball(&mut self) {
        match self.x + self.drift {
            x @ 0..=316 => self.x = x,
            _ => self.drift = -self.drift,
        }
        let y = self.y + self.fall;
        if y > BAT_Y - 4 {
            self.fall = if (-3..48).contains(&(self.x - self.bat)) { -self.fall } else { 0 };
            return;
        }
        let mut brick =
            || std::mem::take(&mut self.wall[((y - 24) / 8 * 10 + self.x / 32) as usize]);
        if y < 0 || (24..72).contains(&y) && brick() {
            self.fall = -self.fall;
        }
        if y >= 0 {
            self.y = y;
        }
    }

    fn draw(&self, pc: &mut Pc, page: u32) {
        pc.outw(0x3C4, 0x0F02);
        pc.outw(0x3CE, 0x4105); // write mode 1 copies four pixels a byte
        pc.copy(SKY, VIDEO + page, PAGE);
        pc.outw(0x3CE, 0x4005);
        for brick in (0..60).filter(|&brick| self.wall[brick as usize]) {
            let (column, row) = (brick % 10, brick / 10);
            block(pc, page, [32 * column, 24 + 8 * row, 31, 7], 40 + 2 * row as u8);
        }
        block(pc, page, [self.bat, BAT_Y, 48, 6], 53);
        block(pc, page, [self.x, self.y, 4, 4], 67);
    }
}

/// It has a light top and a dark foot.
#[track_caller]
fn block(pc: &mut Pc, page: u32, place: [i32; 4], colour: u8) {
    let [left, top, width, height] = place.map(|it| it as u32);
    for x in left..left + width {
        pc.outw(0x3C4, 0x0100 << (x % 4) | 2);
        for row in 0..height {
            let shade = if row == 0 { 15 } else { colour + 72 * u8::from(row == height - 1) };
            pc.poke(VIDEO + page + (top + row) * PITCH + x / 4, shade);
        }
    }
}

fn play(pc: &mut Pc) -> Result<(), Failure> {
    pc.set_mode(0x13);
    pc.outw(0x3C4, 0x0604); // chain-4 off
    pc.outb(0x3C2, 0xE3); // 480 lines at 60 Hz
    for register in [0x2C11, 0x0D06, 0x3E07, 0x4109, 0xEA10, 0xDF12, 0x0014, 0xE715, 0x0616, 0xE317]
    {
        pc.outw(0x3D4, register);
    }
    pc.outb(0x3C8, 128); // colours 128 to 187 are a dusk
    for band in 0..60 {
        for level in [band / 2, band / 4, band / 4 + 12] {
            pc.outb(0x3C9, level);
        }
        pc.fill(SKY + u32::from(band) * 4 * PITCH, 4 * PITCH, 128 + band);
    }

    let mut game =
        Game { bat: 136, steer: 0, x: 158, y: BAT_Y - 4, drift: 2, fall: 0, wall: [true; 60] };
    for page in [PAGE, 0].into_iter().cycle() {
        game.draw(pc, page);
        pc.outw(0x3D4, page as u16 | 0x0C);
        pc.wait_port(0x3DA, 8, 0);
        pc.wait_port(0x3DA, 8, 8);
        if pc.peek_key().is_some() {
            game.steer = match pc.read_key().scan {
                0x01 => break,
                0x4B => -3,
                0x4D => 3,
                _ => 0,
            };
            game.fall = if game.fall == 0 { -3 } else { game.fall };
        }
        game.step();
    }
    pc.set_mode(3);
    Ok(())
}

fn main() -> std::process::ExitCode {
    vhw_host::main(&BRICKS)
}
