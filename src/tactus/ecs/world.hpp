#pragma once

#include <functional>
#include <list>
#include <mutex>
#include <optional>
#include <utility>

#include <tactus/core/services.hpp>
#include <tactus/ecs/access.hpp>
#include <tactus/ecs/commands.hpp>
#include <tactus/ecs/detail/storage.hpp>
#include <tactus/ecs/detail/terms.hpp>
#include <tactus/ecs/events.hpp>
#include <tactus/ecs/reflection.hpp>
#include <tactus/ecs/restorer.hpp>
#include <tactus/ecs/watcher.hpp>

namespace tactus {

template <class... Terms>
class Query;

/// What to call as a component comes and goes. What a hook spawns, despawns, adds or removes applies right after.
template <class T>
struct Hooks {
    /// Before the value is added or replaced. It may throw, to refuse it. In a spawn the entity is not yet alive.
    std::function<void(const World&, Entity, const T&)> check;
    /// After it was added or replaced.
    std::function<void(World&, Entity)> added;
    /// Before it is removed, or its entity despawned.
    std::function<void(World&, Entity)> removing;
    /// Before its entity is despawned: appends the entities that go with it. The last goes first, and its own entity
    /// after them all.
    std::function<void(const World&, Entity, std::vector<Entity>&)> dependents;
};

namespace detail {
class Checkpointer;

struct ErasedHooks {
    TypeIndex type;
    std::function<void(const World&, Entity, const void*)> check;
    std::function<void(World&, Entity)> added, removing;
    std::function<void(const World&, Entity, std::vector<Entity>&)> dependents;
};
}  // namespace detail

/// How much one call of `World::maintain` may do.
struct MaintenanceBudget {
    std::uint32_t rows_moved = 1024, pages_released = 8;
};

/// Entities of one kind that are spawned with the same types of component, for `World::place_reserved`.
struct SpawnGroup {
    std::vector<ComponentType::Getter> types;
    /// For each entity in turn, one for each type.
    std::vector<void*> values;
};

/// Entities with their components, and the resources and events that go with them.
class World {
public:
    /// A world on its own, with a log to standard error and no worker threads.
    World();
    /// `services` has a Log and Workers, and outlives the world.
    explicit World(Services& services);
    World(const World&) = delete;
    ~World();

    // Entities. During a query, these four take effect when it ends.

    template <class... Ts>
    Entity spawn(Ts... components);
    /// Does nothing if the entity is gone.
    void despawn(Entity entity);
    /// Replaces the component if the entity has it.
    template <class T>
    void add(Entity entity, T component);
    /// Does nothing if the entity is gone or lacks it.
    template <class T>
    void remove(Entity entity);

    bool alive(Entity entity) const { return storage_.entities.find(entity) != nullptr; }
    template <class T>
    bool has(Entity entity) const {
        return lookup<const T>(entity) != nullptr;
    }

    /// Null if the entity is gone or lacks it. Asking for a `T` that is not const counts as changing it.
    template <class T>
    T* find(Entity entity) {
        if (shared_) check_access<T>();
        return lookup<T>(entity);
    }
    template <class T>
    const T* find(Entity entity) const {
        return self().find<const T>(entity);
    }
    /// As `find`, for a component that must be there.
    template <class T>
    T& get(Entity entity) {
        return required(find<T>(entity), entity);
    }
    template <class T>
    const T& get(Entity entity) const {
        return self().get<const T>(entity);
    }

    // Queries. In a tick they see simulated entities alone.

    /// Calls `function` for each entity that has what its parameters ask for: `T&` to write, `const T&` to read,
    /// a pointer for a component that may be missing, `With<T>`, `Without<T>` and `Entity`.
    template <class Function>
    void each(Function&& function);
    template <class Function>
    void each(Function&& function) const;
    /// As `each`, with pages shared out among the workers. To spawn, despawn or send, take a `Commands&` parameter:
    /// its commands apply when the loop ends, in the order of the rows.
    template <class Function>
    void parallel_each(Function&& function);
    /// A query to keep, as one with `Changed<T>` must be. Systems take theirs as parameters.
    template <class... Terms>
    Query<Terms...> query();
    /// How many entities have all of these.
    template <class... Ts>
    std::size_t count() const;
    /// The component of the one entity that has it, such as a game's score. With none or several, it is Misuse.
    template <class T>
    T& single() {
        return get<T>(only_owner_of<std::remove_const_t<T>>());
    }
    template <class T>
    const T& single() const {
        return get<T>(only_owner_of<std::remove_const_t<T>>());
    }

    // For code that learns of types as it runs, such as loaders and inspectors.

    /// Visits them all, in a tick too, in an order that differs from run to run.
    void each_entity(FunctionRef<void(Entity)> visit) const;
    void each_component(Entity entity, FunctionRef<void(const ComponentType&, const void* value)> visit) const;
    /// Null if the entity is gone or lacks it.
    const void* find_component(Entity entity, const ComponentType& type) const;
    /// The same for writing, which counts as a change.
    void* modify_component(Entity entity, const ComponentType& type);
    /// As `add`, but not during a query. It moves from `value`; with none it adds the default.
    void add_component(Entity entity, const ComponentType& type, void* value = nullptr);
    void remove_component(Entity entity, const ComponentType& type);
    /// Throws what adding the value would, and adds nothing. The entity need not be alive.
    void check_component(Entity entity, const ComponentType& type, const void* value) const;
    /// Whether any hook checks the values of this type.
    bool is_checked(const ComponentType& type) const;
    /// Calls `refused` for each entity whose component of this type would be refused as it is now.
    void check_components(const ComponentType& type, FunctionRef<void(Entity)> refused) const;
    /// An id that comes alive in `spawn_reserved`, so that entities can be spawned that refer to each other.
    /// In a tick that is run again, a cosmetic one may be alive already: the one that had this `likeness` before.
    Entity reserve(bool simulated, std::uint64_t likeness = 0);
    /// Reserves these very ids, earlier ones first, and makes null those whose slots are taken. It breaks the rule that
    /// an id never comes back, so it is for putting the same entities in their own place.
    void reclaim(std::span<Entity> wanted) { storage_.entities.reclaim(wanted); }
    /// Not during a query. It moves from `values`, one for each type.
    void spawn_reserved(Entity entity, std::span<const ComponentType::Getter> types, std::span<void* const> values);
    /// The same for many, in order, and far quicker. Each takes the next values of the group that `group_of` gives it,
    /// which the caller has passed through `check_component`. It runs no hooks: call `run_added_hooks` next.
    /// A null entity only passes its values over.
    void place_reserved(std::span<const Entity> entities, std::span<const std::uint32_t> group_of,
                        std::span<const SpawnGroup> groups);
    void run_added_hooks(std::span<const Entity> placed);
    /// Calls `arrange` with each list of simulated entities that have the same components, in the order of queries,
    /// which it may change unless a query is running.
    void arrange_rows(FunctionRef<void(std::span<Entity> rows)> arrange);
    /// Calls `change` when the running query ends, or at once if there is none.
    void after_queries(std::function<void(World&)> change);
    /// Whether a query or a hook is running, so that the set of entities cannot change.
    bool in_query() const { return locks_ != 0; }
    /// Whether nothing is half done: no tick, query or hook is running, and no command is waiting.
    bool settled() const;
    /// Calls `action` when the world is next settled: as the tick, the query or the frame ends. Any system may call it.
    void when_settled(std::function<void()> action);

    // Pages, for code that works on whole arrays.

    /// Visits the pages whose entities have all of `Ts`.
    template <class... Ts>
    void each_page(FunctionRef<void(const PageView&)> visit) const;
    PageView page(std::uint32_t index) const { return {index, storage_.page(index)}; }
    std::optional<Location> locate(Entity entity) const;
    /// The page's array of `T`, for writing to `rows`, which count as changed.
    template <class T>
    std::span<T> modify(const PageView& page, const RowMask& rows);
    /// Watches `T` on the entities that also have all of `Others`.
    template <class T, class... Others>
    Watcher watch(WatchOptions options = {}) const {
        return watch({type_index<T>(), type_index<Others>()...}, options);
    }

    // Resources: one object of a type. The engine's services are found this way too. A Snapshot covers those that can
    // be copied and assigned, unless they say `static constexpr bool in_snapshots = false;`.

    template <class T, class... Arguments>
    T& add_resource(Arguments&&... arguments);
    template <class T>
    T* find_resource();
    template <class T>
    const T* find_resource() const {
        return self().find_resource<const T>();
    }
    template <class T>
    T& resource();
    template <class T>
    const T& resource() const {
        return self().resource<const T>();
    }
    Services& services() { return services_; }
    struct NamedType {
        TypeIndex type;
        std::string_view name;
        /// Null unless it is reflected.
        ComponentType::Getter getter = nullptr;
        void* object = nullptr;
    };
    /// The resources that were added since `start_game` and may hold its state: all but those that are `transient` or
    /// not `in_snapshots`.
    std::vector<NamedType> game_resources() const;

    // Events

    template <class Event>
    Events<Event>& events();
    template <class Event>
    void send(Event event) {
        events<Event>().send(std::move(event));
    }
    /// Keep it: it gets the events that are sent from now on.
    template <class Event>
    EventReader<Event> reader();
    /// Calls `handler(world, event)` for each event, once a frame, after `App::update`.
    template <class Event, class Handler>
    void subscribe(Handler handler);
    /// Of every type, for saved games.
    std::span<detail::EventStream* const> event_streams() const { return event_streams_; }

    /// Commands that apply at the end of this tick or, outside a tick, in this frame's Mutate phase.
    Commands& commands();
    /// Applies those now, and the running system's own. It is not for a query.
    void apply_waiting_commands();

    template <class T>
    void add_hooks(Hooks<T> hooks);

    // The simulation

    bool in_tick() const { return in_tick_; }
    /// Whether frames have seen this tick already, before a rollback, or there are no frames.
    bool repeating_tick() const { return in_tick_ && effects_ && effects_->repeating(); }
    /// False if this tick has asked with the same values before a rollback. Floats do not count. It is for what a tick
    /// does outside the world, such as a rumble. Events, cosmetic spawns, sounds and bursts have asked already.
    template <class... Ts>
    bool is_new_effect(const Ts&... values) const {
        return !in_tick_ || !effects_ || effects_->is_new(detail::digest_of_effect(values...));
    }
    /// Rises with each rollback of the simulation, which runs no hooks.
    std::uint64_t rollbacks() const { return rollbacks_; }
    /// Makes it Misuse, and not a warning, for a tick to read what differs from run to run. It is for online play.
    bool strict_wall = false;
    /// Covers the simulated entities with their reflected components, and the parts added below.
    std::uint64_t state_hash() const;
    /// Also hands over what each entity adds to it.
    std::uint64_t state_hash(FunctionRef<void(Entity, std::uint64_t)> share) const;
    void add_to_state_hash(std::function<void(const World&, Hasher&)> part);
    /// For state that is neither a component nor a copyable resource. `save` runs as each Snapshot is taken, and what
    /// it returns runs as that is restored, after the entities and resources.
    void add_to_snapshots(std::function<Restorer()> save);

    // For whoever runs the frame

    /// Says that the engine has added its own resources.
    void start_game();
    bool game_started() const { return game_started_; }
    /// From now on, effects of ticks pass through the filter, if it is not null.
    void filter_effects(detail::EffectFilter* filter) { effects_ = filter; }
    /// Says that the ticks so far will not be run again.
    void forget_effects();
    /// Runs what is waiting for `when_settled`, if the world is.
    void settle();
    /// Runs `body` as one tick, and applies the commands that it issued.
    void run_tick(FunctionRef<void()> body);
    /// Runs `body` with the set of entities frozen and every use checked against its thread's AccessScope,
    /// so that several systems can use the world at once.
    void share(FunctionRef<void()> body);
    /// Calls the subscribers, and drops the events that everyone has read.
    void dispatch_events();
    /// Merges thin pages and releases empty ones. It never reorders simulated entities.
    void maintain(MaintenanceBudget budget = {});
    /// What has been registered with the world so far, which a Snapshot does not cover.
    struct Registrations {
        std::size_t subscribers = 0, hooks = 0, hashed_parts = 0, snapshot_parts = 0;
        std::vector<TypeIndex> resources;
    };
    Registrations registrations() const;
    /// Removes the subscribers, hooks, resources and parts of the hash and of snapshots that were added since.
    /// It is for between frames.
    void roll_back(const Registrations& earlier);
    /// The memory that pages hold.
    std::size_t page_bytes() const { return storage_.page_bytes(); }

private:
    template <class...>
    friend class Query;
    friend class detail::Checkpointer;
    friend void detail::check_wall(std::string_view, std::string_view);
    friend class Snapshot;
    friend class Watcher;
    friend class WorldCopy;

    struct CopiedResource {
        TypeIndex type;
        Restorer (*save)(TypeMap& resources);
        std::string_view (*name)();
        /// Null without reflection.
        Description::Getter description;
        /// It says `simulated`, or the game has added it.
        bool simulated, of_game;
    };

    using ErasedHooks = detail::ErasedHooks;
    using HookMember = std::function<void(World&, Entity)> ErasedHooks::*;

    struct Search {
        std::span<const detail::Condition> conditions;
        Watcher* changed = nullptr;
        /// Where a `Commands&` parameter's commands go. Null for the end of the query.
        Commands* commands = nullptr;
        bool takes_commands = false, parallel = false;
    };

    /// Const members build on the others, which keep to what is const when they are given const types.
    World& self() const { return const_cast<World&>(*this); }

    template <class T>
    Entity only_owner_of() const;
    template <class T>
    T* lookup(Entity entity) const;
    template <class T>
    T& required(T* component, Entity entity) const {
        if (!component) refuse_missing(entity, type_name<std::remove_const_t<T>>());
        return *component;
    }
    template <class T>
    void check_access() const {
        check_access(type_index<std::remove_const_t<T>>(), type_name<std::remove_const_t<T>>, !std::is_const_v<T>);
    }
    template <class T>
    static void check_readable_in_ticks() {
        if constexpr (requires { T::instead_in_ticks; }) detail::check_wall(type_name<T>(), T::instead_in_ticks);
    }
    template <class... Ts>
    void place(Entity entity, Ts&... components);
    template <class... Filters, class Function, class... Parameters>
    void visit_rows(Function& function, detail::TypeList<Parameters...> parameters, Search search);

    [[noreturn]] void refuse_missing(Entity entity, std::string_view component) const;
    static void check_cosmetic_read(Entity entity, std::string_view (*component)());
    void report_breach(std::string_view system, std::string_view what, std::string_view remedy) const;
    /// For a cosmetic entity that a tick spawns.
    Entity reserve_effect(std::span<const ComponentType::Getter> types, std::span<const void* const> values);
    void note_written_in_tick(TypeIndex resource);
    void refuse_if_shared(std::string_view action) const;
    static void check_access(TypeIndex type, std::string_view (*name)(), bool writing);
    /// The commands for the end of the query that is running.
    Commands& deferred(std::string_view action);
    void while_iterating(FunctionRef<void()> body) const;

    detail::Archetype& learn_bundle(TypeIndex bundle, std::span<const ComponentType::Getter> types, bool simulated);
    void check_new(Entity entity, std::span<const ComponentType::Getter> types, std::span<const void* const> values);
    /// Those of its components, in the order of their adding.
    std::span<const ErasedHooks* const> hooks_of(const detail::Archetype& archetype) const;
    std::span<const ErasedHooks* const> hooks_of(TypeIndex type) const;
    /// Calls the hooks of what `archetype` has and `except`, if given, lacks.
    void call_hooks(HookMember member, Entity entity, const detail::Archetype& archetype,
                    const detail::Archetype* except);
    void call_hooks(HookMember member, Entity entity, TypeIndex type);
    /// The switches of a page that has a switchable tag and nobody to tell when it flips, or null.
    RowMask* quiet_switches(const Location* location, TypeIndex type) const;
    void add(Entity entity, const ComponentType& type, const void* value, FunctionRef<void(void* place)> construct);
    void remove(Entity entity, const ComponentType& type);
    void add_hooks(ErasedHooks hooks);
    void copy_in_snapshots(CopiedResource resource);
    void note_resource(NamedType resource);
    void despawn_hooked(Entity entity);

    Watcher watch(std::vector<TypeIndex> types, WatchOptions options) const;
    void visit_pages(const Search& search, FunctionRef<void(const detail::Match&)> visit);
    class Searcher;

    std::unique_ptr<Services> own_services_;
    Services& services_;
    detail::Storage storage_;
    /// The archetype of each list of types that has been spawned, by the list's own type index.
    std::vector<detail::Archetype*> bundles_;
    std::list<ErasedHooks> hooks_;
    std::vector<std::vector<const ErasedHooks*>> hooks_by_type_;
    /// The dependents that are still to be despawned.
    std::vector<Entity> pending_despawns_;
    Commands deferred_, frame_commands_, tick_commands_;
    TypeMap resources_;
    std::vector<detail::EventStream*> event_streams_;
    /// Beside those: their types as resources.
    std::vector<TypeIndex> event_types_;
    std::list<std::function<void(World&)>> subscribers_;
    std::vector<std::function<void(const World&, Hasher&)>> hashed_parts_;
    std::vector<CopiedResource> copied_resources_;
    std::vector<NamedType> game_resources_;
    /// By type: the copied resources that a tick has taken for writing, which makes them part of the simulation.
    std::vector<std::uint8_t> written_in_ticks_;
    /// How many of `snapshot_parts_` are the engine's.
    std::size_t engine_parts_ = ~std::size_t{0};
    std::vector<std::string> named_breaches_;
    detail::EffectFilter* effects_ = nullptr;
    std::uint64_t rollbacks_ = 0;
    std::mutex settling_mutex_;
    std::vector<std::function<void()>> awaiting_settling_, after_tick_;
    std::vector<std::function<Restorer()>> snapshot_parts_;
    /// What its snapshots know it by.
    std::shared_ptr<const void> identity_;
    /// Above zero, rows must stay where they are.
    std::uint32_t locks_ = 0;
    bool shared_ = false, in_tick_ = false;
    bool hinted_at_simulated_ = false, game_started_ = false, settles_after_query_ = false;
};

}  // namespace tactus

#include <tactus/ecs/detail/world_templates.hpp>
