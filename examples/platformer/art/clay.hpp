// A small modelling kit: soft shapes with vertex colours, put together into models that move.
#pragma once

#include <array>
#include <functional>
#include <numbers>

#include <tactus/assets/model_data.hpp>

namespace art {
using namespace tactus;

inline constexpr float tau = 2 * std::numbers::pi_v<float>;

/// The linear colour for an sRGB one, such as 0xFF8800.
Vec3 hex(unsigned srgb);

namespace palette {
inline const Vec3 grass = hex(0x7CD45A), moss = hex(0x3FB565), pine = hex(0x1FA98C), blossom = hex(0xFF9CC2);
inline const Vec3 sand = hex(0xF7C98B), brick = hex(0xE8926B), rose = hex(0xC4708F), dusk = hex(0x8672C9);
inline const Vec3 cream = hex(0xFFF3DC), wood = hex(0xE3A15A), bark = hex(0xA5623F), stone = hex(0xD9D2EE);
inline const Vec3 fur = hex(0xFF7F2A), teal = hex(0x19B8C9), coral = hex(0xFF5A5F), gold = hex(0xFFC926);
inline const Vec3 plum = hex(0x9B5DE5), ink = hex(0x33264D), white{1};
}  // namespace palette

/// Triangles. Each operation gives a changed copy.
struct Clay {
    struct Corner {
        Vec3 position, normal, colour;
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
    /// Gives it normals, which are smooth across edges that bend by less than `crease` radians.
    Clay shaded(float crease) const;

    friend Clay operator+(Clay first, const Clay& second) { return first += second; }
    Clay& operator+=(const Clay& other);
};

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

/// Where a part is, compared with its place at rest.
struct PartPose {
    Vec3 angles{0}, shift{0}, scale{1};
};

/// A model of named parts that hang from each other.
class Puppet {
public:
    explicit Puppet(float roughness = 0.75F, Vec3 glow = Vec3{0});
    /// The clay is in the part's own space, whose origin is at `pivot` in its parent's. It returns the part's number.
    std::uint32_t part(std::string name, const Clay& clay, Vec3 pivot = Vec3{0}, std::uint32_t parent = no_index);
    /// `pose(phase, parts)` is asked for phases from 0 to 1.
    void clip(std::string name, float seconds, const std::function<void(float, std::vector<PartPose>&)>& pose);

    ModelData model;
};

/// A model of one part.
ModelData still(const Clay& clay, float roughness = 0.75F, Vec3 glow = Vec3{0});

}  // namespace art
