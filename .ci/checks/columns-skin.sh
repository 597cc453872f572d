#!/bin/sh
# Plays Columns in a skin whose MusicFile is a GDM of the period, and listens for its music and effects.
set -eu
exec "$PYTHON" - "$VHW" "$SHARED/corpus/gdm/songs/ttp.gdm" <<'PYTHON'
import pathlib, struct, subprocess, sys, tempfile, wave
import numpy as np

vhw, song = sys.argv[1], pathlib.Path(sys.argv[2])
gdm, RATE = song.read_bytes(), 44100

def run(*words):
    subprocess.run([vhw, *words, "--wav", folder / "out.wav"], check=True)
    with wave.open(str(folder / "out.wav")) as file:
        return np.frombuffer(file.readframes(file.getnframes()), "<i2").reshape(-1, 2).sum(1) * 1.0

def game(music, effects):
    (folder / "columns.cfg").write_text(f"columns 1\nmusic {music}\neffects {effects}\nskin ttp")
    (folder / "keys").write_text("20 tap enter\n30 tap enter\n120 tap up\n260 down down\n")
    return run("columns", "--headless", "--dir", folder, "--input", folder / "keys", "--frames", "380")

def sample(number):
    """The start of a sample, straight from the file."""
    headers, start = struct.unpack_from("<II", gdm, 128)
    start += sum(struct.unpack_from("<I", gdm, headers + 62 * n + 45)[0] for n in range(number - 1))
    (rate,) = struct.unpack_from("<H", gdm, headers + 62 * (number - 1) + 58)
    frames = np.frombuffer(gdm, np.uint8, 2000, start) - 128.0
    return np.interp(np.arange(0, 1999, rate / RATE), np.arange(2000), frames)

def likeness(heard, wanted):
    """The best correlation at any offset."""
    size, count = 1 << 20, len(heard) - len(wanted)
    products = np.fft.irfft(np.fft.rfft(heard, size) * np.fft.rfft(wanted, size).conj())[:count]
    energy = np.cumsum(heard**2)
    return (products / np.sqrt((energy[len(wanted):] - energy[:count] + 1e6) * (wanted @ wanted))).max()

with tempfile.TemporaryDirectory() as folder:
    folder = pathlib.Path(folder)
    (folder / "skins/ttp").mkdir(parents=True)
    (folder / "skins/ttp/ttp.gdm").write_bytes(gdm)
    (folder / "skins/ttp.skn").write_bytes(b"MusicFile TTP.GDM\r\nMusicSFX 10, 11, 12, 13\r\n")
    effects = game(0, 100)
    found = {
        "music": likeness(game(100, 0), run("music", song, "--card", "sb", "--seconds", "4")),
        "bump": likeness(effects, sample(9)),
        "rotate": likeness(effects, sample(10)),
    }
    unplayed = likeness(effects, sample(13))
print(*(f"{name} {value:.2f}" for name, value in found.items()), f"unplayed sample {unplayed:.2f}", sep=", ")
sys.exit(int(min(found.values()) < 0.9 or unplayed > 0.7))
PYTHON
