#pragma once

#include <vector>

#include <tactus/physics/backend.hpp>

namespace tactus::physics {

/// Hands out slots. One that is released rests until `recycle`, since the next step still reports its lost contacts.
class SlotPool {
public:
    /// `no_slot` when all `most` are taken or resting.
    Slot take(std::uint32_t most = no_slot) {
        if (free_.empty()) return count_ < most ? count_++ : no_slot;
        const Slot slot = free_.back();
        free_.pop_back();
        return slot;
    }
    void release(Slot slot) { resting_.push_back(slot); }
    void recycle() {
        free_.insert(free_.end(), resting_.begin(), resting_.end());
        resting_.clear();
    }
    /// Above every slot so far.
    std::uint32_t end() const { return count_; }

private:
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
