source "$(dirname "$0")/common.sh"

[[ ! -L $unpacked ]] || rm -rf "$(readlink "$unpacked")" "$unpacked"
