#include <utility>

#include <tactus/scene/detail/interpolator.hpp>
#include <tactus/scene/transform.hpp>

namespace tactus::detail {

Interpolator::Interpolator(World& world)
    : world_(world), time_(world.resource<Time>()), transforms_(world.watch<Transform, Interpolated>()) {
    world.add_to_snapshots([this] { return save(); });
}

void Interpolator::collect() {
    const bool by_tick = std::exchange(ticks_seen_, time_.ticks_run()) != time_.ticks_run();
    transforms_.drain([&](const PageView& page, const RowMask& changed) {
        const std::span<const Transform> transforms = page.column<Transform>();
        const std::span<Interpolated> motions = world_.modify<Interpolated>(page, changed);
        changed.each([&](std::uint32_t row) {
            Interpolated& motion = motions[row];
            const bool seen = motion.ticks_ != Interpolated::unseen;
            // A Transform that was only handed out for writing must not interrupt a glide.
            if (seen && motion.current_ == transforms[row]) return;
            motion.lived_ = true;
            motion.previous_ = std::exchange(motion.current_, transforms[row]);
            motion.ticks_ = seen && by_tick ? time_.ticks_run() : Interpolated::at_rest;
        });
    });
}

}  // namespace tactus::detail
