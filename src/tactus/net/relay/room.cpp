#include <algorithm>
#include <bit>

#include <tactus/net/relay/room.hpp>

namespace tactus::net {
namespace {

/// Between a Start and the first tick, so that everyone's first input is in time.
constexpr Duration countdown = std::chrono::milliseconds(400);
/// For a member to send the next piece of a state, before another is asked.
constexpr Duration donor_patience = std::chrono::seconds(4);
constexpr Duration between_transfers = std::chrono::milliseconds(500);
constexpr std::uint32_t most_failed_transfers = 8;
/// A datagram repeats up to this many frames that are not known to have come.
constexpr std::uint64_t repeated_frames = 4;

}  // namespace

Room::Room(Wires& wires, RelayCounters& counters, std::string code, const Hello& first)
    : wires_(wires),
      counters_(counters),
      code_(std::move(code)),
      title_(first.title),
      ticks_a_second_(first.ticks_a_second),
      players_to_start_(first.players),
      most_players_(first.most_players) {
    for (const Fact& fact : first.facts) facts_.emplace(fact.key, fact.value);
}

std::size_t Room::seats_taken() const {
    std::size_t seats = 0;
    for (const Member& member : members_) seats += member.gone ? 0 : std::popcount(member.seats);
    return seats;
}

Room::Member* Room::by_join_order(std::uint64_t join_order) {
    const auto found = std::ranges::find(members_, join_order, &Member::join_order);
    return found == members_.end() ? nullptr : &*found;
}

std::optional<Farewell> Room::refusal_of(const Hello& hello) const {
    if (hello.title != title_) return Farewell{text("the room plays {}, and this is {}", title_, hello.title)};
    if (hello.ticks_a_second != ticks_a_second_)
        return Farewell{
            text("the room has {} ticks a second, and this game {}", ticks_a_second_, hello.ticks_a_second)};
    for (const Fact& fact : hello.facts) {
        const auto known = facts_.find(fact.key);
        if (known != facts_.end() && known->second != fact.value) return Farewell{"the room's game differs", fact.key};
    }
    if (seats_taken() + std::popcount(hello.seats) > most_players_)
        return Farewell{text("the room is full: it is for {} players", most_players_)};
    if (members_.size() >= most_members) return Farewell{text("the room is full: it has {} machines", most_members)};
    return std::nullopt;
}

Room::Member& Room::add(const Hello& hello, std::uint64_t token) {
    std::uint8_t number = 0;
    while (std::ranges::contains(members_, number, &Member::number)) ++number;
    // Its players join with its first input, once it has caught up.
    if (sequencer_) sequencer_->add(number, 0);
    return members_.emplace_back(number, ++joins_, token, hello.name, hello.seats, hello.state);
}

void Room::connect(Member& member, Connection connection, Duration now) {
    member.connection = connection;
    member.last_heard = now;
    member.origin.clear();
    member.channel = Channel::stream;
    member.sent = member.streamed = member.received;
    if (transfer_) std::erase(transfer_->receivers, member.join_order);
    send_roster();
    if (!sequencer_) {
        if (players_to_start_ != 0 && seats_taken() >= players_to_start_) start(now);
        return;
    }
    member.has_state = member.has_state && member.received >= sequencer_->oldest();
    send(member, at_instant(Start{.has_state = member.has_state}, sequencer_->start()));
}

void Room::disconnect(Member& member, Duration now) {
    member.connection = 0;
    member.last_heard = now;
    member.gone = member.gone || !sequencer_;
    if (!member.gone) send_roster();
}

void Room::send(const Member& member, const ToMember& message, Channel channel) {
    if (member.connection == 0) return;
    std::string bytes = encode(message);
    counters_.bytes_sent += bytes.size();
    if (channel == Channel::stream) return wires_.send(member.connection, std::move(bytes));
    wires_.send_datagram(member.origin, with_token(member.token, bytes));
}

void Room::send_roster() {
    Roster roster{.players_to_start = players_to_start_};
    for (const Member& member : members_) {
        const auto seats = static_cast<std::uint8_t>(std::popcount(member.seats));
        if (!member.gone) roster.members.push_back({member.number, seats, member.name, member.connection != 0});
    }
    for (const Member& member : members_) send(member, roster);
}

void Room::start(Duration now) {
    sequencer_.emplace(now + countdown, ticks_a_second_, most_players_);
    // A watcher's state is the match's only if there is no player's.
    const Member& first = *std::ranges::min_element(
        members_, {}, [](const Member& member) { return std::pair(member.gone, member.seats == 0); });
    for (Member& member : members_) {
        member.has_state = member.first_state == first.first_state;
        sequencer_->add(member.number, member.gone ? 0 : member.seats);
        send(member, at_instant(Start{.has_state = member.has_state}, sequencer_->start()));
    }
}

void Room::handle(Member& member, Inputs inputs, Channel channel, Duration now) {
    if (!sequencer_) return;
    member.channel = channel;
    if (inputs.first_tick != 0) member.seats = inputs.seats;
    // A report from before its last state may be ahead of what has been sent since.
    if (member.has_state && inputs.received <= member.sent) {
        member.received = std::max(member.received, inputs.received);
        if (member.received < sequencer_->oldest()) {
            outdate(member, std::nullopt);
        } else if (inputs.gap && member.received >= member.streamed) {
            stream_frames(member, member.received, member.sent);
        }
    }
    sequencer_->take(member.number, std::move(inputs), now);
    fix_ticks(now);
    send_frames(member);
}

void Room::fix_ticks(Duration now) {
    const std::uint64_t before = sequencer_->next();
    counters_.missed_inputs += sequencer_->advance(now);
    counters_.frames += sequencer_->next() - before;
    if (sequencer_->next() == before) return;
    for (Member& member : members_) send_frames(member);
}

void Room::send_frames(Member& member) {
    const std::uint64_t end = std::min(sequencer_->next(), member.received + frame_window);
    if (!member.has_state || member.connection == 0 || member.sent >= end || member.sent < sequencer_->oldest()) return;
    if (member.channel == Channel::stream) return stream_frames(member, member.sent, end);

    const std::uint64_t earliest =
        std::max({member.received, sequencer_->oldest(), member.sent - std::min(member.sent, repeated_frames)});
    constexpr std::size_t header_bytes = 24, length_bytes = 2;
    std::uint64_t first = end;
    for (std::size_t bytes = header_bytes; first > earliest; --first) {
        bytes += sequencer_->frame(first - 1).size() + length_bytes;
        if (bytes > most_datagram_bytes) break;
    }
    if (first > member.sent) return stream_frames(member, member.sent, end);
    Frames frames{first};
    for (std::uint64_t tick = first; tick < end; ++tick) frames.frames.push_back(sequencer_->frame(tick));
    member.sent = end;
    send(member, std::move(frames), Channel::datagrams);
}

void Room::flush() {
    for (Member& member : members_) {
        if (member.has_state && member.received >= sequencer_->oldest())
            stream_frames(member, std::max(member.received, member.streamed), sequencer_->next());
    }
}

void Room::stream_frames(Member& member, std::uint64_t first, std::uint64_t end) {
    if (first <= std::max(member.streamed, member.received)) member.streamed = end;
    member.sent = std::max(member.sent, end);
    while (first < end) {
        Frames frames{first};
        for (std::size_t bytes = 0; first < end && bytes < most_message_bytes / 2; ++first)
            bytes += frames.frames.emplace_back(sequencer_->frame(first)).size() + 2;
        send(member, std::move(frames));
    }
}

void Room::handle(Member& member, const Check& check, Duration now) {
    if (!sequencer_ || !member.has_state || check.transfer != member.transfer || check.tick > sequencer_->next())
        return;
    const auto votes = [](const Member& one) { return one.has_state && one.seats != 0 && one.connection != 0; };
    const auto voters = static_cast<std::size_t>(std::ranges::count_if(members_, votes));
    outdate(ballots_.cast(check.tick, {member.join_order, check.hash, votes(member)}, voters, now));
}

void Room::outdate(const std::vector<Ballots::Mismatch>& mismatches) {
    for (const auto [join_order, tick] : mismatches) {
        Member* member = by_join_order(join_order);
        if (!member || !member->has_state) continue;
        ++counters_.differences;
        outdate(*member, tick);
    }
}

void Room::outdate(Member& member, std::optional<std::uint64_t> differs_at) {
    member.has_state = false;
    member.differs_at = differs_at;
    ballots_.withdraw(member.join_order);
    if (awaits_state_from(member)) transfer_.reset();
    send(member, Outdated{differs_at});
}

void Room::handle(Member& member, const Request& request, Duration now) {
    if (request.kind == Request::leave) member.gone = true;
    if (request.kind == Request::state && member.has_state) outdate(member, std::nullopt);
    if (request.kind == Request::begin && !sequencer_ && &member == &members_.front()) start(now);
}

void Room::start_transfer(Duration now) {
    const auto waits = [](const Member& member) { return !member.has_state && member.connection != 0; };
    const auto first = std::ranges::find_if(members_, waits);
    if (first == members_.end()) return;
    const std::optional<std::uint64_t> tick = first->differs_at;
    // After a failure, it is the turn of whoever was asked longest ago.
    const auto merit = [&](const Member& member) {
        const bool awake = now - member.last_heard < std::chrono::seconds(2);
        return std::tuple(member.has_state && member.connection != 0, awake,
                          tick && ballots_.agreed(*tick, member.join_order),
                          failed_transfers_ == 0 ? 0 : ~member.last_asked, member.seats != 0, ~member.join_order);
    };
    Member& donor = *std::ranges::max_element(members_, {}, merit);
    if (!std::get<0>(merit(donor))) return;
    transfer_ = Transfer{++transfers_, donor.join_order, {}, now};
    for (const Member& member : members_) {
        if (waits(member)) transfer_->receivers.push_back(member.join_order);
    }
    donor.last_asked = transfers_;
    send(donor, SendState{transfers_, tick});
}

void Room::handle(Member& member, const StatePiece& piece, Duration now) {
    if (!awaits_state_from(member) || piece.transfer != transfer_->number || piece.offset != transfer_->offset) return;
    if (piece.offset == 0) {
        transfer_->tick = piece.tick;
        transfer_->size = piece.size;
    }
    if (piece.tick != transfer_->tick || piece.size != transfer_->size || piece.tick < sequencer_->oldest() ||
        piece.tick > sequencer_->next())
        return;
    transfer_->offset += static_cast<std::uint32_t>(piece.bytes.size());
    transfer_->last_progress = now;
    for (const std::uint64_t join_order : transfer_->receivers) {
        Member* receiver = by_join_order(join_order);
        if (!receiver || receiver->connection == 0) continue;
        send(*receiver, piece);
        if (!piece.is_last()) continue;
        receiver->has_state = true;
        receiver->differs_at.reset();
        receiver->transfer = piece.transfer;
        receiver->received = receiver->sent = piece.tick;
        // On the stream they cannot overtake the state.
        stream_frames(*receiver, piece.tick, std::min(sequencer_->next(), piece.tick + frame_window));
        ++counters_.states_passed;
    }
    if (!piece.is_last()) return;
    transfer_.reset();
    failed_transfers_ = 0;
    next_transfer_ = now + between_transfers;
}

void Room::advance(Duration now, FunctionRef<void(Member&, std::string_view)> leaving) {
    const bool stranded = sequencer_ && (failed_transfers_ >= most_failed_transfers ||
                                         std::ranges::none_of(members_, &Member::has_state));
    const std::size_t left = members_.remove_if([&](Member& member) {
        const bool lacks_state = stranded && !member.has_state && !member.gone;
        const bool lost = member.connection == 0 && now - member.last_heard > time_to_come_back;
        if (!member.gone && !lost && !lacks_state) return false;
        leaving(member, lacks_state ? "nobody in the room could send the game's state" : "");
        if (sequencer_) sequencer_->remove(member.number);
        if (awaits_state_from(member)) transfer_.reset();
        ballots_.withdraw(member.join_order);
        return true;
    });
    if (left != 0) send_roster();
    if (stranded) failed_transfers_ = 0;
    if (!sequencer_ || members_.empty()) return;

    fix_ticks(now);
    if (transfer_ && now - transfer_->last_progress > donor_patience) {
        transfer_.reset();
        ++failed_transfers_;
    }
    if (!transfer_ && now >= next_transfer_) start_transfer(now);
    if (now < next_review_) return;
    next_review_ = now + between_transfers;
    outdate(ballots_.close_overdue(now));
}

}  // namespace tactus::net
