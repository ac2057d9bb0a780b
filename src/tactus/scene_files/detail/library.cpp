#include <algorithm>
#include <ranges>

#include <tactus/assets/assets.hpp>
#include <tactus/core/log.hpp>
#include <tactus/core/workers.hpp>
#include <tactus/scene/parent.hpp>
#include <tactus/scene_files/detail/library.hpp>
#include <tactus/scene_files/scenes.hpp>

namespace tactus::scene_file {
namespace {

SceneFinder make_finder(const Assets* assets, WriteQueue* writes, std::shared_ptr<const Catalogue> catalogue) {
    const auto read = [assets, writes](std::string_view path) -> Result<std::string> {
        if (!assets) return fail("the world has no Assets to read it from");
        if (writes) writes->wait(assets->root() / path);
        return assets->read(path).and_then([](const Bytes& bytes) -> Result<std::string> {
            if (bytes.size() > most_file_bytes)
                return fail(Error::Kind::damaged, "its {} bytes are over the limit of 256 MiB", bytes.size());
            return std::string(reinterpret_cast<const char*>(bytes.data()), bytes.size());
        });
    };
    return {read, assets ? (assets->root() / "").generic_string() : "", std::move(catalogue)};
}

}  // namespace

Library::Library(World& its_world)
    : world(its_world),
      workers(world.services().get<Workers>()),
      writes(world.services().provide_default<WriteQueue>(workers)),
      omissions(std::make_shared<OmissionLog>(world.services().get<Log>())) {}

Library::~Library() {
    forget_preloads();
    for (const std::shared_ptr<Preload>& preload : stopping_preloads) preload->stop_and_wait();
    writes.wait();
}

Roster& Library::change_roster() {
    if (shared_roster.use_count() > 1) shared_roster = std::make_shared<Roster>(*shared_roster);
    return *shared_roster;
}

const Roster::Member* Library::member(Entity entity) const {
    return world.alive(entity) ? roster().find_in_scene(entity) : nullptr;
}

Entity Library::latest_handle(std::string_view id) const {
    const Roster::Member* found = roster().find(id);
    return found ? found->entity : Entity{};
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

void Library::each_referrer(FunctionRef<bool(Entity, const ComponentType&, void*)> visit) {
    std::vector<const ComponentType*> types;
    for (const Catalogue::Entry& entry : catalogue()->entries()) {
        if (entry.holds_entities && entry.type != &component_type<Parent>()) types.push_back(entry.type);
    }
    world.each_entity([&](Entity entity) {
        for (const ComponentType* type : types) {
            const void* value = world.find_component(entity, *type);
            if (value && visit(entity, *type, const_cast<void*>(value)) && !type->read_only)
                world.modify_component(entity, *type);
        }
    });
    for (const Declarations::Resource& resource : catalogue()->resources())
        visit({}, *resource.type, resource.find(world));
}

SceneFinder Library::finder() { return make_finder(world.services().find<Assets>(), &writes, catalogue()); }

WriteSource Library::write_source() {
    // A write cannot wait for the queue that it is in.
    return {live_entities(world),
            shared_roster,
            path,
            level,
            picked_up,
            *sources,
            make_finder(world.services().find<Assets>(), nullptr, catalogue()),
            catalogue(),
            omissions};
}

WriteSource Library::source_for_saving() {
    if (is_switching())
        throw Refusal{"the scene was opened or closed in this query, and can be saved once the query has ended"};
    return write_source();
}

void Library::maintain() {
    report_failed_writes();
    for (const auto& [name, preload] : preloads) preload->advance(workers, preparers);
    std::erase_if(stopping_preloads, [&](const std::shared_ptr<Preload>& preload) {
        if (!preload->stop()) return false;
        discarded.push_back(preload);
        return true;
    });
    saver.maintain();
    if (follower) follower->maintain();
    free_discarded();
}

Restorer Library::save() {
    return remember(path, level, id_spaces, shared_roster, sources, picked_up, mixed_instances);
}

void Library::free_discarded() {
    if (!discarded.empty()) workers.background([held = std::exchange(discarded, {})] {});
}

std::string Library::report_failed_writes() {
    std::string messages;
    for (WriteQueue::Failure& failure : writes.take_failures()) {
        world.services().get<Log>().error("{}", failure.error.message);
        messages += (messages.empty() ? "" : "; ") + failure.error.message;
        world.send(SaveFailed{std::move(failure.file), std::move(failure.error)});
    }
    return messages;
}

Preload& Library::preload(const std::string& plain_path) {
    auto found = preloads.find(plain_path);
    if (found == preloads.end()) {
        auto made = std::make_shared<Preload>(finder(), plain_path, catalogue(), world.services().get<Assets>());
        found = preloads.emplace(plain_path, std::move(made)).first;
    }
    found->second->passed_over = false;
    return *found->second;
}

void Library::forget_preloads() {
    for (auto& [name, preload] : std::exchange(preloads, {})) {
        preload->stop();
        stopping_preloads.push_back(std::move(preload));
    }
}

std::shared_ptr<Stage> Library::stage_instance(std::string_view id, std::string_view file, std::string_view within) {
    std::shared_ptr<Stage> stage = Stage::of_instance(id, file, within, *sources, finder(), catalogue());
    if (!keep_sources(stage->instances)) stage->notes.clear();
    return stage;
}

bool Library::keep_sources(const SceneSources& read) {
    if (std::ranges::all_of(read, [&](const auto& one) { return sources->contains(one.first); })) return false;
    if (sources.use_count() > 1) sources = std::make_shared<SceneSources>(*sources);
    sources->insert(read.begin(), read.end());
    return true;
}

Library::Left Library::leave() {
    const detail::BeyondWall engine;
    saver.before_leaving();
    if (follower) follower->spawned.clear();
    // A program that runs no frames must not pile it up.
    free_discarded();
    discarded.push_back(std::exchange(sources, std::make_shared<SceneSources>()));
    discarded.push_back(std::exchange(level, nullptr));
    discarded.push_back(std::exchange(prepared, nullptr));
    discarded.push_back(shared_roster);
    path.clear();
    id_spaces.open(path);
    return {std::exchange(shared_roster, std::make_shared<Roster>()), switch_token};
}

void Library::despawn_scene(const Roster& left) {
    const Replacing hooks(*this);
    // Cosmetic ones too, in a tick. The order of despawning decides the simulation's next ids, so it is not the pages'.
    std::vector<Entity> tied;
    world.each_entity([&](Entity entity) {
        if (world.has<UntilNextScene>(entity)) tied.push_back(entity);
    });
    std::ranges::sort(tied);
    for (const Entity entity : tied) world.despawn(entity);
    for (const Roster::Member& one : std::views::reverse(left.members)) {
        if (!one.spawned) world.despawn(one.entity);
    }
}

void Library::close() {
    world.after_queries([this, left = leave()](World&) { despawn_scene(*left.roster); });
}

void Library::open(StagedScene scene, std::string new_path) {
    const std::shared_ptr<const void> switching = switch_token;
    close();
    spawn_reserved(scene.stage, enter(scene, std::move(new_path)), switching);
}

std::vector<Entity> Library::enter(StagedScene& scene, std::string new_path, std::vector<Entity> reclaimed) {
    // A preload outlasts one other scene, such as a loading screen. After that it would only hold memory.
    std::erase_if(preloads, [&](const auto& one) {
        if (!one.second->passed_over) {
            one.second->passed_over = true;
            return false;
        }
        stopping_preloads.push_back(one.second);
        return true;
    });
    path = std::move(new_path);
    id_spaces.open(path);
    level = scene.level;
    *sources = scene.stage->instances;
    prepared = std::make_shared<std::vector<std::shared_ptr<const void>>>(std::move(scene.prepared));
    shared_roster = std::move(scene.roster);
    std::vector<Entity> handles = scene.stage->reserve(world, std::move(reclaimed));
    for (std::uint32_t member = 0; member < scene.member_indices.size(); ++member) {
        const Entity handle = handles[scene.member_indices[member]];
        shared_roster->members[member].entity = handle;
        shared_roster->by_entity.set(handle, member);
    }
    discarded.push_back(scene.stage);
    return handles;
}

std::vector<Entity> Library::spawn(const std::shared_ptr<Stage>& stage, bool as_members) {
    std::vector<Entity> handles = stage->reserve(world);
    for (std::size_t index = 0; as_members && index < handles.size(); ++index) {
        Stage::Staged& entity = stage->entities[index];
        if (entity.removed) continue;
        change_roster().put(
            {std::move(entity.id), std::move(entity.instance), handles[index], std::move(entity.kept), entity.spawned});
    }
    spawn_reserved(stage, handles);
    return handles;
}

void Library::spawn_reserved(const std::shared_ptr<Stage>& stage, std::vector<Entity> handles,
                             std::shared_ptr<const void> held) {
    for (const std::string& note : stage->notes) world.services().get<Log>().warning("{}", note);
    world.after_queries(
        [stage, handles = std::move(handles), held = std::move(held)](World& all) { stage->spawn(all, handles); });
}

void Library::note_instance(std::string file, std::vector<Entity> handles) {
    const auto is_cosmetic = [](Entity entity) { return entity && !entity.simulated(); };
    if (!handles.front().simulated() || std::ranges::none_of(handles, is_cosmetic)) return;
    std::ranges::replace_if(handles, is_cosmetic, Entity{});
    if (mixed_instances.use_count() > 1) mixed_instances = std::make_shared<MixedInstances>(*mixed_instances);
    if (mixed_instances->size() >= purge_instances_at) {
        std::erase_if(*mixed_instances, [&](const auto& one) { return !world.alive(one->entities.front()); });
        purge_instances_at = 2 * mixed_instances->size() + 1;
    }
    mixed_instances->push_back(std::make_shared<const MixedInstance>(std::move(file), std::move(handles)));
}

void Library::note_new_parent(Entity child) {
    // What is attached as soon as it is spawned is a part of its parent.
    const auto* motion = child.simulated() ? world.find<const Interpolated>(child) : nullptr;
    if (!motion || !motion->has_lived() || roster().find_in_scene(child)) return;
    if (!SavedSet(*live_entities(world), roster(), *catalogue(), picked_up).contains(child)) return;
    if (picked_up.size() >= purge_picked_up_at) {
        std::erase_if(picked_up, [&](Entity entity) { return !world.alive(entity); });
        purge_picked_up_at = 2 * picked_up.size() + 1;
    }
    picked_up.insert(child);
}

void Library::with_saved_set(const WriteSource& source, FunctionRef<void()> ask) {
    saved_set.emplace(source);
    try {
        ask();
    } catch (...) {
        saved_set.reset();
        throw;
    }
    saved_set.reset();
}

}  // namespace tactus::scene_file
