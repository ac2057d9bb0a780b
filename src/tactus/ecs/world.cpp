// The rules of who may change the world, and when.
#include <algorithm>
#include <atomic>

#include <tactus/core/log.hpp>
#include <tactus/core/workers.hpp>
#include <tactus/ecs/access.hpp>
#include <tactus/ecs/world.hpp>

namespace tactus {
namespace {

/// Gives a variable another value for the length of a scope.
template <class T>
class Override {
public:
    Override(T& variable, T value) : variable_(variable), old_(std::exchange(variable, value)) {}
    Override(const Override&) = delete;
    ~Override() { variable_ = old_; }

private:
    T& variable_;
    T old_;
};

void run_all(std::vector<std::function<void()>>& actions) {
    for (const auto& action : std::exchange(actions, {})) action();
}

std::string culprit(const AccessScope::State& scope) {
    const std::string system = scope.system.empty() ? "" : text("the system '{}'", scope.system);
    if (!scope.loop_writes) return system.empty() ? "a system" : system;
    return system.empty() ? "a parallel query" : "a parallel query in " + system;
}

}  // namespace

World::World() : own_services_(std::make_unique<Services>()), services_(*own_services_) {
    services_.provide<Log>();
    services_.provide<Workers>(1U);
}

World::World(Services& services) : services_(services) {}

World::~World() = default;

std::optional<Location> World::locate(Entity entity) const {
    const Location* location = storage_.entities.find(entity);
    return location ? std::optional(*location) : std::nullopt;
}

void World::refuse_missing(Entity entity, std::string_view component) const {
    if (alive(entity)) misuse("{} has no {}", to_string(entity), component);
    misuse("{} is not alive, so it has no {}", to_string(entity), component);
}

void World::refuse_if_shared(std::string_view action) const {
    if (!shared_) return;
    misuse("{} cannot {} while others may be using the world: take a Commands& parameter and do it through that",
           culprit(AccessScope::current()), action);
}

void World::check_access(TypeIndex type, std::string_view (*name)(), bool writing) {
    const AccessScope::State scope = AccessScope::current();
    if (scope.loop_writes && writing) {
        misuse("{} writes to {} outside its own rows: take a Commands& parameter", culprit(scope), name());
    }
    if (scope.loop_writes && std::ranges::contains(*scope.loop_writes, type)) {
        misuse("{} looks up {} while other threads are writing it: copy what it needs before the loop", culprit(scope),
               name());
    }
    if (scope.access && !scope.access->allows(type, writing)) {
        misuse("{} {} {} without declaring it", culprit(scope), writing ? "writes" : "reads", name());
    }
}

Commands& World::deferred(std::string_view action) {
    refuse_if_shared(action);
    return deferred_;
}

Commands& World::commands() {
    refuse_if_shared("use the world's own commands");
    return in_tick_ ? tick_commands_ : frame_commands_;
}

void World::apply_waiting_commands() {
    commands().apply(*this);
    if (Commands* own = AccessScope::current().commands) own->apply(*this);
}

void World::while_iterating(FunctionRef<void()> body) const {
    if (shared_) return body();
    World& world = self();
    const auto finish = [&] {
        if (locks_ != 0 || deferred_.empty()) return;
        world.deferred_.apply(world);
        if (deferred_.empty() && world.settles_after_query_) {
            world.settles_after_query_ = false;
            world.settle();
        }
    };
    try {
        const Override lock(world.locks_, locks_ + 1);
        body();
    } catch (...) {
        finish();
        throw;
    }
    finish();
}

void World::share(FunctionRef<void()> body) {
    if (shared_) return body();
    while_iterating([&] {
        const Override sharing(shared_, true);
        body();
    });
}

void World::run_tick(FunctionRef<void()> body) {
    if (in_tick_ || locks_ != 0) misuse("a tick cannot start inside a tick or a query");
    {
        const Override ticking(in_tick_, true);
        storage_.discount_frame_marks();
        body();
        tick_commands_.apply(*this);
        storage_.confirm_tick_marks();
    }
    // A tick's own request ends with the tick, whatever the frame has waiting: frames must not decide what it saves.
    run_all(after_tick_);
}

bool World::settled() const {
    if (in_tick_ || locks_ != 0) return false;
    const Commands* own = AccessScope::current().commands;
    return deferred_.empty() && frame_commands_.empty() && pending_despawns_.empty() && (!own || own->empty());
}

void World::when_settled(std::function<void()> action) {
    if (settled()) return action();
    const std::scoped_lock lock(settling_mutex_);
    (in_tick_ ? after_tick_ : awaiting_settling_).push_back(std::move(action));
    if (shared_ || in_tick_ || (locks_ == 0 && deferred_.empty())) return;
    // Only a query that has deferred something looks at the flag, which keeps the others quick.
    settles_after_query_ = true;
    deferred_.run([](World&) {});
}

void World::settle() {
    if (settled()) run_all(awaiting_settling_);
}

void World::dispatch_events() {
    for (const auto& subscriber : subscribers_) subscriber(*this);
    for (detail::EventStream* stream : event_streams_) stream->trim();
}

void World::maintain(MaintenanceBudget budget) {
    if (locks_ != 0) misuse("the world cannot be maintained during a query");
    storage_.maintain(budget.rows_moved, budget.pages_released);
}

Watcher World::watch(std::vector<TypeIndex> types, WatchOptions options) const {
    refuse_if_shared("start watching a component");
    auto list = std::make_shared<detail::ChangeList>(std::move(types), options.moves, options.simulated_only);
    list->system = AccessScope::current().system;
    self().storage_.watch(list);
    return {*this, std::move(list)};
}

void World::add_to_state_hash(std::function<void(const World&, Hasher&)> part) {
    hashed_parts_.push_back(std::move(part));
}

void World::add_to_snapshots(std::function<Restorer()> save) { snapshot_parts_.push_back(std::move(save)); }

World::Registrations World::registrations() const {
    return {subscribers_.size(), hooks_.size(), hashed_parts_.size(), snapshot_parts_.size(), resources_.types()};
}

void World::roll_back(const Registrations& earlier) {
    if (in_tick_ || locks_ != 0) misuse("registrations cannot be rolled back in a tick, a query or a hook");
    const auto shorten = [](auto& list, std::size_t size) {
        while (list.size() > size) list.pop_back();
    };
    shorten(subscribers_, earlier.subscribers);
    shorten(hashed_parts_, earlier.hashed_parts);
    shorten(snapshot_parts_, earlier.snapshot_parts);
    for (; hooks_.size() > earlier.hooks; hooks_.pop_back()) hooks_by_type_[hooks_.back().type].pop_back();
    for (const detail::Archetype* archetype : storage_.candidates({})) {
        archetype->hooks.clear();
        archetype->hooks_considered = 0;
    }
    // A stream of events is made by its first use, whoever's that is, so it stays.
    for (const TypeIndex type : resources_.types()) {
        if (!std::ranges::contains(earlier.resources, type) && !std::ranges::contains(event_types_, type))
            resources_.hide(type);
    }
}

void World::note_resource(NamedType resource) {
    if (game_started_ && !std::ranges::contains(game_resources_, resource.type, &NamedType::type))
        game_resources_.push_back(resource);
}

std::vector<World::NamedType> World::game_resources() const {
    const std::vector<TypeIndex> present = resources_.types();
    std::vector<NamedType> found = game_resources_;
    std::erase_if(found, [&](const NamedType& resource) { return !std::ranges::contains(present, resource.type); });
    for (NamedType& resource : found) resource.object = resources_.find(resource.type);
    return found;
}

void World::copy_in_snapshots(CopiedResource resource) {
    if (!std::ranges::contains(copied_resources_, resource.type, &CopiedResource::type))
        copied_resources_.push_back(resource);
    written_in_ticks_.resize(std::max<std::size_t>(written_in_ticks_.size(), resource.type + 1));
    if (in_tick_) note_written_in_tick(resource.type);
}

void World::note_written_in_tick(TypeIndex resource) {
    if (resource < written_in_ticks_.size())
        std::atomic_ref(written_in_ticks_[resource]).store(1, std::memory_order_relaxed);
}

void World::start_game() {
    if (!game_started_) engine_parts_ = snapshot_parts_.size();
    game_started_ = true;
}

void World::forget_effects() {
    if (effects_) effects_->forget();
}

}  // namespace tactus
