#pragma once

#include <memory>
#include <optional>

#include <tactus/core/clock.hpp>
#include <tactus/core/function_ref.hpp>
#include <tactus/net/address.hpp>

namespace tactus::net {

enum class Channel : std::uint8_t {
    /// A WebSocket, on which messages arrive once and in order.
    stream,
    /// UDP, which a page lacks.
    datagrams
};

/// A member's connection to a relay. None of its calls waits. What was sent still goes out after it is destroyed.
class Link {
public:
    struct Arrival {
        Channel channel = Channel::stream;
        std::string bytes;
        /// How long it has waited for `poll`.
        Duration age{};
    };

    virtual ~Link() = default;
    /// Messages wait for the stream to open. Datagrams are dropped until `open_datagrams`.
    virtual void send(Channel channel, std::string bytes) = 0;
    /// To this port of the relay's machine. It returns false if it has no datagrams.
    virtual bool open_datagrams(std::uint16_t port) = 0;
    /// Hands over what has arrived. Once nothing more will, it returns why.
    virtual std::optional<std::string> poll(FunctionRef<void(Arrival&&)> receive) = 0;
};

/// The service that makes links. It outlives them.
class Dialer {
public:
    virtual ~Dialer() = default;
    /// The room goes in the request's address, where a proxy can choose a relay by it.
    virtual std::unique_ptr<Link> dial(const Address& relay, const std::string& room) = 0;
};

/// A worse network than the real one, to try a game on.
struct Lag {
    Duration round_trip{};
    /// Each way, up to half of this is added or taken away. Datagrams then overtake each other.
    Duration jitter{};
    /// The share that is lost, each way. On the stream, that costs a round trip. With 1 the line is cut.
    double loss = 0;

    bool any() const { return round_trip > Duration{} || jitter > Duration{} || loss > 0; }
};

/// `lag` outlives the link, and may change.
std::unique_ptr<Link> with_lag(std::unique_ptr<Link> link, const Lag& lag, const Clock& clock, std::uint64_t seed);

}  // namespace tactus::net
