// Ids, and entities and components as text.
#include <algorithm>

#include <tactus/scene/detail/library.hpp>
#include <tactus/scene/parent.hpp>
#include <tactus/scene/scenes.hpp>

namespace tactus {
namespace {

using namespace scene_file;

/// It may be dead. References to it are mended when it comes back.
Entity latest_handle(const Library& library, std::string_view id) {
    const Roster::Member* member = library.roster().find(id);
    return member ? member->entity : Entity{};
}

std::shared_ptr<Stage> stage_captured(Library& library, std::string_view captured, bool as_copies = false) {
    const auto source = std::make_shared<const SceneSource>(std::string(captured), "the captured text", true);
    // The ids of another scene mean other entities here.
    const Json from = source->document.root().find("saved_from");
    const bool foreign = from && from.require(Json::Kind::string, "\"saved_from\"").text() != library.path;
    auto stage = std::make_shared<Stage>(source, SceneSources{}, library.catalogue(), [&](std::string_view id) {
        const Entity entity = latest_handle(library, id);
        return as_copies && (foreign || !library.world.alive(entity)) ? Entity{} : entity;
    });
    stage->notes.clear();
    std::set<std::string_view> instances;
    for (const Stage::Staged& entity : stage->entities) {
        // Text from another scene may bring in a file that this one has not read, or this one itself.
        if (!entity.instance.empty() && instances.insert(entity.instance).second)
            library.stage_instance("1", entity.instance, library.path);
        for (const Stage::Component& component : stage->components_of(entity)) {
            if (component.entry->type != &component_type<Parent>() || entity.parent != nobody) continue;
            if (!library.world.alive(static_cast<const Parent*>(component.value)->entity))
                throw Refusal{text("the parent of entity {} is gone", entity.id)};
        }
    }
    return stage;
}

std::vector<Entity> topmost(const Stage& stage, std::span<const Entity> handles) {
    std::vector<Entity> tops;
    for (const std::uint32_t index : stage.order) {
        if (stage.entities[index].parent == nobody) tops.push_back(handles[index]);
    }
    return tops;
}

/// Points every reference to a key at its value.
void mend_references(Library& library, const std::unordered_map<Entity, Entity>& successors) {
    World& world = library.world;
    std::vector<const Catalogue::Entry*> holders;
    for (const Catalogue::Entry& entry : library.catalogue()->entries()) {
        if (entry.holds_entities && entry.type != &component_type<Parent>()) holders.push_back(&entry);
    }
    const auto mend = [&](const Description& type, const void* value) {
        bool changed = false;
        each_reference(type, const_cast<void*>(value), [&](Entity& reference) {
            const auto successor = successors.find(reference);
            if (successor == successors.end()) return;
            reference = successor->second;
            changed = true;
        });
        return changed;
    };
    world.each_entity([&](Entity entity) {
        for (const Catalogue::Entry* entry : holders) {
            const void* value = world.find_component(entity, *entry->type);
            if (value && mend(*entry->description, value) && !entry->type->read_only)
                world.modify_component(entity, *entry->type);
        }
    });
    for (const Declarations::Resource& resource : library.catalogue()->resources())
        mend(resource.type->description(), resource.find(world));
}

std::vector<Entity> restore_stage(Library& library, const std::shared_ptr<Stage>& stage) {
    stage->check(library.world);
    std::vector<Entity> old;
    old.reserve(stage->entities.size());
    for (const Stage::Staged& entity : stage->entities)
        library.world.despawn(old.emplace_back(latest_handle(library, entity.id)));
    const std::vector<Entity> handles = library.spawn(stage, true);
    std::unordered_map<Entity, Entity> successors;
    for (std::size_t index = 0; index < old.size(); ++index) {
        if (old[index]) successors[old[index]] = handles[index];
    }
    if (!successors.empty())
        library.world.after_queries([&library, successors](World&) { mend_references(library, successors); });
    return topmost(*stage, handles);
}

/// An entity within an instance that is copied with it stays within the copy. Any other gets an id of its own.
void give_new_ids(Stage& stage, Roster& roster) {
    std::map<std::string, std::string, std::less<>> instances;
    for (const Stage::Staged& entity : stage.entities) {
        if (!entity.instance.empty()) instances[entity.id];
    }
    const auto outermost = [&](std::string_view id) {
        for (std::size_t end = id.find('/'); end != std::string_view::npos; end = id.find('/', end + 1)) {
            if (instances.contains(id.substr(0, end))) return id.substr(0, end);
        }
        return id;
    };
    for (Stage::Staged& entity : stage.entities) {
        const std::string_view head = outermost(entity.id);
        const auto instance = instances.find(head);
        if (instance != instances.end() && instance->second.empty()) instance->second = roster.free_id(roster.next_id);
        entity.id = instance == instances.end() ? roster.free_id(roster.next_id)
                                                : instance->second + entity.id.substr(head.size());
    }
}

}  // namespace

Entity Scenes::find(std::string_view id) const {
    const Entity entity = latest_handle(*library_, id);
    return library_->member(entity) ? entity : Entity{};
}

std::string_view Scenes::id_of(Entity entity) const {
    const Roster::Member* member = library_->member(entity);
    return member ? member->id : std::string_view();
}

std::string_view Scenes::instance_of(Entity entity) const {
    const Roster::Member* member = library_->member(entity);
    return member ? member->instance : std::string_view();
}

std::vector<Entity> Scenes::entities() const {
    std::vector<Entity> alive;
    for (const Roster::Member& member : library_->roster().members) {
        if (!member.spawned && library_->world.alive(member.entity)) alive.push_back(member.entity);
    }
    return alive;
}

void Scenes::adopt(Entity entity) {
    if (!entity) misuse("the scene cannot adopt the null entity");
    Roster& roster = library_->change_roster();
    if (roster.find(entity)) {
        roster.at(entity).spawned = false;
    } else {
        roster.put({.id = roster.free_id(roster.next_id), .entity = entity});
    }
}

Result<Entity> Scenes::add_instance(std::string_view path) {
    return attempt([&] {
        std::uint64_t next = library_->roster().next_id;
        const std::shared_ptr<Stage> stage =
            library_->stage_instance(library_->roster().free_id(next), library_->finder().plainest(path), this->path());
        stage->check(library_->world);
        return library_->spawn(stage, true).front();
    });
}

std::string Scenes::capture(std::span<const Entity> roots) const {
    std::set<const Roster::Member*> members;
    std::vector<Entity> waiting(roots.begin(), roots.end());
    while (!waiting.empty()) {
        const Entity entity = waiting.back();
        waiting.pop_back();
        const Roster::Member* member = library_->member(entity);
        if (member && !members.insert(member).second) continue;
        for (const Entity child : children(library_->world, entity)) waiting.push_back(child);
    }
    const Result<std::string> captured =
        attempt([&] { return write_captured(library_->write_source(), std::vector(members.begin(), members.end())); });
    if (!captured) misuse("the entities cannot be captured: {}", captured.error().message);
    return *captured;
}

Result<std::vector<Entity>> Scenes::restore(std::string_view captured) {
    return attempt([&] { return restore_stage(*library_, stage_captured(*library_, captured)); });
}

Result<std::vector<Entity>> Scenes::duplicate(std::string_view captured) {
    return attempt([&] {
        const std::shared_ptr<Stage> stage = stage_captured(*library_, captured, true);
        stage->check(library_->world);
        give_new_ids(*stage, library_->change_roster());
        return topmost(*stage, library_->spawn(stage, true));
    });
}

Result<Entity> Scenes::make_simulated(Entity entity) {
    if (entity.simulated()) return entity;
    const std::string id(id_of(entity));
    Entity top = entity;
    for (Entity up = entity; up && !up.simulated();) {
        if (!library_->member(up)) return fail("{} is no part of the scene", to_string(up));
        const auto* parent = library_->world.find<const Parent>(top = up);
        up = parent ? parent->entity : Entity{};
    }
    return attempt([&] {
        const std::shared_ptr<Stage> stage = stage_captured(*library_, capture({&top, 1}));
        const auto staged = std::ranges::find(stage->entities, id, &Stage::Staged::id);
        if (staged == stage->entities.end())
            throw Refusal{tactus::text("{} is no part of the scene", to_string(entity))};
        stage->make_simulated(static_cast<std::uint32_t>(staged - stage->entities.begin()));
        restore_stage(*library_, stage);
        return latest_handle(*library_, id);
    });
}

std::string Scenes::component_text(Entity entity, std::string_view name) const {
    const Roster::Member* member = library_->member(entity);
    const Kept nothing;
    const Kept& kept = member ? member->kept : nothing;
    const Catalogue::Entry* entry = library_->catalogue()->find(name);
    if (!entry) return std::string(kept.get({}, name));
    std::string json;
    const void* value = library_->world.find_component(entity, *entry->type);
    if (!value) return json;
    const auto id_of = [&](Entity other) {
        const Roster::Member* found = library_->roster().find(other);
        return found ? found->id : std::string_view();
    };
    Encoder encoder(id_of, {});
    encoder.strict = false;
    const Result<> written = attempt([&] { encoder.write(json, *entry->description, value, {}, kept, kept); });
    if (!written) misuse("{} cannot be written: {}", name, written.error().message);
    return json;
}

Result<> Scenes::set_component(Entity entity, std::string_view name, std::string_view json) {
    World& world = library_->world;
    if (!world.alive(entity)) return fail("{} is not alive", to_string(entity));
    const std::shared_ptr<const Catalogue> catalogue = library_->catalogue();
    const Catalogue::Entry* entry = catalogue->find(name);
    if (!entry && (!library_->member(entity) || is_keyword(name) || name == "Simulated"))
        return fail("there is no component {}", name);
    if (entry && !entry->fault.empty()) return fail("{} cannot be set: {}", name, entry->fault);
    return attempt([&] {
        const std::optional<Document> document =
            json.empty() ? std::optional<Document>()
                         : std::optional<Document>(std::in_place, std::string(json), std::string(name));
        if (!entry) {
            Kept& kept = library_->change_roster().at(entity).kept;
            return document ? kept.set({}, name, one_line(document->root())) : kept.erase({}, name);
        }
        Kept unknown;
        try {
            if (document) {
                Values values;
                std::uint32_t gone = 0;
                void* value = values.make(*entry->type);
                Decoder(*catalogue).read(*entry->description, value, document->root(), unknown, [&, this](Json id) {
                    const Entity other =
                        id.as_id() == gone_id ? gone_entity(gone++) : latest_handle(*library_, id.as_id());
                    if (!other) id.refuse(tactus::text("no entity has the id {}", id.summary()));
                    return other;
                });
                world.add_component(entity, *entry->type, value);
            } else {
                world.remove_component(entity, *entry->type);
            }
        } catch (const Misuse& refused) {
            throw Refusal{refused.what()};
        }
        const Roster::Member* member = library_->member(entity);
        const std::string where = tactus::text("{}/", entry->name());
        if (!member || (unknown.empty() && !member->kept.any(where))) return;
        Kept& kept = library_->change_roster().at(entity).kept;
        kept.clear(where);
        kept.merge(std::move(unknown));
    });
}

std::vector<std::string> Scenes::unknown_components(Entity entity) const {
    std::vector<std::string> names;
    if (const Roster::Member* member = library_->member(entity)) {
        member->kept.each({}, [&](std::string_view name, std::string_view json) {
            if (json != "null") names.emplace_back(name);
        });
    }
    return names;
}

}  // namespace tactus
