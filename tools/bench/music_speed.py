#!/usr/bin/env python3
"""Time `vhw music --wav` on both cards beside xmp, and beside an earlier vhw if one is given.

usage: music_speed.py VHW CORPUS [EARLIER_VHW]

Give it release builds. CORPUS is the test corpus, or any folder of modules. Each program renders
each whole song to a file, in turn, and the least CPU time (user and system) of three runs counts.
Ratios are of CPU time per second of sound, because xmp mistimes one song. Exits 1 if a median is
over 1 against xmp, or over 0.5 against the earlier build.
"""
import resource
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

RUNS = 3
BYTES_A_SECOND = 4 * 44100
TARGETS = {"xmp": 1.0, "earlier": 0.5}


def cost(command: list, wav: Path) -> float:
    """Seconds of CPU time for each second of sound."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, check=True, stdin=subprocess.DEVNULL, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    seconds = wav.stat().st_size / BYTES_A_SECOND
    wav.unlink()
    return (after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime) / seconds


def main() -> int:
    vhw, corpus, *earlier = sys.argv[1:]
    songs = [song for kind in ("gdm", "mod", "s3m") for song in Path(corpus, kind).glob("songs/*")]
    ratios: dict[tuple[str, str], list[float]] = {}
    with tempfile.TemporaryDirectory() as folder:
        wav = Path(folder, "out.wav")
        for song in sorted(songs or Path(corpus).iterdir()):
            line = f"{song.name:24}"
            for card in ("gus", "sb"):
                options = ["music", song, "--card", card, "--wav", wav]
                commands: list[list] = [[vhw, *options], ["xmp", "--nocmd", "-q", "-o", wav, song], *([old, *options] for old in earlier)]
                ours, *others = (min(costs) for costs in zip(*([cost(command, wav) for command in commands] for _ in range(RUNS))))
                line += f"   {card} {1 / ours:5.0f}x real time"
                for name, theirs in zip(TARGETS, others):
                    ratios.setdefault((card, name), []).append(ours / theirs)
                    line += f", {ours / theirs:.2f} of {name}"
            print(line, flush=True)
    for (card, name), values in ratios.items():
        print(f"{card} against {name}: median {statistics.median(values):.2f}, at worst {max(values):.2f}")
    return int(any(statistics.median(values) > TARGETS[name] for (_, name), values in ratios.items()))


if __name__ == "__main__":
    sys.exit(main())
