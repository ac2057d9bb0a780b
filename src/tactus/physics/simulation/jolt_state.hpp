// The layout of what Jolt 5.5 saves. Jolt believes whatever it restores, so bytes from outside are checked here first.
#pragma once

#include <tactus/physics/jolt/library.hpp>

namespace tactus::physics::jolt {

/// One body's part of `System::save_bodies`. A static one takes only the start.
using BodyBytes = std::array<char, 134>;
constexpr std::size_t body_bytes(Motion motion) { return motion == Motion::fixed ? 33 : sizeof(BodyBytes); }

// These two throw DamagedBytes.
void check_body_bytes(std::string_view bytes, BodyId id, Motion motion);
/// For what `System::save` gives, with the constraints in Jolt's order.
void check_system_bytes(std::string_view bytes, Slot slots, std::span<const Joint::Kind> constraints);

/// What `System::save` gives, less the cached contacts of the bodies that are `gone`.
std::string without_contacts(std::string_view bytes, FunctionRef<bool(Slot)> gone);

}  // namespace tactus::physics::jolt
