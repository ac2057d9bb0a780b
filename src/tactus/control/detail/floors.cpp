#include <algorithm>
#include <utility>

#include <tactus/control/detail/floors.hpp>
#include <tactus/control/detail/tuning.hpp>

namespace tactus::control::detail {
namespace {

Floors floors_of(Menu menu, const Usage& other, const Usage& limit) {
    const Levels levels = cheapest(menu, limit - other);
    return {levels, total_usage(menu, levels) + other};
}

}  // namespace

Floors find_floors(std::span<Row> menu, std::span<const LevelSet> ordinary, const Usage& other,
                   const Usage& limit) noexcept {
    std::array<LevelSet, max_knobs> set_aside;
    std::ranges::copy(ordinary, set_aside.begin());
    const auto swap_levels = [&] {
        for (std::size_t row = 0; row < menu.size(); ++row) std::swap(menu[row].allowed, set_aside[row]);
    };
    swap_levels();
    const Floors usual = floors_of(menu, other, limit);
    if (usual.usage.within(limit)) return usual;

    swap_levels();
    const Floors lowest = floors_of(menu, other, limit);
    if (lowest.usage.within(limit) || usual.usage[memory] > limit[memory] ||
        lowest.usage.longest_ms() < tuning::rate::last_resort_gain * usual.usage.longest_ms())
        return lowest;
    swap_levels();
    return usual;
}

Usage negligible_time(const Usage& floors, const Usage& other, double frame_ms, bool knows_cpu_shares,
                      bool knows_gpu_shares) noexcept {
    Usage slack;
    for (int p = 0; p < processors; ++p) {
        // While the floors fit, the little that they leave is their margin.
        const double share = tuning::negligible_share / (floors[p] > frame_ms ? 1 : 4);
        // Where a total is only shared out, a level that seems free may not be, and just rounding is allowed for.
        const bool known = p == cpu ? knows_cpu_shares : knows_gpu_shares;
        slack[p] = (known ? share : 1e-8) * (frame_ms + floors[p] - other[p]);
    }
    return slack;
}

}  // namespace tactus::control::detail
