// A running scene that follows its files.
#include <algorithm>

#include <tactus/assets/assets.hpp>
#include <tactus/core/files.hpp>
#include <tactus/core/log.hpp>
#include <tactus/core/workers.hpp>
#include <tactus/scene_files/detail/library.hpp>
#include <tactus/scene_files/live/stage_merge.hpp>
#include <tactus/scene_files/scenes.hpp>

namespace tactus {
namespace {

using namespace scene_file;
using SharedSource = std::shared_ptr<const SceneSource>;

void merge_level(Library& library, Stage& old, Stage& fresh) {
    std::vector<Entity> handles(old.entities.size());
    std::set<std::string_view> old_ids;
    for (const std::uint32_t index : old.order) {
        const Entity handle = library.latest_handle(*old_ids.insert(old.entities[index].id).first);
        handles[index] = handle ? handle : gone_entity(index);
    }
    const std::vector<Entity> merged = merge_stages(library.world, old, handles, fresh);
    Roster& roster = library.change_roster();
    roster.next_id = std::max(roster.next_id, fresh.source->next_id);
    for (const std::uint32_t index : fresh.order) {
        Stage::Staged& entity = fresh.entities[index];
        // Play may have given the id to an entity of its own.
        if (const Roster::Member* taken = roster.find(entity.id); taken && !old_ids.contains(entity.id)) {
            Roster::Member moved = *taken;
            moved.id = roster.free_id(roster.next_id);
            if (library.world.alive(moved.entity)) roster.put(std::move(moved));
        }
        roster.put({entity.id, entity.instance, merged[index], std::move(entity.kept)});
    }
    for (const std::string& note : fresh.notes) library.world.services().get<Log>().warning("{}", note);
}

/// Everything is read and checked before anything changes. With no `before`, the open scene has no entities.
void reload_from(Library& library, const SharedSource& before, const SharedSource& after) {
    World& world = library.world;
    if (world.in_tick() || world.in_query()) misuse("a scene cannot be reloaded in a tick, a query or a hook");
    const SceneFinder finder = library.finder();
    const SceneSources old_files = *library.sources;
    SceneSources files;
    std::optional<Stage> old_level, fresh_level;
    if (before) {
        old_level.emplace(before, gather_instances(*before, library.path, old_files, finder), library.catalogue(),
                          &Stage::nothing_outside);
        files = gather_instances(*after, library.path, {}, finder);
        fresh_level.emplace(after, files, library.catalogue(), &Stage::nothing_outside);
        fresh_level->check(world);
    }
    const auto stage_prefab = [&](const std::string& path, const SceneSources& known) {
        return Stage::of_instance("1", path, {}, known, finder, library.catalogue());
    };
    std::vector<FileFollower::Spawned> none;
    std::vector<FileFollower::Spawned>& spawned = library.follower ? library.follower->spawned : none;
    std::map<std::string, bool> changed;
    for (const FileFollower::Spawned& instance : spawned) {
        if (changed.contains(instance.path)) continue;
        const std::shared_ptr<Stage> stage = stage_prefab(instance.path, files);
        stage->check(world);
        changed[instance.path] = std::ranges::any_of(stage->instances, [&](const auto& file) {
            const auto old = old_files.find(file.first);
            return old == old_files.end() || old->second->document.bytes() != file.second->document.bytes();
        });
        files.insert(stage->instances.begin(), stage->instances.end());
    }

    library.forget_preloads();
    library.sources = std::make_shared<SceneSources>(files);
    if (before) merge_level(library, *old_level, *fresh_level);
    // Hooks may spawn more, which are of the new files already.
    for (std::size_t i = 0, count = spawned.size(); i < std::min(count, spawned.size()); ++i) {
        const FileFollower::Spawned instance = spawned[i];
        if (!changed[instance.path] || !world.alive(instance.handles.front())) continue;
        std::vector<Entity> handles = merge_stages(world, *stage_prefab(instance.path, old_files), instance.handles,
                                                   *stage_prefab(instance.path, files));
        if (i < spawned.size()) spawned[i].handles = std::move(handles);
    }
}

bool differs_from_file(const SceneSource& source, const std::filesystem::path& root) {
    const Result<std::string> read = read_file(root / source.document.name(), most_file_bytes);
    if (!read) return false;
    // A Document drops the byte order mark.
    const std::size_t start = read->starts_with("\xEF\xBB\xBF") ? 3 : 0;
    return std::string_view(*read).substr(start) != source.document.bytes();
}

class Follower final : public FileFollower {
public:
    Follower(Scenes& scenes, Library& library) : scenes_(scenes), library_(library), world_(library.world) {}

    void maintain() override {
        forget_if_rolled_back();
        if (!follows || world_.strict_wall) return;
        if (changed_ && (*changed_ || *stale_)) {
            watch();
            world_.when_settled([this] { reload(); });
        } else if (!is_watching_the_open_scene()) {
            watch();
            if (changed_) compare_with_files();
        }
    }

    void note_spawned(std::string_view path, std::span<const Entity> handles) override {
        forget_if_rolled_back();
        if (spawned.size() >= purge_at_) {
            std::erase_if(spawned, [&](const Spawned& one) { return !world_.alive(one.handles.front()); });
            purge_at_ = 2 * spawned.size() + 16;
        }
        spawned.push_back({std::string(path), {handles.begin(), handles.end()}});
    }

    bool follows = false;

private:
    /// Their handles may then be other entities'.
    void forget_if_rolled_back() {
        if (rollbacks_ != world_.rollbacks()) {
            rollbacks_ = world_.rollbacks();
            spawned.clear();
        }
    }

    bool is_watching_the_open_scene() const {
        return watched_level_.lock() == library_.level && watched_sources_.lock() == library_.sources &&
               watched_count_ == library_.sources->size();
    }

    void watch() {
        watched_level_ = library_.level;
        watched_sources_ = library_.sources;
        watched_count_ = library_.sources->size();
        std::vector<std::string> paths = scenes_.instanced_files();
        if (library_.level) paths.push_back(library_.path);
        changed_ = paths.empty() ? nullptr : world_.services().get<Assets>().watch(paths);
        stale_ = std::make_shared<std::atomic<bool>>(false);
    }

    /// A watch misses what changed between the reading and its own start, which for a preload may be minutes.
    void compare_with_files() {
        library_.workers.background([level = library_.level, prefabs = *library_.sources, stale = stale_,
                                     root = world_.services().get<Assets>().root()] {
            const auto differs = [&](const SharedSource& source) { return source && differs_from_file(*source, root); };
            *stale = differs(level) || std::ranges::any_of(prefabs, differs, &SceneSources::value_type::second);
        });
    }

    void reload() {
        const Log& log = world_.services().get<Log>();
        if (!library_.level && !scenes_.entities().empty()) return;
        const Result<> reloaded = scenes_.reload();
        if (reloaded) log.note("reloaded {}", library_.level ? library_.path : "the prefabs");
        if (!reloaded) log.error("{}", reloaded.error().message);
    }

    Scenes& scenes_;
    Library& library_;
    World& world_;
    std::weak_ptr<const SceneSource> watched_level_;
    std::weak_ptr<const SceneSources> watched_sources_;
    std::size_t watched_count_ = 0, purge_at_ = 0;
    std::uint64_t rollbacks_ = 0;
    std::shared_ptr<const std::atomic<bool>> changed_;
    std::shared_ptr<std::atomic<bool>> stale_;
};

}  // namespace

Result<> Scenes::reload() {
    return attempt([&] {
        const SharedSource before = library_->level;
        if (!before && !entities().empty())
            throw Refusal{"the open scene cannot be reloaded: it was opened from text, or has been saved since"};
        const SharedSource after = before ? library_->finder().load(path()) : nullptr;
        reload_from(*library_, before, after);
        library_->level = after;
    });
}

Result<> Scenes::reload(std::string_view before, std::string_view after) {
    return attempt([&] {
        const auto read = [&](std::string_view bytes) {
            return std::make_shared<const SceneSource>(std::string(bytes), path().empty() ? "the scene" : path());
        };
        reload_from(*library_, read(before), read(after));
    });
}

void Scenes::follow_files(bool follow) {
    if (!library_->follower) library_->follower = std::make_unique<Follower>(*this, *library_);
    static_cast<Follower&>(*library_->follower).follows = follow;
}

Result<> Scenes::reopen(std::string_view bytes, std::string_view deletions) {
    const IdSpaces spaces = library_->id_spaces;
    const std::uint64_t next_id = library_->roster().next_id, next_id_in_file = *library_->roster().next_id_in_file;
    return open_text(bytes, std::string(path())).and_then([&] {
        library_->id_spaces = spaces;
        Roster& roster = library_->change_roster();
        roster.next_id = std::max(roster.next_id, next_id);
        *roster.next_id_in_file = next_id_in_file;
        return recall_deletions(deletions);
    });
}

std::vector<std::string> Scenes::instanced_files() const {
    std::set<std::string> paths;
    for (const auto& [spelling, file] : *library_->sources) paths.insert(file->document.name());
    return {paths.begin(), paths.end()};
}

}  // namespace tactus
