#include <algorithm>
#include <limits>
#include <utility>

#include <tactus/core/exceptions.hpp>
#include <tactus/frame/detail/agent_driver.hpp>
#include <tactus/frame/quality.hpp>

namespace tactus::detail {
namespace {

/// Of the pause after a level's failure, which so grows to 512 frames.
constexpr int most_doublings = 9;

}  // namespace

AgentDriver::AgentDriver(std::unique_ptr<Agent> agent, const Offer& offer, Services& services)
    : agent_(std::move(agent)),
      name_(offer.name),
      shares_(offer.shares),
      log_(services.get<Log>()),
      in_tick_(offer.phase == phases::tick) {
    control::Knob knob{.name = name_, .scaled_by = offer.scaled_by};
    for (const auto& [lane, level] : offer.levels) {
        if (!lane) misuse("the level '{}' of the agent '{}' has no lane", level.name, name_);
        levels_.push_back({lane, level.name});
        knob.levels.push_back(level);
    }
    knob_ = services.get<Quality>().add_knob(std::move(knob));
}

LaneResult AgentDriver::guarded(FunctionRef<LaneResult()> step) {
    try {
        return step();
    } catch (const Misuse& broken_rule) {
        if (in_tick_ && !fatal_) fatal_ = std::current_exception();
        return fail("{}", broken_rule.what());
    } catch (...) {
        // With no other level, the simulation would go on without this part of it.
        if (in_tick_ && levels_.size() == 1 && !fatal_) fatal_ = std::current_exception();
        return fail("{}", describe_exception());
    }
}

void AgentDriver::rethrow_fatal() {
    if (fatal_) std::rethrow_exception(std::exchange(fatal_, nullptr));
}

void AgentDriver::initialize(const Services& services) {
    for (auto level = levels_.begin(); level != levels_.end(); ++level) {
        const auto first_use = std::ranges::find(levels_, level->lane, &Level::lane);
        if (first_use != level) {
            level->retry_frame = first_use->retry_frame;
        } else if (const LaneResult result = guarded([&] { return level->lane->initialize(services); }); !result) {
            rethrow_fatal();
            log_.error("{}: the lane of level '{}' cannot start, and will not be used: {}", name_, level->name,
                       result.error().message);
            level->retry_frame = std::numeric_limits<std::uint64_t>::max();
        } else if (floor_ == control::not_run) {
            floor_ = static_cast<int>(level - levels_.begin());
        }
    }
}

int AgentDriver::usable(int most) const {
    for (int level = most; level > floor_; --level) {
        if (levels_[level].retry_frame <= frame_) return level;
    }
    return floor_;
}

void AgentDriver::select(int level) {
    level_ = level;
    if (level == control::not_run || level == applied_) return;
    applied_ = level;
    agent_->apply(level);
}

void AgentDriver::begin(int level, LaneBus& bus, OutputDeck& deck, std::uint64_t frame, bool in_tick) {
    bus_ = &bus;
    deck_ = &deck;
    frame_ = frame;
    in_tick_ = in_tick;
    select(usable(level));
}

void AgentDriver::prepare() {
    if (level_ == control::not_run) return;
    const LaneContext context(*bus_, *deck_, knob_, level_, frame_);
    prepared_ = guarded([&] { return levels_[level_].lane->prepare(context); });
}

int AgentDriver::finish() {
    while (level_ != control::not_run) {
        Lane& lane = *levels_[level_].lane;
        LaneContext context(*bus_, *deck_, knob_, level_, frame_);
        deck_->mark();
        const LaneResult executed = prepared_.and_then([&] { return guarded([&] { return lane.execute(context); }); });
        const LaneResult cleaned = guarded([&] {
            lane.cleanup();
            return LaneResult{};
        });
        if (!executed || fatal_) deck_->rewind();
        rethrow_fatal();
        if (executed) {
            // The work is done and cannot be done twice, so a failed clean-up counts only against later frames.
            if (!cleaned) note_failure(cleaned.error());
            for (const TypeIndex output : shares_) bus_->publish(output, deck_->written(output));
            break;
        }
        note_failure(executed.error());
        select(level_ == floor_ ? control::not_run : usable(level_ - 1));
        prepare();
    }
    return level_;
}

void AgentDriver::note_failure(const LaneError& error) {
    Level& level = levels_[level_];
    if (level.failures == 0) {
        log_.error("{}: level '{}' failed, {}: {}", name_, level.name,
                   level_ == floor_ ? "and there is no cheaper one" : "so a cheaper one takes over", error.message);
    }
    level.retry_frame = frame_ + (std::uint64_t{1} << level.failures);
    level.failures = std::min(level.failures + 1, most_doublings);
}

}  // namespace tactus::detail
