#include "stage.hpp"

#include <cmath>
#include <fstream>
#include <numeric>

#include <unistd.h>

#include <tactus/assets/import/import.hpp>
#include <tactus/gpu/frame_graph.hpp>
#include <tactus/scene/scene_plugin.hpp>

namespace tactus::tests {

Vec3 Shot::at(float across, float down) const {
    const auto x = static_cast<std::size_t>(across * static_cast<float>(size.width));
    const auto y = static_cast<std::size_t>(down * static_cast<float>(size.height));
    const std::uint8_t* pixel = &rgba.at((y * size.width + x) * 4);
    return {pixel[0], pixel[1], pixel[2]};
}

int Shot::brightest() const {
    int most = 0;
    for (std::size_t index = 0; index < rgba.size(); index += 4)
        most = std::max<int>({most, rgba[index], rgba[index + 1], rgba[index + 2]});
    return most;
}

int Shot::largest_difference(const Shot& other) const {
    int largest = 0;
    for (std::size_t index = 0; index < rgba.size(); ++index)
        largest = std::max(largest, std::abs(rgba[index] - other.rgba.at(index)));
    return largest;
}

double Shot::mean_difference(const Shot& other) const {
    double sum = 0;
    for (std::size_t index = 0; index < rgba.size(); ++index) sum += std::abs(rgba[index] - other.rgba.at(index));
    return sum / (3.0 * size.width * size.height);
}

Shot Shot::reduced(std::uint32_t factor) const {
    const std::size_t width = size.width / factor, samples = std::size_t{factor} * factor;
    Shot small{{{size.width / factor, size.height / factor}, std::vector<std::uint8_t>(rgba.size() / samples)}};
    for (std::size_t at = 0; at < small.rgba.size(); ++at) {
        const std::size_t corner = (at / 4 / width * size.width + at / 4 % width) * factor * 4 + at % 4;
        std::size_t sum = 0;
        for (std::size_t sample = 0; sample < samples; ++sample)
            sum += rgba[corner + (sample / factor * size.width + sample % factor) * 4];
        small.rgba[at] = static_cast<std::uint8_t>(sum / samples);
    }
    return small;
}

ImageData even_image(std::uint32_t width, std::uint32_t height, std::uint8_t code) {
    return {width, height, Bytes(std::size_t{width} * height * 4, code)};
}

std::vector<float> pixel_centres(std::size_t count) {
    std::vector<float> centres(count);
    std::iota(centres.begin(), centres.end(), 0.5F);
    return centres;
}

Vec3 encoded(Vec3 light) {
    for (int channel = 0; channel < 3; ++channel) {
        const float value = std::min(light[channel], 1.0F);
        light[channel] = value < 0.0031308F ? 12.92F * value : 1.055F * std::pow(value, 1 / 2.4F) - 0.055F;
    }
    return light * 255.0F;
}

Stage::Stage(const GpuSettings& settings)
    : root(std::filesystem::temp_directory_path() / text("tactus-stage-{}", getpid())),
      gpu(services.adopt(Gpu::create(settings, services.get<Log>()).value())),
      assets(services.provide<Assets>(services.get<Workers>(), services.get<Log>(),
                                      AssetSettings{.root = root,
                                                    .importers = standard_importers(),
                                                    .watch_interval = std::chrono::milliseconds(5),
                                                    .linger_updates = 0})) {
    std::filesystem::create_directories(root);
    schedule.add_plugin<ScenePlugin>();
    schedule.add_plugin<RenderPlugin>();
    quality.set_preset(Quality::Preset::max);
    quality.pin(entries::post, 0);
    quality.pin(entries::shadows, 2);
    world.resource<Sky>() = Sky::plain(Vec3(0));
    world.resource<Fog>().density = 0;
    world.resource<RenderSettings>().wait_for_models = true;
    world.resource<Picture>().tone_mapping = false;
    world.resource<Picture>().bounce_light = false;
    camera = world.spawn(Camera{}, Transform::at({0, 0, 5}));
}

Stage::~Stage() {
    EXPECT_THAT(log, testing::IsEmpty());
    std::filesystem::remove_all(root);
}

void Stage::draw() {
    quality.governor().think(to_seconds(clock.now()));
    clock.advance(std::chrono::milliseconds(16));
    time.begin_frame(clock.now());
    assets.update();
    world.resource<Viewport>() = {size.width, size.height};
    ASSERT_TRUE(gpu.begin_frame(frames++, size));
    schedule.run();
    gpu.end_frame(schedule.deck().write<FrameGraph>());
    schedule.end_frame();
}

Shot Stage::shoot() {
    draw();
    gpu.wait_for_frames(0);
    return {gpu.screenshot().value()};
}

ModelData Stage::card(Vec4 colour) {
    ModelData model;
    model.materials.push_back({.base_colour = colour, .metallic = 0, .unlit = true});
    PrimitiveData& square = model.primitives.emplace_back();
    for (const Vec2 uv : {Vec2(0, 0), Vec2(0, 1), Vec2(1, 1), Vec2(1, 0)}) {
        square.vertices.push_back({.position = {uv.x - 0.5F, 0.5F - uv.y, 0}, .normal = {0, 0, 1}, .uv = uv});
    }
    square.indices = {0, 1, 2, 0, 2, 3};
    square.material = 0;
    return model;
}

ModelData Stage::card_of(ImageData image, Vec4 colour) {
    ModelData model = card(colour);
    model.images.push_back(std::move(image));
    model.materials[0].base_colour_texture.image = 0;
    return model;
}

void Stage::write_asset(const std::string& name, std::string_view contents) const {
    std::ofstream(root / name, std::ios::binary) << contents;
}

}  // namespace tactus::tests
