#!/usr/bin/env python3
"""How loud the games are, and how their songs would come through small speakers.

usage: loudness.py VHW [--titles]

Loudness is that of ITU-R BS.1770, at the default volumes: 25 seconds of each title, and of play under
random keys with and without the music. Exits 1 if the games are over 3 LU apart (5 with the speaker),
if effects are over 6 LU from their music, or if a song has a fifth of its energy under 60 Hz or is mono.
"""
import random
import subprocess
import sys
import tempfile
import wave
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Sound = NDArray[np.float64]
RATE = 44100
GAMES = ["bub", "columns", "dsnake", "raider", "squasher"]
# The standard's two filters, at its own 48 kHz.
WEIGHTING: list[tuple[list[float], list[float]]] = [
    ([1.53512485958697, -2.69169618940638, 1.19839281085285], [1, -1.69065929318241, 0.73248077421585]),
    ([1, -2, 1], [1, -1.99004745483398, 0.99007225036621]),
]
# A file that turns a game's music off.
NO_MUSIC = {
    "columns": ("COLUMNS.CFG", "columns 1\nmusic 0"),
    "dsnake": ("config.dat", "dsnake config 1\nmusic 0"),
    "raider": ("RAIDER.CFG", '"raider settings",1\nmusic,0'),
}


def heard(folder: Path, command: list[str]) -> Sound:
    subprocess.run([*command, "--wav", folder / "out.wav"], check=True, stdout=subprocess.DEVNULL)
    with wave.open(str(folder / "out.wav")) as file:
        return np.frombuffer(file.readframes(25 * RATE), "<i2").reshape(-1, 2) / 32768


def loudness(sound: Sound) -> float:
    delay = np.exp(-2j * np.pi * np.fft.rfftfreq(len(sound), 48000 / RATE))
    shelf, high_pass = (np.polyval(b[::-1], delay) / np.polyval(a[::-1], delay) for b, a in WEIGHTING)
    gain = np.asarray(shelf * high_pass)
    power = (np.fft.irfft(np.fft.rfft(sound, axis=0) * gain[:, None], axis=0) ** 2).sum(axis=1)
    blocks = np.array([power[at:at + RATE * 4 // 10].mean() for at in range(0, len(power) - RATE, RATE // 10)])
    blocks = blocks[blocks > 1e-7]
    return float(10 * np.log10(blocks[blocks > blocks.mean() / 10].mean()) - 0.691)


def game_loudness(vhw: str, game: str, keys: str, settings: tuple[str, str] = ("none", "")) -> float:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "keys").write_text(keys)
        (folder / settings[0]).write_text(settings[1])
        options = ["--headless", "--dir", name, "--input", f"{name}/keys", "--frames", "1500"]
        return loudness(heard(folder, [vhw, game, *options]))


def are_level(vhw: str, what: str, keys: str) -> tuple[bool, dict[str, float]]:
    levels = {game: game_loudness(vhw, game, keys) for game in GAMES}
    print(f"{what}:", ", ".join(f"{game} {level:.1f}" for game, level in levels.items()), "LUFS")
    cards = [level for game, level in levels.items() if game != "squasher"]
    return max(cards) - min(cards) <= 3 and max(levels.values()) - min(levels.values()) <= 5, levels


def play_is_level(vhw: str) -> bool:
    dice = random.Random(1)
    keys = "".join(f"{frame} tap enter\n" for frame in range(100, 1500, 70))
    for frame in range(300, 1500, 25):
        key = dice.choice(["left", "right", "right", "up", "down", "space", "space"])
        keys += f"{frame} down {key}\n{frame + 20} up {key}\n"
    is_good, levels = are_level(vhw, "play", keys)
    for game, settings in NO_MUSIC.items():
        effects = game_loudness(vhw, game, keys, settings)
        print(f"{game}'s effects alone: {effects:.1f} LUFS")
        is_good &= abs(effects - levels[game]) <= 6
    return is_good


def song_carries(vhw: str, song: Path) -> bool:
    with tempfile.TemporaryDirectory() as name:
        sound = heard(Path(name), [vhw, "music", str(song), "--frames", "1750"])
    middle, side = sound.sum(axis=1), sound[:, 0] - sound[:, 1]
    energy = abs(np.fft.rfft(middle - middle.mean())) ** 2
    deep = energy[np.fft.rfftfreq(len(middle), 1 / RATE) < 60].sum() / energy.sum()
    width = 10 * np.log10((side ** 2).sum() / (middle ** 2).sum() + 1e-9)
    print(f"{song.parent.name}/{song.name}: {loudness(sound):.1f} LUFS, {deep:.0%} under 60 Hz, side {width:.0f} dB")
    return bool(deep < 0.2 and width > -25)


def main(vhw: str, titles_only: bool) -> bool:
    # A key now and then keeps the demo away.
    results = [are_level(vhw, "titles", "400 tap j\n800 tap j\n1200 tap j\n")[0]]
    if not titles_only:
        files = sorted((Path(__file__).parents[2] / "data").rglob("*"))
        results += [play_is_level(vhw)]
        results += [song_carries(vhw, file) for file in files if file.suffix in (".S3M", ".GDM", ".MID")]
    return all(results)


if __name__ == "__main__":
    sys.exit(0 if main(sys.argv[1], "--titles" in sys.argv) else 1)
