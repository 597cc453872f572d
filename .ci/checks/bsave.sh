#!/bin/sh
# Converts the corpus's BSAVE files to PNG, and compares each with its bytes, taken at the frame
# sizes and offsets listed here.
set -eu
exec "$PYTHON" - "$VHW" "$SHARED/corpus/bsave" <<'PYTHON'
import pathlib, struct, subprocess, sys, tempfile
from PIL import Image

vhw, corpus = sys.argv[1], pathlib.Path(sys.argv[2])
read = lambda name: (corpus / name).read_bytes()
quads = [part for at, part in enumerate(read("pp256_standard.pal")) if at % 4 < 3]
words = lambda name: struct.unpack_from("<768H", read(name), 7)
palettes = {
    "pp256": ("pp256_standard.pal", quads),
    "assault": ("assault_title.pal", read("assault_title.pal")),
    "bounce": ("bounce_btitle.pal", words("bounce_btitle.pal")),
    "invaders": ("invaders_default.pal", words("invaders_default.pal")),
    "breakout": ("breakout_main.pal", [int(word) for word in read("breakout_main.pal").strip(b"\x1a").split()]),
}
# Width, height, frames, and the bytes from one frame to the next (0 for a screen).
files = {
    "pp256_sparkle.clp": (20, 20, 1, 404),
    "pp256_smiley.clp": (19, 17, 1, 328),
    "pp256_runner.put": (32, 32, 4, 1028),
    "pp256_globe1.put": (43, 39, 25, 1682),
    "invaders_qbinvade.spr": (20, 14, 45, 286),
    "bounce_btitle1.bsv": (160, 100, 1, 16004),
    "bounce_fsintro.bsv": (267, 19, 1, 5078),
    "assault_title.img": (320, 200, 1, 0),
    "breakout_main.spr": (320, 200, 1, 0),
}

wrong = []
with tempfile.TemporaryDirectory() as folder:
    for name, (width, height, frames, stride) in files.items():
        palette, parts = palettes[name.split("_")[0]]
        subprocess.run([vhw, "convert", corpus / name, f"{folder}/out.png", "--palette", corpus / palette], check=True)
        expected = Image.new("P", (width * frames, height))
        for frame in range(frames):
            pixels = read(name)[7 + (4 if stride else 0) + frame * stride:][:width * height]
            expected.paste(Image.frombytes("P", (width, height), pixels), (width * frame, 0))
        expected.putpalette([part << 2 | part >> 4 for part in parts[:768]])
        found = Image.open(f"{folder}/out.png").convert("RGB")
        if (found.size, found.tobytes()) != (expected.size, expected.convert("RGB").tobytes()):
            wrong.append(f"{name} {found.size}")
print(f"{len(files) - len(wrong)} of {len(files)} BSAVE files match their bytes", *wrong)
sys.exit(bool(wrong))
PYTHON
