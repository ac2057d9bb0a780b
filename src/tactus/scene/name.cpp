#include <tactus/ecs/world.hpp>
#include <tactus/scene/name.hpp>

namespace tactus {

Entity find_named(const World& world, std::string_view name) {
    Entity found;
    world.each([&](Entity entity, const Name& own) {
        if (!found && own.text == name) found = entity;
    });
    return found;
}

}  // namespace tactus
