use crate::sound::bus::{DmaLines, Exchange};
use crate::sound::dma::Dma;

use super::bench::Bench;

struct Board {
    dma: Dma,
    ram: Vec<u8>,
}

impl Board {
    /// Channel 1 or 5, unmasked, in page 2. A byte of memory holds its address's low byte plus
    /// its page.
    fn new(channel: u8, mode: u8, address: u16, count: u16) -> Board {
        let ram = (0..0x4_0000u32).map(|address| (address + (address >> 16)) as u8).collect();
        let mut board = Board { dma: Dma::new(), ram };
        let port = |register: u16| if channel < 4 { register } else { 0xC0 + 2 * register };
        board.dma.write(port(0xB), mode | 1);
        for (register, word) in [(2, address), (3, count)] {
            word.to_le_bytes().into_iter().for_each(|byte| board.dma.write(port(register), byte));
        }
        board.dma.write(if channel < 4 { 0x83 } else { 0x8B }, 2);
        board.dma.write(port(0xA), 1);
        board
    }

    fn take(&mut self, channel: u8, bytes: u64) -> Vec<u8> {
        let mut taken = Vec::new();
        let mut take = |run: &[u8]| taken.extend(run);
        self.dma.lines(&mut self.ram).request(channel, bytes, Exchange::Take(&mut take));
        taken
    }

    fn read(&mut self, port: u16) -> u8 {
        self.dma.read(port, std::iter::empty())
    }

    fn word(&mut self, port: u16) -> u16 {
        u16::from_le_bytes([self.read(port), self.read(port)])
    }
}

#[test]
fn a_channel_moves_one_more_than_its_count_and_masks_itself() {
    let mut board = Board::new(1, 0x48, 0x10, 2);
    assert_eq!(board.take(1, 9), [0x12, 0x13, 0x14]);
    assert_eq!([board.word(2), board.word(3)], [0x13, 0xFFFF]);
    assert_eq!(board.read(0x0F) & 2, 2);
}

#[test]
fn terminal_count_shows_in_the_status_until_it_is_read() {
    let mut board = Board::new(1, 0x48, 0, 1);
    board.take(1, 1);
    assert_eq!(board.read(8), 0);
    board.take(1, 1);
    assert_eq!([board.read(8), board.read(8)], [2, 0]);
}

#[test]
fn auto_initialize_starts_again() {
    assert_eq!(Board::new(1, 0x58, 0x10, 1).take(1, 5), [0x12, 0x13, 0x12, 0x13, 0x12]);
}

#[test]
fn decrement_goes_down() {
    assert_eq!(Board::new(1, 0x68, 0x10, 2).take(1, 3), [0x12, 0x11, 0x10]);
}

#[test]
fn the_address_wraps_within_its_page() {
    assert_eq!(Board::new(1, 0x48, 0xFFFF, 1).take(1, 2), [0x01, 0x02]);
}

#[test]
fn the_second_controller_counts_words_through_128_kb() {
    let mut board = Board::new(5, 0x48, 0x7FFF, 1);
    assert_eq!(board.take(5, 8), [0x00, 0x01, 0x03, 0x04]);
    assert_eq!(board.word(0xC4), 0x8001);
}

#[test]
fn only_a_write_transfer_changes_memory_and_verify_only_counts() {
    for (mode, stored) in [(0x44, 0x99), (0x48, 0x12), (0x40, 0x12)] {
        let Board { mut dma, mut ram } = Board::new(1, mode, 0x10, 0);
        assert_eq!(dma.lines(&mut ram).request(1, 1, Exchange::Give(&mut || 0x99)), 1);
        assert_eq!(ram[0x2_0010], stored);
    }
}

#[test]
fn memory_that_is_not_there_reads_ff() {
    let mut board = Board::new(1, 0x48, 0, 1);
    board.dma.write(0x83, 0xF0);
    assert_eq!(board.take(1, 2), [0xFF; 2]);
}

#[test]
fn clearing_the_flip_flop_returns_to_the_low_byte() {
    let mut board = Board::new(1, 0x48, 0x1234, 0);
    board.read(2);
    board.dma.write(0x0C, 0);
    assert_eq!(board.word(2), 0x1234);
}

#[test]
fn masks_the_command_and_the_cascade_each_stop_a_channel() {
    for (stop, start) in [
        ((0x0A, 0x05), (0x0A, 0x01)),
        ((0x0F, 0x02), (0x0F, 0x0D)),
        ((0x0D, 0x00), (0x0E, 0x00)),
        ((0x08, 0x04), (0x08, 0x00)),
        ((0xD4, 0x04), (0xD4, 0x00)),
    ] {
        let mut board = Board::new(1, 0x48, 0, 9);
        board.dma.write(stop.0, stop.1);
        assert_eq!(board.take(1, 1), [], "{stop:X?}");
        board.dma.write(start.0, start.1);
        assert_eq!(board.take(1, 1), [2], "{start:X?}");
    }
}

#[test]
fn an_unanswered_request_shows_which_channel_a_card_uses() {
    let mut bench = Bench::new();
    bench.out(0x22C, &[0x14, 9, 0]);
    assert_eq!([bench.inb(0x08), bench.inb(0xD0)], [0x20, 0x00]);
    bench.out(0x22C, &[0xB0, 0, 9, 0]);
    assert_eq!([bench.inb(0x08), bench.inb(0xD0)], [0x00, 0x20]);
}
