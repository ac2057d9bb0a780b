# For the scripts that install a platform's tools. They set `link` to the folder's name in the project, and `tools` to
# where it really is.

# make_once FOLDER FILE COMMAND...: fills the folder afresh unless it was made from this version of the file.
make_once() {
  local folder=$1 stamp
  stamp=$1/made-from-$(cksum <"$2" | cut -d' ' -f1)
  [[ ! -f $stamp ]] || return 0
  if [[ -L $link && -d $folder ]]; then
    echo "$link links to $tools, which does not match $2; remove the link to get a new one" >&2
    exit 1
  fi
  echo "installing $(basename "$folder") in $tools" >&2
  rm -rf "$folder"
  "${@:3}" "$folder" "$2" >&2
  touch "$stamp"
}

from_conda() {
  local candidate
  for candidate in micromamba mamba conda; do
    command -v "$candidate" >/dev/null || continue
    "$candidate" env create --yes --quiet --prefix "$1" --file "$2"
    return
  done
  echo "These tools come from conda-forge, which needs micromamba, mamba or conda on the PATH" >&2
  exit 1
}
