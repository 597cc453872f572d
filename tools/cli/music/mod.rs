//! `vhw music`: a music player, as a program on the virtual PC.

mod render;
mod screen;

use anyhow::{Result, bail};
use vhw::{Adapter, Bus, Failure, Key, MILLISECOND, Nanos, Pc, Program, SECOND, Spec};
use vhw_host::{Command, PlayOptions};
use vhw_music::{Audio, Card, Repeat, Song};

use screen::Screen;

const ABOUT: &str = "Play an S3M, GDM, MOD or MIDI file, or render it with --wav";
const MACHINE: Spec = Spec::new(Adapter::Vga, Bus::Pci);
const VOLUME_STEP: u8 = 10;

pub const COMMAND: Command =
    Command { name: "music", arguments: "FILE", about: ABOUT, program: Some(&PLAYER), run };

/// Its DOS arguments are the file, the card and the most nanoseconds to play.
static PLAYER: Program = Program::new("music", |_| MACHINE, play).title("vhw music");

#[derive(clap::Args)]
struct Options {
    /// The song
    file: String,
    /// The card that plays modules; MIDI always plays on the Sound Blaster's OPL3
    #[arg(long, value_parser = ["gus", "sb"], ignore_case = true, default_value = "gus")]
    card: String,
    /// Stop after N seconds, if the song is longer
    #[arg(long, value_name = "N")]
    seconds: Option<f64>,
    #[command(flatten)]
    host: PlayOptions,
}

fn card(name: &str) -> Card {
    if name.eq_ignore_ascii_case("sb") { Card::SoundBlaster } else { Card::Gus }
}

fn run(words: &[String]) -> Result<u8> {
    let mut options: Options = vhw_host::parse("vhw music", ABOUT, words);
    let limit = match options.seconds {
        None => Nanos::MAX,
        Some(seconds) if seconds > 0.0 => (seconds * SECOND as f64) as Nanos,
        Some(_) => bail!("--seconds must be more than 0"),
    };
    let host = &mut options.host;
    let files = [&host.png, &host.record, &host.input, &host.bus_log, &host.resume];
    let needs_screen = host.frames.is_some() || files.iter().any(|file| file.is_some());
    if let Some(wav) = host.wav.as_ref().filter(|_| !needs_screen) {
        return render::render(&options.file, card(&options.card), limit, wav).map(|()| 0);
    }
    host.headless |= host.wav.is_some();
    vhw_host::play(&PLAYER, vec![options.file, options.card, limit.to_string()], host)
}

fn play(pc: &mut Pc) -> Result<(), Failure> {
    let [file, card_name, limit] = &pc.args().to_vec()[..] else {
        return Err(Failure::unusable("the player takes a file, a card and a time"));
    };
    let song = Song::parse(file, &pc.read_argument_file(file)?)?;
    let limit: Nanos = limit.parse()?;
    let mut audio = Audio::open(pc, card(card_name));
    audio.play(pc, &song, Repeat::Once)?;
    let mut screen = Screen::open(pc, file, &song, audio.card());
    let (mut paused, mut volume) = (false, 100u8);
    while let Some(status) = audio.status(pc).filter(|status| status.elapsed < limit) {
        screen.show(pc, &status, paused, volume);
        while pc.peek_key().is_some() {
            match pc.read_key().key() {
                Some(Key::Esc | Key::Q) => {
                    audio.close(pc);
                    return Ok(());
                }
                Some(Key::Space | Key::P) => paused = !paused,
                Some(Key::Up) => volume = (volume + VOLUME_STEP).min(100),
                Some(Key::Down) => volume = volume.saturating_sub(VOLUME_STEP),
                _ => {}
            }
            audio.pause(pc, paused);
            audio.set_music_volume(pc, volume);
        }
    }
    // The last notes are still dying away.
    audio.stop(pc);
    pc.delay(100 * MILLISECOND);
    audio.close(pc);
    Ok(())
}
