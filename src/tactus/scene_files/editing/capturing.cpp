// Entities as text, and back.
#include <algorithm>

#include <tactus/scene/parent.hpp>
#include <tactus/scene_files/detail/library.hpp>
#include <tactus/scene_files/scenes.hpp>

namespace tactus {
namespace {

using namespace scene_file;

/// The ids of another scene mean other entities here.
bool is_foreign(const Library& library, const SceneSource& captured) {
    const Json from = captured.document.root().find("saved_from");
    return from && !library.id_spaces.holds(from.require(Json::Kind::string, "\"saved_from\"").text());
}

std::shared_ptr<Stage> stage_captured(Library& library, std::string_view captured, bool as_copies = false) {
    const auto source =
        std::make_shared<const SceneSource>(std::string(captured), "the captured text", SceneSource::Kind::captured);
    const bool foreign = is_foreign(library, *source);
    const SceneSources files = gather_instances(*source, library.path, *library.sources, library.finder());
    auto stage = std::make_shared<Stage>(source, files, library.catalogue(), [&](std::string_view id) {
        const Entity entity = library.latest_handle(id);
        return as_copies && (foreign || !library.world.alive(entity)) ? Entity{} : entity;
    });
    stage->notes.clear();
    library.keep_sources(files);
    std::set<std::string_view> instances;
    for (const Stage::Staged& entity : stage->entities) {
        // Text from another scene may bring in a file that this one has not read, or this one itself.
        if (source->spelled_out && !entity.instance.empty() && instances.insert(entity.instance).second)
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
    library.each_referrer([&](Entity, const ComponentType& type, void* value) {
        bool changed = false;
        each_reference(type.description(), value, [&](Entity& reference) {
            const auto successor = successors.find(reference);
            if (successor == successors.end()) return;
            reference = successor->second;
            changed = true;
        });
        return changed;
    });
}

std::vector<Entity> restore_stage(Library& library, const std::shared_ptr<Stage>& stage) {
    stage->check(library.world);
    std::vector<Entity> old;
    old.reserve(stage->entities.size());
    for (const Stage::Staged& entity : stage->entities)
        library.world.despawn(old.emplace_back(entity.removed ? Entity{} : library.latest_handle(entity.id)));
    const std::vector<Entity> handles = library.spawn(stage, true);
    std::unordered_map<Entity, Entity> successors;
    for (std::size_t index = 0; index < old.size(); ++index) {
        if (old[index]) successors[old[index]] = handles[index];
    }
    if (!successors.empty())
        library.world.after_queries([&library, successors](World&) { mend_references(library, successors); });
    return topmost(*stage, handles);
}

/// The first number or string within `json` that `is_id` accepts, or nothing.
std::string_view first_id_in(Json json, FunctionRef<bool(std::string_view)> is_id) {
    std::string_view found;
    const auto look = [&](Json inner) {
        if (found.empty()) found = first_id_in(inner, is_id);
    };
    if (json.is(Json::Kind::array)) json.each_item(look);
    if (json.is(Json::Kind::object)) json.each_member([&](Json, Json value) { look(value); });
    if ((json.is(Json::Kind::number) || json.is(Json::Kind::string)) && is_id(json.as_id())) return json.as_id();
    return found;
}

/// What this program does not know is copied as text, so an id in it cannot be told from a number, nor led to the copy.
void note_unknown_references(Stage& stage, const Library& library, std::string_view captured) {
    if (std::ranges::all_of(stage.entities, [](const Stage::Staged& entity) { return entity.kept.empty(); })) return;
    std::set<std::string_view> copied;
    for (const Stage::Staged& entity : stage.entities) copied.insert(entity.id);
    const bool foreign = is_foreign(library, *stage.source);
    const auto misleads = [&](std::string_view id) {
        return copied.contains(id) || (foreign && library.roster().find(id));
    };
    // Whether the text has a key. What an instance inherits is not in it, and goes by the ids of its own file.
    std::map<std::string_view, bool> written;
    std::set<std::string> named;
    for (const Stage::Staged& entity : stage.entities) {
        entity.kept.each([&](std::string_view where, std::string_view key, std::string_view json) {
            const auto [known, added] = written.try_emplace(key);
            if (added) known->second = captured.contains(in_quotes(key) + ':');
            std::string name = text("{}{}", where, key);
            std::ranges::replace(name, '/', '.');
            if (!known->second || named.size() == most_notes || named.contains(name)) return;
            const Document value{std::string(json), ""};
            const std::string_view id = first_id_in(value.root(), misleads);
            if (id.empty()) return;
            stage.notes.push_back(
                text("this program does not know {0} of entity {1}, so it is copied as it is: if its {2} is an "
                     "entity's id, the copy still refers to entity {2}",
                     name, entity.id, in_quotes(id)));
            named.insert(std::move(name));
        });
    }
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
    WriteSource source = library_->write_source();
    source.path = library_->id_spaces.current();
    const Result<std::string> captured =
        attempt([&] { return write_captured(source, std::vector(members.begin(), members.end())); });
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
        note_unknown_references(*stage, *library_, captured);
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
        return library_->latest_handle(id);
    });
}

}  // namespace tactus
