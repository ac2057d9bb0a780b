#include <algorithm>

#include <tactus/ecs/world_copy.hpp>
#include <tactus/scene/parent.hpp>
#include <tactus/scene/unsaved.hpp>
#include <tactus/scene_files/reading/stage.hpp>
#include <tactus/scene_files/writing/write_source.hpp>

namespace tactus::scene_file {
namespace {

class LiveEntities final : public EntitySource {
public:
    explicit LiveEntities(World& world) : world_(world) {}

    bool alive(Entity entity) const override { return world_.alive(entity); }
    void each_entity(FunctionRef<void(Entity)> visit) const override { world_.each_entity(visit); }
    void each_component(Entity entity, FunctionRef<void(const ComponentType&, const void*)> visit) const override {
        world_.each_component(entity, visit);
    }
    const void* find_component(Entity entity, const ComponentType& type) const override {
        return world_.find_component(entity, type);
    }
    void check_component(Entity entity, const ComponentType& type, const void* value) const override {
        world_.check_component(entity, type, value);
    }
    const void* resource(const Declarations::Resource& declared) const override { return declared.find(world_); }

private:
    World& world_;
};

class CopiedEntities final : public EntitySource {
public:
    explicit CopiedEntities(std::unique_ptr<WorldCopy> copy) : copy_(std::move(copy)) {}

    void add_resource(const ComponentType& type, const void* value) {
        resources_[type.index] = values_.copy(type, value);
    }

    bool alive(Entity entity) const override { return copy_->alive(entity); }
    void each_entity(FunctionRef<void(Entity)> visit) const override { copy_->each_entity(visit); }
    void each_component(Entity entity, FunctionRef<void(const ComponentType&, const void*)> visit) const override {
        copy_->each_component(entity, visit);
    }
    const void* find_component(Entity entity, const ComponentType& type) const override {
        return copy_->find_component(entity, type);
    }
    /// Hooks need the world, so they have run before the copy was made.
    void check_component(Entity, const ComponentType&, const void*) const override {}
    const void* resource(const Declarations::Resource& declared) const override {
        return resources_.at(declared.type->index);
    }

private:
    std::unique_ptr<WorldCopy> copy_;
    Values values_;
    std::map<TypeIndex, const void*> resources_;
};

bool hooks_accept_all(const World& world, const Catalogue& catalogue) {
    bool accepted = true;
    for (const Catalogue::Entry& entry : catalogue.entries()) {
        // The hooks of a read-only type have seen every value.
        if (!entry.type->read_only) world.check_components(*entry.type, [&](Entity) { accepted = false; });
    }
    return accepted;
}

}  // namespace

std::shared_ptr<const EntitySource> live_entities(World& world) { return std::make_shared<LiveEntities>(world); }

std::shared_ptr<const EntitySource> copy_entities(World& world, const Catalogue& catalogue,
                                                  std::span<const Declarations::Resource* const> resources) {
    const auto copyable = [](const Declarations::Resource* one) { return one->type->copyable(); };
    if (!std::ranges::all_of(resources, copyable) || !hooks_accept_all(world, catalogue)) return nullptr;
    auto copy = WorldCopy::of(world, [&](const ComponentType& type) { return catalogue.find(type) != nullptr; });
    if (!copy) return nullptr;
    const auto entities = std::make_shared<CopiedEntities>(std::move(copy));
    for (const Declarations::Resource* resource : resources)
        entities->add_resource(*resource->type, resource->find(world));
    return entities;
}

const Roster::Member* WriteSource::member(Entity entity) const {
    return entities->alive(entity) ? roster->find_in_scene(entity) : nullptr;
}

bool SavedSet::contains(Entity entity) {
    if (!entities_.alive(entity)) return false;
    if (roster_.find_in_scene(entity)) return true;
    // One that came from a saved game may have nothing but what this program does not know.
    bool of_use = entity.simulated() || roster_.find(entity);
    entities_.each_component(entity,
                             [&](const ComponentType& type, const void*) { of_use = of_use || catalogue_.find(type); });
    return of_use && !is_unsaved(entity);
}

bool SavedSet::is_unsaved(Entity entity) {
    bool result = false;
    for (line_.clear(); entity && !roster_.find_in_scene(entity);) {
        if (const auto known = unsaved_.find(entity); known != unsaved_.end()) {
            result = known->second;
            break;
        }
        result = entities_.find<Unsaved>(entity) != nullptr;
        const auto* parent = entities_.find<Parent>(entity);
        if (result || !parent || picked_up_.contains(entity)) break;
        line_.push_back(entity);
        entity = parent->entity;
    }
    for (const Entity below : line_) unsaved_[below] = result;
    return result;
}

std::vector<Entity> WriteSource::spawned_by_code() const {
    SavedSet saved(*this);
    std::vector<Entity> found;
    entities->each_entity([&](Entity entity) {
        if (!member(entity) && saved.contains(entity)) found.push_back(entity);
    });
    std::ranges::sort(found);
    return found;
}

std::vector<const Declarations::Resource*> WriteSource::resources(bool game) const {
    std::vector<const Declarations::Resource*> found;
    for (const Declarations::Resource& resource : catalogue->resources()) {
        if (game || std::ranges::contains(roster->resources, resource.type)) found.push_back(&resource);
    }
    return found;
}

}  // namespace tactus::scene_file
