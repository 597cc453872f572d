#!/bin/sh
# Cuts the example episode and room, unchanged, from Johnny Raider's manual, gives them stand-in
# sprites made with vhw convert, and checks and plays them.
set -eu
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
manual=$SHARED/manuals/raider.txt
cd "$work"
mkdir -p game/data game/pics
sed -n "/^1\.11 /,/^data\\\\ /p" "$manual" >game/example.dat
sed -n '/^"\[midi\]"/,/^here is the listing/{/^here is/q;p}' "$manual" >game/data/2-2.dat

"$PYTHON" - <<'PYTHON'
from PIL import Image
for name, size in dict(block=(20, 20), coin=(10, 10), food=(20, 20), bad=(192, 32), back=(320, 200)).items():
    Image.new("RGB", size, "navy" if name == "back" else "orange").save(f"{name}.bmp")
PYTHON
for name in $(sed -n 's/^"\([A-Za-z]*[0-9][0-9]*\)",.*/\1/p' game/data/2-2.dat); do
  kind=$(echo "$name" | tr -d 0-9 | tr A-Z a-z)
  frame=$([ "$kind" != bad ] || echo --frame=32x32)
  "$VHW" convert "$kind.bmp" "game/pics/$name.bin" $frame
done
"$VHW" convert back.bmp game/pics/2.bin

# The room's one exit leads to a room that the manual does not give, which is the only fault.
status=0
"$VHW" check raider example.dat --dir game >report 2>&1 || status=$?
cat report
[ "$status" = 1 ]
grep -q '52 blocks, 4 coins, 3 energy items, 11 baddies' report
grep -q 'the up exit leads nowhere' report
grep -q '^1 fault found' report

# A jump on the spot takes the two coins at 60,100, which are worth 65.
printf '5 tap enter\n90 down right\n96 up right\n110 down space\n150 up space\n' >keys
"$VHW" raider example.dat --dir game --headless --input keys --frames 2000 2>warnings
grep -q SONGX.MID warnings
awk '$1 == "EXAMPLE" && $2 >= 65 { print "played: a score of " $2; found = 1 } END { exit !found }' game/RAIDER.SCO
