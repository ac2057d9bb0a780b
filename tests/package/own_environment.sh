source "$(dirname "$0")/common.sh"

# A game has its own copy of the environment. CMake warns if it is also given libraries from the engine's.
ln -s "$environment" own
"$build/bin/tactus" new game
CMAKE_PREFIX_PATH=$scratch/own cmake -S game --preset release --log-level=WARNING 2>warnings.txt
lacks Warning warnings.txt
grep -qF "$scratch/own/lib/" game/build/release/build.ninja
lacks -F "$environment/lib" "$build"/lib/cmake/Tactus/*.cmake

# One that was written before the engine took up a library gets that too, and keeps its own pins.
root=$scratch/game
source "$build/share/tactus/cmake/environment.sh"
pinned_packages | cmp - game/environment.yml
sed -i '/fribidi/d; s/glm=.*/glm=1.0.1/' game/environment.yml
pinned_packages | diff game/environment.yml - >added.txt || true
[[ $(grep '^[<>]' added.txt) == "> $(grep fribidi "$checkout/environment.yml")" ]]
