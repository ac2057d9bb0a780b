# For the `dev` scripts of the engine and of its games, which set `root` to their project's folder.

# The project's environment.yml, with any library that the engine has come to need since that was written.
pinned_packages() {
  local line missing=
  while IFS= read -r line; do
    line=${line#  - }
    grep -qE "^ *- *${line%%=*}([ =<>]|$)" "$root/environment.yml" || missing+="\n  - $line"
  done < <(sed -n '/# Engine/,/# Tests/{/^  - /p}' "$(dirname "${BASH_SOURCE[0]}")/../environment.yml")
  sed "s/^dependencies:.*/&$missing/" "$root/environment.yml"
}

# Makes .environment match environment.yml and puts its tools first on the PATH. It is not activated,
# because activation would add compiler flags of its own.
use_environment() {
  local prefix stamp tool candidate
  prefix=$(realpath -m "$root/.environment")
  stamp=$prefix/made-from-$(pinned_packages | cksum | cut -d' ' -f1)
  if [[ ! -f $stamp ]]; then
    if [[ -L $root/.environment && -e $prefix ]]; then
      echo "dev: .environment links to $prefix, which does not match environment.yml; remove the link to get a new one" >&2
      exit 1
    fi
    tool=
    for candidate in micromamba mamba conda; do
      if command -v "$candidate" >/dev/null; then tool=$candidate && break; fi
    done
    if [[ -z $tool ]]; then
      cat >&2 <<'EOF'
dev: the compiler and libraries come from conda-forge, which needs micromamba, mamba or conda on the PATH.
     micromamba is a single file: https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html
EOF
      exit 1
    fi
    echo "dev: creating the environment in .environment with $tool" >&2
    rm -rf "$prefix" "$root"/build/*/build.ninja "$root"/build/*/CMakeCache.txt
    mkdir -p "$root/build"
    pinned_packages >"$root/build/environment.yml"
    "$tool" env create --yes --quiet --prefix "$prefix" --file "$root/build/environment.yml" >&2
    touch "$stamp"
  fi
  export PATH=$prefix/bin:$PATH CMAKE_PREFIX_PATH=$prefix
  export CC=x86_64-conda-linux-gnu-gcc CXX=x86_64-conda-linux-gnu-g++
  export CCACHE_BASEDIR=$root CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime
  export CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}
  unset CFLAGS CXXFLAGS CPPFLAGS LDFLAGS
}

# is_configured FOLDER: whether that is a build of this project. One that was copied with it would build the original.
is_configured() {
  [[ -f $1/build.ninja && $(sed -n 's/^CMAKE_HOME_DIRECTORY:INTERNAL=//p' "$1/CMakeCache.txt") -ef $root ]]
}

# CMake and conda fail on paths with quotes and the like. A project that has one is built through a link in the user's
# cache, which then is `root`, and what is built lies there too.
use_plain_path() {
  local stand_in folder
  stand_in=${XDG_CACHE_HOME:-$HOME/.cache}/tactus/projects/$(printf %s "$root" | cksum | cut -d' ' -f1)
  # The build of a project that has been moved or copied is still that of the old place.
  if [[ $(readlink "$root/build") == */tactus/projects/* && $(readlink "$root/build") != "$stand_in/build" ]]; then
    rm "$root/build"
  fi
  [[ $root == *[^A-Za-z0-9_./+-]* ]] || return 0
  mkdir -p "$stand_in"
  ln -sfn "$root" "$stand_in/source"
  for folder in build .environment .web-environment .windows-environment; do
    [[ ! -e $root/$folder && ! -L $root/$folder ]] || continue
    rm -rf "${stand_in:?}/$folder"
    ln -s "$stand_in/$folder" "$root/$folder"
  done
  mkdir -p "$stand_in/build"
  root=$stand_in/source
}
