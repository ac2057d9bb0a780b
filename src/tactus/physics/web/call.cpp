#include <tactus/core/web/script.hpp>
#include <tactus/physics/web/call.hpp>

TACTUS_SCRIPT(void, physics, call, const char* name, double* message)

// clang-format off
EM_JS(bool, tactus_has_physics, (), { return 'physics' in Module.parts; })
// clang-format on

namespace tactus::physics::jolt {
namespace {

double call_back(const Callback* callback, std::uint32_t first, std::uint32_t second, std::uint32_t third) {
    return (*callback)(first, second, third);
}

}  // namespace

void start_library() {
    if (!tactus_has_physics()) misuse("the game uses physics, but its tactus_game() says NO_PHYSICS");
}

void Message::send(const char* name) {
    tactus_physics_call(name, numbers_.data());
    next_ = 0;
}

void Message::put(const Callback& callback) {
    put(reinterpret_cast<std::uintptr_t>(&call_back));
    put(&callback);
}

void Message::put(const ShapeObject& shape) { put(shape.address); }

}  // namespace tactus::physics::jolt
