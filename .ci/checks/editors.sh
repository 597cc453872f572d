#!/usr/bin/env bash
# The key scripts and the picture that the first release's editors and converter got wrong.
set -euo pipefail
work=$(mktemp -d) && trap 'rm -rf "$work"' EXIT && cd "$work"
faults=$SHARED/faults/games
edit() { "$VHW" edit "${@:2}" --dir "$1" --headless --input "$faults/edit-$1.keys" --frames 130; }

edit raider-redo raider
grep -q "^77 .*cash needed" raider-redo/EPISODE1.DAT
edit raider-copy raider
[ ! -e raider-copy/ROOMS ]
cp -r --no-preserve=mode "$SHARED/released/folders/raider" raider-quota
edit raider-quota raider mine.dat 2>&1 | grep 'the quota of $500.00 cannot be met'
edit bub-drag bub
grep -q "^1 1 1 1 1 1 1 1" bub-drag/LEVEL21.BUB

"$VHW" convert "$faults/no-alpha-bits.tga" solid.png
"$PYTHON" -c 'from PIL import Image
assert list(Image.open("solid.png").convert("RGBA").getdata()) == [(255, 0, 0, 255), (0, 0, 255, 255)]'
