#pragma once

#include <tactus/ecs/reflection.hpp>
#include <tactus/frame/time.hpp>

namespace tactus {

/// Counts game time in whole nanoseconds, so it never drifts. It is a plain value: keep it in a component or a member.
class Timer {
public:
    /// One that has already run out.
    Timer() = default;
    static Timer once(Duration length) { return {length, false}; }
    static Timer every(Duration period) { return {period, true}; }

    /// Moves on by this frame or tick, and returns how many times it ran out meanwhile.
    int advance(const Time& time);
    void restart() {
        passed_ = {};
        finished_ = false;
    }

    /// Never, for one that repeats.
    bool finished() const { return finished_; }
    Duration remaining() const { return length_ - passed_; }
    /// From 0 to 1.
    float fraction() const;

    /// What is wrong with one that was read from a file, or nothing.
    std::string_view fault() const;
    TACTUS_FIELDS(Timer, length_, passed_, repeats_, finished_)

private:
    Timer(Duration length, bool repeats);

    Duration length_{}, passed_{};
    bool repeats_ = false, finished_ = true;
};

}  // namespace tactus
