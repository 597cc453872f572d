#!/usr/bin/env bash
# The register-level cases, whose results come from data sheets, bug reports and other emulators.
set -euo pipefail
"$PYTHON" "$SHARED/conformance/check.py" "$VHW"
"$PYTHON" "$SHARED/conformance/check.py" "$VHW" "$SHARED/faults/chips"
