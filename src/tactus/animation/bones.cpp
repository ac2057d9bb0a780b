#include <tactus/animation/bones.hpp>
#include <tactus/animation/detail/mix.hpp>
#include <tactus/ecs/world.hpp>

namespace tactus {

std::optional<Affine> bone_transform(const World& world, Entity entity, std::string_view bone) {
    const auto& animator = world.get<Animator>(entity);
    const animation::Rig* rig = world.get<animation::RigBinding>(entity).rig.get();
    const std::uint32_t index = rig ? rig->find_bone(bone) : no_index;
    if (index == no_index) return std::nullopt;
    const Affine placement = world_transform(world, entity);
    return placement * animation::Mix(animator, *rig, 1, placement).socket(index);
}

}  // namespace tactus
