#include <tactus/core/web/script.hpp>
#include <tactus/physics/web/call.hpp>

TACTUS_SCRIPT(void, physics, call, const char* name, double* message)

namespace tactus::physics::jolt {
namespace {

double call_back(const Callback* callback, std::uint32_t first, std::uint32_t second, std::uint32_t third) {
    return (*callback)(first, second, third);
}

}  // namespace

// The page has loaded it before the game starts.
void start_library() {}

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
