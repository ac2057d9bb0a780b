// From a Stage into the world.
#include <algorithm>
#include <cstring>

#include <tactus/ecs/world.hpp>
#include <tactus/scene/parent.hpp>
#include <tactus/scene_files/reading/stage.hpp>

namespace tactus::scene_file {

Values::~Values() {
    for (const auto& [destroy, value] : destructors_) destroy(value);
}

void* Values::make(const ComponentType& type) {
    void* value = memory_.allocate(std::max(type.size, 1U), type.alignment);
    if (type.construct) type.construct(value);
    if (type.destroy) destructors_.emplace_back(type.destroy, value);
    return value;
}

void* Values::copy(const ComponentType& type, const void* from) {
    void* value = memory_.allocate(std::max(type.size, 1U), type.alignment);
    if (!type.copy) return std::memcpy(value, from, type.size);
    type.copy(value, from);
    destructors_.emplace_back(type.destroy, value);
    return value;
}

std::shared_ptr<Stage> Stage::of_instance(std::string_view id, std::string_view path, std::string_view within,
                                          const SceneSources& known, const SceneFinder& finder,
                                          std::shared_ptr<const Catalogue> catalogue) {
    auto wrapper = std::make_shared<const SceneSource>(instance_text(id, path), "");
    SceneSources found = gather_instances(*wrapper, within, known, finder);
    return std::make_shared<Stage>(std::move(wrapper), std::move(found), std::move(catalogue), &nothing_outside);
}

Entity gone_entity(std::uint32_t number) { return {Entity::simulated_bit, 2 + 2 * (number % (1U << 30))}; }

Entity Stage::reference_to(std::uint32_t index) const {
    return {index | (entities[index].simulated ? Entity::simulated_bit : 0), staged_generation};
}

void Stage::make_simulated(std::uint32_t index) {
    mark_simulated(index);
    arrange();
}

void Stage::mark_simulated(std::uint32_t index) {
    entities[index].simulated = true;
    for (index = entities[index].parent; index != nobody && !entities[index].simulated; index = entities[index].parent)
        entities[index].simulated = true;
}

void Stage::add_missing_resources() {
    for (const Declarations::Resource& declared : catalogue_->resources()) {
        if (!std::ranges::contains(resources, &declared, &Resource::declared))
            resources.push_back({&declared, values_.make(*declared.type)});
    }
}

void Stage::redirect(FunctionRef<Entity(std::uint32_t)> target) {
    const auto point = [&](Entity& reference) {
        if (const std::uint32_t index = index_in(reference); index != nobody) reference = target(index);
    };
    for (Entity* link : parent_links_) point(*link);
    for (const Referrer& referrer : referrers_) each_reference(*referrer.type, referrer.value, point);
    for (const Resource& resource : resources)
        each_reference(resource.declared->type->description(), resource.value, point);
    for (const Extra& extra : extras) each_reference(extra.type->description(), extra.value, point);
}

void Stage::arrange() {
    groups_.clear();
    group_of_.clear();
    references_.clear();
    parent_links_.clear();
    referrers_.clear();
    std::map<std::vector<TypeIndex>, std::uint32_t> known;
    std::vector<TypeIndex> key;
    for (const std::uint32_t index : order) {
        const std::span<const Component> components = components_of(entities[index]);
        key.assign(1, entities[index].simulated ? 1 : 0);
        for (const Component& component : components) key.push_back(component.entry->type->index);
        const auto [place, added] = known.try_emplace(key, static_cast<std::uint32_t>(groups_.size()));
        SpawnGroup& group = added ? groups_.emplace_back() : groups_[place->second];
        for (const Component& component : components) {
            if (added) group.types.push_back(component.entry->type->getter);
            group.values.push_back(component.value);
            if (!component.refers) continue;
            if (component.entry->type == &component_type<Parent>()) {
                parent_links_.push_back(&static_cast<Parent*>(component.value)->entity);
            } else {
                referrers_.push_back({component.entry->description, component.value});
            }
        }
        group_of_.push_back(place->second);
        references_.push_back(reference_to(index));
    }
    // Hooks may care which kind of entity is referred to.
    redirect([&](std::uint32_t index) { return reference_to(index); });
}

void Stage::each_entity(FunctionRef<bool(PreloadedEntity)> visit) const {
    std::vector<std::size_t> taken(groups_.size());
    for (std::size_t place = 0; place < order.size(); ++place) {
        const SpawnGroup& group = groups_[group_of_[place]];
        std::size_t& first = taken[group_of_[place]];
        if (!visit({group.types, std::span(group.values).subspan(first, group.types.size()),
                    entities[order[place]].model}))
            return;
        first += group.types.size();
    }
}

void Stage::check(const World& world) const {
    struct Checks {
        std::vector<std::pair<std::size_t, const ComponentType*>> components;
        std::size_t taken = 0;
    };
    std::vector<Checks> by_group(groups_.size());
    for (std::size_t group = 0; group < groups_.size(); ++group) {
        for (std::size_t i = 0; i < groups_[group].types.size(); ++i) {
            const ComponentType& type = groups_[group].types[i]();
            if (world.is_checked(type)) by_group[group].components.emplace_back(i, &type);
        }
    }
    for (std::size_t place = 0; place < order.size(); ++place) {
        const SpawnGroup& group = groups_[group_of_[place]];
        Checks& checks = by_group[group_of_[place]];
        for (const auto& [component, type] : checks.components) {
            try {
                world.check_component(references_[place], *type, group.values[checks.taken + component]);
            } catch (const std::exception& refused) {
                refuse(order[place], component, refused.what());
            }
        }
        checks.taken += group.types.size();
    }
}

void Stage::refuse(std::uint32_t index, std::size_t component, std::string cause) const {
    const std::string handle = to_string(reference_to(index));
    if (cause.contains(handle)) cause.replace(cause.find(handle), handle.size(), "entity " + entities[index].id);
    components_of(entities[index])[component].place.refuse(cause);
}

std::vector<Entity> Stage::reserve(World& world, std::vector<Entity> handles) const {
    handles.resize(entities.size());
    for (const Entity reference : references_) {
        if (handles[reference.slot()]) continue;
        Hasher likeness;
        if (world.in_tick() && !reference.simulated()) {
            likeness.add(source->document.name());
            likeness.add(entities.front().instance);
            likeness.add(entities[reference.slot()].id);
        }
        handles[reference.slot()] = world.reserve(reference.simulated(), likeness.digest());
    }
    return handles;
}

void Stage::bind(std::span<const Entity> handles) {
    redirect([&](std::uint32_t index) { return handles[index]; });
}

void Stage::spawn(World& world, std::span<const Entity> handles) {
    bind(handles);
    world.run_added_hooks(place(world, handles));
}

std::vector<Entity> Stage::place(World& world, std::span<const Entity> handles) {
    for (const Resource& resource : resources) {
        const ComponentType& type = *resource.declared->type;
        void* place = resource.declared->find(world);
        if (type.relocate) {
            type.destroy(place);
            type.relocate(place, resource.value);
            type.construct(resource.value);
        } else {
            std::memcpy(place, resource.value, type.size);
        }
    }
    return place_entities(world, handles);
}

std::vector<Entity> Stage::place_entities(World& world, std::span<const Entity> handles) {
    std::vector<Entity> in_order;
    in_order.reserve(order.size());
    // A tick that is run again keeps the cosmetic entities of its first run.
    for (const std::uint32_t index : order) in_order.push_back(world.alive(handles[index]) ? Entity{} : handles[index]);
    world.place_reserved(in_order, group_of_, groups_);
    return in_order;
}

}  // namespace tactus::scene_file
