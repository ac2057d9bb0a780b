#include <algorithm>
#include <numbers>

#include <gtest/gtest.h>

#include <tactus/assets/shapes.hpp>

namespace tactus {
namespace {

struct Solid {
    const char* path;
    Vec3 size;
    double volume;
    bool curved;
};

constexpr double pi = std::numbers::pi;
const Solid solids[] = {
    {shapes::cube, Vec3{1}, 1, false},         {shapes::placeholder, Vec3{1}, 1, false},
    {shapes::plane, {1, 0, 1}, 0, false},      {shapes::sphere, Vec3{1}, pi / 6, true},
    {shapes::cylinder, Vec3{1}, pi / 4, true}, {shapes::capsule, {1, 2, 1}, pi / 4 + pi / 6, true},
    {shapes::cone, Vec3{1}, pi / 12, true},    {shapes::torus, {1, 0.25F, 1}, 2 * pi * pi * 0.375 / 64, true}};

/// Positive for a closed surface whose triangles face out.
double enclosed_volume(const PrimitiveData& primitive, std::size_t level) {
    const std::span indices = primitive.level_indices(level);
    const auto at = [&](std::size_t i) { return primitive.vertices[indices[i]].position; };
    double volume = 0;
    for (std::size_t i = 0; i < indices.size(); i += 3) volume += glm::dot(at(i), glm::cross(at(i + 1), at(i + 2))) / 6;
    return volume;
}

TEST(Shapes, HaveTheirStatedSizeAndFaceOutwards) {
    for (const Solid& solid : solids) {
        SCOPED_TRACE(solid.path);
        const ModelData model = make_shape(solid.path).value();
        ASSERT_EQ(model.parts.size(), 1);
        EXPECT_LT(glm::distance(model.bounds.size(), solid.size), 1e-6);
        EXPECT_LT(glm::length(model.bounds.centre()), 1e-6);
        EXPECT_NEAR(enclosed_volume(model.primitives[0], 0), solid.volume, solid.volume * 0.02 + 1e-6);
    }
}

TEST(Shapes, HaveNormalsAndTangentsThatFollowTheSurfaceAndTheTexture) {
    for (const Solid& solid : solids) {
        SCOPED_TRACE(solid.path);
        const PrimitiveData primitive = make_shape(solid.path)->primitives[0];
        const std::span indices = primitive.level_indices(0);
        for (std::size_t i = 0; i < indices.size(); i += 3) {
            const Vertex &a = primitive.vertices[indices[i]], &b = primitive.vertices[indices[i + 1]],
                         &c = primitive.vertices[indices[i + 2]];
            const Vec3 edge1 = b.position - a.position, edge2 = c.position - a.position;
            const Vec2 step1 = b.uv - a.uv, step2 = c.uv - a.uv;
            ASSERT_GT(glm::dot(a.normal, glm::normalize(glm::cross(edge1, edge2))), 0.95);
            ASSERT_LT(step1.x * step2.y - step2.x * step1.y, 0) << "the texture is mirrored";
            ASSERT_GT(glm::dot(Vec3{a.tangent}, glm::normalize(edge2 * step1.y - edge1 * step2.y)), 0.95);
        }
    }
}

TEST(Shapes, CurvedOnesHaveEverSmallerLevelsWithGrowingErrors) {
    for (const Solid& solid : solids) {
        SCOPED_TRACE(solid.path);
        const PrimitiveData primitive = make_shape(solid.path)->primitives[0];
        EXPECT_EQ(primitive.levels.size() > 1, solid.curved);
        EXPECT_EQ(primitive.levels[0].error, 0);
        for (std::size_t i = 1; i < primitive.levels.size(); ++i) {
            EXPECT_LT(primitive.levels[i].index_count, primitive.levels[i - 1].index_count);
            EXPECT_GE(primitive.levels[i].error, primitive.levels[i - 1].error);
            EXPECT_GT(enclosed_volume(primitive, i), solid.volume * 0.3);
        }
    }
}

TEST(Shapes, TheSpheresStatedErrorsAreNearItsTrueOnes) {
    const PrimitiveData sphere = make_shape(shapes::sphere)->primitives[0];
    EXPECT_NEAR(sphere.radius, 0.5, 1e-6);
    ASSERT_GE(sphere.levels.size(), 4);
    for (std::size_t level = 1; level < sphere.levels.size(); ++level) {
        const std::span indices = sphere.level_indices(level);
        float deepest = 0;
        for (std::size_t i = 0; i < indices.size(); i += 3) {
            Vec3 middle{0};
            for (std::size_t c = 0; c < 3; ++c) middle += sphere.vertices[indices[i + c]].position / 3.0F;
            deepest = std::max(deepest, 0.5F - glm::length(middle));
        }
        EXPECT_GT(sphere.levels[level].error, deepest / 2) << "level " << level;
        EXPECT_LT(sphere.levels[level].error, deepest * 2) << "level " << level;
    }
}

TEST(Shapes, AnUnknownNameIsNoShape) { EXPECT_FALSE(make_shape("shape:teapot")); }

}  // namespace
}  // namespace tactus
