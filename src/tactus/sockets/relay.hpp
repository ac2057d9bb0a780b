#pragma once

#include <memory>

#include <tactus/net/address.hpp>
#include <tactus/net/relay/wires.hpp>

namespace tactus::net {

/// A relay on real sockets, with a thread of its own. Destroying it says goodbye to its members.
class Relay {
public:
    struct Settings {
        /// One of this machine's addresses, as a number. "0.0.0.0" is all of them.
        std::string host = "127.0.0.1";
        /// For both TCP and UDP. 0 picks a free one.
        std::uint16_t port = 0;
        /// What the codes that it makes start with.
        std::string code_prefix;
        std::size_t most_rooms = 1024, most_connections = 4096;
    };

    /// A page cannot.
    static Result<std::unique_ptr<Relay>> start(const Settings& settings);
    virtual ~Relay() = default;

    /// Where it listens.
    virtual Address address() const = 0;
    /// The same, but for one that listens everywhere, with the address that this machine's network knows it by.
    virtual Address address_for_others() const = 0;
    /// It waits for the relay's thread.
    virtual RelayCounters counters() = 0;
};

}  // namespace tactus::net
