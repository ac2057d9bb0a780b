// A small modelling kit: soft shapes with vertex colours.
#pragma once

#include <array>
#include <functional>
#include <numbers>
#include <optional>

#include <tactus/assets/model_data.hpp>

namespace art {
using namespace tactus;

inline constexpr float tau = 2 * std::numbers::pi_v<float>;

/// The linear colour for an sRGB one, such as 0xFF8800.
Vec3 hex(unsigned srgb);

/// From 0 up to 1, and the same for the same arguments, so that no result depends on the order of evaluation.
float hashed(int seed, int salt = 0);
/// Like `hashed`, from -1 to 1 on each axis.
Vec3 scatter(int seed);

/// How a surface takes light and gives it off.
struct Finish {
    float metallic = 0, roughness = 0.75F;
    Vec3 glow{0};
    bool operator==(const Finish&) const = default;
};

/// Triangles. Each operation gives a changed copy.
struct Clay {
    struct Corner {
        Vec3 position, normal, colour;
        /// Without one, it has the model's.
        std::optional<Finish> finish;
    };
    std::vector<std::array<Corner, 3>> triangles;

    Clay at(Vec3 offset) const;
    Clay scaled(Vec3 factors) const;
    /// By these angles about X, then Y, then Z.
    Clay turned(Vec3 angles) const;
    /// With its mirror image across X.
    Clay paired() const;
    /// This many copies, spread around Y.
    Clay around(int count) const;
    /// Blends towards `colour` from nothing at its top to all at its bottom.
    Clay fading_to(Vec3 colour) const;
    /// Gives each corner the colour `paint(position, colour)`.
    Clay painted(const std::function<Vec3(Vec3, Vec3)>& paint) const;
    Clay made_of(const Finish& finish) const;
    /// Moves each point by up to `reach` on each axis, and leaves it faceted.
    Clay jittered(float reach, int seed) const;
    /// With a flat normal for each face.
    Clay faceted() const { return shaded(0.05F); }
    /// Gives it normals, which are smooth across edges that bend by less than `crease` radians.
    Clay shaded(float crease) const;

    /// Counter-clockwise from the front. What has no area is left out.
    void add_triangle(const std::array<Corner, 3>& triangle);
    void add_quad(const std::array<Corner, 4>& quad);

    friend Clay operator+(Clay first, const Clay& second) { return first += second; }
    Clay& operator+=(const Clay& other);
};

/// The same for points less than half a millimetre apart.
std::array<long, 3> grid_key(Vec3 v);

struct Ring {
    float radius, y;
    Vec3 colour;
};

/// A profile turned about Y, listed from top to bottom. Repeat a ring for a sharp change of colour.
Clay lathe(const std::vector<Ring>& profile, int sides = 16, float crease = 1);
Clay ball(Vec3 size, Vec3 colour, int sides = 14);
Clay rounded_box(Vec3 size, float radius, Vec3 colour);
/// Stands on the origin, with a blunt tip.
Clay spike(float radius, float height, Vec3 colour, Vec3 tip);
/// Stands on the origin.
Clay post(float radius, float height, Vec3 colour, int sides = 10);

}  // namespace art
