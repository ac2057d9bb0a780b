#!/usr/bin/env bash
# The tools of the browser build, which a project keeps in its .web-environment.
#   tools.sh setup PROJECT             installs Emscripten and Jolt's package, unless they are there
#   tools.sh exec PROJECT COMMAND...   runs a command with their node and python3 on the PATH
#   tools.sh serve PROJECT FOLDER      serves a site on this machine alone, at the address that it prints
set -euo pipefail
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
if [[ $# -lt 2 ]]; then
  sed -n 's/^#   /usage: /p' "$0" >&2
  exit 2
fi
command=$1 link=$2/.web-environment
tools=$(realpath -m "$link")
shift 2

source "$here/../tool_folders.sh"

# The licences lie in conda's cache, which may be emptied later.
install_libraries() {
  from_conda "$@"
  local name cache
  mkdir "$1/licences"
  for name in glm nlohmann_json cli11; do
    cache=$(sed -n 's/.*"extracted_package_dir": *"\([^"]*\)".*/\1/p' "$1/conda-meta/$name"-*.json)
    cat "$cache"/info/licenses/* >"$1/licences/$name.txt"
  done
}

install_emscripten() {
  from_conda "$@"
  echo "BINARYEN_ROOT = os.path.join(LLVM_ROOT, '..', '..', 'libraries')" >>"$(dirname "$(realpath "$1/bin/emcc")")/.emscripten"
  # Its bin would also put another clang before the project's own.
  mkdir -p "$tools/bin"
  ln -sf ../emscripten/bin/node ../emscripten/bin/python3 "$tools/bin"
}

from_npm() {
  mkdir -p "$1"
  cp "$2" "$1/package.json"
  PATH=$tools/emscripten/bin:$PATH npm install --prefix "$1" --no-package-lock --no-audit --no-fund --ignore-scripts
}

make_once "$tools/libraries" "$here/libraries.yml" install_libraries
make_once "$tools/emscripten" "$here/emscripten.yml" install_emscripten
make_once "$tools/packages" "$here/package.json" from_npm
export PATH=$tools/bin:$PATH

case $command in
  setup) ;;
  exec) exec "$@" ;;
  serve) exec node "$here/serve.js" "$@" ;;
  *) echo "tools.sh: unknown command '$command'" >&2 && exit 2 ;;
esac
