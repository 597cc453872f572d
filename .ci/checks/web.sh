#!/usr/bin/env bash
# The site is built, its code is linted, and it is played in Chromium.
set -euo pipefail
# shellcheck source=.ci/web-tools
source .ci/web-tools
export SITE=$CARGO_TARGET_DIR/site
QUICK=1 tools/web/build "$SITE"
# The tests mostly wait, and this mostly computes.
cargo clippy -q --locked -p vhw-web --no-deps --target wasm32-unknown-unknown -- -D warnings &
cd tools/web
npm run -s check
npm test
wait $!
