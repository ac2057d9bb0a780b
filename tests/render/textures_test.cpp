#include <random>

#include <tactus/gpu/device.hpp>

#include "card_stage.hpp"

namespace tactus::tests {
namespace {

struct Textures : CardStage {
    using enum RenderSettings::Compression;

    /// Each channel has waves and edges of its own, under some noise.
    static ImageData painting(Extent extent, ColourSpace space) {
        std::mt19937 random(extent.width);
        ImageData image{extent.width, extent.height, {}, space};
        for (std::uint32_t pixel = 0; pixel < extent.width * extent.height; ++pixel) {
            const std::uint32_t column = pixel % extent.width, row = pixel / extent.width;
            for (std::uint32_t channel = 0; channel < 4; ++channel) {
                const double wave = std::sin(column * 0.02 * (channel + 1) + row * 0.05 * (3 - channel));
                const std::uint32_t edge = (column + row * channel / 2) / (41 + 14 * channel) % 2 * 60;
                image.pixels.push_back(
                    static_cast<std::uint8_t>(95 + 80 * wave + edge + static_cast<double>(random() % 4)));
            }
        }
        return image;
    }
    /// Upright stripes of one pixel, which any smaller level makes grey.
    static ModelData striped(std::uint32_t side) {
        ModelData model = card();
        ImageData& image = model.images.emplace_back(side, side);
        for (std::uint32_t byte = 0; byte < 4 * side * side; ++byte)
            image.pixels.push_back(byte % 4 == 3 || byte / 4 % 2 == 1 ? 255 : 0);
        model.materials[0].base_colour_texture.image = 0;
        return model;
    }
    static bool is_sharp(const Shot& shot) {
        return std::abs(shot.at(0.5F, 0.5F).r - shot.at(0.5F + 1 / 64.0F, 0.5F).r) > 200;
    }
    /// One texel to a pixel.
    void look_closely(std::uint32_t side) { world.get<Camera>(camera).height = 64.0F / static_cast<float>(side); }

    /// Returns how much compression changes the picture, and checks what it saves.
    double change_by_compression() {
        settings.compression = never;
        const Shot plain = shoot();
        const auto plain_bytes = static_cast<double>(stats.texture_bytes);
        settings.compression = always;
        const Shot compressed = shoot();
        EXPECT_NEAR(static_cast<double>(stats.texture_bytes) / plain_bytes, 0.25, 0.005);
        EXPECT_GT(compressed.largest_difference(plain), 0);
        return compressed.mean_difference(plain);
    }

    std::uint64_t limit_to(std::uint64_t bytes) {
        control::Settings limited = quality.settings();
        limited.gpu_bytes_limit = bytes;
        quality.set_settings(limited);
        return bytes;
    }

    static constexpr std::uint64_t one_image = std::uint64_t{1024} * 1024 * 4 * 4 / 3;
    const Transform tiny{.position = {9, 0, 0}, .scale = Vec3(0.001F)};
    RenderSettings& settings = world.resource<RenderSettings>();
    const RenderStats& stats = world.resource<RenderStats>();
};

TEST_F(Textures, CompressedColoursOfAnySizeTakeAQuarterAndLookTheSameFromNearAndFar) {
    size = {256, 256};
    for (const Extent extent : {Extent{512, 384}, Extent{515, 301}}) {
        ModelData model = card_of(painting(extent, ColourSpace::srgb));
        model.materials[0].alpha_mode = extent.width == 512 ? AlphaMode::blend : AlphaMode::opaque;
        const Entity shown = show(model);
        settings.linger_frames = 0;
        for (const float height : {0.3F, 1.0F, 12.0F}) {
            world.get<Camera>(camera).height = height;
            for (int frame = 0; frame < 3; ++frame) draw();
            EXPECT_LT(change_by_compression(), 3.5) << extent.width << " " << height;
        }
        world.despawn(shown);
    }
}

TEST_F(Textures, CompressedNormalsGiveTheSameLight) {
    size = {256, 256};
    world.spawn(Sun{.direction = {1, -1, -1}, .intensity = 2, .shadows = false});
    ModelData model = lit_card();
    ImageData& image = model.images.emplace_back(painting({512, 512}, ColourSpace::linear));
    for (std::size_t pixel = 0; pixel < image.pixels.size(); pixel += 4) {
        const Vec3 normal = glm::normalize(Vec3(image.pixels[pixel] - 128, image.pixels[pixel + 1] - 128, 128));
        for (int channel = 0; channel < 3; ++channel)
            image.pixels[pixel + channel] = static_cast<std::uint8_t>(127.9F * (1 + normal[channel]));
    }
    model.materials[0].normal_texture.image = 0;
    show(model);
    EXPECT_LT(change_by_compression(), 2.5);
}

TEST_F(Textures, PixelArtIsNeverCompressed) {
    ModelData model = card();
    model.images.push_back(painting({512, 512}, ColourSpace::srgb));
    model.materials[0].base_colour_texture = {.image = 0, .sampler = {.magnify = SamplerData::Filter::nearest}};
    show(model);
    look_closely(512);
    const Shot plain = shoot();
    settings.compression = always;
    EXPECT_EQ(shoot().largest_difference(plain), 0);
}

TEST_F(Textures, AModelShowsBeforeItsLargeLevelsAndIsPendingUntilThen) {
    shoot();
    settings.wait_for_models = false;
    settings.upload_bytes_per_frame = 200'000;
    look_closely(1024);
    ModelData data = striped(1024);
    data.meshes.push_back({.primitives = {0}});
    data.nodes.push_back({.name = "Card", .mesh = 0});
    // A changed material has a group of its own, which has to follow too.
    world.spawn(model_of(data).with_material("Card", Material{.roughness = 1}));
    Shot shot = shoot();
    while (shot.centre() == black) shot = shoot();
    EXPECT_FALSE(is_sharp(shot));
    EXPECT_GT(stats.models_pending, 0);
    while (stats.models_pending > 0) shot = shoot();
    EXPECT_TRUE(is_sharp(shot));
    EXPECT_EQ(stats.textures_pending, 0);
}

TEST_F(Textures, UnderALimitOfMemoryTheLargestOnScreenKeepTheirLevels) {
    look_closely(1024);
    const Transform in_view;
    const std::array cards{show(striped(1024), in_view), show(striped(1024), tiny), show(striped(1024), tiny)};
    EXPECT_TRUE(is_sharp(shoot()));
    shoot();
    EXPECT_GT(stats.texture_bytes, one_image * 29 / 10);

    limit_to(stats.gpu_bytes - one_image * 3 / 2);
    for (const Entity shown : cards) {
        for (const Entity one : cards) world.get<Transform>(one) = one == shown ? in_view : tiny;
        EXPECT_TRUE(is_sharp(shoot()));
        EXPECT_LT(stats.texture_bytes, one_image * 3 / 2);
    }
}

TEST_F(Textures, FramesThatDoNotWaitComeWithinALimitAndStayThere) {
    settings.wait_for_models = false;
    settings.upload_bytes_per_frame = 500'000;
    look_closely(1024);
    const std::array cards{show(striped(1024)), show(striped(1024), tiny)};
    const auto stays_sharp = [&](std::uint64_t most_bytes) {
        constexpr int steady = 40;
        int good = 0;
        for (int frame = 0; frame < 600 && good < steady; ++frame) {
            const bool sharp = is_sharp(shoot());
            good = sharp && stats.textures_pending == 0 && stats.gpu_bytes <= most_bytes ? good + 1 : 0;
            assets.wait_all();
            gpu.device().wait_for_pipelines();
        }
        return good == steady;
    };
    ASSERT_TRUE(stays_sharp(~std::uint64_t{0}));
    const std::uint64_t limit = limit_to(stats.gpu_bytes - one_image / 2);
    ASSERT_TRUE(stays_sharp(limit));
    std::swap(world.get<Transform>(cards[0]), world.get<Transform>(cards[1]));
    EXPECT_TRUE(stays_sharp(limit));
}

TEST_F(Textures, TheAgentsLevelIsTheirPool) {
    ModelData large = striped(2048);
    ASSERT_TRUE(finish_image(large.images[0]));
    for (int count = 0; count < 4; ++count) show(large);
    shoot();
    EXPECT_GT(stats.texture_bytes, 80U << 20);
    quality.pin(entries::textures, 0);
    for (int frame = 0; frame < 2; ++frame) shoot();
    EXPECT_LE(stats.texture_bytes, 64U << 20);
}

}  // namespace
}  // namespace tactus::tests
