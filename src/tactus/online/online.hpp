/// tactus.hpp leaves this out, so that a game is free to have an Online of its own.
#pragma once

#include <tactus/app/settings.hpp>
#include <tactus/frame/schedule.hpp>
#include <tactus/net/link.hpp>

namespace tactus {

namespace net {
class Client;
}
namespace online {
struct Parts;
}

/// For `App::configure`. It gives the game the resource Online, and flags such as --relay and --room.
void enable_online(Settings& settings);

/// The resource that plays a match with other machines. In a match, ticks read their input from `Input::players` alone.
/// Its calls are for frames, but for `when_confirmed`.
class Online {
public:
    enum class Status : std::uint8_t {
        offline,
        /// No ticks run in these three.
        connecting,
        waiting_for_players,
        waiting_for_state,
        playing,
        /// The match goes on with this machine's players, under the numbers that they had.
        alone
    };

    struct Room {
        /// Without one, the relay makes a room and its code.
        std::string code;
        /// Without it, `Settings::Online::relay`, or else one that is started in this process.
        std::string relay;
        /// With more than 0 the room is made if there is none, and the match starts when that many have come.
        /// With 0 it starts at `begin`.
        int players = 0;
        bool watch = false;
        /// For a relay in this process: whether other machines can reach it.
        bool open_to_network = false;
    };

    /// One machine in the room.
    struct Member {
        std::string name;
        /// As at its coming. A watcher has none.
        int players = 0;
        bool connected = true, is_this_machine = false;
    };

    struct Stats {
        double ping_ms = 0;
        /// In ticks: from a press to its tick, how far the game is past what is confirmed, and the most that may be.
        int input_delay = 0, predicted = 0, most_predicted = 0;
        /// The ticks that were run again, in all and in the deepest.
        std::uint64_t rollbacks = 0, repeated_ticks = 0, deepest_rollback = 0;
        /// This machine's inputs that reached the relay too late, and the states that it took because its own differed.
        std::uint64_t late_inputs = 0, repairs = 0;
        std::uint64_t bytes_sent = 0, bytes_received = 0;
    };

    Online(World& world, detail::TickSwitch* ticks);
    Online(const Online&) = delete;
    ~Online();

    /// It leaves any other room. What fails later leads back to `offline`, with a `problem`.
    Result<> join(const Room& room);
    /// The same for what `invitation` gave on another machine, or for a bare code.
    Result<> accept(std::string_view invitation, bool watch = false);
    /// Starts the match with those who are there. Only the longest-standing member's counts.
    void begin();
    void leave();

    Status status() const;
    /// Why the last match could not be joined or has ended. It is empty otherwise.
    const std::string& problem() const;
    /// How long the relay has been silent.
    Duration silence() const;
    /// These are empty until the relay has answered. In a page, the invitation is a link.
    std::string room() const;
    std::string invitation() const;
    /// The longest-standing comes first.
    std::vector<Member> members() const;
    /// The number in the ticks of the player that `Input::join` gave this number. Offline they are the same.
    std::optional<int> player_of(int seat = 0) const;
    /// Empty offline.
    std::string name_of(int player) const;
    /// What the others see, from the next `join`.
    std::string player_name;
    /// It may change during a match, unless that began with none.
    net::Lag lag;

    /// No rollback will go back past this value of `Time::tick`.
    std::uint64_t confirmed_tick() const;
    Stats stats() const;

    /// For a tick. The action runs in a frame, once the tick is final, and never if the tick was a wrong guess.
    void when_confirmed(std::function<void(World&)> action);
    /// As `World::subscribe`, for the events of ticks that are final. It is for `setup`.
    template <class Event, class Handler>
    void subscribe(Handler handler) {
        const auto shared = std::make_shared<Handler>(std::move(handler));
        add_tick_system([shared](EventReader<Event> events, Online& online) {
            events.each([&](const Event& event) {
                online.when_confirmed([shared, event](World& world) { (*shared)(world, event); });
            });
        });
    }

    static constexpr bool transient = true;

private:
    /// Null outside a room.
    net::Client* client() const;
    void add_tick_system(const SystemSource& system);

    std::unique_ptr<online::Parts> parts_;
};

}  // namespace tactus
