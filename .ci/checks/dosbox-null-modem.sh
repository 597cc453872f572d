#!/usr/bin/env bash
# Cables `vhw script` to a DOS program in DOSBox on loopback, and checks what each end received.
set -euo pipefail
work=$(mktemp -d)
ours=
trap '[ -z "$ours" ] || kill "$ours" 2>/dev/null || true; rm -rf "$work"' EXIT
nasm -f bin -o "$work/PEER.COM" tests/dosbox/peer.asm

timeout 90 "$VHW" script tests/dosbox/null-modem.ports --listen 0 >"$work/printed" 2>"$work/log" &
ours=$!
for _ in $(seq 100); do
  port=$(sed -n 's/.*waiting for a call on 127.0.0.1:\([0-9]*\).*/\1/p' "$work/log" | head -1)
  [ -z "$port" ] || break
  sleep 0.1
done
[ -n "$port" ] || { cat "$work/log"; exit 1; }

cat >"$work/dosbox.conf" <<CONF
[cpu]
cycles=fixed 10000
[mixer]
nosound=true
[midi]
mpu401=none
mididevice=none
[serial]
serial1=nullmodem server:127.0.0.1 port:$port
[autoexec]
mount c "$work"
c:
peer
exit
CONF
HOME=$work SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=dummy \
  timeout 60 dosbox -conf "$work/dosbox.conf" >>"$work/log" 2>&1 || { cat "$work/log"; exit 1; }
wait "$ours"
ours=

# DTR shows as DSR (20h) and RTS as CTS (10h). Time-outs count only before DOS has started.
diff <(printf '%02x\n' 0x52 0x10 0x30 0x00 0x20 $(seq 255 -1 0) 0) <(sed -n '/^52$/,$p' "$work/printed")
diff <(printf '%02x\n' 0x20 0x10 0x30 0x00 $(seq 0 255) 0x10) <(od -An -v -tx1 -w1 "$work/SEEN.BIN" | tr -d ' ')
echo "the modem lines, 256 byte values and a break passed each way"
