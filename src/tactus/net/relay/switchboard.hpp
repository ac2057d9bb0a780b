#pragma once

#include <random>
#include <unordered_map>

#include <tactus/net/relay/room.hpp>

namespace tactus::net {

/// All that a relay does, but for its sockets: it leads connections to rooms, and holds them to their limits.
class Switchboard {
public:
    struct Settings {
        /// What the codes that it makes start with, for a proxy to tell relays apart.
        std::string code_prefix;
        std::size_t most_rooms = 1024;
        /// 0 offers no datagrams.
        std::uint16_t datagram_port = 0;
    };

    /// The first two outlive it.
    Switchboard(Wires& wires, const Clock& clock, Settings settings);

    void open(Connection connection);
    void receive(Connection connection, std::string_view message);
    void receive_datagram(const Origin& origin, std::string_view datagram);
    /// For one that has broken. It does nothing for one that `Wires::close` was called for.
    void close(Connection connection);
    /// Every few milliseconds, while it has connections or rooms.
    void advance();
    /// Says goodbye to everyone.
    void shut_down();

    RelayCounters counters() const;

private:
    /// A leaky bucket.
    struct Allowance {
        double level = 0;
        Duration drained{};

        bool spend(double amount, double a_second, Duration now);
    };
    struct Place {
        Room* room = nullptr;
        Room::Member* member = nullptr;
        Allowance messages{}, bytes{};
        /// The address that is being proved, and what it has to repeat.
        Origin candidate;
        std::uint64_t challenge = 0;
    };
    struct Caller {
        Duration opened;
        /// 0 until it has been welcomed.
        std::uint64_t token = 0;
    };

    Duration now() const { return clock_.now() - epoch_; }
    std::uint64_t secret();
    std::string new_code();
    void dismiss(Connection connection, const Farewell& farewell);
    void greet(Connection connection, const Hello& hello);
    void welcome(Connection connection, std::uint64_t token);
    bool is_within_rates(Place& place, std::size_t size);
    void prove(Place& place, const Origin& origin, const Proof& proof);
    /// Returns false if it has no place on this channel.
    bool dispatch(Place& place, ToRelay message, Channel channel);

    Wires& wires_;
    const Clock& clock_;
    const Duration epoch_;
    Settings settings_;
    RelayCounters counters_;
    std::random_device entropy_;
    std::unordered_map<Connection, Caller> callers_;
    /// By token.
    std::unordered_map<std::uint64_t, Place> places_;
    std::map<std::string, Room> rooms_;
    Allowance greetings_{};
    Duration next_sweep_{};
};

}  // namespace tactus::net
