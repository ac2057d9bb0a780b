#pragma once

#include <cstdint>
#include <string>

namespace tactus::net {

/// A WebSocket. 0 is none.
using Connection = std::uint64_t;
/// Where a datagram came from, in whatever form its socket has that.
using Origin = std::string;

/// What a relay's logic needs of its sockets. None of these calls back into it.
class Wires {
public:
    virtual void send(Connection connection, std::string message) = 0;
    virtual void send_datagram(const Origin& to, std::string_view datagram) = 0;
    /// After what has been sent. Nothing more is to be passed on from it.
    virtual void close(Connection connection) = 0;

protected:
    ~Wires() = default;
};

/// The first three are of now, and the others since the start.
struct RelayCounters {
    std::uint64_t connections = 0, rooms = 0, members = 0;
    std::uint64_t rooms_opened = 0, refusals = 0, frames = 0, missed_inputs = 0, states_passed = 0, differences = 0;
    std::uint64_t bytes_received = 0, bytes_sent = 0, datagrams_dropped = 0;
};

}  // namespace tactus::net
