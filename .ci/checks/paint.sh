#!/usr/bin/env bash
# A picture that ImageMagick has opened and saved again looks the same in the game.
set -euo pipefail
work=$(mktemp -d) && trap 'rm -rf "$work"' EXIT && cd "$work"
printf '20 tap enter\n' >keys

# usage: resaved GAME ENDING MOST_ERROR OPTION...     The error is the root mean square, of 1.
resaved() {
  rm -rf own && "$VHW" extract "$1" own >/dev/null
  for file in own/${FILES:-*}."$2"; do
    convert "$file" "${@:4}" between.png && convert between.png "$file"
  done
  "$VHW" check "$1" --dir own >/dev/null
  for frames in 19 150; do
    for dir in own shipped; do
      "$VHW" "$1" --dir $dir --headless --input keys --frames $frames --png $dir.png
      rm -rf shipped own/*.SCO own/hiscores.dat
    done
    error=$(compare -metric RMSE own.png shipped.png null: 2>&1 | tr -d '()' | cut -d' ' -f2 || true)
    echo "$1 ${*:4}, frame $frames: $error"
    awk -v error="$error" -v most="$3" 'BEGIN { exit !(error != "" && error <= most) }'
  done
}
resaved bub PCX 0
resaved bub PCX 0 -define png:color-type=2
resaved squasher PCX 0
FILES=TILES resaved squasher PCX 0.08 -colors 16
resaved dsnake BMP 0 -alpha off
resaved dsnake BMP 0 -background white -alpha remove -alpha off

# ImageMagick and `vhw convert` read each other's PCX files, of every depth.
convert rose: rose.png
for options in "" "-colors 200" "-colors 12" "-monochrome"; do
  convert rose.png $options theirs.pcx && "$VHW" convert theirs.pcx ours.png && "$VHW" convert ours.png ours.pcx
  compare -metric AE theirs.pcx ours.png null: && compare -metric AE ours.pcx ours.png null:
done
