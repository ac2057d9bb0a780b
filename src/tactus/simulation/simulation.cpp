// Stepping. simulation_state.cpp has the rest.
#include <tactus/frame/random.hpp>
#include <tactus/frame/schedule.hpp>
#include <tactus/frame/time.hpp>
#include <tactus/simulation/simulation.hpp>

namespace tactus {

Simulation::Simulation(World& world, std::uint64_t seed)
    : world_(world),
      schedule_(world.resource<Schedule>()),
      time_(world.resource<Time>()),
      input_(world.add_resource<Input>()) {
    const Random& random = world.add_resource<Random>(seed);
    world.add_to_state_hash([&random](const World&, Hasher& hasher) { hasher.add(random); });
    schedule_.add_hook(phases::tick, std::string(entries::begin_tick_input),
                       [this] { input_.begin_tick(*tick_input_); });
    schedule_.after_tick = [this] { input_.end_tick(); };
    schedule_.on_tick_due = [this] {
        if (on_tick_due) return on_tick_due();
        run_due_tick(input_.take_tick());
    };
}

std::uint64_t Simulation::tick() const { return time_.tick; }

void Simulation::require_between_ticks(std::string_view action) const {
    if (world_.in_tick() || world_.in_query())
        misuse("the simulation cannot be {} in a tick, a query or a hook", action);
}

void Simulation::step(const Input::Tick& input) {
    require_between_ticks("stepped");
    time_.add_tick();
    run_due_tick(input);
}

void Simulation::step(std::span<const Input::Sample> players) {
    step(Input::Tick{.players = std::vector(players.begin(), players.end())});
}

void Simulation::run_due_tick(const Input::Tick& input) {
    if (before_tick) before_tick(input);
    tick_input_ = &input;
    if (effects_) effects_->begin_tick(time_.ticks_run());
    schedule_.run_tick();
    if (effects_) effects_->end_tick();
}

}  // namespace tactus
