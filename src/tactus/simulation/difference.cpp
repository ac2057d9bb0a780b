#include <algorithm>

#include <tactus/core/files.hpp>
#include <tactus/ecs/detail/bytes.hpp>
#include <tactus/input/recording.hpp>
#include <tactus/simulation/detail/state_file.hpp>
#include <tactus/simulation/difference.hpp>
#include <tactus/simulation/simulation.hpp>

namespace tactus {
namespace {

std::string how_to_look_closer(std::uint64_t ticks) {
    return text(
        "To see the entity and the field, run each build with --replay FILE --ticks {} --write-state STATE, and "
        "compare those",
        ticks);
}

std::optional<std::string> recording_difference(Recording& one, Recording& other) {
    const RecordingHeader &first = one.header(), &second = other.header();
    if (first.seed != second.seed) return text("the seed is {} and {}", first.seed, second.seed);
    if (first.tick_rate != second.tick_rate)
        return text("the tick rate is {} and {}", first.tick_rate, second.tick_rate);
    if (first.simulation != second.simulation)
        return text("the version of the simulation is {} and {}", first.simulation, second.simulation);
    if (first.state_hash != second.state_hash) return "the states differ after setup. " + how_to_look_closer(0);
    for (std::uint64_t tick = 0; tick < std::min(one.ticks(), other.ticks()); ++tick) {
        const Recording::Tick &ours = one.next(), &theirs = other.next();
        if (ours.bindings != theirs.bindings) return text("the bindings differ in tick {}", tick);
        if (ours.events != theirs.events || ours.players != theirs.players)
            return text("the input differs in tick {}", tick);
        if (ours.state_hash != theirs.state_hash)
            return text("the same input gives another state in tick {}. {}", tick, how_to_look_closer(tick + 1));
    }
    if (one.ticks() == other.ticks()) return std::nullopt;
    return text("they agree as far as both go, and have {} and {} ticks", one.ticks(), other.ticks());
}

}  // namespace

Result<std::optional<std::string>> state_difference(std::string_view one, std::string_view one_name,
                                                    std::string_view other, std::string_view other_name) {
    const Result<detail::StateFile> first = detail::parse_state(one), second = detail::parse_state(other);
    if (!first) return fail_within(one_name, first.error().as_damage());
    if (!second) return fail_within(other_name, second.error().as_damage());
    try {
        return detail::first_difference(*first, *second);
    } catch (const detail::DamagedBytes& damage) {
        return fail(Error::Kind::damaged, "{} or {} is damaged: {}", one_name, other_name, damage.what());
    }
}

Result<std::optional<std::string>> file_difference(const std::string& one, const std::string& other) {
    const Result<std::string> first = read_file(one, Simulation::most_bytes);
    if (!first) return std::unexpected(first.error());
    if (first->starts_with(detail::state_magic)) {
        return read_file(other, Simulation::most_bytes).and_then([&](const std::string& second) {
            return state_difference(*first, one, second, other);
        });
    }
    Result<Recording> ours = Recording::load(one);
    if (!ours) return std::unexpected(ours.error());
    return Recording::load(other).transform([&](Recording theirs) { return recording_difference(*ours, theirs); });
}

}  // namespace tactus
