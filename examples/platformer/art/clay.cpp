#include "clay.hpp"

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

std::array<long, 3> grid_key(Vec3 v) {
    return {std::lround(v.x * 2e3F), std::lround(v.y * 2e3F), std::lround(v.z * 2e3F)};
}

/// Twice its area long.
Vec3 face_normal(const std::array<Clay::Corner, 3>& triangle) {
    return glm::cross(triangle[1].position - triangle[0].position, triangle[2].position - triangle[0].position);
}

void add_quad(Clay& clay, const std::array<Clay::Corner, 4>& quad) {
    for (const auto& triangle : {std::array{quad[0], quad[1], quad[2]}, std::array{quad[0], quad[2], quad[3]}}) {
        if (glm::length(face_normal(triangle)) > 1e-8F) clay.triangles.push_back(triangle);
    }
}

PrimitiveData welded(const Clay& clay) {
    PrimitiveData primitive{.material = 0};
    std::map<std::array<std::array<long, 3>, 3>, std::uint32_t> known;
    for (const auto& triangle : clay.triangles) {
        for (const auto& [position, normal, colour] : triangle) {
            const auto [entry, fresh] = known.insert(
                {{grid_key(position), grid_key(normal), grid_key(colour)}, static_cast<std::uint32_t>(known.size())});
            if (fresh) primitive.vertices.push_back({position, normal, {}, {}, {}, Vec4(colour, 1) * 65535.0F});
            primitive.indices.push_back(entry->second);
        }
    }
    return primitive;
}

}  // namespace

Vec3 hex(unsigned srgb) { return glm::convertSRGBToLinear(Vec3(srgb >> 16, srgb >> 8 & 255, srgb & 255) / 255.0F); }

Clay Clay::at(Vec3 offset) const {
    return changed(*this, [&](Corner& corner) { corner.position += offset; });
}

Clay Clay::scaled(Vec3 factors) const {
    Clay clay = changed(*this, [&](Corner& corner) {
        corner = {corner.position * factors, glm::normalize(corner.normal / factors), corner.colour};
    });
    if (factors.x * factors.y * factors.z < 0) std::ranges::for_each(clay.triangles, std::ranges::reverse);
    return clay;
}

Clay Clay::turned(Vec3 angles) const {
    const Quat turn(angles);
    return changed(*this, [&](Corner& c) { c = {turn * c.position, turn * c.normal, c.colour}; });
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
            add_quad(clay,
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
                    add_quad(clay, {corner(u, v), corner(u + 1, v), corner(u + 1, v + 1), corner(u, v + 1)});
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

Puppet::Puppet(float roughness, Vec3 glow) {
    model.materials.push_back({.metallic = 0, .roughness = roughness, .emissive = glow});
}

std::uint32_t Puppet::part(std::string name, const Clay& clay, Vec3 pivot, std::uint32_t parent) {
    const auto number = static_cast<std::uint32_t>(model.nodes.size());
    model.primitives.push_back(welded(clay));
    model.meshes.push_back({.primitives = {number}});
    model.nodes.push_back({.name = std::move(name), .parent = parent, .translation = pivot, .mesh = number});
    return number;
}

void Puppet::clip(std::string name, float seconds, const std::function<void(float, std::vector<PartPose>&)>& pose) {
    const int keys = std::max(12, static_cast<int>(seconds * 20));
    AnimationData clip{.name = std::move(name), .curves = std::vector<AnimationCurve>(3 * model.nodes.size())};
    for (int key = 0; key <= keys; ++key) {
        const float phase = static_cast<float>(key) / static_cast<float>(keys);
        std::vector<PartPose> parts(model.nodes.size());
        pose(phase, parts);
        auto curve = clip.curves.begin();
        for (std::size_t node = 0; node < parts.size(); ++node) {
            const Vec3 place = model.nodes[node].translation + parts[node].shift, scale = parts[node].scale;
            const Quat turn(parts[node].angles);
            for (const std::vector<float>& values : {std::vector{place.x, place.y, place.z},
                                                     {turn.x, turn.y, turn.z, turn.w},
                                                     {scale.x, scale.y, scale.z}}) {
                curve->times.push_back(phase * seconds);
                curve++->values.append_range(values);
            }
        }
    }
    for (std::uint32_t curve = 0; curve < clip.curves.size(); ++curve)
        clip.channels.push_back({curve / 3, static_cast<AnimationChannel::Property>(curve % 3), curve});
    model.animations.push_back(std::move(clip));
}

ModelData still(const Clay& clay, float roughness, Vec3 glow) {
    Puppet puppet(roughness, glow);
    puppet.part("Shape", clay);
    return puppet.model;
}

}  // namespace art
