#include <algorithm>

#include <tactus/online/detail/match_input.hpp>

namespace tactus::online {

std::uint16_t MatchInput::take_seats() {
    unsigned seats = 0;
    for (const Input::Sample& sample : input_.take_players()) seats |= 1U << sample.player;
    return static_cast<std::uint16_t>(seats);
}

void MatchInput::give(net::Client& client, std::uint64_t earliest, std::uint64_t end) {
    constexpr std::size_t most_unsent_signals = 1024;
    for (next_ = std::max(next_, earliest); next_ < end; ++next_) {
        unsigned seats = 0;
        std::vector<std::string> samples;
        for (Input::Sample sample : input_.take_players()) {
            std::vector<Input::Sample::Value>& unsent = unsent_signals_[sample.player];
            if (unsent.size() >= most_unsent_signals)
                misuse("a player gives over 14 signals a tick, which is all that a match carries");
            sample.signals.insert(sample.signals.begin(), unsent.begin(), unsent.end());
            seats |= 1U << sample.player;
            samples.push_back(given_[next_][sample.player] = codec_.encode(sample));
            unsent = std::move(sample.signals);
        }
        client.give(next_, static_cast<std::uint16_t>(seats), std::move(samples));
    }
}

void MatchInput::follow(const net::Client& client) {
    if (client.welcome()) member_ = client.welcome()->member;
    if (const net::Frame* frame = client.frame(client.received() - 1)) latest_ = *frame;
}

Input::Tick MatchInput::known(const net::Frame& frame) const {
    Input::Tick tick{.players = std::vector<Input::Sample>()};
    for (const net::FrameEntry& entry : frame)
        tick.players->push_back(codec_.decode(entry.player, entry.sample, entry.repeated));
    return tick;
}

Input::Tick MatchInput::guess(std::uint64_t tick) const {
    net::Frame frame = *latest_;
    const auto own = given_.find(tick);
    for (net::FrameEntry& entry : frame) {
        entry.repeated = entry.member != member_ || own == given_.end() || !own->second.contains(entry.seat);
        if (!entry.repeated) entry.sample = own->second.at(entry.seat);
    }
    return known(frame);
}

bool MatchInput::settle(std::uint64_t tick, const net::Frame& frame) {
    given_.erase(given_.begin(), given_.lower_bound(tick));
    const auto own = given_.extract(tick);
    if (!own) return false;
    bool late = false;
    for (const auto& [seat, sample] : own.mapped()) {
        const auto entry = std::ranges::find_if(
            frame, [&](const net::FrameEntry& one) { return one.member == member_ && one.seat == seat; });
        if (entry == frame.end() || !entry->repeated) continue;
        late = true;
        unsent_signals_[seat].append_range(codec_.decode(0, sample, false).signals);
    }
    return late;
}

Input::Tick MatchInput::take_alone() {
    const net::Frame before = latest_.value_or(net::Frame{});
    net::Frame now;
    Input::Tick tick{.players = std::vector<Input::Sample>()};
    for (Input::Sample sample : input_.take_players()) {
        const auto is_taken = [&](int player) {
            return std::ranges::contains(before, player, &net::FrameEntry::player) ||
                   std::ranges::contains(now, player, &net::FrameEntry::player);
        };
        int player = player_of(sample.player).value_or(0);
        while (!player_of(sample.player) && is_taken(player)) ++player;
        if (player >= Input::Sample::most_players) continue;
        now.push_back({static_cast<std::uint8_t>(player), member_, static_cast<std::uint8_t>(sample.player)});
        sample.player = player;
        tick.players->push_back(std::move(sample));
    }
    std::ranges::sort(*tick.players, {}, &Input::Sample::player);
    latest_ = std::move(now);
    return tick;
}

std::optional<int> MatchInput::player_of(int seat) const {
    if (!latest_) return std::nullopt;
    for (const net::FrameEntry& entry : *latest_) {
        if (entry.member == member_ && entry.seat == seat) return entry.player;
    }
    return std::nullopt;
}

std::optional<std::uint8_t> MatchInput::member_of(int player) const {
    if (!latest_) return std::nullopt;
    const auto entry = std::ranges::find(*latest_, player, &net::FrameEntry::player);
    return entry == latest_->end() ? std::nullopt : std::optional(entry->member);
}

}  // namespace tactus::online
