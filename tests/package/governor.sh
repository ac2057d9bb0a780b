source "$(dirname "$0")/common.sh"

cp -r "$here/governor" host
cp "$checkout/examples/governor_alone.c" host
# Without these two, CMake finds none of the engine's libraries.
unset CMAKE_PREFIX_PATH
blind=(-DCMAKE_FIND_USE_SYSTEM_ENVIRONMENT_PATH=OFF -DCMAKE_FIND_USE_CMAKE_SYSTEM_PATH=OFF)
tools=(-DCMAKE_MAKE_PROGRAM="$(command -v ninja)" -DCMAKE_C_COMPILER="$(command -v "$CC")" -DCMAKE_CXX_COMPILER="$(command -v "$CXX")")

cmake -S host -B from_archive "${blind[@]}" "${tools[@]}" -DCMAKE_PREFIX_PATH="$(realpath "$unpacked")"
cmake -S host -B from_sources "${blind[@]}" "${tools[@]}" -DTACTUS_SOURCES="$(realpath "$unpacked")/share/tactus" \
  -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0
for folder in from_archive from_sources; do
  cmake --build $folder
  on_bare_machine $folder/host >$folder.txt
  [[ -s $folder.txt ]]
done
cmp from_archive.txt from_sources.txt
