#include <tactus/physics/detail/contact_tracker.hpp>

namespace tactus::physics {

void ContactTracker::step(const StepResult& result, Report report) {
    ++step_;
    for (const BodyState& state : result.moved) bodies_.grown_to(state.slot).awake_in = step_;

    const std::span<const ContactChange> changes = result.contacts;
    for (std::size_t i = 0; i < changes.size();) {
        const ContactChange& change = changes[i];
        int gain = 0;
        for (; i < changes.size() && changes[i].first == change.first && changes[i].second == change.second; ++i) {
            gain += changes[i].gained ? 1 : -1;
        }
        bodies_.grown_to(change.second);
        Index index = find(change.first, change.second);
        if (index == none && !change.gained) continue;  // one of them has been removed
        if (index == none) {
            index = link(change.first, change.second);
            report(change);
        }
        set_places(pairs_[index], std::max(0, pairs_[index].places + gain));
        const bool awake = bodies_[change.first].awake_in == step_ || bodies_[change.second].awake_in == step_;
        if (pairs_[index].places == 0 && awake) end(index, report);
    }

    for (const BodyState& state : result.moved) {
        if (bodies_[state.slot].dormant != 0) check_dormant(state.slot, report);
    }
}

/// A body that is woken late in a step finds its contacts only in the next, so a dormant pair gets that long.
void ContactTracker::check_dormant(Slot slot, Report report) {
    const auto is_lost = [this](Pair& pair) {
        if (pair.places == 0 && pair.doubted_in == 0) pair.doubted_in = step_;
        return pair.places == 0 && pair.doubted_in != step_;
    };
    end_pairs(slot, is_lost, report);
}

void ContactTracker::remove_body(Slot slot, Report report) {
    if (slot < bodies_.size()) end_pairs(slot, [](Pair&) { return true; }, report);
}

void ContactTracker::end_pairs(Slot slot, FunctionRef<bool(Pair&)> ends, Report report) {
    ending_.clear();
    for (Index index = bodies_[slot].first; index != none;) {
        Pair& pair = pairs_[index];
        if (ends(pair)) ending_.push_back(std::uint64_t{pair.bodies[1 - pair.side(slot)]} << 32 | index);
        index = pair.next[pair.side(slot)];
    }
    std::ranges::sort(ending_);
    for (const std::uint64_t keyed : ending_) end(static_cast<Index>(keyed), report);
}

void ContactTracker::each_pair(FunctionRef<void(const Touching&)> visit) const {
    for (Slot slot = 0; slot < bodies_.size(); ++slot) {
        for (Index index = bodies_[slot].first; index != none; index = pairs_[index].next[pairs_[index].side(slot)]) {
            const Pair& pair = pairs_[index];
            if (pair.bodies[0] == slot) visit({slot, pair.bodies[1], pair.places, pair.doubted_in != 0});
        }
    }
}

void ContactTracker::add_pair(const Touching& touching) {
    const auto [first, second] = std::minmax(touching.first, touching.second);
    bodies_.grown_to(second);
    if (first == second || find(first, second) != none) return;
    Pair& pair = pairs_[link(first, second)];
    set_places(pair, touching.places);
    if (touching.doubted) pair.doubted_in = step_;
}

Restorer ContactTracker::save() {
    return [this, pairs = pairs_.save(), bodies = bodies_.save(), rest = remember(pairs_used_, free_, step_)] {
        pairs_.restore(pairs);
        bodies_.restore(bodies);
        rest();
    };
}

void ContactTracker::reset() {
    bodies_.reset();
    free_.clear();
    pairs_used_ = 0;
}

ContactTracker::Index ContactTracker::find(Slot first, Slot second) const {
    // The floor touches everything, so look from the other side.
    const Slot from = bodies_[first].pairs <= bodies_[second].pairs ? first : second;
    Index index = bodies_[from].first;
    while (index != none && (pairs_[index].bodies[0] != first || pairs_[index].bodies[1] != second)) {
        index = pairs_[index].next[pairs_[index].side(from)];
    }
    return index;
}

ContactTracker::Index ContactTracker::link(Slot first, Slot second) {
    if (free_.empty()) free_.push_back(pairs_used_++);
    const Index index = free_.back();
    free_.pop_back();
    pairs_.grown_to(index) = {{first, second}, {bodies_[first].first, bodies_[second].first}, {none, none}};
    for (const Slot slot : {first, second}) {
        Links& links = bodies_[slot];
        if (links.first != none) pairs_[links.first].previous[pairs_[links.first].side(slot)] = index;
        links.first = index;
        ++links.pairs;
        ++links.dormant;
    }
    return index;
}

void ContactTracker::set_places(Pair& pair, int places) {
    const int change = int{places == 0} - int{pair.places == 0};
    for (const Slot slot : pair.bodies) bodies_[slot].dormant += change;
    pair.places = places;
    pair.doubted_in = 0;
}

void ContactTracker::end(Index index, Report report) {
    Pair& pair = pairs_[index];
    report({pair.bodies[0], pair.bodies[1], false});
    for (const int side : {0, 1}) {
        const Slot slot = pair.bodies[side];
        const Index next = pair.next[side], previous = pair.previous[side];
        (previous == none ? bodies_[slot].first : pairs_[previous].next[pairs_[previous].side(slot)]) = next;
        if (next != none) pairs_[next].previous[pairs_[next].side(slot)] = previous;
        --bodies_[slot].pairs;
        if (pair.places == 0) --bodies_[slot].dormant;
    }
    free_.push_back(index);
}

}  // namespace tactus::physics
