#!/usr/bin/env python3
"""Time `vhw music --card gus --wav` beside xmp on the corpus's modules.

usage: music_speed.py VHW CORPUS

Give it a release build. Each program renders each whole song to a file, in turn, and the least
CPU time (user and system) of three runs counts. The ratio is of CPU time per second of sound,
because xmp mistimes one song. Exits 1 if the median is over 1.
"""
import resource
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

RUNS = 3
BYTES_A_SECOND = 4 * 44100


def speed(command, wav):
    """Seconds of sound made for each second of CPU time."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, check=True, stdin=subprocess.DEVNULL, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    seconds = wav.stat().st_size / BYTES_A_SECOND
    wav.unlink()
    return seconds / (after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)


def main():
    vhw, corpus = sys.argv[1:]
    ratios = []
    print(f"{'times real time':28}{'vhw':>7}{'xmp':>7}  CPU ratio")
    with tempfile.TemporaryDirectory() as folder:
        wav = Path(folder, "out.wav")
        for song in sorted(song for kind in ("gdm", "mod", "s3m") for song in Path(corpus, kind, "songs").iterdir()):
            commands = [vhw, "music", song, "--card", "gus", "--wav", wav], ["xmp", "--nocmd", "-q", "-o", wav, song]
            ours, theirs = map(max, zip(*([speed(command, wav) for command in commands] for _ in range(RUNS))))
            ratios.append(theirs / ours)
            print(f"{song.name:28}{ours:7.0f}{theirs:7.0f}{ratios[-1]:7.2f}", flush=True)
    print(f"median ratio {statistics.median(ratios):.2f}")
    return int(statistics.median(ratios) > 1)


if __name__ == "__main__":
    sys.exit(main())
