/// tactus.hpp leaves this out, so that a game is free to have a Simulation of its own.
#pragma once

#include <tactus/ecs/state_part.hpp>
#include <tactus/ecs/world.hpp>
#include <tactus/input/input.hpp>

namespace tactus {

class Schedule;
class Time;

namespace detail {
class Rollback;
struct Moment;
}  // namespace detail

/// The resource that stands for all that ticks compute: simulated entities, physics, tweens, the open scene, the
/// resources that ticks write to, their unread events and what the players hold. One state and one input give one next
/// state, on every platform. None of its calls is for a tick, a query or a hook.
class Simulation {
public:
    /// The most that `read` takes.
    static constexpr std::size_t most_bytes = std::size_t{256} << 20, most_entities = 1'000'000;

    /// Adds Input and Random to a world that has a Schedule, and runs the ticks that frames bring from now on.
    explicit Simulation(World& world, std::uint64_t seed = 0);
    Simulation(const Simulation&) = delete;

    /// How many ticks lead up to this state.
    std::uint64_t tick() const;
    std::uint64_t hash() const { return world_.state_hash(); }

    /// Runs one tick now, beside those that frames bring.
    void step(const Input::Tick& input);
    /// The same for these players, with no devices.
    void step(std::span<const Input::Sample> players = {});

    /// The simulation at one moment, in memory. It shares all that has not changed with the one before, and is cheap to
    /// copy. It must not outlive the world.
    using State = std::shared_ptr<const detail::Moment>;
    State capture();
    /// In place, backwards or forwards, at a cost that follows what differs. No hook runs, and cosmetic entities stay.
    /// When ticks are then run again, the sounds, particles, cosmetic entities and events that they have already caused
    /// are not caused again.
    void restore(const State& state);

    /// For the same game on any platform. It fails, naming the type, if some of the state is not reflected.
    Result<std::string> write();
    /// The error starts with `name`. After one, the simulation is as it was.
    Result<> read(std::string_view bytes, std::string_view name);

    /// Before the first capture.
    void add_part(StatePart part);

    // For whoever runs the ticks

    /// Runs each tick that a frame brings, through `run_due_tick`. Without it, they get this machine's input.
    std::function<void()> on_tick_due;
    /// Hears of each tick that is about to run.
    std::function<void(const Input::Tick&)> before_tick;
    void run_due_tick(const Input::Tick& input);
    /// Runs it twice, across a restore. The error names the system, entity, component and field that first differ.
    Result<> run_due_tick_twice(const Input::Tick& input);
    /// Says that no frame will ever run: ticks then leave no cosmetic entities, sounds or particles, and tidy up.
    void do_without_frames();

    static constexpr bool transient = true;

private:
    void require_between_ticks(std::string_view action) const;
    detail::Rollback& rollback();

    World& world_;
    Schedule& schedule_;
    Time& time_;
    Input& input_;
    const Input::Tick* tick_input_ = nullptr;
    // These are made by their first use, so a game that never rolls back neither links nor pays for them.
    std::unique_ptr<detail::EffectFilter> effects_;
    std::shared_ptr<detail::Rollback> rollback_;
};

}  // namespace tactus
