/// What a relay and its members say to each other. docs/internals/formats.md tells the order of it.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include <tactus/core/clock.hpp>
#include <tactus/core/error.hpp>
#include <tactus/ecs/reflection.hpp>

namespace tactus::net {

inline constexpr std::uint32_t protocol_version = 1;

/// A member is one machine in a room. It has a seat for each of its players, or with none it watches.
inline constexpr std::size_t most_members = 32, most_players = 16;
inline constexpr std::size_t most_message_bytes = 64 << 10, most_datagram_bytes = 1200, most_sample_bytes = 128;
inline constexpr std::size_t most_state_bytes = 16 << 20, state_piece_bytes = 32 << 10;
inline constexpr std::size_t most_facts = 4096, most_name_bytes = 48, most_text_bytes = 512, most_code_letters = 32;
inline constexpr double most_ticks_a_second = 1000;
/// A tick is fixed this long after its input was due, whoever's is missing.
inline constexpr Duration input_grace = std::chrono::milliseconds(80);
/// Members compare the hashes of their states after each multiple of this many ticks.
inline constexpr std::uint64_t ticks_between_checks = 15;
/// A relay sends a member this many frames past those that it is known to have.
inline constexpr std::uint64_t frame_window = 1024;
/// A member that is further behind takes a fresh state.
inline constexpr std::uint64_t frames_kept = 2048;

// From a member.

/// Something about a game that must be the same for all who have its key.
struct Fact {
    std::uint32_t key = 0, value = 0;
    TACTUS_FIELDS(Fact, key, value)
};

struct Hello {
    std::uint32_t protocol = protocol_version;
    /// The game and its version.
    std::string title;
    /// Without one, the relay makes a room and its code.
    std::string room;
    bool may_create = false;
    std::string name;
    double ticks_a_second = 60;
    /// The match starts when this many have come, or with 0, at a Begin. The first member's numbers count.
    std::uint8_t players = 0, most_players = 16;
    /// A bit for each.
    std::uint16_t seats = 0;
    std::vector<Fact> facts;
    /// Stands for its state. At the start, whoever differs from the first member takes that one's.
    std::uint64_t state = 0;
    /// To come back as the member that had it.
    std::uint64_t token = 0;
    TACTUS_FIELDS(Hello, protocol, title, room, may_create, name, ticks_a_second, players, most_players, seats, facts,
                  state, token)
};

struct Ping {
    std::uint16_t number = 0;
    TACTUS_FIELDS(Ping, number)
};

struct Inputs {
    /// It has all the frames before this one, and with `gap`, it is missing some that must have been sent.
    std::uint64_t received = 0;
    bool gap = false;
    std::uint64_t first_tick = 0;
    std::uint16_t seats = 0;
    /// For each tick in turn, one for each seat. A relay does not look into them.
    std::vector<std::string> samples;
    TACTUS_FIELDS(Inputs, received, gap, first_tick, seats, samples)
};

struct Check {
    std::uint64_t tick = 0, hash = 0;
    /// That of the last state that the member took, which tells its hashes from earlier ones.
    std::uint32_t transfer = 0;
    TACTUS_FIELDS(Check, tick, hash, transfer)
};

/// The relay passes these on, from the member that it has asked to those that wait.
struct StatePiece {
    std::uint32_t transfer = 0;
    std::uint64_t tick = 0;
    std::uint32_t size = 0, offset = 0;
    std::string bytes;
    TACTUS_FIELDS(StatePiece, transfer, tick, size, offset, bytes)

    bool is_last() const { return offset + bytes.size() == size; }
};

/// By datagram: 0 asks for a Challenge, and its number shows that the member gets what is sent to this address.
struct Proof {
    std::uint64_t number = 0;
    /// Makes it longer than the answer.
    std::string padding = std::string(16, ' ');
    TACTUS_FIELDS(Proof, number, padding)
};

struct Request {
    enum Kind : std::uint8_t { begin, state, leave };

    std::uint8_t kind = begin;
    TACTUS_FIELDS(Request, kind)
};

using ToRelay = std::variant<Hello, Ping, Inputs, Check, StatePiece, Proof, Request>;

// From the relay.

/// The last word. Every version of the protocol has it first, in this form.
struct Farewell {
    std::string reason;
    /// The key of the Fact that differs.
    std::optional<std::uint32_t> fact;
    TACTUS_FIELDS(Farewell, reason, fact)
};

struct Welcome {
    std::string room;
    std::uint8_t member = 0;
    /// A secret, which starts each datagram.
    std::uint64_t token = 0;
    std::uint16_t datagram_port = 0;
    TACTUS_FIELDS(Welcome, room, member, token, datagram_port)
};

struct Roster {
    struct Member {
        std::uint8_t number = 0, seats = 0;
        std::string name;
        bool connected = true;
        TACTUS_FIELDS(Member, number, seats, name, connected)
    };

    /// The longest-standing comes first.
    std::vector<Member> members;
    std::uint8_t players_to_start = 0;
    TACTUS_FIELDS(Roster, members, players_to_start)
};

/// The match is on.
struct Start {
    /// When the input for tick 0 was due, on the relay's clock.
    std::uint32_t seconds = 0, microseconds = 0;
    /// Otherwise a state is on its way.
    bool has_state = false;
    TACTUS_FIELDS(Start, seconds, microseconds, has_state)
};

struct Pong {
    std::uint16_t number = 0;
    std::uint32_t seconds = 0, microseconds = 0;
    TACTUS_FIELDS(Pong, number, seconds, microseconds)
};

struct Frames {
    std::uint64_t first_tick = 0;
    /// Each is a Frame.
    std::vector<std::string> frames;
    TACTUS_FIELDS(Frames, first_tick, frames)
};

/// With 0, it says that the address has been proved.
struct Challenge {
    std::uint64_t number = 0;
    TACTUS_FIELDS(Challenge, number)
};

struct SendState {
    std::uint32_t transfer = 0;
    /// If it still has that one. Otherwise it sends its latest.
    std::optional<std::uint64_t> tick;
    TACTUS_FIELDS(SendState, transfer, tick)
};

/// The member's state is of no more use, and another is on its way.
struct Outdated {
    /// The tick after which its hash was not the majority's. Without one, it has fallen too far behind.
    std::optional<std::uint64_t> differs_at;
    TACTUS_FIELDS(Outdated, differs_at)
};

using ToMember =
    std::variant<Farewell, Welcome, Roster, Start, Pong, Frames, Challenge, SendState, StatePiece, Outdated>;

/// One player's input for a tick, as the relay has fixed it.
struct FrameEntry {
    std::uint8_t player = 0, member = 0, seat = 0;
    /// Theirs did not come in time, so this is an earlier one, or empty.
    bool repeated = false;
    std::string sample;
};
/// In the order of the players' numbers.
using Frame = std::vector<FrameEntry>;

std::string encode(const ToRelay& message);
std::string encode(const ToMember& message);
std::string encode_frame(const Frame& frame);
/// These check every size and range. An error ends the sentence "a message was refused: ".
Result<ToRelay> decode_to_relay(std::string_view bytes);
Result<ToMember> decode_to_member(std::string_view bytes);
Result<Frame> decode_frame(std::string_view bytes);

/// A datagram is a token and then a message.
std::string with_token(std::uint64_t token, std::string_view message);
/// Takes it off the front. It is 0 if there is none.
std::uint64_t take_token(std::string_view& datagram);

/// For a Start or a Pong.
Duration instant_in(const auto& message) {
    return std::chrono::seconds(message.seconds) + std::chrono::microseconds(message.microseconds);
}
template <class Message>
Message at_instant(Message message, Duration instant) {
    message.seconds = static_cast<std::uint32_t>(instant / std::chrono::seconds(1));
    message.microseconds = static_cast<std::uint32_t>(instant % std::chrono::seconds(1) / std::chrono::microseconds(1));
    return message;
}

/// In capitals, and without the spaces around it. Codes have letters, digits, "-" and "_".
Result<std::string> room_code(std::string_view typed);
/// UTF-8 of at most that size, with no control characters, and none that would turn the text around it.
std::string plain_text(std::string_view any, std::size_t most_bytes);

}  // namespace tactus::net
