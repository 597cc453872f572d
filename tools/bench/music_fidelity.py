#!/usr/bin/env python3
"""Compare `vhw music` with openmpt123 and with the lengths that the corpus lists.

usage: music_fidelity.py VHW CORPUS [--cases]

The games' own modules are compared too, but do not count towards the medians.
Exits 1 if a song misses a target. With --cases it prints the same figures for the
one-behaviour files, which have no targets.
"""
import csv
import statistics
import subprocess
import sys
import tempfile
import wave
from pathlib import Path

EACH = (0.85, 0.93)  # envelope, spectrum
MEDIAN = 0.97
LENGTH_TOLERANCE = 0.01
DATA = Path(__file__).resolve().parents[2] / "data"
REFERENCE = "openmpt123 --batch --quiet --samplerate 44100 --filter 2 --no-float --dither 0 --subsong 0 --end-time 30 --force"


def main() -> int:
    vhw, corpus, cases = sys.argv[1], Path(sys.argv[2]), "--cases" in sys.argv[3:]
    sys.dont_write_bytecode = True
    sys.path.insert(0, str(corpus))
    from compare_audio import compare

    def listed(table: str) -> list[dict[str, str]]:
        with open(corpus / table, newline="") as rows:
            return [row for row in csv.DictReader(rows, delimiter="\t") if ("cases/" in row["file"]) == cases]

    with tempfile.TemporaryDirectory() as folder:
        ours, theirs = f"{folder}/ours.wav", f"{folder}/theirs.wav"

        def render(song: Path, *options: str) -> float:
            subprocess.run([vhw, "music", song, "--wav", ours, *options], check=True)
            with wave.open(ours) as wav:
                return wav.getnframes() / wav.getframerate()

        misses = []
        scores: dict[str, list[tuple[float, float]]] = {"gus": [], "sb": []}

        def length(song: Path, expected: float) -> str:
            seconds = render(song)
            if abs(seconds - expected) > LENGTH_TOLERANCE * expected:
                misses.append(f"{song.name} lasts {seconds:.2f} s, not {expected:.2f}")
            return f"{song.name:40}{seconds:8.2f} s of{expected:8.2f}"

        def likeness(song: Path, line: str) -> dict[str, tuple[float, float]]:
            subprocess.run([*REFERENCE.split(), "-o", theirs, song], check=True)
            results = {}
            for card in scores:
                render(song, "--card", card, "--seconds", "30")
                results[card] = compare(theirs, ours)[:2]
                line += "   {} {:.3f} {:.3f}".format(card, *results[card])
                if not cases and any(score < least for score, least in zip(results[card], EACH)):
                    misses.append(f"{song.name} on {card} is unlike openmpt123's")
            print(line, flush=True)
            return results

        for row in listed("modules.tsv"):
            song = corpus / row["file"]
            for card, result in likeness(song, length(song, float(row["openmpt123_s"]))).items():
                scores[card].append(result)
        for song in sorted(DATA.rglob("*")):
            if song.suffix.lower() in (".s3m", ".gdm") and not cases:
                likeness(song, f"{str(song.relative_to(DATA)):61}")
        for row in listed("midi/midi.tsv"):
            print(length(corpus / "midi" / row["file"], float(row["seconds"])), flush=True)

    for card, results in scores.items():
        for name, values in zip(("envelope", "spectrum"), zip(*results)):
            print(f"{card} {name}: minimum {min(values):.3f}, median {statistics.median(values):.3f}")
            if not cases and statistics.median(values) < MEDIAN:
                misses.append(f"the median {name} on {card} is under {MEDIAN}")
    print("\n".join(misses) or "every target is met")
    return 1 if misses and not cases else 0


if __name__ == "__main__":
    sys.exit(main())
