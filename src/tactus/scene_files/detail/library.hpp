#pragma once

#include <tactus/core/write_queue.hpp>
#include <tactus/ecs/world.hpp>
#include <tactus/scene_files/editing/id_spaces.hpp>
#include <tactus/scene_files/live/file_follower.hpp>
#include <tactus/scene_files/reading/preload.hpp>
#include <tactus/scene_files/saves/saver.hpp>
#include <tactus/scene_files/writing/write_source.hpp>

namespace tactus::scene_file {

/// One from `Scenes::spawn` that has both kinds of entity. Whoever reads the simulation's state makes the cosmetic
/// ones.
struct MixedInstance {
    std::string path;
    /// By their indices in its stage, so the root is first. The cosmetic ones are null.
    std::vector<Entity> entities;
    TACTUS_FIELDS(Instance, path, entities)
};
using MixedInstances = std::vector<std::shared_ptr<const MixedInstance>>;

/// What is behind Scenes. Its functions throw a Refusal.
struct Library {
    explicit Library(World& its_world);
    Library(const Library&) = delete;
    ~Library();

    const Roster& roster() const { return *shared_roster; }
    /// Snapshots and pending saves share the roster until this is called.
    Roster& change_roster();
    /// Null unless the entity is alive and part of the scene.
    const Roster::Member* member(Entity entity) const;
    /// Of the member with this id. It may be dead: references to it are mended when it comes back.
    Entity latest_handle(std::string_view id) const;
    std::shared_ptr<const Catalogue> catalogue();
    /// For changing them.
    Declarations& declare();
    /// Visits the components, other than Parent, that may refer to entities, and then the saved resources, with the
    /// null entity. `visit` returns whether it has changed the value.
    void each_referrer(FunctionRef<bool(Entity holder, const ComponentType&, void* value)> visit);
    /// What it reads has the saves that are pending.
    SceneFinder finder();
    /// It reads the world itself.
    WriteSource write_source();
    /// The same, unless the scene is half way through a switch.
    WriteSource source_for_saving();

    /// Once a frame: reports failed writes, moves the preloads on, and has the background free what is discarded.
    void maintain();
    /// Logs them, sends them as events, and returns their messages, if there are any.
    std::string report_failed_writes();
    /// The one of that path, which is made if there is none.
    Preload& preload(const std::string& plain_path);
    void forget_preloads();

    /// Stages a scene that is one instance, from the files as they were first read while this scene is open.
    std::shared_ptr<Stage> stage_instance(std::string_view id, std::string_view file, std::string_view within);
    /// Adds to `sources`, and returns whether any was new.
    bool keep_sources(const SceneSources& read);
    /// Makes a checked stage the open scene, in place of the last.
    void open(StagedScene scene, std::string new_path);
    void close();
    /// The halves of those two that do not wait for a query to end. `enter` returns the handles for the stage.
    struct Left {
        std::shared_ptr<const Roster> roster;
        /// The scene counts as half way through a switch for as long as this is held.
        std::shared_ptr<const void> switching;
    };
    Left leave();
    std::vector<Entity> enter(StagedScene& scene, std::string new_path, std::vector<Entity> reclaimed = {});
    /// The rest of `close`. It is not for a query.
    void despawn_scene(const Roster& left);
    /// Spawns a checked stage, and returns its entities by index.
    std::vector<Entity> spawn(const std::shared_ptr<Stage>& stage, bool as_members);
    void spawn_reserved(const std::shared_ptr<Stage>& stage, std::vector<Entity> handles,
                        std::shared_ptr<const void> held = nullptr);
    /// Adds to `mixed_instances`, if it is one. It is not for a query.
    void note_instance(std::string file, std::vector<Entity> handles);
    /// For the hook that checks a Parent.
    void note_new_parent(Entity child);
    /// Runs `ask` with a `saved_set`.
    void with_saved_set(const WriteSource& source, FunctionRef<void()> ask);
    void free_discarded();
    Restorer save();

    World& world;
    Workers& workers;
    WriteQueue& writes;
    /// Of the open scene.
    std::string path;
    /// Its file as it was opened, or null if it came from none or has been saved over.
    std::shared_ptr<const SceneSource> level;
    /// Its files have changed since the game that was loaded last was saved.
    bool patched = false;
    /// If so, the entities that the game's file said nothing of, in order.
    std::vector<Entity> following_patch;
    IdSpaces id_spaces;
    std::shared_ptr<Roster> shared_roster = std::make_shared<Roster>();
    /// Overrides are differences from these, whatever has become of the files.
    std::shared_ptr<SceneSources> sources = std::make_shared<SceneSources>();
    std::map<std::string, std::shared_ptr<Preload>, std::less<>> preloads;
    /// Those that are no longer wanted, while a thread may be working on them.
    std::vector<std::shared_ptr<Preload>> stopping_preloads;
    std::vector<EntityPreparer> preparers;
    /// What the open scene's preload holds on to.
    std::shared_ptr<const void> prepared;
    Saver saver{*this};
    /// Null unless the scene follows its files.
    std::unique_ptr<FileFollower> follower;
    /// What is too large to free in a frame.
    std::vector<std::shared_ptr<const void>> discarded;
    Declarations declarations;
    std::shared_ptr<const Catalogue> made_catalogue;
    std::shared_ptr<OmissionLog> omissions;
    std::set<Entity> picked_up;
    std::size_t purge_picked_up_at = 0;
    /// Oldest first. Captured states share the list, and some in it may have been despawned.
    std::shared_ptr<MixedInstances> mixed_instances = std::make_shared<MixedInstances>();
    std::size_t purge_instances_at = 0;
    /// While a saved game's state is being taken or put.
    std::optional<SavedSet> saved_set;
    /// Its other owners are the switches that are under way. In one, the world and the roster are of different scenes.
    std::shared_ptr<const void> switch_token = std::make_shared<char>();
    bool is_switching() const { return switch_token.use_count() > 1; }
    /// The hooks that are running are those of a scene that goes, or of a game that is being loaded.
    bool replacing = false;
};

/// Sets `Library::replacing` for a scope.
class Replacing {
public:
    explicit Replacing(Library& library) : flag_(library.replacing), old_(std::exchange(flag_, true)) {}
    Replacing(const Replacing&) = delete;
    ~Replacing() { flag_ = old_; }

private:
    bool& flag_;
    bool old_;
    detail::BeyondWall engine_;
};

/// Turns a Refusal into an Error.
template <class Action>
auto attempt(Action action) -> Result<decltype(action())> {
    const detail::BeyondWall engine;
    try {
        if constexpr (std::is_void_v<decltype(action())>) {
            action();
            return {};
        } else {
            return action();
        }
    } catch (Refusal& refusal) {
        return std::unexpected<Error>(std::move(refusal));
    }
}

}  // namespace tactus::scene_file
