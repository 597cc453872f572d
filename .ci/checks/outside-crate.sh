#!/usr/bin/env bash
# A crate that is no part of the workspace gets a golden test, traces, the cable and the window.
set -euo pipefail
work=$(mktemp -d) && trap 'kill $(jobs -p) 2>/dev/null; rm -rf "$work"' EXIT
[ "$(cat examples/outside/{Cargo.toml,src/main.rs} | wc -l)" -lt 50 ]
cp -r examples/outside/{src,turns.vht} Cargo.lock "$work"
sed "s|\.\./\.\.|$PWD|" examples/outside/Cargo.toml >"$work/Cargo.toml"
export CARGO_TARGET_DIR=${VHW%/*/*}/outside CARGO_PROFILE_DEV_DEBUG=false
trail=$CARGO_TARGET_DIR/debug/trail
cd "$work"
cargo test -q && cargo build -q

Xvfb -displayfd 3 -nolisten tcp 3>display 2>/dev/null &
until [ -s display ]; do sleep 0.1; done
echo '60 tap up' >keys && : >log
DISPLAY=:$(cat display) "$trail" --dir . --mute --listen 0 --record heard.vht --png heard.png 2>log &
heard=$!
until port=$(grep -om1 '127.0.0.1:[0-9]*' log); do kill -0 $heard; sleep 0.1; done
"$trail" --dir . --headless --connect "${port%%$'\n'*}" --input keys --frames 180
kill $heard && wait $heard
"$trail" trace verify heard.vht
# The key came over the cable if the trail has climbed above the row that it began in.
"$PYTHON" -c 'from PIL import Image; assert Image.open("heard.png").getbbox()[1] < 100'
