#!/usr/bin/env bash
# check_only.sh COMPILER ARGUMENT...
# A compiler launcher for what cannot be linked. It gives all errors and the front end's warnings, and an empty object.
set -euo pipefail
"$@" -fsyntax-only
while [[ $1 != -o ]]; do shift; done
: >"$2"
