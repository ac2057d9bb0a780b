#pragma once

#include <filesystem>

#include <gmock/gmock.h>

#include <tactus/assets/assets.hpp>
#include <tactus/gpu/gpu.hpp>
#include <tactus/render/environment.hpp>
#include <tactus/render/model.hpp>
#include <tactus/render/render_plugin.hpp>
#include <tactus/render/render_stats.hpp>
#include <tactus/scene/camera.hpp>
#include <tactus/scene/lights.hpp>

#include "support/scheduled_world.hpp"

namespace tactus::tests {

struct Shot : Screenshot {
    /// 0 to 255, at a place from 0 to 1 across and down.
    Vec3 at(float across, float down) const;
    Vec3 centre() const { return at(0.5F, 0.5F); }
    /// At a place in metres, through an orthographic camera that sees 8 by 8 about the origin.
    Vec3 at_metres(float x, float y) const { return at(0.5F + x / 8, 0.5F - y / 8); }
    /// Over all pixels and channels, in codes.
    int brightest() const;
    int largest_difference(const Shot& other) const;
    double mean_difference(const Shot& other) const;
    /// With each square of `factor` by `factor` pixels averaged.
    Shot reduced(std::uint32_t factor) const;
};

MATCHER_P2(is_colour, expected, tolerance,
           "is within " + testing::PrintToString(tolerance) + " of " +
               text("{} {} {}", expected.r, expected.g, expected.b)) {
    *result_listener << text("which is {} {} {}", arg.r, arg.g, arg.b);
    return glm::all(glm::lessThanEqual(glm::abs(arg - expected), Vec3(static_cast<float>(tolerance))));
}

inline constexpr Vec3 red{255, 0, 0}, green{0, 255, 0}, blue{0, 0, 255}, white{255}, black{0};

/// Every byte of it is `code`.
ImageData even_image(std::uint32_t width, std::uint32_t height, std::uint8_t code);
/// 0.5, 1.5 and so on.
std::vector<float> pixel_centres(std::size_t count);
/// What an 8-bit picture shows for linear light.
Vec3 encoded(Vec3 light);

/// A world that is drawn on lavapipe, at the best levels but with no effects, fog or tone mapping, under a black sky.
/// The camera is 5 metres along Z from the origin.
struct Stage : ScheduledWorld {
    explicit Stage(const GpuSettings& settings = {.software = true});
    /// Anything that is still in the log fails the test.
    ~Stage();

    void draw();
    /// Draws a frame and waits for it.
    Shot shoot();
    /// An unlit square of side 1 that faces +Z.
    static ModelData card(Vec4 colour = Vec4(1));
    /// A card with this as its texture.
    static ModelData card_of(ImageData image, Vec4 colour = Vec4(1));
    void write_asset(const std::string& name, std::string_view contents) const;

    Extent size{64, 64};
    std::filesystem::path root;
    Gpu& gpu;
    Assets& assets;
    Entity camera;
    std::uint64_t frames = 0;
};

}  // namespace tactus::tests
