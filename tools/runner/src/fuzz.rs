//! What `tools/fuzz` does with arbitrary bytes. None of it may panic or hang.

use crate::cable::Protocol;
use crate::compare::Comparison;
use crate::machine::Ending;
use crate::replay::Replay;
use crate::trace::chunk::{ChunkWriter, Kind};
use crate::trace::codec::{Put, Take};
use crate::trace::{Film, Trace};
use anyhow::Result;
use miniz_oxide::deflate::compress_to_vec;
use vhw::host::{Detail, Input, Rig};
use vhw::{Adapter, Bus, MILLISECOND, Program, Spec};

static TOY: Program = Program::new(
    "toy",
    |_| Spec::new(Adapter::Vga, Bus::Isa),
    |pc| {
        _ = (pc.date(), pc.env("CABLE"), pc.read_file("tally"), pc.list_files(""));
        loop {
            pc.halt();
            _ = (pc.inb(0x201), pc.inb(0x3F8), pc.int33(Default::default()));
        }
    },
);

/// As a whole file if it begins like one. Otherwise as a header block, a records block and
/// pictures, which are packed with good checks so that the decoders are reached.
pub fn trace(bytes: &[u8]) {
    let attempt = || -> Result<()> {
        let mut file = bytes.to_vec();
        if !bytes.starts_with(b"VHW") {
            let (mut parts, mut body) = (Take(bytes), Vec::new());
            let mut chunks = ChunkWriter::new(Vec::new())?;
            chunks.write(Kind::Header, parts.block()?)?;
            body.block(&compress_to_vec(parts.block()?, 0));
            body.block(&compress_to_vec(parts.0, 0));
            chunks.write(Kind::Body, &body)?;
            file = chunks.out;
        }
        let trace = Trace::from_bytes("trace", file)?;
        _ = Comparison::of([&trace, &trace], &[], &[]);
        if let Ok(mut replay) = Replay::new(&trace, &[&TOY]) {
            replay.follow(3, |_, _| Detail::NONE)?;
            assert!(replay.run().finish()?.iter().all(|ending| *ending == Ending::Stopped));
        }
        let mut film = Film::new(&trace, 0)?;
        film.seek(20).map(|()| _ = film.all_pictures())
    };
    _ = attempt();
}

/// As the far end of a cable. The first four bytes set a UART up, and the rest are decoded and
/// arrive at it while it is read.
pub fn cable(bytes: &[u8]) {
    let Some((&[divisor, line, fifos, modem], stream)) = bytes.split_first_chunk() else { return };
    let mut pc = Rig::new(Spec::new(Adapter::Vga, Bus::Instant));
    for (register, value) in
        [(3, 0x80), (0, divisor), (3, line & 0x7F), (2, fifos), (4, modem), (1, 15)]
    {
        pc.outb(0x3F8 + register, value);
    }
    let mut protocol = Protocol::new(line & 0x80 != 0);
    for piece in stream.chunks(64) {
        for signal in piece.iter().filter_map(|&byte| protocol.decode(byte)) {
            pc.input(0, Input::Serial(signal));
        }
        pc.delay(MILLISECOND / 4);
        _ = [2, 5, 0, 6].map(|register| pc.inb(0x3F8 + register));
    }
}
