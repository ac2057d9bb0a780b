#pragma once

#include <exception>
#include <memory>
#include <vector>

#include <tactus/control/report.hpp>
#include <tactus/core/function_ref.hpp>
#include <tactus/core/log.hpp>
#include <tactus/frame/agent.hpp>

namespace tactus::detail {

/// Takes one agent's lanes through their steps, and falls back to cheaper levels when they fail.
class AgentDriver {
public:
    /// Offers the agent's levels to the governor.
    AgentDriver(std::unique_ptr<Agent> agent, const Offer& offer, Services& services);

    int knob() const { return knob_; }
    const Agent& agent() const { return *agent_; }
    void initialize(const Services& services);

    /// Picks `level`, or the nearest one that is in working order, for this frame or tick.
    void begin(int level, LaneBus& bus, OutputDeck& deck, std::uint64_t frame, bool in_tick);
    /// Any thread may run this one.
    void prepare();
    /// Executes and cleans up. Returns the level that ran, or control::not_run if all failed.
    /// It throws what a tick cannot go on from.
    int finish();

private:
    struct Level {
        Lane* lane;
        std::string name;
        /// Exponential back-off, so that a level that fails neither floods the log nor wastes frames.
        std::uint64_t retry_frame = 0;
        int failures = 0;
    };

    /// The dearest level up to `most` that is not backing off. The cheapest that ever initialised never does.
    int usable(int most) const;
    /// Turns an exception into a lane's error, and keeps it in `fatal_` if a tick cannot go on from it.
    LaneResult guarded(FunctionRef<LaneResult()> step);
    void rethrow_fatal();
    void select(int level);
    void note_failure(const LaneError& error);

    std::unique_ptr<Agent> agent_;
    std::string name_;
    std::vector<Level> levels_;
    std::vector<TypeIndex> shares_;
    const Log& log_;
    int knob_ = -1, level_ = control::not_run, applied_ = control::not_run;
    /// The cheapest level whose lane initialised.
    int floor_ = control::not_run;
    LaneResult prepared_;
    bool in_tick_;
    std::exception_ptr fatal_;
    LaneBus* bus_ = nullptr;
    OutputDeck* deck_ = nullptr;
    std::uint64_t frame_ = 0;
};

}  // namespace tactus::detail
