#include "quality.hpp"

#include <algorithm>
#include <cmath>

#include "scenes.hpp"

namespace tactus::bench {
namespace {

/// One minus the structural similarity (SSIM) of each 8 by 8 block of each channel, averaged.
double dissimilarity(const Screenshot& first, const Screenshot& second) {
    const std::size_t width = first.size.width, columns = width / 8, blocks = columns * (first.size.height / 8) * 3;
    double similarity = 0;
    for (std::size_t block = 0; block < blocks; ++block) {
        const std::size_t corner = (block / 3 / columns * width + block / 3 % columns) * 8 * 4 + block % 3;
        double a = 0, b = 0, squares = 0, products = 0;
        for (std::size_t pixel = 0; pixel < 64; ++pixel) {
            const std::size_t at = corner + (pixel / 8 * width + pixel % 8) * 4;
            const double x = first.rgba[at] / 255.0, y = second.rgba[at] / 255.0;
            a += x / 64;
            b += y / 64;
            squares += (x * x + y * y) / 64;
            products += x * y / 64;
        }
        constexpr double dark = 0.01 * 0.01, flat = 0.03 * 0.03;
        similarity += (2 * a * b + dark) / (a * a + b * b + dark) * (2 * (products - a * b) + flat) /
                      (squares - a * a - b * b + flat);
    }
    return std::max(0.0, 1 - similarity / static_cast<double>(blocks));
}

}  // namespace

void measure_quality(Suite& suite, Extent size) {
    Rig rig(size);
    build_courtyard(rig);
    auto& quality = rig.world().resource<Quality>();
    const std::array views{Transform::looking_at({3, 4.2F, 7.5F}, {-3, 0.5F, -4}),
                           Transform::looking_at({14, 7, 17}, {0, 1, 0}),
                           Transform::looking_at({-6, 3, -5}, {8, 0.5F, 3})};

    std::map<std::string_view, std::vector<double>> differences;
    for (const Transform& view : views) {
        rig.world().get<Transform>(active_camera(rig.world())) = view;
        const Screenshot best = rig.shoot();
        for (const std::string_view agent : {entries::render, entries::shadows, entries::post}) {
            std::vector<double>& sums = differences[agent];
            sums.resize(quality.level_count(agent));
            for (int level = 0; level < quality.level_count(agent); ++level) {
                quality.pin(agent, level);
                sums[level] += dissimilarity(rig.shoot(), best) / static_cast<double>(views.size());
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
                {text("quality of {} at {} (differs by {:.3f})", knob.name, knob.levels[level].name, levels[level]),
                 "quality", (std::ranges::max(levels) - levels[level]) / span});
        }
    }
}

}  // namespace tactus::bench
