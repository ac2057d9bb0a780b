#include "relay_load.hpp"

#include <deque>
#include <thread>

#include <tactus/net/client.hpp>
#include <tactus/sockets/dialer.hpp>

namespace tactus::bench {
namespace {

using namespace std::chrono_literals;

/// When each of a room's recent ticks was last sent for the first time.
struct RoomTimes {
    std::array<Duration, 256> sent{};
};

/// Takes the times, where the messages pass.
struct TimedDialer final : net::Dialer {
    struct TimedLink final : net::Link {
        TimedLink(TimedDialer& owner, std::unique_ptr<net::Link> real) : dialer(owner), link(std::move(real)) {}

        void send(net::Channel channel, std::string bytes) override {
            const auto message =
                net::decode_to_relay(std::string_view(bytes).substr(channel == net::Channel::stream ? 0 : 8));
            if (const auto* inputs = std::get_if<net::Inputs>(&message.value())) {
                for (sent = std::max(sent, inputs->first_tick); sent < inputs->first_tick + inputs->samples.size();
                     ++sent)
                    dialer.room.sent[sent % dialer.room.sent.size()] = dialer.clock.now();
            }
            link->send(channel, std::move(bytes));
        }
        bool open_datagrams(std::uint16_t port) override { return !dialer.like_page && link->open_datagrams(port); }
        std::optional<std::string> poll(FunctionRef<void(Arrival&&)> receive) override {
            return link->poll([&](Arrival arrival) {
                note(arrival);
                receive(std::move(arrival));
            });
        }

        void note(const Arrival& arrival) {
            const Duration came = dialer.clock.now() - arrival.age;
            const auto message = net::decode_to_member(
                std::string_view(arrival.bytes).substr(arrival.channel == net::Channel::stream ? 0 : 8));
            const auto* frames = std::get_if<net::Frames>(&message.value());
            constexpr std::uint64_t warm_up_ticks = 120;
            if (!frames) return;
            for (seen = std::max(seen, frames->first_tick); seen < frames->first_tick + frames->frames.size(); ++seen) {
                if (seen < warm_up_ticks) continue;
                ++dialer.frames;
                const net::Frame frame = net::decode_frame(frames->frames[seen - frames->first_tick]).value();
                if (std::ranges::any_of(frame, &net::FrameEntry::repeated)) {
                    ++dialer.lacking;
                } else {
                    dialer.added_ms.add(to_milliseconds(came - dialer.room.sent[seen % dialer.room.sent.size()]));
                }
            }
        }

        TimedDialer& dialer;
        std::unique_ptr<net::Link> link;
        std::uint64_t sent = 0, seen = 0;
    };

    TimedDialer(net::Dialer& real, RoomTimes& times, Histogram& added, bool page)
        : dialer(real), room(times), added_ms(added), like_page(page) {}
    std::unique_ptr<net::Link> dial(const net::Address& relay, const std::string& code) override {
        return std::make_unique<TimedLink>(*this, dialer.dial(relay, code));
    }

    net::Dialer& dialer;
    RoomTimes& room;
    Histogram& added_ms;
    bool like_page;
    SystemClock clock;
    std::uint64_t frames = 0, lacking = 0;
};

struct Player {
    Player(net::Dialer& sockets, RoomTimes& times, Histogram& added, const net::Address& relay, int number)
        : dialer(sockets, times, added, number % 4 == 0),
          client(dialer, dialer.clock, relay,
                 {.title = "load", .room = text("R{}", number / 4), .may_create = true, .players = 4, .seats = 1},
                 none) {}

    void play_frame() {
        client.poll();
        if (client.end()) throw std::runtime_error(client.end()->reason);
        const double front = client.has_started() ? client.tick_on_arrival(dialer.clock.now() + 37ms) + 1 : 0;
        for (; static_cast<double>(given) < front; ++given) client.give(given, 1, {"sample"});
        for (; reported + net::ticks_between_checks <= client.received(); client.report(reported, 1))
            reported += net::ticks_between_checks;
        client.forget_frames_before(client.received());
        client.flush();
    }

    net::Lag none;
    TimedDialer dialer;
    net::Client client;
    std::uint64_t given = 0, reported = 0;
};

}  // namespace

double load_relay(const net::Address& relay, int rooms, int seconds, Histogram& added_ms,
                  const std::function<void(int)>& each_second) {
    std::vector<std::unique_ptr<net::Dialer>> sockets(std::max(1U, std::thread::hardware_concurrency() / 4));
    std::ranges::generate(sockets, net::make_socket_dialer);
    std::vector<RoomTimes> times(rooms);
    std::deque<Player> players;
    for (int number = 0; number < 4 * rooms; ++number)
        players.emplace_back(*sockets[number % sockets.size()], times[number / 4], added_ms, relay, number);

    // Real players' frames are spread evenly over time.
    constexpr int slices = 32, slices_a_second = 60 * slices;
    const auto start = std::chrono::steady_clock::now();
    for (int slice = 0; slice < seconds * slices_a_second; ++slice) {
        std::this_thread::sleep_until(start + slice * Duration(1s) / slices_a_second);
        for (std::size_t index = slice * 7 % slices; index < players.size(); index += slices)
            players[index].play_frame();
        if (slice % slices_a_second == 0) each_second(slice / slices_a_second);
    }
    double frames = 0, lacking = 0;
    for (const Player& player : players) {
        frames += static_cast<double>(player.dialer.frames);
        lacking += static_cast<double>(player.dialer.lacking);
    }
    return lacking / frames;
}

}  // namespace tactus::bench
