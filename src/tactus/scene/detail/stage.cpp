// From a Stage into the world.
#include <algorithm>
#include <cstring>

#include <tactus/ecs/world.hpp>
#include <tactus/scene/detail/stage.hpp>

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

Entity gone_entity(std::uint32_t number) { return {Entity::simulated_bit, 2 + 2 * (number % (1U << 30))}; }

Entity Stage::reference_to(std::uint32_t index) const {
    return {index | (entities[index].simulated ? Entity::simulated_bit : 0), staged_generation};
}

void Stage::make_simulated(std::uint32_t index) {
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
    for (const Component& component : components_) {
        if (component.refers) each_reference(*component.entry->description, component.value, point);
    }
    for (const Resource& resource : resources)
        each_reference(resource.declared->type->description(), resource.value, point);
}

void Stage::check(const World& world) {
    // Hooks may care which kind of entity is referred to.
    redirect([&](std::uint32_t index) { return reference_to(index); });
    for (const std::uint32_t index : order) {
        for (const Component& component : components_of(entities[index])) {
            try {
                world.check_component(reference_to(index), *component.entry->type, component.value);
            } catch (const std::exception& refused) {
                std::string cause = refused.what();
                const std::string handle = to_string(reference_to(index));
                if (cause.contains(handle))
                    cause.replace(cause.find(handle), handle.size(), "entity " + entities[index].id);
                component.place.refuse(cause);
            }
        }
    }
}

std::vector<Entity> Stage::reserve(World& world) const {
    std::vector<Entity> handles(entities.size());
    for (const std::uint32_t index : order) handles[index] = world.reserve(entities[index].simulated);
    return handles;
}

void Stage::spawn(World& world, std::span<const Entity> handles) {
    redirect([&](std::uint32_t index) { return handles[index]; });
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
    std::vector<ComponentType::Getter> types;
    std::vector<void*> values;
    for (const std::uint32_t index : order) {
        types.clear();
        values.clear();
        for (const Component& component : components_of(entities[index])) {
            types.push_back(component.entry->type->getter);
            values.push_back(component.value);
        }
        world.spawn_reserved(handles[index], types, values);
    }
}

}  // namespace tactus::scene_file
