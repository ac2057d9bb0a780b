#pragma once

#include <map>

#include <tactus/net/client.hpp>
#include <tactus/online/detail/sample_codec.hpp>

namespace tactus::online {

/// Makes each tick's input: from the relay's frame, or else from what this machine has given and a guess at the others.
class MatchInput {
public:
    explicit MatchInput(Input& input) : input_(input), codec_(input.bindings()) {}

    const SampleCodec& codec() const { return codec_; }
    /// A bit for each of this machine's players. What they have done is dropped.
    std::uint16_t take_seats();
    /// Sends what they have done, as the input of the ticks up to `end`. Those before `earliest` are too late.
    void give(net::Client& client, std::uint64_t earliest, std::uint64_t end);
    bool has_given() const { return next_ != 0; }

    /// After each poll. Until it has seen a frame, it cannot guess.
    void follow(const net::Client& client);
    bool can_guess() const { return latest_.has_value(); }
    Input::Tick known(const net::Frame& frame) const;
    Input::Tick guess(std::uint64_t tick) const;
    /// For a tick that has become final. Signals that the relay did not get in time are sent again. It returns whether
    /// any input was late.
    bool settle(std::uint64_t tick, const net::Frame& frame);

    /// What this machine's players have done, for a match that has no others left.
    Input::Tick take_alone();

    std::optional<int> player_of(int seat) const;
    std::optional<std::uint8_t> member_of(int player) const;

private:
    Input& input_;
    SampleCodec codec_;
    std::uint8_t member_ = 0;
    std::optional<net::Frame> latest_;
    /// By tick and then by seat, until the tick is final.
    std::map<std::uint64_t, std::map<int, std::string>> given_;
    std::uint64_t next_ = 0;
    /// By seat.
    std::map<int, std::vector<Input::Sample::Value>> unsent_signals_;
};

}  // namespace tactus::online
