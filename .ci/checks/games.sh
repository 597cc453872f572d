#!/usr/bin/env bash
# Key scripts and settings that the games once got wrong, and the loudness of their titles.
set -euo pipefail
"$PYTHON" -B tools/bench/loudness.py "$VHW" --titles
faults=$SHARED/faults/games
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
mkdir game
play() { "$VHW" "$1" --headless --dir game --input "$2" --seed "$3" --frames "$4" "${@:5}"; }

# Where Squasher's man ends up, by the colour of his face.
man() {
  play squasher "$faults/squasher-$1.keys" 1 "$2" --revision "$3" --png man.png
  "$PYTHON" -c 'from PIL import Image
import numpy
y, x = (numpy.array(Image.open("man.png").convert("RGB"))[35:] == (255, 170, 170)).all(axis=2).nonzero()
print(int({"x": x, "y": y}["'"$4"'"].mean()))'
}
[ "$(man held-turn 315 2 y)" -gt $(($(man held-turn 315 1 y) + 7)) ]
[ "$(man held-through-tap 420 2 x)" -lt $(($(man held-through-tap 420 1 x) - 8)) ]

play columns "$faults/flash-slow.keys" 4 8678
play columns "$faults/flash-fast.keys" 4 713
[ "$(awk '$1 == "flash-height-2" { print $NF }' game/COLUMNS.SCO | tr -d '\r' | xargs)" = "fast slow" ]

# Esc asks first, so each is given its answer.
rm game/COLUMNS.*
awk '{ print } $3 == "esc" { print $1 + 6, "tap esc" }' "$faults/columns-name.keys" >name.keys
play columns name.keys 1 930
[ "$(grep -c '^columns .* Ada' game/COLUMNS.SCO)" = 2 ]

cp "$faults/dsnake-wasd.dat" game/config.dat
"$VHW" check dsnake --dir game >report 2>&1
[ "$(grep -c 'has no key' report)" = 2 ]
