#!/usr/bin/env bash
# Single instructions, as a real 80286 carried them out.
set -euo pipefail
VECTORS=$(mktemp)
trap 'rm "$VECTORS"' EXIT
zcat "$SHARED/cpu/80286.jsonl.gz" >"$VECTORS"
VECTORS=$VECTORS cargo test --test processor -- --ignored --nocapture
