#!/usr/bin/env bash
# The register-level cases, whose results come from data sheets and other emulators.
set -euo pipefail
"$PYTHON" "$SHARED/conformance/check.py" "$VHW"
