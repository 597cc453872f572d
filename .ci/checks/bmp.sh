#!/bin/sh
# Converts every BMP of the corpus to PNG, and compares it with its reference, pixel for pixel.
set -eu
exec "$PYTHON" - "$VHW" "$SHARED/corpus/bmp" <<'PYTHON'
import pathlib, subprocess, sys, tempfile
from PIL import Image

vhw, corpus = sys.argv[1], pathlib.Path(sys.argv[2])
pairs = [line.split("\t")[:2] for line in (corpus / "pairs.tsv").read_text().splitlines()[1:]]

def pixels(path):
    picture = Image.open(path).convert("RGBA")
    return picture.size, picture.tobytes()

wrong = []
with tempfile.TemporaryDirectory() as folder:
    for bmp, reference in pairs:
        subprocess.run([vhw, "convert", corpus / bmp, f"{folder}/out.png"], check=True)
        if pixels(f"{folder}/out.png") != pixels(corpus / reference):
            wrong.append(bmp)
print(f"{len(pairs) - len(wrong)} of {len(pairs)} BMP files match their references", *wrong)
sys.exit(bool(wrong) or not pairs)
PYTHON
