#include <tactus/app/app.hpp>
#include <tactus/app/detail/state_settings.hpp>
#include <tactus/core/files.hpp>

namespace tactus::detail {

Result<> read_first_state(Simulation& simulation, const Settings& settings) {
    if (settings.read_state.empty()) return {};
    return read_file(settings.read_state, Simulation::most_bytes).and_then([&](const std::string& bytes) {
        return simulation.read(bytes, settings.read_state);
    });
}

Result<> write_last_state(Simulation& simulation, const Settings& settings) {
    if (settings.write_state.empty()) return {};
    const Result<std::string> bytes = simulation.write();
    if (!bytes) return fail_within(settings.write_state, bytes.error());
    return write_file(settings.write_state, *bytes);
}

void run_checked_tick(Simulation& simulation, const Input::Tick& input, const Settings& settings) {
    if (settings.run_twice) return or_throw(simulation.run_due_tick_twice(input));
    simulation.run_due_tick(input);
}

}  // namespace tactus::detail
