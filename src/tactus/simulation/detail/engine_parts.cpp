#include <tactus/animation/tweens.hpp>
#include <tactus/input/input.hpp>
#include <tactus/scene/detail/hierarchy.hpp>
#include <tactus/scene/detail/interpolator.hpp>
#include <tactus/simulation/detail/rollback.hpp>

#ifdef TACTUS_PHYSICS
#include <tactus/navigation/detail/meshes.hpp>
#include <tactus/physics/detail/registry.hpp>
#endif

namespace tactus::detail {

std::vector<StatePart> engine_parts(World& world) {
    auto& input = world.resource<Input>();
    std::vector<StatePart> parts{StatePart::of<HeldInput>(
        [&input] { return [&input, held = input.held()] { input.hold(held); }; }, [&input] { return input.held(); },
        [&input](const HeldInput& held) -> Result<> {
            input.hold(held);
            return {};
        })};
    if (auto* interpolator = world.find_resource<Interpolator>())
        parts.push_back({[=] { return interpolator->save(); }});
    // Before physics, which walks up the ancestors, and so needs them to be checked.
    if (auto* hierarchy = world.find_resource<Hierarchy>()) parts.push_back(hierarchy->state_part(world));
    if (auto* tweens = world.find_resource<Tweens>()) parts.push_back(tweens->state_part());
#ifdef TACTUS_PHYSICS
    if (auto* registry = world.find_resource<physics::Registry>()) {
        parts.push_back(registry->state_part());
        parts.push_back(navigation::state_part(world.find_resource<navigation::Meshes>()));
    }
#endif
    return parts;
}

}  // namespace tactus::detail
