#pragma once

#include <string>
#include <string_view>

#include <tactus/ecs/reflection.hpp>

namespace tactus {

class World;

/// What people call an entity. Several may share one.
struct Name {
    std::string text;

    static constexpr bool unhashed = true;
    TACTUS_FIELDS(Name, text)
};

/// An entity of this name, or the null entity. It looks through all that have a name, in a tick the simulated ones.
Entity find_named(const World& world, std::string_view name);

}  // namespace tactus
