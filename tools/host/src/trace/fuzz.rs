//! Arbitrary bytes as a trace.

use super::chunk::{ChunkWriter, Kind};
use super::codec::{Put, Take};
use super::film::Film;
use super::{Replay, Trace, info};
use anyhow::Result;
use miniz_oxide::deflate::compress_to_vec;
use vhw::host::Detail;
use vhw::{Adapter, Bus, Program, Spec};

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
pub fn fuzz(bytes: &[u8]) {
    let attempt = || -> Result<()> {
        let file = tempfile::NamedTempFile::new()?;
        if bytes.starts_with(b"VHW") {
            std::fs::write(&file, bytes)?;
        } else {
            let (mut parts, mut body) = (Take(bytes), Vec::new());
            let mut chunks = ChunkWriter::new(file.reopen()?)?;
            chunks.write(Kind::Header, parts.block()?)?;
            body.block(&compress_to_vec(parts.block()?, 0));
            body.block(&compress_to_vec(parts.0, 0));
            chunks.write(Kind::Body, &body)?;
        }
        let trace = Trace::open(file.path())?;
        _ = [false, true].map(|json| info(&trace, json));
        if let Ok(mut replay) = Replay::new(&trace, &[&TOY]) {
            replay.follow(3, |_, _| Detail::NONE)?;
            let endings = replay.run.finish()?;
            assert!(endings.iter().all(|ending| *ending == crate::machine::Ending::Stopped));
        }
        let mut film = Film::new(&trace, 0)?;
        film.seek(20).map(|()| _ = film.all_pictures())
    };
    _ = attempt();
}
