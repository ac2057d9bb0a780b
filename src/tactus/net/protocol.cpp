#include <algorithm>
#include <bit>

#include <tactus/ecs/detail/bytes.hpp>
#include <tactus/net/protocol.hpp>

namespace tactus::net {
namespace {

using detail::require_intact;

/// No match lasts so long, and sums of ticks below it do not overflow.
constexpr std::uint64_t last_possible_tick = std::uint64_t{1} << 40;

void check_text(const std::string& words, std::size_t most_bytes) {
    require_intact(words == plain_text(words, most_bytes), "a text is too long, or is not plain UTF-8");
}

void check_tick(std::uint64_t tick) { require_intact(tick < last_possible_tick, "a tick is out of range"); }

void check_code(const std::string& code) {
    require_intact(room_code(code).value_or("") == code, "a room's code has other than capitals, digits, - and _");
}

void check_message(const auto& /*any*/) {}

void check_message(const Hello& hello) {
    check_text(hello.title, most_text_bytes / 4);
    check_text(hello.name, most_name_bytes);
    check_code(hello.room);
    require_intact(hello.ticks_a_second >= 1 && hello.ticks_a_second <= most_ticks_a_second,
                   "a match has from 1 to 1,000 ticks a second");
    require_intact(hello.most_players >= 1 && hello.most_players <= most_players && hello.players <= hello.most_players,
                   "a room is for 1 to 16 players, and cannot wait for more than it holds");
    require_intact(hello.facts.size() <= most_facts, "it has over 4,096 facts");
}

void check_message(const Inputs& inputs) {
    check_tick(inputs.received);
    check_tick(inputs.first_tick);
    const auto seats = static_cast<std::size_t>(std::popcount(inputs.seats));
    require_intact(seats == 0 ? inputs.samples.empty() : inputs.samples.size() % seats == 0,
                   "its samples are not one for each seat");
    for (const std::string& sample : inputs.samples)
        require_intact(sample.size() <= most_sample_bytes, "a sample has over 128 bytes");
}

void check_message(const Check& check) {
    require_intact(check.tick % ticks_between_checks == 0, "a hash is of a tick that is not compared");
}

void check_message(const StatePiece& piece) {
    check_tick(piece.tick);
    require_intact(piece.size <= most_state_bytes, "a state has over 16 MiB");
    require_intact(piece.offset < piece.size &&
                       piece.bytes.size() == std::min<std::size_t>(state_piece_bytes, piece.size - piece.offset),
                   "a piece does not fit its state");
}

void check_message(const Request& request) { require_intact(request.kind <= Request::leave, "a request is unknown"); }

void check_message(const Farewell& farewell) { check_text(farewell.reason, most_text_bytes); }

void check_message(const Welcome& welcome) {
    check_code(welcome.room);
    require_intact(welcome.member < most_members && welcome.token != 0 && !welcome.room.empty(),
                   "a welcome is incomplete");
}

void check_message(const Roster& roster) {
    require_intact(roster.members.size() <= most_members, "a room has over 32 members");
    for (const Roster::Member& member : roster.members) check_text(member.name, most_name_bytes);
}

void check_message(const Frames& frames) { check_tick(frames.first_tick); }

template <class Message>
Result<Message> decode_checked(std::string_view bytes) {
    if (bytes.size() > most_message_bytes) return fail("it has over 64 KiB");
    try {
        Message message;
        // An empty string takes a byte, and its object 32.
        detail::ByteReader reader(bytes, sizeof(std::string), 0);
        reader.read(describe<Message>(), &message);
        reader.expect_end();
        std::visit([](const auto& held) { check_message(held); }, message);
        return message;
    } catch (const detail::DamagedBytes& damage) {
        return fail("{}", damage.what());
    }
}

/// The length of the character that the text starts with, if that is one to keep, or else 0.
std::size_t plain_character(std::string_view words) {
    const auto lead = static_cast<std::uint8_t>(words[0]);
    if (lead < 0x80) return lead >= 0x20 && lead != 0x7F ? 1 : 0;
    const auto length = static_cast<std::size_t>(std::countl_one(lead));
    if (length < 2 || length > 4 || length > words.size()) return 0;
    std::uint32_t point = lead & (0x7FU >> length);
    for (const char next : words.substr(1, length - 1)) {
        if ((next & 0xC0) != 0x80) return 0;
        point = point << 6 | (next & 0x3F);
    }
    constexpr std::array<std::uint32_t, 5> least_of_length{0, 0, 0xA0, 0x800, 0x10000};
    const bool surrogate = point >= 0xD800 && point <= 0xDFFF;
    const bool breaks_or_turns = (point >= 0x2028 && point <= 0x202E) || (point >= 0x2066 && point <= 0x2069);
    return point >= least_of_length[length] && point <= 0x10FFFF && !surrogate && !breaks_or_turns ? length : 0;
}

}  // namespace

std::string encode(const ToRelay& message) { return detail::to_bytes(message); }

std::string encode(const ToMember& message) { return detail::to_bytes(message); }

Result<ToRelay> decode_to_relay(std::string_view bytes) {
    const bool is_hello = bytes.size() >= 2 && bytes[0] == 0;
    if (is_hello && static_cast<std::uint8_t>(bytes[1]) != protocol_version) {
        return fail("the game speaks version {} of the protocol, and the relay {}", static_cast<std::uint8_t>(bytes[1]),
                    protocol_version);
    }
    return decode_checked<ToRelay>(bytes);
}

Result<ToMember> decode_to_member(std::string_view bytes) { return decode_checked<ToMember>(bytes); }

// An entry is the player and the seat in a byte, the member and whether it is repeated in another, and the sample.
std::string encode_frame(const Frame& frame) {
    std::string bytes;
    for (const FrameEntry& entry : frame) {
        bytes += static_cast<char>(entry.player << 4 | entry.seat);
        bytes += static_cast<char>(entry.member << 1 | (entry.repeated ? 1 : 0));
        detail::write_number(bytes, entry.sample.size());
        bytes += entry.sample;
    }
    return bytes;
}

Result<Frame> decode_frame(std::string_view bytes) {
    try {
        Frame frame;
        for (detail::ByteReader reader(bytes); !reader.at_end();) {
            const std::string_view head = reader.take(2);
            const auto place = static_cast<std::uint8_t>(head[0]), source = static_cast<std::uint8_t>(head[1]);
            FrameEntry entry{static_cast<std::uint8_t>(place >> 4), static_cast<std::uint8_t>(source >> 1),
                             static_cast<std::uint8_t>(place & 15), (source & 1) != 0,
                             std::string(reader.take(reader.number()))};
            require_intact(entry.sample.size() <= most_sample_bytes && entry.member < most_members &&
                               (frame.empty() || frame.back().player < entry.player),
                           "a frame has an impossible player");
            frame.push_back(std::move(entry));
        }
        return frame;
    } catch (const detail::DamagedBytes& damage) {
        return fail("{}", damage.what());
    }
}

std::string with_token(std::uint64_t token, std::string_view message) {
    return std::string(reinterpret_cast<const char*>(&token), sizeof token).append(message);
}

std::uint64_t take_token(std::string_view& datagram) {
    std::uint64_t token = 0;
    if (datagram.size() < sizeof token) return 0;
    datagram.remove_prefix(datagram.copy(reinterpret_cast<char*>(&token), sizeof token));
    return token;
}

Result<std::string> room_code(std::string_view typed) {
    constexpr std::string_view spaces = " \t\r\n";
    typed.remove_prefix(std::min(typed.find_first_not_of(spaces), typed.size()));
    std::string code(typed.substr(0, typed.find_last_not_of(spaces) + 1));
    for (char& letter : code) letter = letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 'a' + 'A') : letter;
    if (!code.empty() && code.size() <= most_code_letters &&
        code.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_") == std::string::npos)
        return code;
    return fail("'{}' is not a room's code, which has 1 to {} Latin letters, digits, - and _", plain_text(typed, 64),
                most_code_letters);
}

std::string plain_text(std::string_view any, std::size_t most_bytes) {
    std::string kept;
    while (!any.empty()) {
        const std::size_t length = plain_character(any);
        if (kept.size() + length > most_bytes) break;
        kept += any.substr(0, length);
        any.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return kept;
}

}  // namespace tactus::net
