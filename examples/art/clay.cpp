#include "art/clay.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include <glm/gtc/color_space.hpp>
#include <glm/gtc/quaternion.hpp>

namespace art {
namespace {

Clay changed(Clay clay, const std::function<void(Clay::Corner&)>& change) {
    for (auto& triangle : clay.triangles) std::ranges::for_each(triangle, change);
    return clay;
}

/// Twice its area long.
Vec3 face_normal(const std::array<Clay::Corner, 3>& triangle) {
    return glm::cross(triangle[1].position - triangle[0].position, triangle[2].position - triangle[0].position);
}

}  // namespace

Vec3 hex(unsigned srgb) { return glm::convertSRGBToLinear(Vec3(srgb >> 16, srgb >> 8 & 255, srgb & 255) / 255.0F); }

std::array<long, 3> grid_key(Vec3 v) {
    return {std::lround(v.x * 2e3F), std::lround(v.y * 2e3F), std::lround(v.z * 2e3F)};
}

float hashed(int seed, int salt) {
    std::uint32_t bits =
        static_cast<std::uint32_t>(seed) * 0x9E3779B1U + static_cast<std::uint32_t>(salt) * 0x7F4A7C15U;
    for (int round = 0; round < 3; ++round) bits = (bits ^ bits >> 15) * 0x85EBCA6BU + 1;
    return static_cast<float>(bits >> 8) / (1 << 24);
}

Vec3 scatter(int seed) { return Vec3{hashed(seed, 101), hashed(seed, 102), hashed(seed, 103)} * 2.0F - 1.0F; }

Clay Clay::at(Vec3 offset) const {
    return changed(*this, [&](Corner& corner) { corner.position += offset; });
}

Clay Clay::scaled(Vec3 factors) const {
    Clay clay = changed(*this, [&](Corner& corner) {
        corner = {corner.position * factors, glm::normalize(corner.normal / factors), corner.colour, corner.finish};
    });
    if (factors.x * factors.y * factors.z < 0) std::ranges::for_each(clay.triangles, std::ranges::reverse);
    return clay;
}

Clay Clay::turned(Vec3 angles) const {
    const Quat turn(angles);
    return changed(*this, [&](Corner& c) { c = {turn * c.position, turn * c.normal, c.colour, c.finish}; });
}

Clay Clay::paired() const { return *this + scaled({-1, 1, 1}); }

Clay Clay::around(int count) const {
    Clay all;
    for (int i = 0; i < count; ++i) all += turned({0, tau * static_cast<float>(i) / static_cast<float>(count), 0});
    return all;
}

Clay Clay::fading_to(Vec3 colour) const {
    Bounds bounds;
    changed(*this, [&](const Corner& corner) { bounds.include(corner.position); });
    return changed(*this, [&](Corner& corner) {
        corner.colour = glm::mix(corner.colour, colour, (bounds.max.y - corner.position.y) / bounds.size().y);
    });
}

Clay Clay::painted(const std::function<Vec3(Vec3, Vec3)>& paint) const {
    return changed(*this, [&](Corner& corner) { corner.colour = paint(corner.position, corner.colour); });
}

Clay Clay::made_of(const Finish& finish) const {
    return changed(*this, [&](Corner& corner) { corner.finish = finish; });
}

Clay Clay::jittered(float reach, int seed) const {
    const auto move = [&](Corner& corner) {
        const auto [x, y, z] = grid_key(corner.position);
        corner.position += reach * scatter(seed + static_cast<int>(x * 31 + y * 1009 + z * 7919));
    };
    return changed(*this, move).shaded(0.25F);
}

// Weighing faces by their area keeps a wide face flat, and leaves the curve to its bevel.
Clay Clay::shaded(float crease) const {
    std::map<std::array<long, 3>, std::vector<Vec3>> faces;
    for (const auto& triangle : triangles) {
        for (int i = 0; i < 3; ++i) {
            const Vec3 here = triangle[i].position;
            const float cosine = glm::dot(glm::normalize(triangle[(i + 1) % 3].position - here),
                                          glm::normalize(triangle[(i + 2) % 3].position - here));
            faces[grid_key(here)].push_back(face_normal(triangle) * std::acos(std::clamp(cosine, -1.0F, 0.9999F)));
        }
    }
    Clay clay = *this;
    for (auto& triangle : clay.triangles) {
        const Vec3 own = glm::normalize(face_normal(triangle));
        for (Corner& corner : triangle) {
            Vec3 sum{0};
            for (const Vec3 face : faces[grid_key(corner.position)]) {
                if (glm::dot(glm::normalize(face), own) > std::cos(crease)) sum += face;
            }
            corner.normal = glm::normalize(sum);
        }
    }
    return clay;
}

void Clay::add_triangle(const std::array<Corner, 3>& triangle) {
    if (glm::length(face_normal(triangle)) > 1e-8F) triangles.push_back(triangle);
}

void Clay::add_quad(const std::array<Corner, 4>& quad) {
    add_triangle({quad[0], quad[1], quad[2]});
    add_triangle({quad[0], quad[2], quad[3]});
}

Clay& Clay::operator+=(const Clay& other) {
    triangles.insert(triangles.end(), other.triangles.begin(), other.triangles.end());
    return *this;
}

Clay lathe(const std::vector<Ring>& profile, int sides, float crease) {
    const auto corner = [&](std::size_t ring, int side) {
        const float angle = tau * static_cast<float>(side % sides) / static_cast<float>(sides);
        const auto [radius, y, colour] = profile[ring];
        return Clay::Corner{{radius * std::sin(angle), y, radius * std::cos(angle)}, Vec3{0}, colour};
    };
    Clay clay;
    for (std::size_t ring = 0; ring + 1 < profile.size(); ++ring) {
        for (int side = 0; side < sides; ++side) {
            clay.add_quad(
                {corner(ring, side), corner(ring + 1, side), corner(ring + 1, side + 1), corner(ring, side + 1)});
        }
    }
    return clay.shaded(crease);
}

Clay ball(Vec3 size, Vec3 colour, int sides) {
    std::vector<Ring> profile;
    const int bands = sides / 2 + 1;
    for (int i = 0; i <= bands; ++i) {
        const float angle = tau / 2 * static_cast<float>(i) / static_cast<float>(bands);
        profile.push_back({i % bands == 0 ? 0 : std::sin(angle) / 2, std::cos(angle) / 2, colour});
    }
    return changed(lathe(profile, sides), [](Clay::Corner& c) { c.normal = c.position; }).scaled(size);
}

Clay rounded_box(Vec3 size, float radius, Vec3 colour) {
    const Vec3 core = size / 2.0F - radius;
    constexpr std::array<float, 6> steps{-1, -0.414F, 0, 0, 0.414F, 1};
    Clay clay;
    for (int axis = 0; axis < 3; ++axis) {
        for (const float side : {1.0F, -1.0F}) {
            const auto corner = [&](int u, int v) {
                Vec3 out{0}, which{0};
                out[axis] = which[axis] = side;
                out[(axis + 1) % 3] = steps[u] * side;
                which[(axis + 1) % 3] = u < 3 ? -side : side;
                out[(axis + 2) % 3] = steps[v];
                which[(axis + 2) % 3] = v < 3 ? -1 : 1;
                return Clay::Corner{core * which + glm::normalize(out) * radius, glm::normalize(out), colour};
            };
            for (int u = 0; u < 5; ++u) {
                for (int v = 0; v < 5; ++v)
                    clay.add_quad({corner(u, v), corner(u + 1, v), corner(u + 1, v + 1), corner(u, v + 1)});
            }
        }
    }
    return clay;
}

Clay spike(float radius, float height, Vec3 colour, Vec3 tip) {
    return lathe({{0, height, tip},
                  {radius * 0.2F, height * 0.94F, tip},
                  {radius * 0.55F, height * 0.62F, tip},
                  {radius * 0.6F, height * 0.57F, colour},
                  {radius, height * 0.1F, colour},
                  {radius * 0.85F, 0, colour},
                  {0, 0, colour}},
                 10, 1.3F);
}

Clay post(float radius, float height, Vec3 colour, int sides) {
    const float bevel = std::min(radius, height) * 0.3F;
    return lathe({{0, height, colour},
                  {radius - bevel, height, colour},
                  {radius, height - bevel, colour},
                  {radius, 0, colour},
                  {0, 0, colour}},
                 sides);
}

}  // namespace art
