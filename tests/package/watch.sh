source "$(dirname "$0")/common.sh"
command -v Xvfb >/dev/null && command -v xdotool >/dev/null || exit 77

"$build/bin/tactus" new game
cp "$checkout/environment.yml" game
ln -s "$environment" game/.environment
cat >game/main.cpp <<'END'
#include <tactus/tactus.hpp>
using namespace tactus;

struct Odometer {
    int count = 0;
    float spare = 0.5F, mood = 0;
    TACTUS_REFLECT(Odometer, count, spare, mood)
};

struct Game : App {
    Entity counter;
    void setup(World& world) override { counter = world.spawn(Simulated{}, Odometer{}); }
    void fixed_update(World& world) override {
        world.get<Odometer>(counter).count += 1;
        world.get<Odometer>(counter).mood = 0.5F;  // mood
    }
    void update(World& world) override {
        std::string shown;
        world.each([&](const ui::Label& label) { shown += label.text; });
        world.resource<Log>().note("first {} {} {}", world.resource<Time>().tick, world.get<Odometer>(counter).count, shown);
        if (std::filesystem::remove("crash")) std::abort();
        if (std::filesystem::exists("leave")) quit(world, 7);
    }
};

int main(int argc, char** argv) { return launch<Game>(argc, argv); }
END

Xvfb -displayfd 3 -screen 0 640x480x24 -noreset -nolisten tcp 3>display 2>/dev/null &
server=$! watcher=
trap 'kill $server $watcher 2>/dev/null || true; wait; tail -n 20 log; rm -rf "$scratch"' EXIT

# await PATTERN FILE
await() {
  local turn
  for ((turn = 0; turn < 2000; ++turn)); do
    if grep -qsE "$1" "$2"; then return; fi
    sleep 0.1
  done
  return 1
}
# The tick and the count of the first or the last line of a build.
moment() { grep -oE "$1 [0-9]+ [0-9]+" log | sed -n "$2p" | cut -d' ' -f2-; }
geometry() { xdotool search --name '^game$' getwindowgeometry | tail -n 2; }

await . display
export DISPLAY=:$(<display)
unset WAYLAND_DISPLAY
game/dev run --watch --size 160x120 --quality min 2>log &
watcher=$!
await 'first [0-9]{3}' log
xdotool search --name '^game$' windowmove --sync %1 37 21
placed=$(geometry)

echo 'this is no C++' >>game/main.cpp
await 'first [0-9 ]+.*main.cpp.*error' log

# It counts faster, and of its fields one is renamed, one is gone, one is new and one has another type.
sed -i '$d; /\/\/ mood/d; s/"first/"second/; s/+= 1;/+= 1000;/; s/\bcount\b/total/g; s/spare, mood)/mood, title)/
  s/float spare.*/Vec3 mood{0}; std::string title = "new";/' game/main.cpp
await 'second [0-9]+ [0-9]{6} $' log
read -r old_tick old_count < <(moment first '$')
read -r tick count < <(moment second 1)
((old_count == old_tick && tick >= old_tick && tick <= old_tick + 8 && count == tick))
read -r later later_count < <(moment second '$')
((later_count == count + 1000 * (later - tick)))
[[ $(geometry) == "$placed" ]]

touch crash
await 'second [0-9 ]+The game crashed with SIGABRT' log
read -r later later_count < <(moment second '$')
((later >= tick && later_count == count + 1000 * (later - tick)))

touch leave
status=0
wait "$watcher" || status=$?
watcher=
((status == 7))
