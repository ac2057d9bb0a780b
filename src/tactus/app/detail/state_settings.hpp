// The settings that need the simulation's state. A page has none of them, which keeps that code out of the download of
// a game that does not ask for it.
#pragma once

#include <tactus/app/settings.hpp>
#include <tactus/simulation/simulation.hpp>

namespace tactus::detail {

Result<> read_first_state(Simulation& simulation, const Settings& settings);
Result<> write_last_state(Simulation& simulation, const Settings& settings);
/// It throws what differs.
void run_checked_tick(Simulation& simulation, const Input::Tick& input, const Settings& settings);

}  // namespace tactus::detail
