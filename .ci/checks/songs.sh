#!/usr/bin/env bash
# Odd and damaged songs, which other players take, play for as long and at the same pitch.
set -euo pipefail
for case in "$SHARED"/faults/songs/{mod,midi}-*.py; do
  "$PYTHON" "$case" "$VHW"
done
wav=$(mktemp) && trap 'rm "$wav"' EXIT
"$VHW" music "$SHARED/faults/songs/smpte-29.mid" --wav "$wav"
"$PYTHON" -c 'import sys, wave; assert round(wave.open(sys.argv[1]).getnframes() / 44100, 2) == 29.98' "$wav"
