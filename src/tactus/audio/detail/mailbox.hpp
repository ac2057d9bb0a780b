#pragma once

#include <array>
#include <atomic>

namespace tactus::audio {

/// Passes the latest value from one thread to another, and neither ever waits.
template <class T>
class Mailbox {
public:
    /// Before the threads start.
    std::array<T, 3>& slots() { return slots_; }

    void post(const T& value) {
        slots_[writing_] = value;
        writing_ = spare_.exchange(writing_ | unread) & ~unread;
    }

    /// Good until the next call.
    const T& latest() {
        if ((spare_.load() & unread) != 0) reading_ = spare_.exchange(reading_) & ~unread;
        return slots_[reading_];
    }

private:
    static constexpr unsigned unread = 4;

    std::array<T, 3> slots_;
    unsigned writing_ = 0, reading_ = 1;
    std::atomic<unsigned> spare_{2};
};

}  // namespace tactus::audio
