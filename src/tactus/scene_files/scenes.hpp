#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <tactus/ecs/world.hpp>
#include <tactus/scene/name.hpp>
#include <tactus/scene/transform.hpp>
#include <tactus/scene/unsaved.hpp>
#include <tactus/scene_files/preloaded_entity.hpp>

namespace tactus {

class Scenes;
struct StatePart;

namespace scene_file {
struct Library;
/// Which scene is open and which entities are its own, for the simulation's state.
StatePart state_part(Scenes& scenes);
class Handover;
}  // namespace scene_file

/// Ties an entity that code has spawned, such as a bullet, to the open scene: it is despawned when that is closed.
struct UntilNextScene {
    TACTUS_FIELDS(UntilNextScene)
};

/// The event for a saved game, a scene or the player's preferences that could not be written in the background. The
/// file is as it was, and the error is in the log too. When it comes depends on the disk, so it is not for ticks.
struct SaveFailed {
    std::filesystem::path file;
    Error error;
};

enum class Saving : std::uint8_t {
    /// In play, what is to be saved is copied, and another thread writes it, so the Result has only what can be known
    /// at once. In `setup` and `shutdown`, without an Engine, and in a browser, it is written instead of copied.
    background,
    /// When the call returns, the file is on disk. It holds that very moment, so a query cannot save a game this way.
    blocking,
};

/// The resource that loads and saves scenes and games. One scene is open at a time. Paths are those of assets.
///
/// What fails names the file, the line and the cause, and leaves the world and the files as they were. Loading waits
/// for its files, so in a tick it is part of the exact simulation. During a query, entities appear when that ends.
class Scenes {
public:
    explicit Scenes(World& world);
    Scenes(const Scenes&) = delete;
    ~Scenes();

    /// Closes the open scene and spawns this one. Entities that code has spawned stay.
    Result<> open(std::string_view path);
    /// The same from a file's bytes. `path` is for messages, and is what `path()` then gives.
    Result<> open_text(std::string_view bytes, std::string_view path);
    /// Despawns the scene's entities, with their descendants. What is left is an empty scene with no path.
    void close();
    /// Of the open scene.
    const std::string& path() const;

    /// Brings the open scene, and the instances from `spawn`, in line with their files as those are now. Entities keep
    /// their handles, and what play has changed stays. It is not for a tick or a query.
    Result<> reload();
    /// Whether that is done whenever one of the files changes. The engine sets it from its Settings.
    void follow_files(bool follow);

    /// Reads a scene, loads the models that it names and builds its colliders, in the background. `open` then only
    /// moves the entities in.
    void preload(std::string_view path);
    /// Whether that is done, for better or worse. It depends on the machine, so asking in a tick is Misuse.
    bool preloaded(std::string_view path);
    /// Adds to what a preload does for each entity, once the scene's models have loaded.
    void add_preparer(EntityPreparer preparer);

    /// Spawns an instance of a scene, such as an enemy, that is no part of the open one, and returns its root.
    /// The file is read once while a scene is open.
    Result<Entity> spawn(std::string_view path);
    Result<Entity> spawn(std::string_view path, const Transform& at);

    /// The open scene as it now stands, as the bytes of its file.
    Result<std::string> text() const;
    /// Writes that to an asset's path, or to an absolute one, which becomes the scene's.
    Result<> save(std::string_view path, Saving saving = Saving::background);

    /// Writes all that a tick can see to `saves/SLOT.scene` in the UserFolder, as it is when the world is next settled:
    /// at once, or when this tick or query ends. Any system may call it.
    Result<> save_game(std::string_view slot, Saving saving = Saving::background) const;
    /// Whether anything is being written in the background. Asking in a tick is Misuse.
    bool saving() const;
    /// Blocks until all of that is on disk. It returns the failures that have not been sent as SaveFailed yet, and
    /// sends them.
    Result<> wait_for_saves() const;
    /// Brings all of that back. Entities get new handles, and a tick ends when the calling system returns. It waits for
    /// a save of that slot that is pending.
    Result<> load_game(std::string_view slot);
    /// The slots that there are or that are being written, in the order of their names.
    std::vector<std::string> saved_games() const;
    /// Puts a reflected resource in saved games. `Random` is there already.
    template <Reflected Resource>
    void save_resource() {
        static_assert(std::is_default_constructible_v<Resource>, "a saved resource needs a default");
        save_resource(component_type<Resource>(), [](World& world) -> void* {
            Resource* found = world.find_resource<Resource>();
            return found ? found : &world.add_resource<Resource>();
        });
    }

    /// Puts state in saved games that is neither a component nor a resource. `take(world)` gives it as a `State`, and
    /// `put(world, state)` gets that once the loaded entities are in place, unless the file has none.
    template <Reflected State, class Take, class Put>
    void save_state(Take take, Put put) {
        save_state(
            component_type<State>(), [take](World& world, void* state) { *static_cast<State*>(state) = take(world); },
            [put](World& world, void* state) { put(world, std::move(*static_cast<State*>(state))); });
    }

    // For those two functions.

    /// Whether a saved game would hold the entity.
    bool is_saved(Entity entity) const;
    /// Whether the scene's files had changed between the saving and the loading of the game that was loaded last.
    bool patched() const;
    /// Whether they had, and the game's file said nothing of the entity, which may then be new.
    bool follows_patch(Entity entity) const;
    /// Says in the log what is left out, unless that has been said before.
    void name_unsaved(const std::string& message) const;
    struct FieldPlace {
        const ComponentType* component;
        std::size_t offset;
        const Description* type;
    };
    /// By the names that a file has for it, old ones included, such as "Transform" and "position.y".
    std::optional<FieldPlace> find_field(std::string_view component, std::string_view path) const;

    // Files from older versions of the game. These are for `setup`, before anything is loaded.

    template <Reflected T>
    void rename_component(std::string_view old_name) {
        rename_component(component_type<T>(), old_name);
    }
    /// For a scene, a prefab or any other asset that has moved. It applies to the paths that files hold.
    void rename_asset(std::string_view old_path, std::string_view new_path);
    /// `T` is a component, a resource, or the type of a field.
    template <Reflected T>
    void rename_field(std::string_view old_name, std::string_view new_name) {
        rename_field(describe<T>(), old_name, new_name);
    }
    /// A field that `T` has lost is read as an `Old`, after the others, and `apply(T&, Old)` is called, on any thread.
    template <Reflected T, class Old, class Apply>
    void migrate_field(std::string_view old_name, Apply apply) {
        migrate_field(describe<T>(), old_name, describe<Old>(), [apply](void* object, FunctionRef<void(void*)> read) {
            Old old{};
            read(&old);
            apply(*static_cast<T*>(object), std::move(old));
        });
    }

    // Ids. Each entity of the open scene has one, which stays through saving, loading, `capture` and `restore`. One
    // within an instance is a path: "12/3" is entity 3 of the scene that entity 12 is an instance of.

    /// The null entity unless it is alive.
    Entity find(std::string_view id) const;
    /// Empty for an entity that is no part of the scene. It lasts until the scene next changes.
    std::string_view id_of(Entity entity) const;
    /// The path of the scene that the entity is the root of an instance of, or nothing.
    std::string_view instance_of(Entity entity) const;
    /// Those that are alive, in the order of the file, with instances' own after their root.
    std::vector<Entity> entities() const;

    // For editors.

    /// As `reload`, for a scene whose text was `before` and is now `after`, whatever its own file says.
    Result<> reload(std::string_view before, std::string_view after);
    /// As `open_text` with `recall_deletions`, for another version of the open scene: what was captured still holds.
    Result<> reopen(std::string_view bytes, std::string_view deletions);
    /// The paths of the scenes that have been read for instances since this one was opened.
    std::vector<std::string> instanced_files() const;

    /// Makes an entity that code has spawned part of the scene, under a new id.
    void adopt(Entity entity);
    /// Adds an instance to the scene, and returns its root.
    Result<Entity> add_instance(std::string_view path);

    /// Entities of the scene, with their descendants, as text that holds all that saving would. As in a file, an
    /// instance is its path and its overrides, so what comes back follows the instanced file as it is then.
    std::string capture(std::span<const Entity> roots) const;
    /// Brings captured entities back under their ids, and points references to those ids at them. Any that are still
    /// alive are despawned first. Both return the topmost ones.
    Result<std::vector<Entity>> restore(std::string_view captured);
    /// Spawns copies under new ids. References among them lead to the copies, and the log names any unknown
    /// component or field that may hold one.
    Result<std::vector<Entity>> duplicate(std::string_view captured);
    /// Captures and restores the entity's whole tree so that it and its ancestors are simulated, as a Collider needs.
    Result<Entity> make_simulated(Entity entity);

    /// One component as JSON, with references by id and with the fields that this program does not know. `name` may
    /// be that of a component that it does not know either. Empty if the entity lacks it.
    std::string component_text(Entity entity, std::string_view name) const;
    /// Adds or replaces the component, through its hooks: "{}" is its default. Empty text removes it.
    Result<> set_component(Entity entity, std::string_view name, std::string_view json);
    /// What `change_component` takes as one value: a field, as an instance's overrides do, or each axis of a vector.
    enum class Grain : std::uint8_t { field, axis };
    /// Writes what differs between two of the component's texts, and leaves the rest of it as it is now.
    Result<> change_component(Entity entity, std::string_view name, std::string_view before, std::string_view after,
                              Grain grain = Grain::field);
    /// The names of those that the entity was loaded with, and that this program does not know.
    std::vector<std::string> unknown_components(Entity entity) const;

    /// What the scene's file does not say of its despawned entities, and `restore` needs: their ids, their places in
    /// the order, and the references to them. Empty if there are none.
    std::string deletions() const;
    /// Takes that in again, for a scene that was opened from the file of the same moment.
    Result<> recall_deletions(std::string_view json);
    /// Says that the scene's present ids are in its file, for a tool that writes `text()` itself. As after `save`,
    /// none of them is ever used again.
    void mark_ids_saved();

private:
    friend class SceneFilesPlugin;
    friend class scene_file::Handover;
    friend StatePart scene_file::state_part(Scenes& scenes);
    using Migrate = std::function<void(void* object, FunctionRef<void(void* old)> read)>;
    using StateTransfer = std::function<void(World&, void* state)>;

    void save_state(const ComponentType& type, StateTransfer take, StateTransfer put);
    void save_resource(const ComponentType& type, void* (*find)(World&));
    void rename_component(const ComponentType& type, std::string_view old_name);
    void rename_field(const Description& type, std::string_view old_name, std::string_view new_name);
    void migrate_field(const Description& type, std::string_view old_name, const Description& old, Migrate migrate);

    std::unique_ptr<scene_file::Library> library_;
};

}  // namespace tactus
