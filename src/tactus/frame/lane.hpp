#pragma once

#include <cstdint>

#include <tactus/core/services.hpp>
#include <tactus/frame/lane_bus.hpp>
#include <tactus/frame/output_deck.hpp>

namespace tactus {

/// Return one with `fail(...)`. The agent then tries its next cheaper level, and the frame goes on.
using LaneError = Error;
using LaneResult = std::expected<void, LaneError>;

/// All that a lane can reach while it runs. The World is not among it.
class LaneContext {
public:
    LaneContext(const LaneBus& views, OutputDeck& deck, int agent_number, int agent_level, std::uint64_t frame_number)
        : bus(views), agent(agent_number), level(agent_level), frame(frame_number), deck_(deck) {}
    /// A copy of a const context would open the deck to `prepare`.
    LaneContext(const LaneContext&) = delete;

    const LaneBus& bus;
    /// The agent's number with the governor. GPU passes carry it, so that their time is charged to the agent.
    const int agent;
    /// Which of the agent's levels is running.
    const int level;
    const std::uint64_t frame;

    /// If the lane fails, what it wrote is taken back. Only an Appendable output can have several writers in a frame.
    template <class Output>
    Output& output() {
        return deck_.write_revocably<Output>();
    }

private:
    OutputDeck& deck_;
};

/// One way to do an agent's work. An exception from any step counts as a LaneError.
class Lane {
public:
    virtual ~Lane() = default;

    /// Once, before the first frame: keep the services that it needs, and make all that could hitch later. A
    /// service is const unless it is OpenToLanes.
    virtual LaneResult initialize(const Services& /*services*/) { return {}; }
    /// Reads the flows' views. It may run on a worker, beside other agents' lanes and before any of them executes.
    virtual LaneResult prepare(const LaneContext& /*context*/) { return {}; }
    /// Writes the outputs, on the main thread. What earlier agents share is on the bus by now.
    virtual LaneResult execute(LaneContext& context) = 0;
    /// After every `prepare`, however things went.
    virtual void cleanup() {}
};

}  // namespace tactus
