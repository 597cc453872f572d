"""What the benchmarks share: a private display and sound server, and timing a command."""
import contextlib
import mmap
import os
import struct
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any


@contextlib.contextmanager
def running(command: list[Any], **options: Any) -> Iterator[subprocess.Popen]:
    process = subprocess.Popen(command, **options)
    try:
        yield process
    finally:
        process.terminate()
        process.wait()


@contextlib.contextmanager
def display(folder: Path) -> Iterator[memoryview]:
    """An Xvfb that DISPLAY names. Yields its pixels, 800 to a row."""
    options = "-displayfd 1 -screen 0 800x600x24 -nolisten tcp -noreset -nocursor -fbdir".split()
    with running(["Xvfb", *options, folder], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        assert server.stdout
        os.environ["DISPLAY"] = ":" + server.stdout.readline().decode().strip()
        with open(folder / "Xvfb_screen0", "rb") as file:
            dump = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        fields = struct.unpack_from(">20I", dump)
        yield memoryview(dump)[fields[0] + 12 * fields[19]:]


@contextlib.contextmanager
def null_sink(folder: Path) -> Iterator[subprocess.Popen]:
    """A PulseAudio of its own, to which ALSA's default device and PULSE_SERVER lead."""
    socket = folder / "pulse.sock"
    (folder / ".asoundrc").write_text("pcm.!default { type pulse }\nctl.!default { type pulse }\n")
    os.environ.update(HOME=str(folder), XDG_RUNTIME_DIR=str(folder), PULSE_SERVER=f"unix:{socket}")
    modules = ["-L", "module-null-sink sink_name=null rate=48000 norewinds=1",
               "-L", f"module-native-protocol-unix auth-anonymous=1 socket={socket}"]
    with running(["pulseaudio", "-n", "--exit-idle-time=-1", *modules], stderr=subprocess.DEVNULL) as server:
        while not socket.exists() and server.poll() is None:
            time.sleep(0.05)
        yield server


def cost(command: list[Any], **options: Any) -> tuple[float, float]:
    """The CPU seconds (user and system, all threads) and peak megabytes of a command that succeeds."""
    process = subprocess.Popen([str(word) for word in command], stdout=subprocess.DEVNULL, **options)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024
