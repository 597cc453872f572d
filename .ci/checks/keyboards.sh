#!/usr/bin/env bash
# French, Russian and Dvorak layouts, and Shift held before the focus comes, under a window manager.
set -euo pipefail
HOME=$(mktemp -d) && export HOME XDG_CONFIG_HOME=$HOME && trap 'kill $(jobs -p) 2>/dev/null; rm -rf "$HOME"' EXIT
Xvfb -displayfd 3 -nolisten tcp -noreset 3>"$HOME/display" 2>/dev/null &
until [ -s "$HOME/display" ]; do sleep 0.1; done
DISPLAY=:$(cat "$HOME/display") && export DISPLAY
openbox --startup "touch $HOME/managed" 2>/dev/null &
until [ -e "$HOME/managed" ]; do sleep 0.1; done
for case in "$SHARED"/faults/keyboard/keys-*.py; do "$PYTHON" -B "$case" "$VHW"; done
