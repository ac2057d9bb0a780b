#include "quality.hpp"

#include <algorithm>
#include <cmath>

#include "scenes.hpp"

namespace tactus::bench {
namespace {

double mean_square_difference(const Screenshot& a, const Screenshot& b) {
    double sum = 0;
    for (std::size_t index = 0; index < a.rgba.size(); ++index) sum += std::pow(a.rgba[index] - b.rgba[index], 2);
    return sum / (3.0 * a.size.width * a.size.height);
}

}  // namespace

void measure_quality(Suite& suite, Extent size) {
    Rig rig(size);
    build_courtyard(rig);
    auto& quality = rig.world().resource<Quality>();
    const std::array views{Transform::looking_at({2, 1.7F, 6}, {-3, 1.2F, -4}),
                           Transform::looking_at({14, 7, 17}, {0, 1, 0}),
                           Transform::looking_at({-6, 2.5F, -5}, {8, 1.5F, 3})};

    std::map<std::string_view, std::vector<double>> differences;
    for (const Transform& view : views) {
        rig.world().get<Transform>(active_camera(rig.world())) = view;
        const Screenshot best = rig.shoot();
        for (const std::string_view agent : {entries::render, entries::shadows, entries::post}) {
            std::vector<double>& sums = differences[agent];
            sums.resize(quality.level_count(agent));
            for (int level = 0; level < quality.level_count(agent); ++level) {
                quality.pin(agent, level);
                sums[level] += mean_square_difference(rig.shoot(), best) / static_cast<double>(views.size());
            }
        }
    }

    double span = 0;
    for (auto& [agent, levels] : differences) {
        for (double& difference : levels) difference = std::sqrt(difference);
        span += std::ranges::max(levels);
    }
    for (int number = 0; number < quality.governor().knob_count(); ++number) {
        const control::Knob& knob = quality.governor().knob(number);
        if (!differences.contains(knob.name)) continue;
        const std::vector<double>& levels = differences[knob.name];
        for (std::size_t level = 0; level < levels.size(); ++level) {
            suite.add(
                {text("quality of {} at {} (differs by {:.2f})", knob.name, knob.levels[level].name, levels[level]),
                 "quality", (std::ranges::max(levels) - levels[level]) / span});
        }
    }
}

}  // namespace tactus::bench
