// What the schedule says of itself.
#include <algorithm>

#include <tactus/frame/detail/planner.hpp>

namespace tactus {
namespace {

using detail::Group;
using detail::Planner;

std::string describe_step(const Group& group, std::uint32_t index) {
    std::string how;
    for (const detail::Step& earlier : group.steps) {
        if (std::ranges::contains(earlier.successors, index))
            how += (how.empty() ? "waits for " : ", ") + earlier.entry->name();
    }
    if (how.empty())
        how = group.kind == Group::Kind::alone    ? "alone"
              : group.kind == Group::Kind::agents ? "agent"
                                                  : "starts at once";
    return text("  {:<28} {}\n", group.steps[index].entry->name(), how);
}

std::vector<std::string> with_tick(std::vector<std::string> phases) {
    phases.emplace(std::ranges::find(phases, phases::transform) + 1, phases::tick);
    return phases;
}

}  // namespace

std::vector<std::string> Schedule::names() const {
    std::vector<std::string> all;
    all.reserve(entries_.size());
    for (const auto& entry : entries_) all.push_back(entry->name());
    return all;
}

std::vector<std::string> Schedule::order(std::string_view phase) {
    Planner::check_references(*this);
    std::vector<std::string> names;
    const detail::PhasePlan plan = Planner::plan(*this, phase);
    for (const Group& group : plan.groups) {
        for (const detail::Step& step : group.steps) names.push_back(step.entry->name());
    }
    return names;
}

std::vector<Ambiguity> Schedule::ambiguities() {
    Planner::check_references(*this);
    std::vector<Ambiguity> all;
    for (const std::string& phase : with_tick(phases_)) all.append_range(Planner::plan(*this, phase, true).ambiguities);
    return all;
}

std::string Schedule::describe() {
    const std::vector<Ambiguity> unordered = ambiguities();
    std::string description;
    for (const std::string& phase : with_tick(phases_)) {
        description += phase + '\n';
        const detail::PhasePlan plan = Planner::plan(*this, phase);
        for (const Group& group : plan.groups) {
            for (std::uint32_t i = 0; i < group.steps.size(); ++i) description += describe_step(group, i);
        }
    }
    for (const Ambiguity& pair : unordered) {
        description += text("no stated order: '{}' and '{}' both use {}\n", pair.first, pair.second, pair.over);
    }
    return description;
}

}  // namespace tactus
