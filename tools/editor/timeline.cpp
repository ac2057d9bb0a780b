#include "timeline.hpp"

#include <algorithm>

#include <tactus/frame/time.hpp>
#include <tactus/simulation/simulation.hpp>

namespace tactus::editor {
namespace {

constexpr std::uint64_t seconds_kept = 60, most_keyframes = 180, keyframe_memory = std::uint64_t{512} << 20;

}  // namespace

Timeline::Timeline(World& world) : world_(world), simulation_(world.resource<Simulation>()) {
    simulation_.before_tick = [this](const Input::Tick& input) {
        if (seeking_ || keyframes_.empty()) return;
        inputs_.push_back(input);
        ++position_;
    };
}

Timeline::~Timeline() { simulation_.before_tick = nullptr; }

void Timeline::clear() {
    keyframes_.clear();
    inputs_.clear();
    position_ = 0;
    changed_ = false;
}

void Timeline::forget_future() {
    while (!keyframes_.empty() && keyframes_.back().position > position_) keyframes_.pop_back();
    inputs_.resize(position_ - first());
}

void Timeline::add_keyframe() {
    changed_ = false;
    Result<Snapshot> taken = Snapshot::take(world_);
    if (!taken) return;
    if (!keyframes_.empty() && keyframes_.back().position == position_) keyframes_.pop_back();
    keyframes_.push_back({position_, std::move(*taken), world_.resource<Input>().held()});
    // A large world gets fewer, and takes longer to seek in.
    const std::uint64_t window = seconds_kept * static_cast<std::uint64_t>(world_.resource<Time>().tick_rate());
    const std::uint64_t count =
        std::clamp<std::uint64_t>(keyframe_memory / (world_.page_bytes() + 1), 2, most_keyframes);
    ticks_between_keyframes_ = window / count;
    // Changes from outside bring extra ones, of which a drag in the inspector makes one a frame.
    while (keyframes_.size() > 1 &&
           (keyframes_[1].position + window <= position_ || keyframes_.size() > 2 * count + 2)) {
        inputs_.erase(inputs_.begin(), inputs_.begin() + static_cast<std::ptrdiff_t>(keyframes_[1].position - first()));
        keyframes_.pop_front();
    }
}

void Timeline::record() {
    forget_future();
    constexpr std::uint64_t ticks_between_changes = 10;
    const std::uint64_t since = keyframes_.empty() ? 0 : position_ - keyframes_.back().position;
    if (keyframes_.empty() || since >= ticks_between_keyframes_ ||
        (changed_ && (since == 0 || since >= ticks_between_changes)))
        add_keyframe();
}

void Timeline::seek(std::uint64_t position) {
    if (keyframes_.empty()) return;
    // Coming back to the present gives it as it was, whatever the game did outside its ticks.
    if (position_ == last() && !world_.resource<Time>().ticking() &&
        (changed_ || keyframes_.back().position != position_))
        add_keyframe();
    position = std::clamp(position, first(), last());
    const Keyframe& start = *std::prev(std::ranges::upper_bound(keyframes_, position, {}, &Keyframe::position));
    const bool goes_on = start.position <= position_ && position_ <= position && !std::exchange(changed_, false) &&
                         !world_.resource<Time>().ticking();
    if (!goes_on) {
        start.world.restore(world_);
        world_.resource<Input>().hold(start.held);
        position_ = start.position;
    }
    seeking_ = true;
    const std::unique_ptr<bool, void (*)(bool*)> done(&seeking_, [](bool* flag) { *flag = false; });
    for (; position_ < position; ++position_) simulation_.step(inputs_[position_ - first()]);
}

}  // namespace tactus::editor
