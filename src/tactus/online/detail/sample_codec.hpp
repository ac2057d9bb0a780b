#pragma once

#include <tactus/input/input.hpp>

namespace tactus::online {

/// A player's input as a few bytes. An action's value keeps 16 bits, and the mouse's motion an eighth of a pixel.
class SampleCodec {
public:
    /// Actions that are bound later take four bytes more.
    explicit SampleCodec(const Bindings& bindings);

    /// The same for the same actions, in any order.
    std::uint64_t digest() const;
    /// At most `net::most_sample_bytes`. It takes the signals that fit out of `sample`, and leaves the others.
    std::string encode(Input::Sample& sample) const;
    /// Bytes that make no sense give a player who does nothing, on every machine. Input that is `repeated` from an
    /// earlier tick keeps only what is held.
    Input::Sample decode(int player, std::string_view bytes, bool repeated) const;

private:
    /// The hashes of their names, in rising order.
    std::vector<std::uint32_t> actions_;
};

}  // namespace tactus::online
