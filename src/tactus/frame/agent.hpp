#pragma once

#include <string>
#include <vector>

#include <tactus/control/knob.hpp>
#include <tactus/frame/lane.hpp>
#include <tactus/frame/names.hpp>

namespace tactus {

using control::Workload;

/// One level of an agent: the lane that does the work, and what the governor is told. Levels may share a lane.
struct LaneLevel {
    Lane* lane;
    control::Level level;
};

/// What an agent says of itself, once.
struct Offer {
    /// Of its schedule entry, and with the governor.
    std::string name;
    std::string_view phase = phases::output;
    /// Cheapest first.
    std::vector<LaneLevel> levels;
    control::Coupling scaled_by;
    /// Outputs that go on the bus for later agents, once one of its lanes has written them: `{type_index<Atlas>()}`.
    std::vector<TypeIndex> shares;
    /// Entries that run before it, besides the flows of its phase.
    std::vector<std::string_view> after;
    Importance importance = Importance::normal;
};

/// Owns the lanes of one kind of work, and offers them to the governor as levels. It is default-constructible, and
/// has no more to it than this. The schedule runs the chosen level's lane, and a cheaper one if that fails.
class Agent {
public:
    virtual ~Agent() = default;

    virtual Offer offer() = 0;
    /// A cheap estimate of the coming work, in the units of the levels' costs. In the tick it is for one tick.
    /// With `runs` false, no lane runs.
    virtual Workload workload(const LaneBus& /*bus*/) const { return {}; }
    /// Called before a lane runs at a level other than the last, to set the lane up for it.
    virtual void apply(int /*level*/) {}
};

}  // namespace tactus
