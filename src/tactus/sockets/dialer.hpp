#pragma once

#include <tactus/net/link.hpp>

namespace tactus::net {

/// Its links are WebSockets, and on the desktop also UDP, which one thread of its own serves. Destroying it waits up to
/// half a second for last messages to go out.
std::unique_ptr<Dialer> make_socket_dialer();

/// The address of the page that the game runs in, without its flags. It is empty on the desktop.
std::string page_address();

}  // namespace tactus::net
