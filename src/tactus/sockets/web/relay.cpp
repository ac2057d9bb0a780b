#include <tactus/sockets/relay.hpp>

namespace tactus::net {

Result<std::unique_ptr<Relay>> Relay::start(const Settings& /*settings*/) {
    return fail("a page cannot be a relay, so it needs the address of one");
}

}  // namespace tactus::net
