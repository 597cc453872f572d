#!/usr/bin/env python3
"""Compare the CPU time of flipping Mode X pages in a 640x480 window with DOSBox's.

usage: window_speed.py VHW

Both run the same traffic for ten seconds under Xvfb, sleeping between frames. Start-up is taken
out by subtracting a run of one second. They take turns five times, and the medians count. Exits 1
if vhw takes over 0.45 of DOSBox's time.
"""
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from desktop import cost, display

# Unchain mode 13h and give it 480 scan lines at 60 Hz.
SET_UP = [(0x3C4, 0x0604), (0x3C2, 0xE3), (0x3D4, 0x2C11), (0x3D4, 0x0D06), (0x3D4, 0x3E07), (0x3D4, 0xEA10),
          (0x3D4, 0xDF12), (0x3D4, 0x0014), (0x3D4, 0xE715), (0x3D4, 0x0616), (0x3D4, 0xE317), (0x3C4, 0x0F02)]
PAGES = [0x4B0C, 0x000C]


def port_script() -> str:
    writes = "".join(f"{'out' if port == 0x3C2 else 'outw'} {port:x} {value:x}\n" for port, value in SET_UP)
    flips = "".join(f"outw 3d4 {page:x}\nwait 16683\n" for page in PAGES)
    return f"mode 13\n{writes}fill a0000 9600 00 03\nfill a4b00 4b00 55 07\nframe\n{flips}"


def dos_program(frames: int) -> str:
    writes = "".join(f"mov dx,{port}\nmov ax,{value}\nout dx,{'al' if port == 0x3C2 else 'ax'}\n" for port, value in SET_UP)
    flips = "".join(f"mov ax,{page}\nout dx,ax\nhlt\n" for page in PAGES)
    return (f"org 100h\nmov ax,13h\nint 10h\n{writes}mov ax,0A000h\nmov es,ax\nxor di,di\nmov cx,4B00h\n"
            "one: stosb\nadd al,3\nloop one\nmov al,55h\nmov cx,4B00h\ntwo: stosb\nadd al,7\nloop two\n"
            "mov al,34h\nout 43h,al\nmov ax,19906\nout 40h,al\nmov al,ah\nout 40h,al\n"
            f"mov dx,3D4h\nmov cx,{frames // 2}\nflip:\n{flips}loop flip\nret\n")


def ours(vhw: str, frames: int) -> float:
    Path("flip.ports").write_text(port_script())
    return cost([vhw, "script", "flip.ports", "--window", "--scale", 2, "--mute", "--frames", frames])[0]


def theirs(_: str, frames: int) -> float:
    Path("flip.asm").write_text(dos_program(frames))
    subprocess.run(["nasm", "-f", "bin", "-o", "FLIP.COM", "flip.asm"], check=True)
    Path("dosbox.conf").write_text("[mixer]\nnosound=true\n[midi]\nmpu401=none\nmididevice=none\n[autoexec]\nmount c .\nc:\nflip\nexit\n")
    return cost(["dosbox", "-conf", "dosbox.conf"], env={**os.environ, "HOME": ".", "SDL_AUDIODRIVER": "dummy"})[0]


def main() -> int:
    vhw = os.path.abspath(sys.argv[1])
    with tempfile.TemporaryDirectory() as folder, display(Path(folder)):
        os.chdir(folder)
        rounds = [[run(vhw, 660) - run(vhw, 60) for run in (ours, theirs)] for _ in range(5)]
    mine, dosbox = (statistics.median(costs) for costs in zip(*rounds))
    print("ratio in each round:", *(f"{one / other:.2f}" for one, other in rounds))
    print(f"share of a core: vhw {mine / 10:.1%}, DOSBox {dosbox / 10:.1%}; ratio {mine / dosbox:.2f}")
    return int(mine > 0.45 * dosbox)


if __name__ == "__main__":
    sys.exit(main())
