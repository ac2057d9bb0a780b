#pragma once

#include <deque>
#include <map>

#include <tactus/net/link.hpp>
#include <tactus/net/protocol.hpp>
#include <tactus/net/recent.hpp>

namespace tactus::net {

/// A member's end of the protocol: it joins, comes back after a break, follows the relay's clock, sends input and
/// collects frames and states. It knows nothing of the game, and never waits.
class Client {
public:
    /// How long input is gathered for one message.
    static constexpr Duration send_interval = std::chrono::microseconds(33'334);
    /// After this long without a word from the relay, it gives up.
    static constexpr Duration timeout = std::chrono::seconds(8);

    struct State {
        std::uint64_t tick = 0;
        std::string bytes;
    };

    /// The first two outlive it, and so does `lag`.
    Client(Dialer& dialer, const Clock& clock, Address relay, Hello hello, const Lag& lag);
    Client(const Client&) = delete;
    /// It leaves the room.
    ~Client();

    /// Takes in what has arrived.
    void poll();
    /// Sends what is due.
    void flush();

    /// Why it is over, once it is.
    const std::optional<Farewell>& end() const { return end_; }
    const std::optional<Welcome>& welcome() const { return welcome_; }
    const Roster& roster() const { return roster_; }
    /// Whether the match is on, and the relay's clock is known.
    bool has_started() const { return start_ && lead_.count() > 0; }
    /// While it has none, it gets no frames.
    bool has_state() const { return has_state_; }
    /// The tick, with its fraction, whose input is due when something that is sent at this instant arrives.
    double tick_on_arrival(Duration instant) const;
    Duration round_trip() const { return round_trip_.percentile(0.5); }
    Duration silence() const { return clock_.now() - last_heard_; }
    /// With the headers of IP and of UDP or TCP, but without TCP's acknowledgements.
    std::uint64_t bytes_sent() const { return bytes_sent_; }
    std::uint64_t bytes_received() const { return bytes_received_; }

    /// All the frames before this tick have come.
    std::uint64_t received() const { return first_frame_ + frames_.size(); }
    /// Null if it has yet to come, or has been forgotten.
    const Frame* frame(std::uint64_t tick) const;
    void forget_frames_before(std::uint64_t tick);

    /// Ticks only rise. There is a sample for each seat.
    void give(std::uint64_t tick, std::uint16_t seats, std::vector<std::string> samples);
    void report(std::uint64_t tick, std::uint64_t hash);
    void request(Request::Kind kind);

    /// Each is given once.
    std::optional<SendState> take_state_request() { return std::exchange(state_request_, std::nullopt); }
    std::optional<Outdated> take_outdated() { return std::exchange(outdated_, std::nullopt); }
    /// The frames then start at its tick.
    std::optional<State> take_state() { return std::exchange(whole_state_, std::nullopt); }
    /// At most `most_state_bytes`.
    void send_state(const SendState& request, const State& state);

private:
    struct Given {
        std::uint64_t tick;
        std::uint16_t seats;
        std::vector<std::string> samples;
    };

    void dial();
    void stop(std::string reason);
    void receive(const Link::Arrival& arrival);
    void send(const ToRelay& message, Channel channel = Channel::stream);
    /// By datagram if those get through, and that is not too long for one.
    void send_quickly(const ToRelay& message);
    void send_inputs();

    void handle(const Farewell& farewell);
    void handle(const Welcome& welcome);
    void handle(const Roster& roster) { roster_ = roster; }
    void handle(const Start& start);
    void handle(const Pong& pong);
    void handle(const Frames& frames);
    void handle(const Challenge& challenge);
    void handle(const SendState& request) { state_request_ = request; }
    void handle(const StatePiece& piece);
    void handle(const Outdated& outdated);

    Dialer& dialer_;
    const Clock& clock_;
    const Address relay_;
    const Lag& lag_;
    Hello hello_;
    std::unique_ptr<Link> link_;
    /// Whether this link has had its Welcome, has datagrams, and has been told that they get through.
    bool greeted_ = false, has_datagrams_ = false, proved_ = false;
    std::string last_break_;

    std::optional<Farewell> end_;
    std::optional<Welcome> welcome_;
    Roster roster_;
    std::optional<Duration> start_;

    /// Of the message that is being handled.
    Duration arrived_{};
    Duration last_heard_, last_datagram_{}, last_frames_{}, next_dial_{}, next_ping_{}, next_proof_{}, next_inputs_{};
    /// When the last few pings were sent, by their numbers.
    std::array<Duration, 8> pings_{};
    std::uint16_t ping_count_ = 0;
    /// The relay's time when a message arrives, less ours when it was sent.
    Recent<Duration, 16> lead_, round_trip_;

    std::deque<Frame> frames_;
    std::uint64_t first_frame_ = 0;
    /// Those that have overtaken others.
    std::map<std::uint64_t, Frame> early_frames_;
    /// The latest of those that have been sent, and then `unsent_` more.
    std::deque<Given> given_;
    std::size_t unsent_ = 0;

    bool has_state_ = false;
    std::uint32_t transfer_ = 0;
    State arriving_state_;
    std::optional<State> whole_state_;
    std::optional<SendState> state_request_;
    std::optional<Outdated> outdated_;
    std::uint64_t bytes_sent_ = 0, bytes_received_ = 0;
};

}  // namespace tactus::net
