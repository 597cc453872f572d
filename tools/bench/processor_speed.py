#!/usr/bin/env python3
"""Compare the processor's speed with DOSBox's normal and dynamic cores, on processor.asm.

usage: processor_speed.py VHW

Each runs the same instructions at 200,000 a millisecond, with no display or sound device. A time is
CPU time less that of a run with no rounds, the least of five taken in turn. Instructions are counted
from the machine time that they add at two speeds. Exits 1 if the target is missed.
"""
import json
import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

SOURCE = Path(__file__).resolve().with_name("processor.asm")
ROUNDS = {"integer": 1500, "string": 5000, "planar": 3000}
SPEED = 200_000
TARGET = 1.2
TURNS = 5


def assemble(work: str, rounds: int) -> None:
    subprocess.run(["nasm", f"-DWORK={work}", f"-DROUNDS={rounds}", "-o", "WORK.COM", SOURCE], check=True)


def timed(command: list[str]) -> tuple[float, int]:
    """Returns the CPU time and the exit status."""
    quiet = dict(os.environ, SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", HOME=os.getcwd())
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    status = subprocess.run(command, env=quiet, capture_output=True, check=False).returncode
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, status


def dosbox(core: str, checksum: int) -> float:
    Path("SAME.TXT").unlink(missing_ok=True)
    Path("GO.BAT").write_text(
        f"work\nif errorlevel {checksum + 1} exit\nif not errorlevel {checksum} exit\necho.>same.txt\nexit\n"
    )
    Path("conf").write_text(
        f"[cpu]\ncore={core}\ncycles=fixed {SPEED}\n[mixer]\nnosound=true\n[midi]\nmididevice=none\n"
        "[autoexec]\nmount c .\nc:\ngo\n"
    )
    seconds, _ = timed(["dosbox", "-conf", "conf"])
    assert Path("SAME.TXT").exists(), f"the {core} core has another checksum"
    return seconds


def times(vhw: str, work: str, rounds: int) -> list[float]:
    """Of this processor, the normal core and the dynamic one."""
    assemble(work, rounds)
    turns = []
    for _ in range(TURNS):
        ours, checksum = timed([vhw, "dos", "WORK.COM", "--headless", "--speed", str(SPEED)])
        turns.append([ours, dosbox("normal", checksum), dosbox("dynamic", checksum)])
    return [min(column) for column in zip(*turns)]


def instructions_a_round(vhw: str, work: str) -> float:
    def milliseconds(speed: int) -> float:
        timed([vhw, "dos", "WORK.COM", "--headless", "--speed", str(speed), "--record", "run.vht"])
        info = json.loads(subprocess.check_output([vhw, "trace", "info", "--json", "run.vht"]))
        return float(info["machines"][0]["nanoseconds"]) / 1e6

    assemble(work, 100)
    return (milliseconds(200) - milliseconds(400)) * 400 / 100


def main() -> int:
    vhw, status = os.path.abspath(sys.argv[1]), 0
    print("work       millions a second   DOSBox normal   DOSBox dynamic   ratio to normal")
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for work, rounds in ROUNDS.items():
            millions = instructions_a_round(vhw, work) * rounds / 1e6
            pairs = zip(times(vhw, work, rounds), times(vhw, work, 0))
            ours, normal, dynamic = (millions / (whole - empty) for whole, empty in pairs)
            print(f"{work:10} {ours:17.0f} {normal:15.0f} {dynamic:16.0f} {ours / normal:17.2f}")
            status |= ours < TARGET * normal
    return status


if __name__ == "__main__":
    sys.exit(main())
