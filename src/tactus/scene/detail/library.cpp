#include <algorithm>
#include <ranges>

#include <tactus/assets/assets.hpp>
#include <tactus/core/log.hpp>
#include <tactus/scene/detail/library.hpp>
#include <tactus/scene/parent.hpp>
#include <tactus/scene/scenes.hpp>

namespace tactus::scene_file {
namespace {

Entity no_outside(std::string_view) { return {}; }

/// Cosmetic ones too, in a tick. The order of despawning decides the simulation's next ids, so it is not the pages'.
template <class Tag>
std::vector<Entity> entities_with(const World& world) {
    std::vector<Entity> found;
    world.each_entity([&](Entity entity) {
        if (world.has<Tag>(entity)) found.push_back(entity);
    });
    std::ranges::sort(found);
    return found;
}

}  // namespace

void Preload::try_run() {
    if (taken_.exchange(true)) return;
    try {
        work(*this);
    } catch (const std::exception& exception) {
        stage = fail("{}", exception.what());
    }
    done_ = true;
    done_.notify_all();
}

void Preload::finish(bool cancel) {
    if (cancel && !taken_.exchange(true)) return;
    try_run();
    done_.wait(false);
}

std::shared_ptr<Stage> stage_scene(std::shared_ptr<const SceneSource> source, const SceneFinder& finder,
                                   std::shared_ptr<const Catalogue> catalogue) {
    SceneSources instances = gather_instances(*source, source->document.name(), {}, finder);
    return std::make_shared<Stage>(std::move(source), std::move(instances), std::move(catalogue), &no_outside);
}

Roster& Library::change_roster() {
    if (shared_roster.use_count() > 1) shared_roster = std::make_shared<Roster>(*shared_roster);
    return *shared_roster;
}

const Roster::Member* Library::member(Entity entity) const {
    const Roster::Member* found = world.alive(entity) ? roster().find(entity) : nullptr;
    return found && !found->spawned ? found : nullptr;
}

std::shared_ptr<const Catalogue> Library::catalogue() {
    if (!made_catalogue) made_catalogue = std::make_shared<const Catalogue>(declarations);
    return made_catalogue;
}

Declarations& Library::declare() {
    forget_preloads();
    made_catalogue = nullptr;
    return declarations;
}

SceneFinder Library::finder() const {
    const Assets* assets = world.services().find<Assets>();
    const auto read = [assets](std::string_view path) -> Result<std::string> {
        if (!assets) return fail("the world has no Assets to read it from");
        return assets->read(path).and_then([](const Bytes& bytes) -> Result<std::string> {
            if (bytes.size() > most_file_bytes) return fail("its {} bytes are over the limit of 256 MiB", bytes.size());
            return std::string(reinterpret_cast<const char*>(bytes.data()), bytes.size());
        });
    };
    return {read, assets ? (assets->root() / "").generic_string() : ""};
}

void Library::forget_preloads() {
    for (const auto& [path, preload] : preloads) preload->finish(true);
    preloads.clear();
}

std::shared_ptr<Stage> Library::stage_instance(std::string_view id, std::string_view path, std::string_view within) {
    auto wrapper = std::make_shared<const SceneSource>(instance_text(id, path), "");
    SceneSources instances = gather_instances(*wrapper, within, *sources, finder());
    const bool news = std::ranges::any_of(instances, [&](const auto& one) { return !sources->contains(one.first); });
    auto stage = std::make_shared<Stage>(std::move(wrapper), std::move(instances), catalogue(), &no_outside);
    if (!news) {
        stage->notes.clear();
        return stage;
    }
    if (sources.use_count() > 1) sources = std::make_shared<SceneSources>(*sources);
    sources->insert(stage->instances.begin(), stage->instances.end());
    return stage;
}

void Library::close() {
    sources = std::make_shared<SceneSources>();
    ++closes_waiting;
    world.after_queries([this, old = std::exchange(shared_roster, std::make_shared<Roster>())](World&) {
        --closes_waiting;
        for (const Entity entity : entities_with<UntilNextScene>(world)) world.despawn(entity);
        for (const Roster::Member& one : std::views::reverse(old->members)) {
            if (!one.spawned) world.despawn(one.entity);
        }
    });
}

void Library::clear_for_saved_game() {
    const std::vector<Entity> replaced = spawned_by_code();
    for (const Entity entity : entities_with<Unsaved>(world)) {
        const auto* parent = world.find<const Parent>(entity);
        if (parent && (member(parent->entity) || std::ranges::binary_search(replaced, parent->entity)))
            world.remove<Parent>(entity);
    }
    for (const Entity entity : replaced) world.despawn(entity);
}

void Library::open(const std::shared_ptr<Stage>& stage, std::string path) {
    close();
    // A preload outlasts one other scene, such as a loading screen. After that it would only hold memory.
    std::erase_if(preloads,
                  [](const auto& one) { return std::exchange(one.second->passed_over, true) && one.second->done(); });
    *sources = stage->instances;
    Roster& opened = change_roster();
    opened.path = std::move(path);
    opened.next_id = opened.next_id_in_file = stage->source->next_id;
    stage->source->document.root().each_member([&](Json key, Json value) {
        constexpr std::array<std::string_view, 6> known{"format",  "version",   "saved_from",
                                                        "next_id", "resources", "entities"};
        if (!std::ranges::contains(known, key.text())) opened.kept.set({}, key.text(), one_line(value));
    });
    opened.resources_kept = std::move(stage->resources_kept);
    for (const Stage::Resource& resource : stage->resources) opened.resources.push_back(resource.declared->type);
    opened.members.reserve(stage->order.size());
    opened.by_id.reserve(stage->order.size());
    opened.by_entity.reserve(stage->order.size());
    spawn(stage, true);
}

std::vector<Entity> Library::spawn(const std::shared_ptr<Stage>& stage, bool as_members) {
    for (const std::string& note : stage->notes) world.services().get<Log>().warning("{}", note);
    std::vector<Entity> handles = stage->reserve(world);
    for (std::size_t index = 0; as_members && index < handles.size(); ++index) {
        Stage::Staged& entity = stage->entities[index];
        if (entity.removed) continue;
        change_roster().put(
            {std::move(entity.id), std::move(entity.instance), handles[index], std::move(entity.kept), entity.spawned});
    }
    world.after_queries([stage, handles](World& all) { stage->spawn(all, handles); });
    return handles;
}

std::vector<Entity> Library::spawned_by_code() {
    // Whether an entity is Unsaved, or below one that is. Each is climbed through once.
    std::unordered_map<Entity, bool> unsaved;
    std::vector<Entity> line;
    const auto is_unsaved = [&](Entity entity) {
        bool result = false;
        for (line.clear(); entity && !result;) {
            if (const auto known = unsaved.find(entity); known != unsaved.end()) {
                result = known->second;
                break;
            }
            result = world.has<Unsaved>(entity) && !member(entity);
            const auto* parent = world.find<const Parent>(entity);
            if (parent) line.push_back(entity);
            entity = parent ? parent->entity : Entity{};
        }
        for (const Entity below : line) unsaved[below] = result;
        return result;
    };
    const std::shared_ptr<const Catalogue> types = catalogue();
    std::vector<Entity> found;
    world.each_entity([&](Entity entity) {
        if (member(entity)) return;
        bool savable = entity.simulated();
        world.each_component(entity,
                             [&](const ComponentType& type, const void*) { savable = savable || types->find(type); });
        if (savable && !is_unsaved(entity)) found.push_back(entity);
    });
    std::ranges::sort(found);
    return found;
}

}  // namespace tactus::scene_file
