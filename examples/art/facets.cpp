#include "art/facets.hpp"

#include <cmath>

namespace art {
namespace {

using Loop = std::vector<Clay::Corner>;

Loop loop_at(const Outline& outline, float z, Vec3 colour) {
    Loop loop;
    for (const Vec2 point : outline) loop.push_back({Vec3(point, z), {0, 0, 1}, colour});
    return loop;
}

/// Joins each loop to the next, and closes the first. They run counter-clockwise as seen from beyond the first.
Clay cup(const std::vector<Loop>& loops) {
    Clay clay;
    const std::size_t count = loops.front().size();
    for (std::size_t i = 1; i + 1 < count; ++i) clay.add_triangle({loops[0][0], loops[0][i], loops[0][i + 1]});
    for (std::size_t row = 0; row + 1 < loops.size(); ++row) {
        for (std::size_t i = 0; i < count; ++i) {
            const std::size_t next = (i + 1) % count;
            clay.add_quad({loops[row][i], loops[row + 1][i], loops[row + 1][next], loops[row][next]});
        }
    }
    return clay;
}

Clay solid(const std::vector<Loop>& loops) {
    return cup(loops) + cup({Loop(loops.back().rbegin(), loops.back().rend())});
}

}  // namespace

Outline oval(Vec2 size, int sides) {
    Outline outline;
    for (int i = 0; i < sides; ++i) {
        const float angle = tau * static_cast<float>(i) / static_cast<float>(sides);
        outline.push_back(Vec2{-std::sin(angle), std::cos(angle)} * size / 2.0F);
    }
    return outline;
}

Outline rectangle(Vec2 size, float corner) {
    const float x = size.x / 2, y = size.y / 2;
    if (corner == 0) return {{x, -y}, {x, y}, {-x, y}, {-x, -y}};
    return {{x - corner, -y}, {x, corner - y},  {x, y - corner},  {x - corner, y},
            {corner - x, y},  {-x, y - corner}, {-x, corner - y}, {corner - x, -y}};
}

Outline inset(const Outline& outline, float distance) {
    const std::size_t count = outline.size();
    const auto inwards = [&](std::size_t edge) {
        const Vec2 along = glm::normalize(outline[(edge + 1) % count] - outline[edge % count]);
        return Vec2{-along.y, along.x};
    };
    Outline inner;
    for (std::size_t i = 0; i < count; ++i) {
        const Vec2 before = inwards(i + count - 1), after = inwards(i);
        inner.push_back(outline[i] + (before + after) * distance / (1 + glm::dot(before, after)));
    }
    return inner;
}

Clay loft(const std::vector<Section>& sections) {
    std::vector<Loop> loops;
    for (const auto& [centre, size, corner, colour] : sections) {
        const Outline outline = rectangle(size, corner);
        Loop& loop = loops.emplace_back();
        // Every loop needs eight points, so a sharp corner counts twice.
        for (std::size_t i = 0; i < 8; ++i) {
            const Vec2 point = outline[i * outline.size() / 8];
            loop.push_back({centre + Vec3{point.x, 0, -point.y}, Vec3{0}, colour});
        }
    }
    return solid(loops).faceted();
}

Clay box(Vec3 size, Vec3 colour) { return prism(rectangle(Vec2(size)), size.z, colour); }

Clay block(Vec3 size, float bevel, Vec3 colour) {
    const Vec2 across{size.x, size.z};
    const float top = size.y / 2;
    return loft({{{0, top, 0}, across - 2 * bevel, 0, colour},
                 {{0, top - bevel, 0}, across, bevel, colour},
                 {{0, bevel - top, 0}, across, bevel, colour},
                 {{0, -top, 0}, across - 2 * bevel, 0, colour}});
}

Clay gem(Vec3 size, Vec3 colour, int sides) {
    return lathe({{0, 0.5F, colour}, {0.5F, 0, colour}, {0, -0.5F, colour}}, sides).scaled(size).faceted();
}

Clay tube(const std::vector<Joint>& joints, Vec3 colour, int sides) {
    std::vector<Loop> loops;
    Vec3 across{0};
    for (std::size_t i = 0; i < joints.size(); ++i) {
        const Vec3 back =
            glm::normalize(joints[i == 0 ? 0 : i - 1].centre - joints[std::min(i + 1, joints.size() - 1)].centre);
        if (i == 0) across = std::abs(back.x) < 0.8F ? Vec3{1, 0, 0} : Vec3{0, 0, 1};
        // Carrying the frame along keeps the tube from twisting.
        across = glm::normalize(across - back * glm::dot(across, back));
        Loop& loop = loops.emplace_back();
        for (const Vec2 point : oval(Vec2{2 * joints[i].radius}, sides))
            loop.push_back({joints[i].centre + across * point.x + glm::cross(back, across) * point.y, Vec3{0}, colour});
    }
    return solid(loops).shaded(1.3F);
}

Clay decal(const Outline& outline, Vec3 colour) { return cup({loop_at(outline, 0, colour)}); }

Clay relief(const Outline& outline, float height, float bevel, Vec3 colour, Vec3 foot) {
    return cup({loop_at(inset(outline, bevel), height, colour), loop_at(outline, 0, foot)}).faceted();
}

Clay plate(const Outline& outline, float thickness, float bevel, Vec3 colour, Vec3 edge) {
    const Clay side = relief(outline, thickness / 2, bevel, colour, edge);
    return side + side.scaled({1, 1, -1});
}

Clay prism(const Outline& outline, float thickness, Vec3 colour) {
    return solid({loop_at(outline, thickness / 2, colour), loop_at(outline, -thickness / 2, colour)}).faceted();
}

}  // namespace art
