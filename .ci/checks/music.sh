#!/bin/sh
# Plays the corpus on both cards and compares it with openmpt123 and the listed lengths.
set -eu
exec "$PYTHON" tools/bench/music_fidelity.py "$VHW" "$SHARED/corpus"
