#pragma once

#include <algorithm>
#include <vector>

#include <tactus/physics/backend.hpp>

namespace tactus::physics {

/// Hands out the lowest free slot, whatever the order in which they came free. One that is released rests until
/// `recycle`, since the next step still reports its lost contacts.
class SlotPool {
public:
    SlotPool() = default;
    /// Those below `end` are free unless they are taken or resting.
    SlotPool(std::uint32_t end, std::vector<Slot> resting, FunctionRef<bool(Slot)> is_taken)
        : resting_(std::move(resting)), count_(end) {
        std::ranges::sort(resting_);
        for (Slot slot = end; slot-- > 0;) {
            if (!is_taken(slot) && !std::ranges::binary_search(resting_, slot)) free_.push_back(slot);
        }
    }

    /// `no_slot` when all `most` are taken or resting.
    Slot take(std::uint32_t most = no_slot) {
        if (free_.empty()) return count_ < most ? count_++ : no_slot;
        const Slot slot = free_.back();
        free_.pop_back();
        return slot;
    }
    void release(Slot slot) { resting_.push_back(slot); }
    void recycle() {
        // A merge from the back, in place.
        std::ranges::sort(resting_);
        std::size_t kept = free_.size();
        free_.resize(kept + resting_.size());
        auto to = free_.rbegin();
        for (const Slot slot : resting_) {
            while (kept != 0 && free_[kept - 1] < slot) *to++ = free_[--kept];
            *to++ = slot;
        }
        resting_.clear();
    }
    const std::vector<Slot>& resting() const { return resting_; }
    /// Above every slot so far.
    std::uint32_t end() const { return count_; }

private:
    /// The lowest of the free ones is the last.
    std::vector<Slot> free_, resting_;
    std::uint32_t count_ = 0;
};

/// The element at `index`, after growing the table with `fill` if it must.
template <class T>
T& grown_to(std::vector<T>& table, std::size_t index, const T& fill = T{}) {
    if (index >= table.size()) table.resize(index + 1, fill);
    return table[index];
}

}  // namespace tactus::physics
