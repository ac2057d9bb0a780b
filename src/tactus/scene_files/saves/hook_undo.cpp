#include <algorithm>
#include <unordered_set>

#include <tactus/scene/parent.hpp>
#include <tactus/scene_files/saves/hook_undo.hpp>
#include <tactus/scene_files/values/merge.hpp>

namespace tactus::scene_file {
namespace {

/// Those that a file can hold, and whether that is all that matter.
std::pair<std::vector<TypeIndex>, bool> saved_components(const World& world, const Catalogue& catalogue,
                                                         Entity entity) {
    std::pair<std::vector<TypeIndex>, bool> found{{}, true};
    world.each_component(entity, [&](const ComponentType& type, const void*) {
        if (catalogue.find(type)) {
            found.first.push_back(type.index);
        } else if (!type.transient && type.index != type_index<Simulated>()) {
            found.second = false;
        }
    });
    return found;
}

}  // namespace

HookUndo::HookUndo(const Stage& stage, std::span<const Entity> handles, bool patched)
    : stage_(stage), handles_(handles), patched_(patched) {
    for (const std::uint32_t index : stage.order) {
        for (const Stage::Component& component : stage.components_of(stage.entities[index])) {
            if (component.stored || !patched)
                remember({handles[index], component.entry->type, nullptr, component.value});
        }
    }
    for (const Stage::Resource& resource : stage.resources)
        remember({{}, resource.declared->type, resource.declared->find, resource.value});
}

void HookUndo::remember(Stored stored) {
    const ComponentType& type = *stored.type;
    if (type.size == 0 || type.read_only || !type.copyable()) return;
    // Placing the stage leaves plain bytes as they are.
    if (type.relocate) stored.value = copies_.copy(type, stored.value);
    stored_.push_back(stored);
}

void HookUndo::apply(World& world, const WriteSource& source) {
    undo_additions(world, *source.catalogue);
    undo_spawns(world, source);
    undo_writes(world, *source.roster);
}

void HookUndo::undo_additions(World& world, const Catalogue& catalogue) const {
    std::vector<const Catalogue::Entry*> added;
    for (const std::uint32_t index : stage_.order) {
        const Stage::Staged& staged = stage_.entities[index];
        if (patched_ && !staged.spawned) continue;
        const std::span<const Stage::Component> saved = stage_.components_of(staged);
        added.clear();
        world.each_component(handles_[index], [&](const ComponentType& type, const void*) {
            const Catalogue::Entry* entry = type.transient ? nullptr : catalogue.find(type);
            if (entry && !std::ranges::contains(saved, entry, &Stage::Component::entry)) added.push_back(entry);
        });
        // What needs another has more needs than that one, and must go first.
        std::ranges::sort(added, std::greater(), [](const Catalogue::Entry* entry) { return entry->needs.size(); });
        for (const Catalogue::Entry* entry : added) {
            bool needed = false;
            world.each_component(handles_[index], [&](const ComponentType& other, const void*) {
                needed = needed || std::ranges::contains(other.needs, entry->type->getter);
            });
            if (!needed) world.remove_component(handles_[index], *entry->type);
        }
    }
}

void HookUndo::undo_spawns(World& world, const WriteSource& source) const {
    std::vector<Entity> fresh = source.spawned_by_code();
    std::erase_if(fresh, [&](Entity entity) { return source.roster->find(entity) != nullptr; });
    if (fresh.empty()) return;
    // The children that code had spawned, by their parents, and the entities that a patch may have brought.
    std::unordered_map<Entity, std::vector<Entity>> spawned_children;
    std::unordered_set<Entity> maybe_new;
    for (const std::uint32_t index : stage_.order) {
        const Stage::Staged& staged = stage_.entities[index];
        if (staged.spawned && staged.parent != nobody)
            spawned_children[handles_[staged.parent]].push_back(handles_[index]);
        if (patched_ && !staged.stored) maybe_new.insert(handles_[index]);
    }
    const auto is_fresh = [&](Entity entity) { return std::ranges::binary_search(fresh, entity); };
    for (const Entity entity : fresh) {
        const Parent* link = world.find<const Parent>(entity);
        const Entity parent = link ? link->entity : Entity{};
        const auto siblings = spawned_children.find(parent);
        // A part of another goes or stays with that one.
        if (is_fresh(parent) || (maybe_new.contains(parent) && siblings == spawned_children.end())) continue;
        const auto [components, whole] = saved_components(world, *source.catalogue, entity);
        if (whole) world.despawn(entity);
        if (whole || siblings == spawned_children.end()) continue;
        // The file's copy of it lacks a component, so this one is the better.
        const auto twin = std::ranges::find_if(siblings->second, [&](Entity other) {
            return world.alive(other) && saved_components(world, *source.catalogue, other).first == components;
        });
        if (twin != siblings->second.end()) world.despawn(*twin);
    }
}

void HookUndo::undo_writes(World& world, const Roster& roster) const {
    for (const Stored& stored : stored_) {
        const Description& type = stored.type->description();
        const void* now =
            stored.entity ? world.find_component(stored.entity, *stored.type) : stored.find_resource(world);
        if (!now || type.same(now, stored.value)) continue;
        void* value = stored.entity ? world.modify_component(stored.entity, *stored.type) : const_cast<void*>(now);
        bool refers_to_new = false;
        each_reference(type, value, [&](const Entity& reference) {
            refers_to_new = refers_to_new || (world.alive(reference) && !roster.find(reference));
        });
        if (!refers_to_new) assign_value(type, value, const_cast<void*>(stored.value));
    }
}

}  // namespace tactus::scene_file
