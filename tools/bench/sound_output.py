#!/usr/bin/env python3
"""Listen to the window's sound through a 48 kHz PulseAudio null sink.

usage: sound_output.py VHW

Measures the gaps in a minute of Bub, how far the sound is behind the picture before and after a
stall, and what is printed when the device goes away. Exits 1 on a gap or a delay of 60 ms.
"""
import signal
import statistics
import subprocess
import sys
import tempfile
import time
import wave
from pathlib import Path

import numpy as np
from desktop import display, null_sink, running

RATE = 48000
PAREC = ["parec", "-d", "null.monitor", "--format=s16le", f"--rate={RATE}", "--channels=1", "--latency-msec=5"]
# Every half second, the screen turns white and the speaker sounds, both in one retrace.
FLASHES = """mode 13\nout 43 b6\nout 42 a9 04\ncli\nframe
repeat 30\nuntil 3da 08 00\nuntil 3da 08 08\nend\nout 3c8 00\nout 3c9 3f 3f 3f\nout 61 03
repeat 5\nuntil 3da 08 00\nuntil 3da 08 08\nend\nout 3c8 00\nout 3c9 00 00 00\nout 61 00\n"""


def envelope(samples: np.ndarray, rate: int) -> np.ndarray:
    """Loudness in each millisecond."""
    edges = np.arange(0, len(samples) - 1, rate / 1000).astype(int)
    return np.add.reduceat(abs(np.diff(samples.astype(float))), edges) / (rate / 1000)


def gaps(vhw: str, folder: Path) -> int:
    """Finds each half second of the machine's own sound in what was heard. A gap or a skip is a
    jump in that offset beyond what following the clock's drift can do, or a hole in the sound."""
    with open(folder / "heard", "wb") as file, running(PAREC, stdout=file):
        time.sleep(2)
        subprocess.run([vhw, "bub", "--scale", "1", "--frames", "3900", "--wav", folder / "made.wav"], check=True)
    with wave.open(str(folder / "made.wav")) as wav:
        made = envelope(np.frombuffer(wav.readframes(wav.getnframes()), "<i2").reshape(-1, 2).mean(axis=1), 44100)
    heard = envelope(np.fromfile(folder / "heard", "<i2"), RATE)
    first = int(np.argmax(made > 5))
    offset, count = int(np.argmax(heard > 5)) - first, 0
    for start in range(first + 500, first + 60_500, 500):
        piece = made[start:start + 500]
        if not piece.any():  # The silence between two songs fits any offset.
            continue
        fits = [np.corrcoef(piece, heard[start + offset + lag:][:500])[0, 1] for lag in range(-60, 61)]
        jump = int(np.argmax(fits)) - 60
        offset += jump
        hole = (heard[start + offset:][:500] < 0.05 * piece) & (piece > 20)
        count += abs(jump) > 4 or hole.sum() > 2
    return count


def delays(pixels: memoryview, seconds: float) -> list[float]:
    """Milliseconds from each flash on the screen to its beep at the sink."""
    found, flashed, white, loud = [], None, True, 0.0
    with running(PAREC, stdout=subprocess.PIPE, bufsize=0) as listener:
        assert listener.stdout
        end = time.monotonic() + seconds
        while (now := time.monotonic()) < end:
            chunk = np.frombuffer(listener.stdout.read(4096), "<i2")
            now, was_white, white = time.monotonic(), white, pixels[4 * (800 * 300 + 400)] > 128
            flashed = now if white and not was_white else flashed
            if abs(chunk.astype(int)).max(initial=0) > 1000:
                found += [1000 * (now - flashed)] if flashed and now - loud > 0.2 else []
                loud = now
    return found


def main() -> int:
    vhw = sys.argv[1]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        with display(folder) as pixels, null_sink(folder) as server:
            count = gaps(vhw, folder)
            print(f"gaps in a minute of Bub: {count}")
            (folder / "flash.ports").write_text(FLASHES)
            script = [vhw, "script", folder / "flash.ports", "--window", "--scale", "2"]
            with running(PAREC, stdout=subprocess.DEVNULL), running(script, stderr=subprocess.PIPE, text=True) as game:
                time.sleep(3)
                before = statistics.median(delays(pixels, 6))
                for what in signal.SIGSTOP, signal.SIGCONT:
                    game.send_signal(what)
                    time.sleep(1)
                after = statistics.median(delays(pixels, 6))
                print(f"sound behind the picture: {before:.0f} ms; after a stall of a second: {after:.0f} ms")
                server.terminate()
                time.sleep(5)
                alive = game.poll() is None
            print(f"with the device gone, the run {'goes on' if alive else 'ends'} and prints {game.communicate()[1]!r}")
    return int(count > 0 or max(before, after) >= 60 or not alive)


if __name__ == "__main__":
    sys.exit(main())
