#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <stdexcept>

#include "cubes.hpp"

namespace tactus::bench {
namespace {

struct BareCubes {
    std::vector<Vec3> positions, steps, scales;
    std::vector<Quat> rotations;
    std::vector<Affine> instances;
    std::array<Vec4, 6> planes;

    void frame() {
        std::size_t drawn = 0;
        for (std::size_t i = 0; i < positions.size(); ++i) {
            const Vec3 p = positions[i] += steps[i], s = scales[i];
            const float radius = 0.87F * std::max(s.x, std::max(s.y, s.z));
            bool inside = true;
            for (const Vec4& plane : planes)
                inside &= plane.x * p.x + plane.y * p.y + plane.z * p.z + plane.w > -radius;
            const float x = rotations[i].x, y = rotations[i].y, z = rotations[i].z, w = rotations[i].w;
            instances[drawn] = {
                {{(1 - 2 * (y * y + z * z)) * s.x, 2 * (x * y - w * z) * s.y, 2 * (x * z + w * y) * s.z, p.x},
                 {2 * (x * y + w * z) * s.x, (1 - 2 * (x * x + z * z)) * s.y, 2 * (y * z - w * x) * s.z, p.y},
                 {2 * (x * z - w * y) * s.x, 2 * (y * z + w * x) * s.y, (1 - 2 * (x * x + y * y)) * s.z, p.z}}};
            drawn += inside ? 1 : 0;
        }
        if (drawn != positions.size()) throw std::runtime_error("the bare arrays did not draw every cube");
    }
};

}  // namespace

Contender bare_array_cubes(std::size_t cubes, int frames) {
    const auto bare = std::make_shared<BareCubes>();
    for (std::size_t i = 0; i < cubes; ++i) {
        bare->positions.push_back(cube_start(i));
        bare->steps.push_back(cube_step(i));
    }
    bare->scales.assign(cubes, Vec3{1});
    bare->rotations.assign(cubes, Quat{1, 0, 0, 0});
    bare->instances.resize(cubes);
    const auto through_eye = [](Vec3 inward) {
        return Vec4{glm::normalize(inward), -glm::dot(glm::normalize(inward), eye)};
    };
    const float high = std::tan(field_of_view / 2), wide = high * 16 / 9;
    bare->planes = {through_eye({1, 0, -wide}),  through_eye({-1, 0, -wide}), through_eye({0, 1, -high}),
                    through_eye({0, -1, -high}), through_eye({0, 0, -1}),     Vec4{0, 0, 1, far_plane - eye.z}};

    const auto checksum = [bare] {
        double sum = 0;
        for (const Affine& instance : bare->instances) sum += cube_checksum(instance.position());
        return sum;
    };
    return {"bare arrays",
            [bare, frames] {
                for (int i = 0; i < frames; ++i) bare->frame();
            },
            {},
            checksum};
}

}  // namespace tactus::bench
