// Running a tick twice, to find state that the simulation does not know of.
#include <tactus/frame/schedule.hpp>
#include <tactus/frame/time.hpp>
#include <tactus/simulation/detail/state_file.hpp>
#include <tactus/simulation/simulation.hpp>

namespace tactus {
namespace {

/// How things stood when a system had run. Encoding the entities can wait until they are known to differ.
struct Waypoint {
    std::string system;
    detail::Checkpoint entities;
    std::vector<detail::StateFile::Part> resources;
};

std::optional<std::string> difference_at(const Waypoint& one, const Waypoint& other) {
    const auto file_of = [](const Waypoint& waypoint) {
        detail::StateFile file{.parts = waypoint.resources};
        detail::write_entities(waypoint.entities, file);
        return file;
    };
    return detail::first_difference(file_of(one), file_of(other));
}

}  // namespace

Result<> Simulation::run_due_tick_twice(const Input::Tick& input) {
    const State before = capture();
    const std::uint64_t number = tick();
    detail::Checkpointer& checkpointer = rollback().checkpointer;
    std::array<std::vector<Waypoint>, 2> runs;
    std::array<std::uint64_t, 2> hashes{};
    for (std::size_t run = 0; run < runs.size(); ++run) {
        const auto note = [&](std::string system) {
            runs[run].push_back(
                {std::move(system), checkpointer.take_entities(), detail::write_resources(checkpointer)});
        };
        if (run != 0) {
            restore(before);
            time_.add_tick();
        }
        schedule_.after_tick_system = [&](const std::string& name) { note(text("the system '{}'", name)); };
        try {
            run_due_tick(input);
        } catch (...) {
            schedule_.after_tick_system = nullptr;
            throw;
        }
        schedule_.after_tick_system = nullptr;
        note("one of the tick's commands");
        hashes[run] = hash();
    }
    if (hashes[0] == hashes[1] && runs[0].back().resources == runs[1].back().resources) return {};

    std::string culprit = "it differs in physics, a tween or a part that the game has added to the hash";
    for (std::size_t i = 0; i < std::min(runs[0].size(), runs[1].size()); ++i) {
        const std::optional<std::string> difference = difference_at(runs[0][i], runs[1][i]);
        if (!difference) continue;
        culprit = text("after {}, {}", runs[0][i].system, *difference);
        break;
    }
    return fail(
        "tick {} gave another state when it was run again: {}. Keep what a tick remembers in a component or a "
        "resource, and not in the App, a lambda or a static",
        number, culprit);
}

}  // namespace tactus
