#!/usr/bin/env python3
"""Time recording, verifying and resuming each game under random keys, on one core.

usage: replay_speed.py VHW [--hour | EARLIER_VHW]

Speeds are machine time over CPU time, the best of three runs of three minutes. With --hour, it
also loads an hour of each game, and compares an hour's recording of Bub with six minutes'. With
the first release's binary, it only compares the two in verifying the games that have FM music,
each its own recording of the same keys. Exits 1 if a target is missed.
"""
import json
import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

from desktop import cost

# The least speed for verify, and the keys that play.
GAMES = {
    "bub": (100, "left right space"),
    "squasher": (100, "left right up down"),
    "columns": (30, "left right up down space"),
    "dsnake": (30, "left right up down"),
    "raider": (30, "left right right up space lctrl"),
}
RESUME_TARGET = 500
SECONDS_FOR_AN_HOUR = 5
FM_GAIN = 1.3


def record(vhw: str, game: str, minutes: int, *options: str) -> tuple[float, int, float]:
    """Records run.vht. Returns its seconds, its frames and the peak megabytes."""
    chance, frames = random.Random(0), minutes * 3600
    lines = [f"{frame} tap enter" for frame in range(100, frames, 110)]
    for frame in range(100, frames, 25):
        key = chance.choice(GAMES[game][1].split())
        lines += [f"{frame} down {key}", f"{frame + chance.randint(3, 22)} up {key}"]
    Path("keys").write_text("\n".join(lines))
    with tempfile.TemporaryDirectory() as home:
        _, memory = cost([vhw, game, "--headless", "--dir", home, "--input", "keys", "--frames", frames, "--record", "run.vht", *options])
    info = json.loads(subprocess.check_output([vhw, "trace", "info", "--json", "run.vht"]))["machines"][0]
    return info["nanoseconds"] / 1e9, info["frames"], memory


def best(*command: object) -> float:
    return min(cost(list(command))[0] for _ in range(3))


def gain(vhw: str, earlier: str, game: str) -> float:
    """How many times as fast `vhw` verifies, from the best of five turns each."""
    record(earlier, game, 3)
    os.replace("run.vht", "earlier.vht")
    record(vhw, game, 3, "--revision", "1")
    turns = [[cost([build, "trace", "verify", trace])[0] for build, trace in ((earlier, "earlier.vht"), (vhw, "run.vht"))] for _ in range(5)]
    theirs, ours = (min(costs) for costs in zip(*turns))
    print(f"{game}: {ours:.2f} s against {theirs:.2f} s, {theirs / ours:.2f} times as fast", flush=True)
    return theirs / ours


def main() -> int:
    vhw, *earlier = (os.path.abspath(word) for word in sys.argv[1:] if word != "--hour")
    missed = False
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    listed = subprocess.check_output([vhw, "--help"], text=True).split()
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        if earlier:
            return int(min(gain(vhw, earlier[0], game) for game in ("raider", "dsnake")) < FM_GAIN)
        print("game      verify  resume  MB/minute  hashes KB/minute  first frame ms  memory MB")
        for game in filter(listed.__contains__, GAMES):
            seconds, _, _ = record(vhw, game, 1, "--hashes-only")
            hashes = os.path.getsize("run.vht") * 60 / seconds / 1e3
            seconds, frames, memory = record(vhw, game, 3)
            size = os.path.getsize("run.vht") * 60 / seconds / 1e6
            verify = seconds / best(vhw, "trace", "verify", "run.vht")
            resume = seconds / best(vhw, game, "--headless", "--dir", "none", "--resume", "run.vht", "--frames", frames)
            start = 1000 * best(vhw, game, "--headless", "--dir", "none", "--frames", 3, "--png", "first.png")
            print(f"{game:9}{verify:6.0f}x{resume:7.0f}x{size:11.2f}{hashes:18.0f}{start:16.0f}{memory:11.0f}", flush=True)
            missed |= verify < GAMES[game][0] or resume < RESUME_TARGET or hashes >= 100 or start > 200 or memory >= 64
            missed |= game == "bub" and size >= 2
        for game in GAMES if "--hour" in sys.argv else ():
            seconds, frames, _ = record(vhw, game, 60, "--hashes-only")
            loading = best(vhw, game, "--headless", "--dir", "none", "--resume", "run.vht", "--frames", frames) * 3600 / seconds
            print(f"an hour of {game} loads in {loading:.1f} s", flush=True)
            missed |= loading >= SECONDS_FOR_AN_HOUR
        for minutes in (6, 60) if "--hour" in sys.argv else ():
            seconds, _, memory = record(vhw, "bub", minutes)
            print(f"{seconds / 60:.0f} minutes of Bub: {memory:.1f} MB to record, {cost([vhw, 'trace', 'verify', 'run.vht'])[0]:.2f} s to verify")
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
