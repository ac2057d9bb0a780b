#pragma once

#include <cstdint>
#include <string>

#include <tactus/core/error.hpp>

namespace tactus::net {

/// Where a relay is.
struct Address {
    bool secure = false;
    /// A name or a number, without brackets.
    std::string host;
    std::uint16_t port = 80;
    std::string path = "/";

    /// From "HOST:PORT", "ws://HOST:PORT/PATH" or "wss://HOST/PATH". Only `listening` allows port 0.
    static Result<Address> parse(std::string_view written, bool listening = false);
    /// "HOST:PORT".
    std::string authority() const;
    std::string url() const;
};

}  // namespace tactus::net
