#include <algorithm>
#include <charconv>

#include <tactus/net/address.hpp>
#include <tactus/net/protocol.hpp>

namespace tactus::net {
namespace {

bool has_only(std::string_view words, std::string_view marks) {
    return std::ranges::all_of(words, [&](char letter) {
        return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
               (letter >= '0' && letter <= '9') || marks.contains(letter);
    });
}

}  // namespace

Result<Address> Address::parse(std::string_view written, bool listening) {
    Address address;
    std::string_view rest = written;
    const auto skip = [&](std::string_view start) {
        const bool found = rest.starts_with(start);
        if (found) rest.remove_prefix(start.size());
        return found;
    };
    address.secure = skip("wss://");
    const bool has_scheme = address.secure || skip("ws://");
    const bool bracketed = skip("[");
    address.host = rest.substr(0, rest.find_first_of(bracketed ? "]" : ":/"));
    rest.remove_prefix(address.host.size());
    constexpr std::size_t longest = 300;
    bool good = written.size() <= longest && !address.host.empty() &&
                has_only(address.host, bracketed ? ":." : ".-_") && (!bracketed || skip("]"));
    address.port = address.secure ? 443 : 80;
    if (skip(":")) {
        const auto [end, error] =
            std::from_chars(std::to_address(rest.begin()), std::to_address(rest.end()), address.port);
        good = good && error == std::errc{} && (address.port != 0 || listening);
        rest = {end, std::to_address(rest.end())};
    } else {
        good = good && has_scheme;
    }
    if (!rest.empty()) address.path = rest;
    if (good && address.path.starts_with('/') && has_only(address.path, "/._~-")) return address;
    return fail("'{}' is not a relay's address, such as 127.0.0.1:7777 or wss://example.com/relay",
                plain_text(written, longest));
}

std::string Address::authority() const {
    return host.contains(':') ? text("[{}]:{}", host, port) : text("{}:{}", host, port);
}

std::string Address::url() const {
    return text("ws{}://{}{}", secure ? "s" : "", authority(), path == "/" ? "" : path);
}

}  // namespace tactus::net
