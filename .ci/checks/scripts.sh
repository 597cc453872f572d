#!/usr/bin/env bash
# The shell and Python scripts pass their linters, and the Python its type checker.
set -euo pipefail
git grep -lz '^#!/usr/bin/env bash' | xargs -0 shellcheck --severity warning
git ls-files -z '*.py' | xargs -0 flake8 --max-line-length 150
git ls-files -z '*.py' | xargs -0 mypy --disallow-untyped-defs --ignore-missing-imports --cache-dir /dev/null
