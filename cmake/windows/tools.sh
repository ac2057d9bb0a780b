#!/usr/bin/env bash
# The tools that build for Windows on Linux, which a project keeps in its .windows-environment.
#   tools.sh setup PROJECT             installs MinGW, unless it is there
#   tools.sh exec PROJECT COMMAND...   runs a command with a Wine of the project's own, and stops that afterwards
set -euo pipefail
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
if [[ $# -lt 2 ]]; then
  sed -n 's/^#   /usage: /p' "$0" >&2
  exit 2
fi
command=$1 link=$2/.windows-environment
tools=$(realpath -m "$link")
shift 2

source "$here/../tool_folders.sh"
make_once "$tools/mingw" "$here/cross.yml" from_conda

case $command in
  setup) ;;
  exec)
    # Wine reads the names of files in the locale's encoding. The overrides keep it from fetching Mono and Gecko, and
    # from adding to the user's menus.
    export WINEPREFIX=$tools/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe=' LC_ALL=C.UTF-8
    unset DISPLAY WAYLAND_DISPLAY
    mkdir -p "$WINEPREFIX"
    # Started by a test, Wine's own processes would hold that test's output open.
    trap 'wineserver --kill || true' EXIT
    wineserver --persistent
    wine wineboot >"$tools/wine.log" 2>&1 || { cat "$tools/wine.log" >&2 && exit 1; }
    "$@"
    ;;
  *) echo "tools.sh: unknown command '$command'" >&2 && exit 2 ;;
esac
