#include <algorithm>

#include <tactus/scene_files/saves/hook_undo.hpp>
#include <tactus/scene_files/values/merge.hpp>

namespace tactus::scene_file {

HookUndo::HookUndo(const Stage& stage, std::span<const Entity> handles) {
    for (const std::uint32_t index : stage.order) {
        for (const Stage::Component& component : stage.components_of(stage.entities[index])) {
            if (component.stored) remember({handles[index], component.entry->type, nullptr, component.value});
        }
    }
    for (const Stage::Resource& resource : stage.resources)
        remember({{}, resource.declared->type, resource.declared->find, resource.value});
}

void HookUndo::remember(Stored stored) {
    const ComponentType& type = *stored.type;
    if (type.size == 0 || type.read_only || (type.relocate && !type.copy)) return;
    // Placing the stage leaves plain bytes as they are.
    if (type.relocate) stored.value = copies_.copy(type, stored.value);
    stored_.push_back(stored);
}

void HookUndo::apply(World& world, const WriteSource& source) {
    for (const Entity entity : source.spawned_by_code()) {
        if (source.roster->find(entity)) continue;
        // If the file's copy of it lacks a component, this one is the better.
        bool whole = true;
        world.each_component(entity, [&](const ComponentType& type, const void*) {
            whole = whole && (source.catalogue->find(type) || type.transient || type.index == type_index<Simulated>());
        });
        if (whole) world.despawn(entity);
    }
    for (const Stored& stored : stored_) {
        const Description& type = stored.type->description();
        const void* now =
            stored.entity ? world.find_component(stored.entity, *stored.type) : stored.find_resource(world);
        if (!now || type.same(now, stored.value)) continue;
        void* value = stored.entity ? world.modify_component(stored.entity, *stored.type) : const_cast<void*>(now);
        bool refers_to_new = false;
        each_reference(type, value, [&](const Entity& reference) {
            refers_to_new = refers_to_new || (world.alive(reference) && !source.roster->find(reference));
        });
        if (!refers_to_new) assign_value(type, value, const_cast<void*>(stored.value));
    }
}

}  // namespace tactus::scene_file
