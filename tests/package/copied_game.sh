source "$(dirname "$0")/common.sh"

# The build of a name with a space lies in the cache, behind a link.
for original in plain "with space"; do
  "$build/bin/tactus" new "$original"
  cp "$checkout/environment.yml" "$original"
  ln -s "$environment" "$original/.environment"
  cat >"$original/CMakeLists.txt" <<'END'
cmake_minimum_required(VERSION 3.29)
project(game NONE)
add_custom_target(mark COMMAND ${CMAKE_COMMAND} -E touch ${CMAKE_SOURCE_DIR}/built)
END
  "$original/dev" build mark
  rm "$original/built"
  cp -a "$original" copy
  copy/dev build mark
  [[ -f copy/built && ! -e $original/built && ! -L copy/build ]]
  rm -r copy
done
