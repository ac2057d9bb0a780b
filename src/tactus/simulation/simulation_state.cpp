// Capturing and restoring, in memory and as bytes, and the filters that decide which of a tick's effects show.
#include <algorithm>
#include <map>
#include <mutex>

#include <tactus/scene/debug_lines.hpp>
#include <tactus/simulation/detail/state_file.hpp>
#include <tactus/simulation/simulation.hpp>

namespace tactus {
namespace {

/// Lets each effect of the last 1,024 ticks through once. A cosmetic entity that a tick no longer spawns when it is run
/// again is despawned.
class EffectLog final : public detail::EffectFilter {
public:
    explicit EffectLog(World& world) : world_(world) {}

    void begin_tick(std::uint64_t number) override {
        constexpr std::size_t most_ticks = 1024;
        if (ticks_.size() > most_ticks) ticks_.erase(ticks_.begin());
        const auto [tick, fresh] = ticks_.try_emplace(number);
        caused_ = &tick->second;
        repeating_ = !fresh;
        earlier_ = caused_->size();
        for (Caused& one : *caused_) one.claimed = false;
        std::ranges::stable_sort(*caused_, {}, &Caused::effect);
    }

    void end_tick() override {
        std::erase_if(*caused_, [this](const Caused& one) {
            if (one.entity && !one.claimed) unwanted_.push_back(one.entity);
            return one.entity && !one.claimed;
        });
        for (const Entity entity : std::exchange(unwanted_, {})) world_.despawn(entity);
    }

    bool is_new(std::uint64_t effect) override {
        const std::scoped_lock lock(mutex_);
        if (claim(effect)) return false;
        caused_->push_back({effect});
        return true;
    }

    Entity spawn(std::uint64_t effect, FunctionRef<Entity()> reserve) override {
        const std::scoped_lock lock(mutex_);
        const Caused* earlier = claim(effect);
        if (!earlier) return caused_->emplace_back(effect, reserve()).entity;
        if (world_.alive(earlier->entity)) return earlier->entity;
        // It has had its life. The tick may still do things to it, so a stand-in lasts until that ends.
        return unwanted_.emplace_back(reserve());
    }

    bool repeating() const override { return repeating_; }

    void forget() override {
        ticks_.clear();
        unlogged_.clear();
        caused_ = &unlogged_;
        earlier_ = 0;
        repeating_ = false;
    }

private:
    struct Caused {
        std::uint64_t effect;
        Entity entity;
        /// By this run of the tick.
        bool claimed = true;
    };

    /// The first like it that an earlier run has caused, and this one has not.
    const Caused* claim(std::uint64_t effect) {
        const auto alike = std::ranges::equal_range(std::span(*caused_).first(earlier_), effect, {}, &Caused::effect);
        const auto found = std::ranges::partition_point(alike, &Caused::claimed);
        if (found == alike.end()) return nullptr;
        found->claimed = true;
        return &*found;
    }

    World& world_;
    std::mutex mutex_;
    std::map<std::uint64_t, std::vector<Caused>> ticks_;
    std::vector<Caused> unlogged_;
    /// The running tick's. Those of its earlier runs come first, in the order of their effects.
    std::vector<Caused>* caused_ = &unlogged_;
    std::size_t earlier_ = 0;
    bool repeating_ = false;
    std::vector<Entity> unwanted_;
};

/// For a world with no frames. It lets nothing through, and does after each tick the tidying that a frame would.
class EffectDrain final : public detail::EffectFilter {
public:
    explicit EffectDrain(World& world) : world_(world) {}

    void begin_tick(std::uint64_t /*number*/) override {}
    void end_tick() override {
        for (const Entity entity : std::exchange(unwanted_, {})) world_.despawn(entity);
        if (auto* debug = world_.find_resource<DebugLines>()) debug->lines.clear();
        for (detail::EventStream* stream : world_.event_streams()) stream->trim();
        world_.maintain();
    }
    bool is_new(std::uint64_t /*effect*/) override { return false; }
    Entity spawn(std::uint64_t /*effect*/, FunctionRef<Entity()> reserve) override {
        return unwanted_.emplace_back(reserve());
    }
    bool repeating() const override { return true; }
    void forget() override {}

private:
    World& world_;
    std::vector<Entity> unwanted_;
};

}  // namespace

detail::Rollback& Simulation::rollback() {
    if (rollback_) return *rollback_;
    if (!effects_) effects_ = std::make_unique<EffectLog>(world_);
    world_.filter_effects(effects_.get());
    rollback_ = std::make_shared<detail::Rollback>(world_);
    return *rollback_;
}

void Simulation::do_without_frames() {
    effects_ = std::make_unique<EffectDrain>(world_);
    world_.filter_effects(effects_.get());
}

void Simulation::add_part(StatePart part) { rollback().parts.push_back(std::move(part)); }

Simulation::State Simulation::capture() {
    require_between_ticks("captured");
    return rollback().capture();
}

void Simulation::restore(const State& state) {
    require_between_ticks("restored");
    if (!state || state->owner != rollback_.get())
        misuse("a state can be restored only into the simulation that it was captured from");
    rollback().restore(*state);
}

Result<std::string> Simulation::write() {
    require_between_ticks("written");
    return detail::write_state(world_, rollback()).transform_error([](const Error& error) {
        return error.within("the simulation cannot be written");
    });
}

Result<> Simulation::read(std::string_view bytes, std::string_view name) {
    require_between_ticks("read");
    return detail::read_state(world_, rollback(), bytes).transform_error([&](const Error& error) {
        return error.within(name).as_damage();
    });
}

}  // namespace tactus
