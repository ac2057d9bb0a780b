#pragma once

#include <tactus/input/input.hpp>

namespace tactus::detail {

/// What runs the ticks in place of the TickFeed: a match online.
class TickSource {
public:
    virtual void run_tick() = 0;
    /// Whether all the ticks that have run are final.
    virtual bool is_settled() const = 0;

protected:
    ~TickSource() = default;
};

/// The TickFeed, as such a source sees it.
class TickSwitch {
public:
    /// Null gives the ticks back.
    virtual void hand_ticks_to(TickSource* source) = 0;
    virtual bool is_recording() const = 0;
    /// For each tick, once it is final.
    virtual void record(const Input::Tick& input, std::uint64_t hash) = 0;
    /// After the simulation has read these bytes.
    virtual void note_foreign_state(std::string_view bytes) = 0;

protected:
    ~TickSwitch() = default;
};

}  // namespace tactus::detail
