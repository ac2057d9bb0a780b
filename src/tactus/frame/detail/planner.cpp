#include <algorithm>
#include <unordered_map>

#include <tactus/frame/detail/planner.hpp>

namespace tactus::detail {
namespace {

void include(std::vector<bool>& set, const std::vector<bool>& other, std::size_t member) {
    for (std::size_t i = 0; i < other.size(); ++i) set[i] = set[i] || other[i];
    set[member] = true;
}

}  // namespace

/// Lower runs earlier.
auto Planner::rank(const Entry& entry) {
    const int importance = std::clamp(static_cast<int>(entry.importance_) + entry.importance_shift_, 0, 2);
    return std::tuple{entry.kind_ != Entry::Kind::hook, -importance, -std::int64_t{entry.priority_}};
}

void Planner::check_references(const Schedule& schedule) {
    const auto place = [&](const Entry& entry) {
        const std::string_view phase = entry.phase_ == phases::tick ? phases::transform : entry.phase_;
        const auto found = std::ranges::find(schedule.phases_, phase);
        if (found == schedule.phases_.end())
            misuse("'{}' is in the phase '{}', which does not exist", entry.name_, phase);
        return found;
    };
    for (const auto& entry : schedule.entries_) {
        const auto own_place = place(*entry);
        for (const bool after : {true, false}) {
            const std::string_view relation = after ? "after" : "before";
            for (const std::string& name : after ? entry->after_ : entry->before_) {
                const Entry* other = schedule.find(name);
                if (!other && !std::ranges::contains(schedule.removed_names_, name)) {
                    misuse("'{}' is to run {} '{}', and the schedule has no such entry", entry->name_, relation, name);
                }
                if (!other || other->phase_ == entry->phase_) continue;
                if (after ? place(*other) < own_place : place(*other) > own_place) continue;
                misuse("'{}' in the phase '{}' cannot run {} '{}' in the phase '{}'; move it with .in(phase)",
                       entry->name_, entry->phase_, relation, name, other->phase_);
            }
        }
        if (entry->phase_ != phases::tick) continue;
        for (const std::string& name : entry->needs_) {
            const Entry* other = schedule.find(name);
            if (other && other->phase_ != phases::tick) {
                misuse("'{}' is in the tick, so it cannot need '{}', which depends on the frame", entry->name_, name);
            }
        }
    }
}

Planner::Planner(const Schedule& schedule, std::string_view phase) : schedule_(schedule) {
    for (const auto& entry : schedule.entries_) {
        if (entry->phase_ == phase) entries_.push_back(entry.get());
    }
    std::ranges::stable_sort(entries_, {}, [](const Entry* entry) { return rank(*entry); });
    std::unordered_map<std::string_view, std::size_t> by_name;
    for (std::size_t i = 0; i < entries_.size(); ++i) by_name.emplace(entries_[i]->name_, i);

    dependencies_.resize(entries_.size());
    for (std::size_t i = 0; i < entries_.size(); ++i) {
        entries_[i]->settle_access();
        for (const std::string& name : entries_[i]->after_) {
            if (const auto other = by_name.find(name); other != by_name.end())
                dependencies_[i].push_back(other->second);
        }
        for (const std::string& name : entries_[i]->before_) {
            if (const auto other = by_name.find(name); other != by_name.end())
                dependencies_[other->second].push_back(i);
        }
        for (std::size_t other = 0; entries_[i]->kind_ == Entry::Kind::agent && other < entries_.size(); ++other) {
            if (entries_[other]->kind_ == Entry::Kind::flow) dependencies_[i].push_back(other);
        }
    }

    // Each entry in turn pulls in what it depends on. Unlike taking whichever is ready, that leaves everything
    // else where it was when one entry asks to run before another.
    earlier_.resize(entries_.size());
    std::vector<std::size_t> path;
    for (std::size_t i = 0; i < entries_.size(); ++i) visit(i, path);
}

void Planner::visit(std::size_t entry, std::vector<std::size_t>& path) {
    if (!earlier_[entry].empty()) return;
    if (const auto start = std::ranges::find(path, entry); start != path.end()) {
        std::string cycle;
        for (auto link = start; link != path.end(); ++link) cycle += text("'{}' runs after ", entries_[*link]->name_);
        misuse("the phase '{}' has a cycle: {}'{}'", entries_[entry]->phase_, cycle, entries_[entry]->name_);
    }
    path.push_back(entry);
    Set earlier(entries_.size());
    std::ranges::sort(dependencies_[entry]);
    for (const std::size_t dependency : dependencies_[entry]) {
        visit(dependency, path);
        include(earlier, earlier_[dependency], dependency);
    }
    path.pop_back();
    earlier_[entry] = std::move(earlier);
    order_.push_back(entry);
}

bool Planner::active(const Entry& entry) const {
    return entry.enabled_ && !entry.suspended_ &&
           (entry.modes_.empty() || std::ranges::contains(entry.modes_, schedule_.mode_));
}

PhasePlan Planner::plan(const Schedule& schedule, std::string_view phase, bool list_ambiguities) {
    const Planner planner(schedule, phase);
    PhasePlan plan{std::string(phase)};
    std::vector<std::vector<std::size_t>> members;
    for (const std::size_t index : planner.order_) {
        Entry& entry = *planner.entries_[index];
        if (!planner.active(entry)) continue;
        using enum Group::Kind;
        const Group::Kind kind = entry.agent_ ? agents : entry.access_.exclusive ? alone : shared;
        // An agent that may be skipped for want of another cannot prepare before that one has run.
        if (plan.groups.empty() || plan.groups.back().kind != kind || (kind == agents && !entry.needs_.empty())) {
            plan.groups.push_back({kind});
            members.emplace_back();
        }
        Step& step = plan.groups.back().steps.emplace_back(
            &entry, entry.knob_ < 0 ? entry.systems_.front().get() : nullptr, entry.timing_, entry.commands_.get(),
            entry.importance_ == Importance::optional || !entry.needs_.empty());
        for (const std::string& name : entry.needs_) step.needs.push_back(schedule.find(name));
        members.back().push_back(index);
    }
    for (std::size_t i = 0; i < plan.groups.size(); ++i) {
        if (plan.groups[i].kind == Group::Kind::shared) planner.link(plan.groups[i], members[i]);
    }
    if (list_ambiguities) plan.ambiguities = planner.ambiguities();
    return plan;
}

void Planner::link(Group& group, const std::vector<std::size_t>& members) const {
    std::vector<Set> waits_for;
    for (std::uint32_t i = 0; i < members.size(); ++i) {
        Set& awaited = waits_for.emplace_back(i);
        // Nearest first, so that an order which others already imply gets no edge of its own.
        for (std::uint32_t j = i; j-- > 0;) {
            if (awaited[j]) continue;
            const bool stated = earlier_[members[i]][members[j]];
            if (!stated && !entries_[members[i]]->access_.conflict_with(entries_[members[j]]->access_)) {
                group.branches = true;
                continue;
            }
            group.steps[j].successors.push_back(i);
            ++group.steps[i].predecessors;
            include(awaited, waits_for[j], j);
        }
    }
}

std::vector<Ambiguity> Planner::ambiguities() const {
    std::vector<Ambiguity> found;
    for (std::size_t i = 0; i < order_.size(); ++i) {
        for (std::size_t j = i + 1; j < order_.size(); ++j) {
            const Entry &first = *entries_[order_[i]], &second = *entries_[order_[j]];
            if (!active(first) || !active(second) || first.agent_ || second.agent_) continue;
            if (earlier_[order_[j]][order_[i]] || rank(first) != rank(second)) continue;
            if (const auto over = first.access_.conflict_with(second.access_)) {
                found.push_back({first.name_, second.name_, std::string(*over)});
            }
        }
    }
    return found;
}

}  // namespace tactus::detail
