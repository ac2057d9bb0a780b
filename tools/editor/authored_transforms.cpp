#include "authored_transforms.hpp"

#include <unordered_map>

#include <tactus/animation/bones.hpp>
#include <tactus/scene/parent.hpp>

namespace tactus::editor {
namespace {

/// A resource.
struct NotedTransforms {
    std::unordered_map<Entity, Transform> by_entity;
};

bool follows_a_bone(const World& world, Entity entity) {
    return world.has<OnBone>(entity) && world.has<Parent>(entity);
}

}  // namespace

void AuthoredTransforms::note(World& world) {
    if (!world.find_resource<NotedTransforms>()) world.add_resource<NotedTransforms>();
    auto& noted = world.resource<NotedTransforms>().by_entity;
    std::erase_if(noted, [&](const auto& one) { return !follows_a_bone(world, one.first); });
    world.each([&](Entity entity, const Transform& transform, With<OnBone>, With<Parent>) {
        noted.try_emplace(entity, transform);
    });
}

AuthoredTransforms::AuthoredTransforms(World& world) : world_(world) {
    const auto* noted = world.find_resource<NotedTransforms>();
    if (!noted) return;
    for (const auto& [entity, authored] : noted->by_entity) {
        if (!follows_a_bone(world, entity)) continue;
        followed_.emplace_back(entity, world.get<const Transform>(entity));
        world.get<Transform>(entity) = authored;
    }
}

AuthoredTransforms::~AuthoredTransforms() {
    for (const auto& [entity, followed] : followed_) {
        if (auto* transform = world_.find<Transform>(entity)) *transform = followed;
    }
}

}  // namespace tactus::editor
