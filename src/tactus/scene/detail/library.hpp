#pragma once

#include <atomic>

#include <tactus/assets/asset.hpp>
#include <tactus/ecs/world.hpp>
#include <tactus/scene/detail/roster.hpp>
#include <tactus/scene/detail/stage.hpp>

namespace tactus {
struct ModelData;
}

namespace tactus::scene_file {

/// A scene that is being staged in the background.
class Preload {
public:
    std::function<void(Preload&)> work;
    Result<std::shared_ptr<Stage>> stage;
    std::vector<Asset<ModelData>> models;
    /// Another scene has been opened since this one was last asked for.
    bool passed_over = false;

    /// Does the work unless somebody has taken it on.
    void try_run();
    /// Afterwards the work is done or, if `cancel`, may never start.
    void finish(bool cancel);
    bool done() const { return done_; }

private:
    std::atomic<bool> taken_ = false, done_ = false;
};

/// What is behind Scenes. Its functions throw a Refusal.
struct Library {
    explicit Library(World& its_world) : world(its_world) {}
    Library(const Library&) = delete;
    ~Library() { forget_preloads(); }

    const Roster& roster() const { return *shared_roster; }
    /// A snapshot shares the roster until this is called.
    Roster& change_roster();
    /// Null unless the entity is alive and part of the scene.
    const Roster::Member* member(Entity entity) const;
    std::shared_ptr<const Catalogue> catalogue();
    /// For changing them.
    Declarations& declare();
    SceneFinder finder() const;
    void forget_preloads();

    /// Stages a scene that is one instance, from the files as they were first read while this scene is open.
    std::shared_ptr<Stage> stage_instance(std::string_view id, std::string_view path, std::string_view within);
    /// Makes a checked stage the open scene, in place of the last.
    void open(const std::shared_ptr<Stage>& stage, std::string path);
    void close();
    /// Despawns what code has spawned and a saved game replaces, and takes Unsaved entities off the parents that go.
    /// It is not for a query.
    void clear_for_saved_game();
    /// Spawns a checked stage, and returns its entities by index.
    std::vector<Entity> spawn(const std::shared_ptr<Stage>& stage, bool as_members);
    /// The living entities that a saved game holds and that are no members, in a fixed order.
    std::vector<Entity> spawned_by_code();

    World& world;
    std::shared_ptr<Roster> shared_roster = std::make_shared<Roster>();
    /// Overrides are differences from these, whatever has become of the files.
    std::shared_ptr<SceneSources> sources = std::make_shared<SceneSources>();
    std::map<std::string, std::shared_ptr<Preload>, std::less<>> preloads;
    Declarations declarations;
    std::shared_ptr<const Catalogue> made_catalogue;
    /// The components that have been looked at for being unreflected.
    std::set<TypeIndex> noticed_types;
    /// Until the query that closed a scene ends, the world has that scene's entities and the roster the next one's.
    int closes_waiting = 0;
};

/// Turns a Refusal into an Error.
template <class Action>
auto attempt(Action action) -> Result<decltype(action())> {
    try {
        if constexpr (std::is_void_v<decltype(action())>) {
            action();
            return {};
        } else {
            return action();
        }
    } catch (Refusal& refusal) {
        return std::unexpected(Error{std::move(refusal.message)});
    }
}

/// A whole scene, with its instances' files as they are now.
std::shared_ptr<Stage> stage_scene(std::shared_ptr<const SceneSource> source, const SceneFinder& finder,
                                   std::shared_ptr<const Catalogue> catalogue);

// Writing (writer.cpp)

struct Written {
    std::string text;
    /// Above every id in it.
    std::uint64_t next_id = 1;
};
/// `path` is where it will lie.
Written write_scene(Library& library, std::string_view path);
std::string write_game(Library& library);
/// These members, each in full.
std::string write_captured(Library& library, std::span<const Roster::Member* const> members);

}  // namespace tactus::scene_file
