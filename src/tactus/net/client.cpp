#include <tactus/net/client.hpp>

namespace tactus::net {
namespace {

using namespace std::chrono_literals;

/// Each tick's input is in this many datagrams, so that one or two may be lost.
constexpr double copies_of_input = 3;
/// Datagrams that have not come for so long are taken to be blocked, and the stream is used until they come again.
constexpr Duration datagram_patience = 1s;

std::size_t bytes_on_wire(Channel channel, std::size_t size) {
    constexpr std::size_t ip = 20, udp = 8, tcp = 32, web_socket = 6;
    return size + ip + (channel == Channel::datagrams ? udp : tcp + web_socket);
}

}  // namespace

Client::Client(Dialer& dialer, const Clock& clock, Address relay, Hello hello, const Lag& lag)
    : dialer_(dialer),
      clock_(clock),
      relay_(std::move(relay)),
      lag_(lag),
      hello_(std::move(hello)),
      last_heard_(clock.now()) {
    dial();
}

Client::~Client() { request(Request::leave); }

void Client::dial() {
    link_ = dialer_.dial(relay_, hello_.room);
    if (lag_.any()) link_ = with_lag(std::move(link_), lag_, clock_, static_cast<std::uint64_t>(clock_.now().count()));
    greeted_ = has_datagrams_ = proved_ = false;
    send(hello_);
}

void Client::stop(std::string reason) {
    if (!end_) end_ = Farewell{std::move(reason)};
}

void Client::poll() {
    if (end_) return;
    if (!link_ && clock_.now() >= next_dial_) dial();
    if (link_) {
        if (std::optional<std::string> broken = link_->poll([&](const Link::Arrival& item) { receive(item); })) {
            if (!welcome_) stop(text("the relay at {} cannot be reached: {}", relay_.url(), *broken));
            last_break_ = *broken;
            link_.reset();
            next_dial_ = clock_.now() + 400ms;
        }
    }
    // A relay answers pings, so after a long frame its silence says nothing.
    if (clock_.now() > next_ping_ + 1s && next_ping_ != Duration{}) last_heard_ = clock_.now();
    if (silence() > timeout) {
        stop(text("the relay at {} has not answered for {:.0f} seconds{}{}", relay_.url(), to_seconds(timeout),
                  last_break_.empty() ? "" : ": ", last_break_));
    }
}

void Client::receive(const Link::Arrival& arrival) {
    if (end_) return;
    bytes_received_ += bytes_on_wire(arrival.channel, arrival.bytes.size());
    std::string_view bytes = arrival.bytes;
    const bool is_datagram = arrival.channel == Channel::datagrams;
    if (is_datagram && (!welcome_ || take_token(bytes) != welcome_->token)) return;
    const Result<ToMember> message = decode_to_member(bytes);
    if (!message)
        return stop(text("a message from the relay at {} was refused: {}", relay_.url(), message.error().message));
    const bool may_be_datagram = std::holds_alternative<Frames>(*message) || std::holds_alternative<Pong>(*message) ||
                                 std::holds_alternative<Challenge>(*message);
    if (is_datagram && !may_be_datagram) return;
    arrived_ = clock_.now() - arrival.age;
    last_heard_ = clock_.now();
    if (is_datagram) last_datagram_ = arrived_;
    std::visit([this](const auto& held) { handle(held); }, *message);
}

void Client::handle(const Farewell& farewell) { end_ = farewell; }

void Client::handle(const Welcome& welcome) {
    welcome_ = welcome;
    greeted_ = true;
    last_break_.clear();
    hello_.room = welcome.room;
    hello_.token = welcome.token;
    has_datagrams_ = welcome.datagram_port != 0 && link_->open_datagrams(welcome.datagram_port);
}

void Client::handle(const Start& start) {
    if (!start_) has_state_ = start.has_state;
    // What the relay has said or sent of a state may have been lost with a link.
    if (start_ && start.has_state != has_state_) {
        if (start.has_state) request(Request::state);
        handle(Outdated{});
    }
    start_ = instant_in(start);
    last_frames_ = arrived_;
}

void Client::handle(const Pong& pong) {
    const auto behind = static_cast<std::uint16_t>(ping_count_ - pong.number);
    if (behind == 0 || behind > pings_.size()) return;
    const Duration sent = pings_[pong.number % pings_.size()];
    lead_.add(instant_in(pong) - sent);
    round_trip_.add(std::max(arrived_ - sent, Duration{}));
}

void Client::handle(const Frames& frames) {
    if (!has_state_) return;
    last_frames_ = arrived_;
    for (std::size_t index = 0; index < frames.frames.size(); ++index) {
        const std::uint64_t tick = frames.first_tick + index;
        if (tick < received() || tick >= received() + frame_window || early_frames_.contains(tick)) continue;
        Result<Frame> frame = decode_frame(frames.frames[index]);
        if (!frame)
            return stop(text("a frame from the relay at {} was refused: {}", relay_.url(), frame.error().message));
        early_frames_.emplace(tick, std::move(*frame));
    }
    while (!early_frames_.empty() && early_frames_.begin()->first == received())
        frames_.push_back(std::move(early_frames_.extract(early_frames_.begin()).mapped()));
    if (frames_.size() <= frames_kept) return;
    request(Request::state);
    handle(Outdated{});
}

void Client::handle(const Challenge& challenge) {
    if (challenge.number != 0) return send(Proof{challenge.number}, Channel::datagrams);
    proved_ = true;
}

void Client::handle(const StatePiece& piece) {
    if (has_state_) return;
    if (piece.offset == 0) arriving_state_ = {piece.tick};
    if (piece.offset != arriving_state_.bytes.size()) return;
    arriving_state_.bytes += piece.bytes;
    if (!piece.is_last()) return;
    transfer_ = piece.transfer;
    has_state_ = true;
    first_frame_ = arriving_state_.tick;
    last_frames_ = arrived_;
    whole_state_ = std::exchange(arriving_state_, {});
}

void Client::handle(const Outdated& outdated) {
    if (has_state_) outdated_ = outdated;
    has_state_ = false;
    whole_state_.reset();
    frames_.clear();
    early_frames_.clear();
}

double Client::tick_on_arrival(Duration instant) const {
    return to_seconds(instant + lead_.percentile(0.8) - start_.value_or(Duration{})) * hello_.ticks_a_second;
}

const Frame* Client::frame(std::uint64_t tick) const {
    return tick >= first_frame_ && tick < received() ? &frames_[tick - first_frame_] : nullptr;
}

void Client::forget_frames_before(std::uint64_t tick) {
    for (; first_frame_ < tick && !frames_.empty(); ++first_frame_) frames_.pop_front();
}

void Client::give(std::uint64_t tick, std::uint16_t seats, std::vector<std::string> samples) {
    given_.push_back({tick, seats, std::move(samples)});
    ++unsent_;
}

void Client::report(std::uint64_t tick, std::uint64_t hash) {
    if (has_state_) send(Check{tick, hash, transfer_});
}

void Client::request(Request::Kind kind) { send(Request{kind}); }

void Client::send_state(const SendState& request, const State& state) {
    const auto size = static_cast<std::uint32_t>(state.bytes.size());
    for (std::uint32_t offset = 0; offset < size; offset += state_piece_bytes)
        send(StatePiece{request.transfer, state.tick, size, offset, state.bytes.substr(offset, state_piece_bytes)});
}

void Client::send(const ToRelay& message, Channel channel) {
    if (!link_) return;
    std::string bytes = encode(message);
    if (channel == Channel::datagrams) bytes = with_token(hello_.token, bytes);
    if (bytes.size() > most_datagram_bytes && channel == Channel::datagrams) return send(message);
    bytes_sent_ += bytes_on_wire(channel, bytes.size());
    link_->send(channel, std::move(bytes));
}

void Client::send_quickly(const ToRelay& message) {
    proved_ = proved_ && clock_.now() - last_datagram_ < datagram_patience;
    send(message, proved_ ? Channel::datagrams : Channel::stream);
}

void Client::flush() {
    const Duration now = clock_.now();
    if (now >= next_ping_) {
        next_ping_ = now + (lead_.count() < 8 && ping_count_ < 8 ? 50ms : 200ms);
        if (link_ && greeted_) {
            pings_[ping_count_ % pings_.size()] = now;
            send_quickly(Ping{ping_count_++});
        }
    }
    if (has_datagrams_ && !proved_ && now >= next_proof_) {
        next_proof_ = now + 300ms;
        send(Proof{}, Channel::datagrams);
    }
    if (!start_ || now < next_inputs_) return;
    // Frames come at their own rate, and the one that is nearest to the time should send.
    next_inputs_ = std::max(next_inputs_ + send_interval, now + send_interval * 3 / 4);
    send_inputs();
}

void Client::send_inputs() {
    const bool stalled = has_state_ && clock_.now() - last_frames_ > round_trip() + 250ms;
    Inputs inputs{received(), stalled || !early_frames_.empty()};
    const double in_one_message = to_seconds(send_interval) * hello_.ticks_a_second;
    const auto repeats = static_cast<std::size_t>(proved_ ? (copies_of_input - 1) * in_one_message : 0);
    while (given_.size() > unsent_ + repeats) given_.pop_front();
    unsent_ = 0;
    if (!greeted_) return;

    constexpr std::size_t most_samples = 256;
    for (std::size_t index = 0; index < given_.size(); ++index) {
        const Given& one = given_[index];
        const bool goes_on = index > 0 && one.tick == given_[index - 1].tick + 1 && one.seats == inputs.seats &&
                             inputs.samples.size() < most_samples;
        if (!goes_on) {
            if (index > 0) send_quickly(inputs);
            inputs = {inputs.received, inputs.gap, one.tick, one.seats};
        }
        inputs.samples.append_range(one.samples);
    }
    send_quickly(inputs);
}

}  // namespace tactus::net
