# What the scripts here share. Each is given the build folder, and starts in an empty folder that goes with it.
set -euo pipefail
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
checkout=$(realpath "$here/../..")
build=$1
environment=$CMAKE_PREFIX_PATH
# A link to the unpacked archive.
unpacked=$build/tests/package/unpacked

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'echo "failed at line $LINENO: $BASH_COMMAND" >&2' ERR
cd "$scratch"
export XDG_CACHE_HOME=$scratch/cache XDG_DATA_HOME=$scratch/data CMAKE_GENERATOR=Ninja

# Runs a program as on a machine that has a Vulkan driver and nothing else.
on_bare_machine() {
  env -i HOME="$scratch" MESA_SHADER_CACHE_DIR="$build/../shader-cache" \
    VK_DRIVER_FILES="$environment/share/vulkan/icd.d/lvp_icd.$HOSTTYPE.json" "$@"
}

# Takes the arguments of grep. `! grep` would not stop the script.
lacks() {
  if grep "$@"; then return 1; fi
}

# fails_with TEXT COMMAND...
fails_with() {
  local status=0
  "${@:2}" 2>errors.txt || status=$?
  cat errors.txt
  [[ $status == 1 ]]
  grep -qF "$1" errors.txt
}

# needs_only FOLDER PROGRAM: all its libraries but the C library's are in the folder.
needs_only() {
  ldd "$2" >libraries.txt
  grep -qF "=> $1/" libraries.txt
  lacks -vE "=> $1/|ld-linux|vdso|lib(c|m|mvec|dl|rt|pthread|util|resolv)\.so" libraries.txt
}
