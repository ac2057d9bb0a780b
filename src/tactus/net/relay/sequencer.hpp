#pragma once

#include <deque>
#include <map>

#include <tactus/net/protocol.hpp>

namespace tactus::net {

/// Turns the input of a room's members into one frame for each tick, and gives their seats the players' numbers.
class Sequencer {
public:
    /// The input for tick 0 is due at `start`.
    Sequencer(Duration start, double ticks_a_second, std::size_t players);

    /// Its seats are in the frames from the next one on.
    void add(std::uint8_t member, std::uint16_t seats);
    void remove(std::uint8_t member) { sources_.erase(member); }
    void take(std::uint8_t member, Inputs inputs, Duration now);
    /// Fixes the ticks that have all their input or are overdue. Returns how many seats' samples those lacked.
    std::uint64_t advance(Duration now);

    Duration start() const { return start_; }
    /// It has the frames from the first of these ticks up to the second.
    std::uint64_t oldest() const { return next_ - frames_.size(); }
    std::uint64_t next() const { return next_; }
    const std::string& frame(std::uint64_t tick) const { return frames_[tick - oldest()]; }

private:
    struct Given {
        std::uint16_t seats = 0;
        std::vector<std::string> samples;
    };
    struct Source {
        std::map<std::uint64_t, Given> waiting;
        Given last;
        /// Ticks in a row that were fixed without it, and whether those to come wait for it.
        std::uint64_t missed = 0;
        bool awaited = false;
    };
    struct Holder {
        std::uint8_t member, seat;
    };

    Duration due(std::uint64_t tick) const;
    bool is_ready(Duration now) const;
    std::uint64_t fix_next();
    void seat_newcomers();

    Duration start_;
    double ticks_a_second_;
    std::map<std::uint8_t, Source> sources_;
    /// By the player's number.
    std::vector<std::optional<Holder>> players_;
    std::deque<std::string> frames_;
    std::size_t frame_bytes_ = 0;
    std::uint64_t next_ = 0;
};

}  // namespace tactus::net
