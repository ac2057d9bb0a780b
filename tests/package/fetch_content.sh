source "$(dirname "$0")/common.sh"

# A repository of the checkout as it is now, committed or not.
git init --quiet --initial-branch=main origin
cp -r "$checkout"/{CMakeLists.txt,LICENSE,environment.yml,bench,cmake,examples,src,tests,tools} origin
git -C origin add --all
git -C origin -c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false commit --quiet --message=Tactus

cp -r "$here/fetch_content" game
mkdir game/assets
cp "$checkout/examples/hello.cpp" game
cp "$checkout/tools/template/assets/gem.gltf" game/assets/robot.glb
echo 'int main() {}' >game/bystander.cpp

# The same parts in the same unity files as the checkout's build, whose objects then fit.
mapfile -t as_built < <(sed -nE 's/^((CMAKE_UNITY_BUILD(_BATCH_SIZE)?|TACTUS_(PHYSICS|AUDIO|UI|EDITOR|TRACY)):.*)/-D\1/p' "$build/CMakeCache.txt")
cmake -S game -B out -DTACTUS_URL="file://$scratch/origin" -DCMAKE_EXPORT_COMPILE_COMMANDS=ON "${as_built[@]}" \
  -DCMAKE_CXX_SCAN_FOR_MODULES=OFF -DCMAKE_LINKER_TYPE=MOLD -DCMAKE_CXX_COMPILER_LAUNCHER="$here/reuse_objects.sh;$build"
cmake --build out --target all spinner_ship

flags=(--headless --size 160x90 --virtual-fps 60 --frames 2 --quality min --report report.json)
for program in out/spinner out/ship/spinner/spinner; do
  on_bare_machine $program "${flags[@]}"
  grep -E '"asset_errors": ?0' report.json
  grep -E '"objects_drawn": ?1' report.json
done
needs_only "$scratch/out/ship/spinner" out/ship/spinner/spinner

# The game gets what the headers and exact floats need and no other flags, and a target that does not link Tactus gets nothing.
grep '"command".*/spinner\.dir/' out/compile_commands.json >game_flags.txt
grep -F ' -fno-fast-math -ffp-contract=off' game_flags.txt
sed -i 's/ -fno-fast-math -ffp-contract=off//' game_flags.txt
lacks -E ' -[WfmOg]' game_flags.txt
grep '"command".*/bystander\.dir/' out/compile_commands.json >bystander_flags.txt
lacks -E ' -[WfmOgDIis]' bystander_flags.txt

ctest --test-dir out --show-only | grep 'Total Tests: 0'
ninja -C out -t targets all >targets.txt
lacks -E '^(hello|showcase|tactus|archive|package|bench_.*|.*_tests):' targets.txt
cmake --install out --prefix installed
[[ ! -e installed ]]

# Parts that are switched off need none of their libraries.
cmake -S game -B small -DFETCHCONTENT_SOURCE_DIR_TACTUS="$scratch/origin" -DTACTUS_URL=unused \
  -DTACTUS_PHYSICS=OFF -DTACTUS_AUDIO=OFF -DTACTUS_UI=OFF -DTACTUS_EDITOR=OFF
lacks -iE '^[^/#]*(jolt|openal|sndfile|freetype|fribidi|imgui)' small/CMakeCache.txt
