// An input is a script for a running match: messages to its relay, from a member or a stranger, and to a member.
#include <tactus/net/client.hpp>
#include <tactus/online/detail/sample_codec.hpp>

#include "support/model_network.hpp"
#include "target.hpp"

namespace tactus::fuzz {
namespace {

using namespace std::chrono_literals;

/// Hands a client what the script has for it, beside what the relay sends.
struct Tap final : net::Dialer {
    struct TappedLink final : net::Link {
        TappedLink(Tap& owner, std::unique_ptr<net::Link> real) : tap(owner), link(std::move(real)) {}
        void send(net::Channel channel, std::string bytes) override { link->send(channel, std::move(bytes)); }
        bool open_datagrams(std::uint16_t port) override { return link->open_datagrams(port); }
        std::optional<std::string> poll(FunctionRef<void(Arrival&&)> receive) override {
            for (std::string& bytes : std::exchange(tap.waiting, {})) receive({net::Channel::stream, std::move(bytes)});
            return link->poll(receive);
        }

        Tap& tap;
        std::unique_ptr<net::Link> link;
    };

    explicit Tap(net::Dialer& real) : dialer(real) {}
    std::unique_ptr<net::Link> dial(const net::Address& relay, const std::string& room) override {
        return std::make_unique<TappedLink>(*this, dialer.dial(relay, room));
    }

    net::Dialer& dialer;
    std::vector<std::string> waiting;
};

net::Hello greeting() { return {.title = "game", .room = "A", .may_create = true, .players = 3, .seats = 1}; }

/// Each step is a letter, a length in two bytes, and that many bytes.
void each_step(std::string_view script, FunctionRef<void(char, std::string_view)> visit) {
    constexpr int most_steps = 64;
    for (int step = 0; step < most_steps && script.size() >= 3; ++step) {
        const std::string_view bytes = script.substr(
            3, std::size_t{256} * static_cast<std::uint8_t>(script[1]) + static_cast<std::uint8_t>(script[2]));
        visit(script[0], bytes);
        script.remove_prefix(3 + bytes.size());
    }
}

std::string step_of(char who, std::string_view bytes) {
    return std::string{who, static_cast<char>(bytes.size() / 256), static_cast<char>(bytes.size())}.append(bytes);
}

Result<> play_script(std::string_view script) {
    ManualClock clock;
    tests::ModelNetwork network(clock);
    Tap tap(network);
    const net::Lag none;
    net::Client honest(network, clock, {}, greeting(), none), misled(tap, clock, {}, greeting(), none);
    net::Client hostile(network, clock, {}, greeting(), none);
    const net::Connection hostiles = network.last_connection();
    Bindings bindings;
    bindings.bind("jump", {});
    const online::SampleCodec codec(bindings);

    const auto pass = [&](Duration time) {
        clock.advance(time);
        network.board->advance();
        for (net::Client* client : {&honest, &misled, &hostile}) {
            client->poll();
            client->flush();
            if (const auto request = client->take_state_request(); request && client != &hostile)
                client->send_state(*request, {client->received(), "state"});
            for (std::uint64_t tick = client->received(); tick > 0 && client->frame(tick - 1); --tick) {
                for (const net::FrameEntry& entry : *client->frame(tick - 1))
                    require(codec.decode(entry.player, entry.sample, entry.repeated).fault().empty());
            }
            client->forget_frames_before(client->received());
        }
    };
    for (int round = 0; round < 8; ++round) pass(100ms);
    std::vector<std::unique_ptr<net::Link>> strangers;
    Result<> result;
    each_step(script, [&](char who, std::string_view bytes) {
        if (who == 'm') {
            tap.waiting.emplace_back(bytes);
        } else if (who == 'd') {
            network.board->receive_datagram(std::to_string(hostiles), net::with_token(hostile.welcome()->token, bytes));
        } else if (who == 'n') {
            strangers.emplace_back(network.dial({}, ""))->send(net::Channel::stream, std::string(bytes));
        } else {
            network.board->receive(hostiles, bytes);
        }
        if (who == 'm' ? !net::decode_to_member(bytes) : !net::decode_to_relay(bytes)) result = fail("refused");
        pass(70ms);
    });
    // Only a majority could have taken its state from it, and nobody can end its match otherwise.
    const std::uint64_t before = honest.received();
    for (int round = 0; round < 4; ++round) pass(1s);
    require(!honest.has_state() || (!honest.end() && honest.received() > before));
    return result;
}

std::vector<std::string> scripts() {
    Input::Sample sample = Input::Sample{.mouse_motion = {3, -2}}.set("jump", 0.5F).set("other", 1).signal("buy", 2);
    const std::string bytes = online::SampleCodec({}).encode(sample);
    const auto to_relay = [](char who, const net::ToRelay& message) { return step_of(who, net::encode(message)); };
    const auto to_member = [](const net::ToMember& message) { return step_of('m', net::encode(message)); };
    net::Hello with_facts = greeting();
    with_facts.facts = {{1, 2}};
    with_facts.name = "Ёж";
    return {to_relay('s', net::Inputs{20, true, 30, 3, {bytes, "", bytes, bytes}}) + to_relay('d', net::Ping{3}) +
                to_relay('d', net::Proof{4}) + to_relay('s', net::Check{15, 9}) + to_relay('n', with_facts) +
                to_relay('s', net::StatePiece{1, 15, 2, 0, "ab"}) + to_relay('s', net::Request{net::Request::state}),
            to_member(net::Frames{26, {net::encode_frame({{0, 0, 0, false, bytes}, {5, 1, 2, true, ""}}), ""}}) +
                to_member(net::Roster{{{1, 2, "name"}}}) + to_member(net::Pong{7, 1, 2}) +
                to_member(net::SendState{1, 15}) + to_member(net::Outdated{15}) +
                to_member(net::StatePiece{1, 15, 2, 0, "ab"}) + to_member(net::Challenge{4}) +
                to_member(net::Start{1, 2, true}) + to_member(net::Welcome{"B", 1, 2, 3}) +
                to_member(net::Farewell{"no", 1})};
}

/// Mostly changes one message, and mends its length.
void mutate_script(std::string& script, Dice& dice) {
    if (dice.one_in(6)) return dice.scramble(script);
    std::vector<std::pair<char, std::string>> steps;
    each_step(script, [&](char who, std::string_view bytes) { steps.emplace_back(who, bytes); });
    if (steps.empty()) return dice.scramble(script);
    if (dice.one_in(4)) steps.push_back(steps[dice.below(steps.size())]);
    dice.scramble(steps[dice.below(steps.size())].second);
    script.clear();
    for (const auto& [who, bytes] : steps) script += step_of(who, bytes);
}

}  // namespace

Target network() { return {play_script, scripts, mutate_script}; }

}  // namespace tactus::fuzz
