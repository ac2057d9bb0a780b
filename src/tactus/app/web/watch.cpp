// A page has neither a compiler nor files that change.
#include <tactus/app/watch.hpp>

namespace tactus {

std::unique_ptr<Watch> Watch::open(Settings& /*settings*/) { return nullptr; }

void follow_scene_files(World& /*world*/, const Settings& /*settings*/) {}

}  // namespace tactus
