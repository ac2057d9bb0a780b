#pragma once

#include <list>

#include <tactus/net/link.hpp>
#include <tactus/net/relay/ballots.hpp>
#include <tactus/net/relay/sequencer.hpp>
#include <tactus/net/relay/wires.hpp>

namespace tactus::net {

/// One match at a relay: who is in it, which frames each has, and the states that pass between them.
class Room {
public:
    /// A member whose connection has broken keeps its players for this long.
    static constexpr Duration time_to_come_back = std::chrono::seconds(10);

    struct Member {
        std::uint8_t number = 0;
        std::uint64_t join_order = 0, token = 0;
        std::string name;
        std::uint16_t seats = 0;
        /// As `Hello::state`.
        std::uint64_t first_state = 0;

        /// 0 while it is away, which it has been since `last_heard` or so.
        Connection connection = 0;
        Duration last_heard{};
        /// Empty until it has been proved.
        Origin origin;
        /// That of its last input.
        Channel channel = Channel::stream;

        bool has_state = false;
        std::optional<std::uint64_t> differs_at;
        /// That of the last state that it took, and the last that it was asked to send.
        std::uint32_t transfer = 0, last_asked = 0;
        /// It has the frames before the first, has been sent those before the second, and on the stream the third.
        std::uint64_t received = 0, sent = 0, streamed = 0;
        /// It will be taken out at the next `advance`.
        bool gone = false;
    };

    /// The first two outlive it.
    Room(Wires& wires, RelayCounters& counters, std::string code, const Hello& first);

    const std::string& code() const { return code_; }
    bool is_empty() const { return members_.empty(); }
    /// Why it cannot come in, if it cannot.
    std::optional<Farewell> refusal_of(const Hello& hello) const;
    Member& add(const Hello& hello, std::uint64_t token);
    /// For one that is new or has come back, after its Welcome.
    void connect(Member& member, Connection connection, Duration now);
    void disconnect(Member& member, Duration now);

    void handle(Member& member, Inputs inputs, Channel channel, Duration now);
    void handle(Member& member, const Check& check, Duration now);
    void handle(Member& member, const StatePiece& piece, Duration now);
    void handle(Member& member, const Request& request, Duration now);
    /// Does what is overdue. It calls `leaving` for each member that it is about to take out, with a reason if that
    /// has not left by itself.
    void advance(Duration now, FunctionRef<void(Member&, std::string_view reason)> leaving);

    /// Sends on the stream all the frames that a member may lack.
    void flush();
    void send(const Member& member, const ToMember& message, Channel channel = Channel::stream);

private:
    struct Transfer {
        std::uint32_t number;
        /// By `join_order`.
        std::uint64_t donor;
        std::vector<std::uint64_t> receivers;
        Duration last_progress;
        /// The first piece has set the tick and the size.
        std::uint64_t tick = 0;
        std::uint32_t size = 0, offset = 0;
    };

    bool awaits_state_from(const Member& member) const { return transfer_ && transfer_->donor == member.join_order; }
    std::size_t seats_taken() const;
    Member* by_join_order(std::uint64_t join_order);
    void send_roster();
    void start(Duration now);
    void fix_ticks(Duration now);
    void send_frames(Member& member);
    void stream_frames(Member& member, std::uint64_t first, std::uint64_t end);
    void outdate(Member& member, std::optional<std::uint64_t> differs_at);
    void outdate(const std::vector<Ballots::Mismatch>& mismatches);
    void start_transfer(Duration now);

    Wires& wires_;
    RelayCounters& counters_;
    std::string code_, title_;
    double ticks_a_second_;
    std::uint8_t players_to_start_, most_players_;
    std::map<std::uint32_t, std::uint32_t> facts_;
    /// The longest-standing comes first.
    std::list<Member> members_;
    std::uint64_t joins_ = 0;

    /// From the start of the match.
    std::optional<Sequencer> sequencer_;
    Ballots ballots_;
    std::optional<Transfer> transfer_;
    std::uint32_t transfers_ = 0, failed_transfers_ = 0;
    Duration next_transfer_{}, next_review_{};
};

}  // namespace tactus::net
