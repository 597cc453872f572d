"""Fills `vhw serve` with rooms of Bub's traffic, and measures its memory, its CPU time and its delay.

usage: rooms.py VHW [ROOMS] [SECONDS]

Each caller pings once a second and sends three frames, with more bytes than Bub's busiest 19 a second.
The delay is from one caller's write to the other's read, and so includes this program's own.
"""

import os
import resource
import select
import socket
import struct
import subprocess
import sys
import time
from pathlib import Path

MOST_MEGABYTES, MOST_CORES, MOST_DELAY_MS = 150, 0.5, 10
MESSAGES_A_SECOND = 4
# WebSocket frames with a mask of zero. A room's frame has a header of 12 bytes and here 8 more.
PING = b"\x81\x84\0\0\0\0ping"
FRAME = b"\x82\x94\0\0\0\0" + bytes(12)


def call(port: int, room: int) -> socket.socket:
    caller = socket.create_connection(("127.0.0.1", port))
    caller.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    caller.sendall(
        f"GET /ROOM{room} HTTP/1.1\r\nHost: x\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
        "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n".encode()
    )
    answer = b""
    while not answer.endswith(b"\r\n\r\n"):
        answer += caller.recv(1) or sys.exit("the server refused a call")
    return caller


def traffic(callers: list[socket.socket], seconds: int) -> list[float]:
    """The delay of each frame, in seconds."""
    poller, by_number = select.epoll(), {caller.fileno(): caller for caller in callers}
    for caller in callers:
        poller.register(caller, select.EPOLLIN)
    delays: list[float] = []
    unread = dict.fromkeys(by_number, b"")
    rate, sent, frames, start = MESSAGES_A_SECOND * len(callers), 0, 0, time.monotonic()
    while (elapsed := time.monotonic() - start) < seconds + (0.1 if len(delays) == frames else 10):
        due = int(min(elapsed, seconds) * rate)
        for count in range(sent, due):
            turn, index = divmod(count, len(callers))
            is_ping = (turn + index) % MESSAGES_A_SECOND == 0
            callers[index].sendall(PING if is_ping else FRAME + struct.pack("d", time.monotonic()))
            frames += not is_ping
        sent = due
        for number, _ in poller.poll(0.001):
            data = unread[number] + by_number[number].recv(4096)
            while len(data) >= 2 and len(data) >= 2 + data[1]:
                if data[0] == FRAME[0]:
                    delays.append(time.monotonic() - struct.unpack_from("d", data, 14)[0])
                data = data[2 + data[1]:]
            unread[number] = data
    if len(delays) != frames:
        sys.exit(f"only {len(delays)} of {frames} frames arrived")
    return sorted(delays)


def cpu_seconds(process: int) -> float:
    user, system = Path(f"/proc/{process}/stat").read_text().split()[13:15]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def main(vhw: str, rooms: int = 1000, seconds: int = 20) -> bool:
    resource.setrlimit(resource.RLIMIT_NOFILE, (2 * rooms + 100, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
    command = [vhw, "serve", "--listen", "0", "--max-callers", str(2 * rooms)]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            assert server.stderr
            port = int(server.stderr.readline().rsplit(":", 1)[1])
            callers = [call(port, index // 2) for index in range(2 * rooms)]
            traffic(callers, 1)
            before = cpu_seconds(server.pid)
            delays = traffic(callers, seconds)
            cores = (cpu_seconds(server.pid) - before) / seconds
            megabytes = int(Path(f"/proc/{server.pid}/status").read_text().split("VmHWM:")[1].split()[0]) / 1000
        finally:
            server.kill()
    median, worst = (1000 * delays[len(delays) * percent // 100] for percent in (50, 99))
    print(f"{rooms} rooms, {len(delays)} frames: {megabytes:.0f} MB, {cores:.2f} of a core")
    print(f"delay: {median:.2f} ms at the median, {worst:.2f} ms at the 99th percentile")
    return megabytes < MOST_MEGABYTES and cores < MOST_CORES and worst < MOST_DELAY_MS


if __name__ == "__main__":
    sys.exit(not main(sys.argv[1], *map(int, sys.argv[2:])))
