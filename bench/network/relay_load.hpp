#pragma once

#include <functional>

#include <tactus/frame/metrics.hpp>
#include <tactus/net/link.hpp>

namespace tactus::bench {

/// Plays rooms of four members, of which one is like a page, with input of the arena's size. `added_ms` gets the time
/// from the sending of a tick's last input to each member's receiving its frame, but for the first two seconds.
/// It calls `each_second`, and returns the share of frames that lacked some input.
double load_relay(const net::Address& relay, int rooms, int seconds, Histogram& added_ms,
                  const std::function<void(int second)>& each_second);

}  // namespace tactus::bench
