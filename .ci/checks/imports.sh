#!/usr/bin/env bash
# No two modules of these crates import each other, directly or through others.
set -euo pipefail
for crate in tools/runner tools/host games/music; do
  for module in $(ls "$crate/src" | sed 's/\.rs$//' | grep -vx lib); do
    find "$crate/src" \( -path "*/src/$module.rs" -o -path "*/src/$module/*.rs" \) ! -name tests.rs -exec sed '/^ *\/\//d' {} + |
      tr -d ' \n' | { grep -oE 'crate::(\{[^;]*\}|[a-z_]+)' || true; } |
      sed -E 's/^crate:://; s/::(\{[^}]*\}|[A-Za-z_]+)//g; s/[{}]//g' | tr , '\n' | sed "/^$/d; s/^/$module /"
  done | tsort >/dev/null
done
