source "$(dirname "$0")/common.sh"

game=$scratch/"Ann's \"Big\" Game"
on_bare_machine "$unpacked/bin/tactus" new "$game"
# The checkout's environment stands in for the game's own, which would be a download.
cp "$checkout/environment.yml" "$game"
ln -s "$environment" "$game/.environment"

flags=(--headless --size 320x180 --virtual-fps 60 --frames 3 --quality min)
env -u CMAKE_PREFIX_PATH -u CC -u CXX PATH=/usr/bin:/bin "$game/dev" run "${flags[@]}" --report run.json --screenshot run.png
grep -E '"asset_errors": ?0' run.json
grep -E '"objects_drawn": ?8' run.json
"$game/dev" edit "${flags[@]}" --screenshot editor.png
[[ -s editor.png && $(cksum <editor.png) != "$(cksum <run.png)" ]]

"$game/dev" ship
cp -r "$game/build/release/ship/ann_s_big_game" shipped
rm -rf "$game" "$XDG_CACHE_HOME"
needs_only "$scratch/shipped" shipped/ann_s_big_game
lacks -E 'assimp|draco|OpenEXR|imgui' libraries.txt
on_bare_machine shipped/ann_s_big_game "${flags[@]}" --screenshot shipped.png
cmp run.png shipped.png

lacks 'no text' shipped/licences/README.txt
for package in tactus font-ttf-roboto fribidi glm jolt-physics libdeflate libfreetype6 libsndfile libvulkan-loader openal-soft sdl3 wgpu-native; do
  grep "^$package" shipped/licences/README.txt
  [[ -n $(find "shipped/licences/$package" -type f -size +0) ]]
done

if command -v qemu-x86_64 >/dev/null; then
  fails_with "needs a processor with AVX2" qemu-x86_64 -cpu Nehalem shipped/ann_s_big_game
fi

truncate -s -1 shipped/assets.pack
fails_with "assets.pack: it is truncated" on_bare_machine shipped/ann_s_big_game "${flags[@]}"
