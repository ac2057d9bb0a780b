#include <algorithm>

#include <tactus/net/relay/switchboard.hpp>

namespace tactus::net {
namespace {

/// Each may be overdrawn by this many seconds' worth, as after a stall.
constexpr double messages_a_second = 400, bytes_a_second = 64 << 10, greetings_a_second = 200, burst_seconds = 8;
constexpr Duration time_to_greet = std::chrono::seconds(30);

}  // namespace

bool Switchboard::Allowance::spend(double amount, double a_second, Duration now) {
    level = std::max(level - to_seconds(now - std::exchange(drained, now)) * a_second, 0.0);
    if (level + amount > burst_seconds * a_second) return false;
    level += amount;
    return true;
}

Switchboard::Switchboard(Wires& wires, const Clock& clock, Settings settings)
    : wires_(wires), clock_(clock), epoch_(clock.now()), settings_(std::move(settings)) {}

std::uint64_t Switchboard::secret() { return std::uniform_int_distribution<std::uint64_t>(1)(entropy_); }

// Ten letters of five bits. None of them looks like another.
std::string Switchboard::new_code() {
    constexpr std::string_view letters = "23456789ABCDEFGHJKLMNPQRSTUVWXYZ";
    std::string code = settings_.code_prefix;
    for (std::uint64_t bits = secret(), left = 10; left > 0; --left, bits >>= 5) code += letters[bits & 31];
    return rooms_.contains(code) ? new_code() : code;
}

void Switchboard::open(Connection connection) { callers_.emplace(connection, Caller{now()}); }

void Switchboard::close(Connection connection) {
    const auto caller = callers_.extract(connection);
    if (!caller || caller.mapped().token == 0) return;
    const Place& place = places_.at(caller.mapped().token);
    place.room->disconnect(*place.member, now());
}

void Switchboard::dismiss(Connection connection, const Farewell& farewell) {
    ++counters_.refusals;
    wires_.send(connection, encode(ToMember{Farewell{plain_text(farewell.reason, most_text_bytes), farewell.fact}}));
    wires_.close(connection);
    if (const std::uint64_t token = callers_.at(connection).token) places_.at(token).member->gone = true;
    close(connection);
}

void Switchboard::receive(Connection connection, std::string_view message) {
    const auto caller = callers_.find(connection);
    if (caller == callers_.end()) return;
    counters_.bytes_received += message.size();
    Result<ToRelay> decoded = decode_to_relay(message);
    if (!decoded) return dismiss(connection, {"the relay refused a message: " + decoded.error().message});
    if (caller->second.token == 0) {
        const Hello* hello = std::get_if<Hello>(&*decoded);
        return hello ? greet(connection, *hello) : dismiss(connection, {"the relay expected a greeting"});
    }
    Place& place = places_.at(caller->second.token);
    // A state was asked for, and goes on arriving after the relay has stopped waiting for it.
    const auto* piece = std::get_if<StatePiece>(&*decoded);
    const bool asked_for = piece && piece->transfer != 0 && piece->transfer == place.member->last_asked;
    if (!is_within_rates(place, asked_for ? 0 : message.size()))
        return dismiss(connection, {"the relay takes 400 messages and 64 KiB a second from each machine"});
    if (!dispatch(place, std::move(*decoded), Channel::stream))
        dismiss(connection, {"the relay refused a message that was out of place"});
}

void Switchboard::receive_datagram(const Origin& origin, std::string_view datagram) {
    counters_.bytes_received += datagram.size();
    const std::size_t size = datagram.size();
    const auto found = places_.find(take_token(datagram));
    const auto is_taken = [&](Place& place) {
        const auto is_proof = [&] { return datagram.starts_with(encode(ToRelay{Proof{}}).front()); };
        if (place.member->connection == 0 || (origin != place.member->origin && !is_proof())) return false;
        if (size > most_datagram_bytes || !is_within_rates(place, size)) return false;
        Result<ToRelay> decoded = decode_to_relay(datagram);
        if (!decoded) return false;
        const Proof* proof = std::get_if<Proof>(&*decoded);
        if (!proof) return dispatch(place, std::move(*decoded), Channel::datagrams);
        if (proof->padding.size() < Proof{}.padding.size()) return false;
        prove(place, origin, *proof);
        return true;
    };
    if (found == places_.end() || !is_taken(found->second)) ++counters_.datagrams_dropped;
}

bool Switchboard::is_within_rates(Place& place, std::size_t size) {
    return place.messages.spend(1, messages_a_second, now()) &&
           place.bytes.spend(static_cast<double>(size), bytes_a_second, now());
}

// All that an address gets before its proof is a challenge, which is shorter than the request for it.
void Switchboard::prove(Place& place, const Origin& origin, const Proof& proof) {
    if (origin != place.member->origin && origin != place.candidate) {
        place.candidate = origin;
        place.challenge = secret();
    }
    if (origin == place.candidate && proof.number == place.challenge) place.member->origin = origin;
    const Challenge answer{origin == place.member->origin ? 0 : place.challenge};
    wires_.send_datagram(origin, with_token(place.member->token, encode(ToMember{answer})));
}

bool Switchboard::dispatch(Place& place, ToRelay message, Channel channel) {
    Room& room = *place.room;
    Room::Member& member = *place.member;
    member.last_heard = now();
    if (member.gone) return true;
    return std::visit(
        [&]<class Message>(Message& held) {
            if constexpr (std::is_same_v<Message, Hello> || std::is_same_v<Message, Proof>) {
                return false;
            } else if constexpr (std::is_same_v<Message, Ping>) {
                room.send(member, at_instant(Pong{held.number}, now()), channel);
                return true;
            } else if constexpr (std::is_same_v<Message, Inputs>) {
                room.handle(member, std::move(held), channel, now());
                return true;
            } else {
                if (channel == Channel::stream) room.handle(member, held, now());
                return channel == Channel::stream;
            }
        },
        message);
}

void Switchboard::greet(Connection connection, const Hello& hello) {
    if (!greetings_.spend(1, greetings_a_second, now()))
        return dismiss(connection, {"the relay is too busy; try again"});
    if (hello.token != 0) {
        const auto known = places_.find(hello.token);
        if (known == places_.end() || known->second.member->gone)
            return dismiss(connection,
                           {text("the relay no longer has this player's place in the room {}", hello.room)});
        if (const Connection old = known->second.member->connection) {
            wires_.close(old);
            callers_.erase(old);
        }
        return welcome(connection, hello.token);
    }

    auto room = rooms_.find(hello.room);
    const bool is_new = room == rooms_.end();
    if (is_new) {
        if (!hello.may_create) return dismiss(connection, {text("there is no room {}", hello.room)});
        if (rooms_.size() >= settings_.most_rooms)
            return dismiss(connection, {text("the relay is full: it has {} rooms", rooms_.size())});
        const std::string code = hello.room.empty() ? new_code() : hello.room;
        room = rooms_.try_emplace(code, wires_, counters_, code, hello).first;
    }
    if (const std::optional<Farewell> refusal = room->second.refusal_of(hello)) {
        if (is_new) rooms_.erase(room);
        return dismiss(connection, *refusal);
    }
    counters_.rooms_opened += is_new ? 1 : 0;
    std::uint64_t token = secret();
    while (places_.contains(token)) token = secret();
    places_.emplace(token, Place{&room->second, &room->second.add(hello, token)});
    welcome(connection, token);
}

void Switchboard::welcome(Connection connection, std::uint64_t token) {
    Place& place = places_.at(token);
    callers_.at(connection).token = token;
    place.candidate.clear();
    wires_.send(connection,
                encode(ToMember{Welcome{place.room->code(), place.member->number, token, settings_.datagram_port}}));
    place.room->connect(*place.member, connection, now());
}

void Switchboard::advance() {
    const Duration instant = now();
    for (auto& [code, room] : rooms_) {
        room.advance(instant, [&](Room::Member& member, std::string_view reason) {
            if (!reason.empty()) room.send(member, Farewell{std::string(reason)});
            if (member.connection != 0) wires_.close(member.connection);
            callers_.erase(member.connection);
            places_.erase(member.token);
        });
    }
    std::erase_if(rooms_, [](const auto& entry) { return entry.second.is_empty(); });
    if (instant < next_sweep_) return;
    next_sweep_ = instant + std::chrono::seconds(1);
    std::vector<Connection> silent;
    for (const auto& [connection, caller] : callers_) {
        if (caller.token == 0 && instant - caller.opened > time_to_greet) silent.push_back(connection);
    }
    for (const Connection connection : silent) dismiss(connection, {"the relay expected a greeting"});
}

void Switchboard::shut_down() {
    for (auto& [code, room] : rooms_) room.flush();
    for (const auto& [connection, caller] : callers_) {
        wires_.send(connection, encode(ToMember{Farewell{"the relay has been shut down"}}));
        wires_.close(connection);
    }
    callers_.clear();
    places_.clear();
    rooms_.clear();
}

RelayCounters Switchboard::counters() const {
    RelayCounters all = counters_;
    all.connections = callers_.size();
    all.rooms = rooms_.size();
    all.members = places_.size();
    return all;
}

}  // namespace tactus::net
