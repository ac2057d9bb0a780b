#pragma once

#include <tactus/app/detail/tick_source.hpp>
#include <tactus/online/detail/cadence.hpp>
#include <tactus/online/detail/corrections.hpp>
#include <tactus/online/detail/match_input.hpp>
#include <tactus/online/detail/timeline.hpp>
#include <tactus/online/online.hpp>

namespace tactus::online {

class Credentials;

/// This machine's part in one match, from the knock at the door to playing on alone. It runs the ticks while it lasts.
class Match final : detail::TickSource {
public:
    /// All of these outlive it.
    struct Surroundings {
        World& world;
        detail::TickSwitch& ticks;
        net::Dialer& dialer;
        const net::Lag& lag;
        std::vector<Action>& due_actions;
    };

    /// It fills in the rest of `hello`. `state` is the simulation's bytes.
    Match(const Surroundings& around, net::Address relay, net::Hello hello, bool watches, std::string_view state,
          std::optional<std::uint64_t> hash_after_setup);
    Match(const Match&) = delete;
    ~Match();

    /// Around each frame's ticks.
    void before_ticks();
    void after_ticks();
    void leave();
    void when_confirmed(Action action) { timeline_.when_confirmed(std::move(action)); }

    /// It is `offline` if it never came to playing.
    Online::Status status() const;
    const std::string& problem() const { return problem_; }
    /// Null before and after.
    net::Client* client() { return client_.get(); }
    const MatchInput& input() const { return input_; }
    const net::Address& relay() const { return relay_; }
    std::uint64_t predicted() const { return timeline_.present() - timeline_.confirmed(); }
    Online::Stats stats() const;

private:
    void run_tick() override;
    bool is_settled() const override;

    void begin_at(std::uint64_t tick);
    void exchange_states();
    void take_state(const net::Client::State& state);
    void keep_evidence(const net::Client::State& others);
    void plan_ticks();
    void note_final(const Timeline::Final& tick);
    void end(std::string problem);

    const Surroundings around_;
    Simulation& simulation_;
    Time& time_;
    const Clock& clock_;
    const Log& log_;
    const net::Address relay_;
    net::Hello hello_;
    const bool watches_;
    const std::shared_ptr<Credentials> credentials_;
    std::unique_ptr<net::Client> client_;
    MatchInput input_;
    Timeline timeline_;
    Cadence cadence_;
    /// While it plays with others.
    std::optional<Corrections> corrections_;

    bool has_played_ = false, has_ended_ = false, differs_ = false;
    /// The tick at which this frame's rollback is over.
    std::optional<std::uint64_t> rolled_back_from_;
    /// The ticks that recent frames have run again.
    net::Recent<std::uint64_t, 64> depths_;
    std::string problem_;
    Online::Stats stats_;
};

}  // namespace tactus::online
