#include <algorithm>
#include <unordered_set>

#include <tactus/core/log.hpp>
#include <tactus/scene/transform.hpp>
#include <tactus/scene_files/live/stage_merge.hpp>
#include <tactus/scene_files/values/merge.hpp>

namespace tactus::scene_file {
namespace {

void log_refusal(World& world, FunctionRef<void()> change) try { change(); } catch (const Misuse& refused) {
    world.services().get<Log>().warning("a change is left out: {}", refused.what());
}

void* value_among(std::span<const Stage::Component> components, const ComponentType& type) {
    const auto found = std::ranges::find(components, &type, [](const auto& one) { return one.entry->type; });
    return found == components.end() ? nullptr : found->value;
}

void merge_components(World& world, Entity entity, std::span<const Stage::Component> old,
                      std::span<const Stage::Component> fresh) {
    for (const Stage::Component& component : fresh) {
        const ComponentType& type = *component.entry->type;
        void* const before = value_among(old, type);
        void* const played = const_cast<void*>(world.find_component(entity, type));
        if (!before) put_component(world, entity, type, component.value);
        if (!before || !played || type.description().same(before, component.value)) continue;
        merge_change(type.description(), component.value, before, played, false);
        // A copy has the members that are not reflected.
        Values values;
        void* const whole = type.copyable() ? values.copy(type, played) : nullptr;
        if (whole) assign_value(type.description(), whole, component.value);
        put_component(world, entity, type, whole ? whole : component.value);
    }
    std::vector<const ComponentType*> dropped;
    for (const Stage::Component& component : old) {
        if (!value_among(fresh, *component.entry->type)) dropped.push_back(component.entry->type);
    }
    drop_components(world, entity, std::move(dropped));
}

void merge_resources(World& world, const Stage& old, const Stage& fresh) {
    for (const Stage::Resource& resource : fresh.resources) {
        const Description& type = resource.declared->type->description();
        void* const played = resource.declared->find(world);
        const auto before = std::ranges::find(old.resources, resource.declared, &Stage::Resource::declared);
        if (before != old.resources.end()) merge_change(type, resource.value, before->value, played, false);
        assign_value(type, played, resource.value);
    }
}

}  // namespace

void put_component(World& world, Entity entity, const ComponentType& type, void* value) {
    log_refusal(world, [&] {
        const bool moves = &type == &component_type<Transform>() && world.has<Transform>(entity);
        if (moves) teleport(world, entity, *static_cast<const Transform*>(value));
        if (!moves && world.alive(entity)) world.add_component(entity, type, value);
    });
}

void drop_components(World& world, Entity entity, std::vector<const ComponentType*> types) {
    // What another still needs is refused until that one has gone.
    std::ranges::stable_partition(types, [](const ComponentType* type) { return !type->needs.empty(); });
    for (const ComponentType* type : types) log_refusal(world, [&] { world.remove_component(entity, *type); });
}

std::vector<Entity> merge_stages(World& world, Stage& old, std::span<const Entity> handles, Stage& fresh) {
    std::unordered_map<std::string_view, std::uint32_t> old_indices;
    for (const std::uint32_t index : old.order) old_indices[old.entities[index].id] = index;

    const std::size_t count = fresh.entities.size();
    std::vector<Entity> merged(count), added(count);
    std::vector<std::uint32_t> origins(count, nobody);
    std::unordered_set<Entity> staying;
    for (const std::uint32_t index : fresh.order) {
        const Stage::Staged& entity = fresh.entities[index];
        const auto found = old_indices.find(entity.id);
        // An entity's kind never changes, so one of another kind is a new one.
        if (found != old_indices.end() &&
            (old.entities[found->second].simulated == entity.simulated || !world.alive(handles[found->second]))) {
            origins[index] = found->second;
            staying.insert(merged[index] = handles[found->second]);
        } else if (entity.parent == nobody || added[entity.parent] || world.alive(merged[entity.parent])) {
            merged[index] = added[index] = world.reserve(entity.simulated);
        } else {
            merged[index] = gone_entity(index);
        }
    }
    old.bind(handles);
    fresh.bind(merged);
    world.run_added_hooks(fresh.place_entities(world, added));
    for (const std::uint32_t index : fresh.order) {
        if (origins[index] == nobody || !world.alive(merged[index])) continue;
        merge_components(world, merged[index], old.components_of(old.entities[origins[index]]),
                         fresh.components_of(fresh.entities[index]));
    }
    merge_resources(world, old, fresh);
    for (const std::uint32_t index : old.order) {
        if (!staying.contains(handles[index])) world.despawn(handles[index]);
    }
    return merged;
}

}  // namespace tactus::scene_file
