//! The Sound Blaster 16: auto-init DMA over a buffer of two halves, each mixed while the other
//! plays. Its interrupt, 172 times a second, is also the clock of both players.

use vhw::{MICROSECOND, MILLISECOND, Memory, Pc};

use super::dma::{Channel, Mode};
use super::mixer::Mixer;
use super::output::Output;
use crate::engine::Engine;
use crate::time::RATE;

const MIXER_ADDRESS: u16 = 0x4;
const MIXER_DATA: u16 = 0x5;
const RESET: u16 = 0x6;
const READ_DATA: u16 = 0xA;
const WRITE: u16 = 0xC;
const READ_STATUS: u16 = 0xE;
const ACKNOWLEDGE_16: u16 = 0xF;

const READY: u8 = 0xAA;
const SET_RATE: u8 = 0x41;
const PLAY_16_AUTO_INIT: u8 = 0xB6;
const SIGNED_STEREO: u8 = 0x30;
const GET_VERSION: u8 = 0xE1;

/// The left registers of the master, voice and MIDI volumes and the output gain, each at 0 dB.
const LEVELS: [(u8, u8); 4] = [(0x30, 0xF8), (0x32, 0xF8), (0x34, 0xF8), (0x41, 0x00)];

const HALF_FRAMES: usize = 256;
const HALF_BYTES: u32 = 4 * HALF_FRAMES as u32;

pub struct Blaster {
    base: u16,
    irq: u8,
    channel: Channel,
    buffer: u32,
    /// Whether each half holds silence already.
    blank: [bool; 2],
    mixer: Mixer,
    until_tick: usize,
}

impl Blaster {
    /// Looks for a DSP of version 4 where `BLASTER` says, as in `A220 I5 D1 H5`.
    pub fn detect(pc: &mut Pc) -> Option<Blaster> {
        let setting = pc.env("BLASTER")?.to_ascii_uppercase();
        let field = |letter| setting.split_whitespace().find_map(|word| word.strip_prefix(letter));
        let mut card = Blaster {
            base: u16::from_str_radix(field('A')?, 16).ok().filter(|&base| base < 0x400)?,
            irq: field('I')?.parse().ok().filter(|&irq| irq < 16)?,
            channel: Channel::new(field('H').or(field('D'))?.parse().ok()?)?,
            buffer: 0,
            blank: [true; 2],
            mixer: Mixer::default(),
            until_tick: 0,
        };
        card.reset(pc).filter(|&reply| reply == READY)?;
        card.command(pc, &[GET_VERSION]);
        let [major, _minor] = [card.reply(pc)?, card.reply(pc)?];
        card.buffer = (major >= 4).then(|| pc.allocate(Memory::Dma, 2 * HALF_BYTES))??;
        Some(card)
    }

    fn reset(&self, pc: &mut Pc) -> Option<u8> {
        pc.outb(self.base + RESET, 1);
        pc.delay(3 * MICROSECOND);
        pc.outb(self.base + RESET, 0);
        self.reply(pc)
    }

    fn reply(&self, pc: &mut Pc) -> Option<u8> {
        let ready = pc.poll_port(self.base + READ_STATUS, 0x80, 0x80, MILLISECOND);
        ready.then(|| pc.inb(self.base + READ_DATA))
    }

    fn command(&self, pc: &mut Pc, bytes: &[u8]) {
        for &byte in bytes {
            pc.poll_port(self.base + WRITE, 0x80, 0, MILLISECOND);
            pc.outb(self.base + WRITE, byte);
        }
    }

    fn fill(&mut self, pc: &mut Pc, half: usize, engine: &mut Engine) {
        let (mut sums, mut done, mut heard) = ([[0; 2]; HALF_FRAMES], 0, false);
        while done < HALF_FRAMES {
            if self.until_tick == 0 {
                self.until_tick = engine.tick(pc) as usize;
            }
            let count = self.until_tick.min(HALF_FRAMES - done);
            heard |= self.mixer.mix(&mut engine.voices, &mut sums[done..done + count]);
            done += count;
            self.until_tick -= count;
        }
        if !std::mem::replace(&mut self.blank[half], !heard) || heard {
            let mut words = [[0; 2]; 2 * HALF_FRAMES];
            for (word, &sum) in words.iter_mut().zip(sums.as_flattened()) {
                *word = (sum.clamp(i16::MIN.into(), i16::MAX.into()) as i16).to_le_bytes();
            }
            pc.write(self.buffer + half as u32 * HALF_BYTES, words.as_flattened());
        }
    }
}

impl Output for Blaster {
    fn irq(&self) -> u8 {
        self.irq
    }

    fn effect_voices(&self) -> usize {
        8
    }

    fn fm_port(&self) -> Option<u16> {
        Some(self.base)
    }

    fn open(&mut self, pc: &mut Pc) {
        for (left, value) in LEVELS {
            for register in [left, left + 1] {
                pc.outb(self.base + MIXER_ADDRESS, register);
                pc.outb(self.base + MIXER_DATA, value);
            }
        }
        pc.fill(self.buffer, 2 * HALF_BYTES, 0);
        self.channel.start(pc, Mode::AutoInit, self.buffer, 2 * HALF_BYTES);
        let [rate_high, rate_low] = (RATE as u16).to_be_bytes();
        let [low, high] = (2 * HALF_FRAMES as u16 - 1).to_le_bytes();
        self.command(pc, &[SET_RATE, rate_high, rate_low]);
        self.command(pc, &[PLAY_16_AUTO_INIT, SIGNED_STEREO, low, high]);
    }

    fn close(&mut self, pc: &mut Pc) {
        self.reset(pc);
        self.channel.stop(pc);
        pc.free(self.buffer);
    }

    fn serve(&mut self, pc: &mut Pc, engine: &mut Engine) {
        pc.inb(self.base + ACKNOWLEDGE_16);
        // Asking the 8237, rather than counting, stays right after a missed interrupt.
        let in_first_half = self.channel.bytes_left(pc) > HALF_BYTES;
        self.fill(pc, in_first_half.into(), engine);
        engine.advance_midi(pc, HALF_FRAMES as u32);
    }

    fn restart(&mut self, _pc: &mut Pc, _engine: &mut Engine) {
        self.until_tick = 0;
    }
}
