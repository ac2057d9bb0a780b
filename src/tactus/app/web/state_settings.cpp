#include <tactus/app/detail/state_settings.hpp>

namespace tactus::detail {

Result<> read_first_state(Simulation& /*simulation*/, const Settings& settings) {
    if (!settings.run_twice && settings.read_state.empty() && settings.write_state.empty()) return {};
    return fail("a page has no run_twice, read_state or write_state: call the Simulation instead");
}

Result<> write_last_state(Simulation& /*simulation*/, const Settings& /*settings*/) { return {}; }

void run_checked_tick(Simulation& simulation, const Input::Tick& input, const Settings& /*settings*/) {
    simulation.run_due_tick(input);
}

}  // namespace tactus::detail
