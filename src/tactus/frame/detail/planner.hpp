#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <tactus/frame/schedule.hpp>

namespace tactus::detail {

/// An entry in its place.
struct Step {
    Entry* entry;
    /// What running it needs of the entry, gathered here because reading the clock waits for every load before it.
    /// `system` is null for an entry with levels.
    System* system;
    Timing* timing;
    const Commands* commands;
    bool may_be_skipped;
    /// It is skipped unless all of these ran. Null stands for one that is not in the schedule.
    std::vector<const Entry*> needs;
    /// The later steps of its group that wait for it, and how many it waits for itself.
    std::vector<std::uint32_t> successors;
    std::uint32_t predecessors = 0;
};

/// Neighbouring steps that are run in one way.
struct Group {
    enum class Kind { alone, shared, agents };

    Kind kind;
    std::vector<Step> steps;
    /// Some two of the steps may run at once.
    bool branches = false;
    /// What running them together would have saved lately. It starts high, so that they first do.
    Duration saving = std::chrono::milliseconds(1);
};

struct PhasePlan {
    std::string name;
    std::vector<Group> groups;
    std::vector<Ambiguity> ambiguities;
};

/// Puts the entries of one phase in order, and works out which may run together.
class Planner {
public:
    /// Throws Misuse for a name that is unknown, an order that the phases contradict, or a cycle.
    static void check_references(const Schedule& schedule);
    static PhasePlan plan(const Schedule& schedule, std::string_view phase, bool list_ambiguities = false);

private:
    /// A set of positions.
    using Set = std::vector<bool>;

    Planner(const Schedule& schedule, std::string_view phase);
    static auto rank(const Entry& entry);
    void visit(std::size_t entry, std::vector<std::size_t>& path);
    bool active(const Entry& entry) const;
    void link(Group& group, const std::vector<std::size_t>& members) const;
    std::vector<Ambiguity> ambiguities() const;

    const Schedule& schedule_;
    /// In the order that ties are broken in. The other members index it.
    std::vector<Entry*> entries_;
    std::vector<std::vector<std::size_t>> dependencies_;
    /// Everything that is stated to come earlier, directly or not.
    std::vector<Set> earlier_;
    std::vector<std::size_t> order_;
};

}  // namespace tactus::detail
