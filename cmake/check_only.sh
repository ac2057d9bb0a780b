#!/usr/bin/env bash
# check_only.sh OPTION COMPILER ARGUMENT...
# A compiler launcher for what is never linked. OPTION says where the compiler stops, and the object is left empty.
set -euo pipefail
"${@:2}" "$1"
while [[ $1 != -o ]]; do shift; done
: >"$2"
