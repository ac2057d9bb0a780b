// Capturing and restoring, in memory and as bytes.
#include <tactus/frame/schedule.hpp>
#include <tactus/frame/time.hpp>
#include <tactus/simulation/detail/effect_filters.hpp>
#include <tactus/simulation/detail/state_file.hpp>
#include <tactus/simulation/simulation.hpp>

namespace tactus {

detail::Rollback& Simulation::rollback() {
    if (rollback_) return *rollback_;
    if (!effects_) effects_ = detail::make_effect_log(world_);
    world_.filter_effects(effects_.get());
    rollback_ = std::make_shared<detail::Rollback>(world_);
    return *rollback_;
}

void Simulation::do_without_frames() {
    effects_ = detail::make_effect_drain(world_);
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
