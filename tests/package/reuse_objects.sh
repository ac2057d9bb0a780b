#!/usr/bin/env bash
# reuse_objects.sh BUILD COMPILER ARGUMENT...
# A compiler launcher that spares a test from compiling the engine again. A source of the fetched engine is only
# preprocessed, which shows that it finds its headers, and its object is taken from the build folder BUILD.
set -euo pipefail
build=$1
shift
for argument; do
  if [[ $argument == _deps/tactus-build/*.o ]]; then
    "$@" -E
    exec cp "$build/${argument#_deps/tactus-build/}" "$argument"
  fi
done
exec "$@"
