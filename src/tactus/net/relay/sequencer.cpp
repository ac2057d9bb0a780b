#include <algorithm>
#include <bit>

#include <tactus/net/relay/sequencer.hpp>

namespace tactus::net {
namespace {

/// In seconds: how far ahead input is taken, and how long a silent player goes on holding what they held.
constexpr double furthest_ahead = 2, longest_repeat = 0.5;
/// No more ticks wait for a member once it has missed this many in a row, until it is in time again.
constexpr std::uint64_t misses_awaited = 4;
constexpr std::size_t most_frame_bytes = 1 << 20, most_waiting_samples = 2048;

}  // namespace

Sequencer::Sequencer(Duration start, double ticks_a_second, std::size_t players)
    : start_(start), ticks_a_second_(ticks_a_second), players_(players) {}

Duration Sequencer::due(std::uint64_t tick) const {
    return start_ + from_seconds(static_cast<double>(tick) / ticks_a_second_);
}

void Sequencer::add(std::uint8_t member, std::uint16_t seats) {
    sources_[member] = {.last = {seats, std::vector<std::string>(std::popcount(seats))}, .awaited = seats != 0};
    // A number that the last member of this name still has must be seen to leave.
    for (std::optional<Holder>& holder : players_) {
        if (holder && holder->member == member) holder->seat = most_players;
    }
}

void Sequencer::take(std::uint8_t member, Inputs inputs, Duration now) {
    Source& source = sources_.at(member);
    const auto seats = static_cast<std::size_t>(std::popcount(inputs.seats));
    const double present = to_seconds(now - start_) * ticks_a_second_;
    // With no seats, it says only that they have all left by this tick.
    const std::size_t ticks = seats != 0 ? inputs.samples.size() / seats : inputs.first_tick != 0 ? 1 : 0;
    for (std::size_t index = 0; index < ticks; ++index) {
        const std::uint64_t tick = inputs.first_tick + index;
        if (static_cast<double>(tick) > present + furthest_ahead * ticks_a_second_) break;
        if (now <= due(tick) + input_grace) source.awaited = seats != 0;
        if (tick < next_ || source.waiting.contains(tick) ||
            source.waiting.size() * std::max<std::size_t>(seats, 1) >= most_waiting_samples)
            continue;
        const auto first = std::make_move_iterator(inputs.samples.begin() + static_cast<std::ptrdiff_t>(index * seats));
        source.waiting.emplace(tick, Given{inputs.seats, {first, first + static_cast<std::ptrdiff_t>(seats)}});
    }
}

bool Sequencer::is_ready(Duration now) const {
    if (now >= due(next_) + input_grace) return true;
    bool any_awaited = false;
    for (const auto& [member, source] : sources_) {
        if (source.awaited && !source.waiting.contains(next_)) return false;
        any_awaited = any_awaited || source.awaited;
    }
    return any_awaited || now >= due(next_);
}

std::uint64_t Sequencer::advance(Duration now) {
    std::uint64_t lacked = 0;
    // After the relay's own machine has stood still, it catches up in slices.
    for (std::uint64_t fixed = 0; fixed < frame_window && is_ready(now); ++fixed) lacked += fix_next();
    return lacked;
}

void Sequencer::seat_newcomers() {
    for (const auto& [member, source] : sources_) {
        for (unsigned seats = source.last.seats; seats != 0; seats &= seats - 1) {
            const Holder wanted{member, static_cast<std::uint8_t>(std::countr_zero(seats))};
            const auto is_its = [&](const std::optional<Holder>& holder) {
                return holder && holder->member == wanted.member && holder->seat == wanted.seat;
            };
            if (std::ranges::any_of(players_, is_its)) continue;
            const auto vacant = std::ranges::find_if(players_, std::logical_not());
            if (vacant != players_.end()) *vacant = wanted;
        }
    }
}

std::uint64_t Sequencer::fix_next() {
    for (auto& [member, source] : sources_) {
        if (auto given = source.waiting.extract(next_)) {
            source.last = std::move(given.mapped());
            source.missed = 0;
            continue;
        }
        if (++source.missed % misses_awaited == 0) source.awaited = false;
        if (static_cast<double>(source.missed) > longest_repeat * ticks_a_second_)
            std::ranges::fill(source.last.samples, "");
    }
    // Those who leave do so afterwards, so that a number is free for a tick between two players.
    seat_newcomers();
    Frame frame;
    std::uint64_t lacked = 0;
    for (std::size_t player = 0; player < players_.size(); ++player) {
        std::optional<Holder>& holder = players_[player];
        const auto found = holder ? sources_.find(holder->member) : sources_.end();
        if (found == sources_.end() || (found->second.last.seats >> holder->seat & 1) == 0) {
            holder.reset();
            continue;
        }
        const Source& source = found->second;
        const int place = std::popcount(source.last.seats & ((1U << holder->seat) - 1));
        frame.push_back({static_cast<std::uint8_t>(player), holder->member, holder->seat, source.missed != 0,
                         source.last.samples[place]});
        lacked += source.missed != 0 ? 1 : 0;
    }
    frame_bytes_ += frames_.emplace_back(encode_frame(frame)).size();
    ++next_;
    for (; frames_.size() > frames_kept || frame_bytes_ > most_frame_bytes; frames_.pop_front())
        frame_bytes_ -= frames_.front().size();
    return lacked;
}

}  // namespace tactus::net
