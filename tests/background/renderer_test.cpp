// What the renderer does beside the frames, in a game that does not wait for it.
#include <tactus/animation/animator.hpp>
#include <tactus/gpu/device.hpp>
#include <tactus/gpu/encoders.hpp>
#include <tactus/gpu/frame_graph.hpp>

#include "animation/figures.hpp"
#include "held_compiler.hpp"
#include "render/animated_stage.hpp"

namespace {
bool has_lost_a_device = false;
}  // namespace

// wgpu aborts on releasing a device that the driver has lost, so the engine keeps it, which LeakSanitizer calls a leak.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming): the sanitizer chooses the name
extern "C" int __lsan_is_turned_off() { return has_lost_a_device ? 1 : 0; }

namespace tactus::tests {
namespace {

struct Background : OnTestDriver, AnimatedStage, testing::Test {
    Background() {
        settings.wait_for_models = false;
        settings.upload_time_per_frame = std::chrono::hours(1);
        draw();
        gpu.device().wait_for_pipelines();
    }

    void draw_until(const std::function<bool()>& done) {
        do {
            shoot();
        } while (!done());
    }
    void draw_until_compiled() {
        draw_until([&] { return stats.models_pending == 0 && gpu.device().pipelines_pending() == 0; });
        draw();
    }
    /// A lit card with a texture of four colours, the last of which is transparent.
    static ModelData tiled(AlphaMode alpha, bool double_sided = false) {
        ModelData model = card_of({2, 2, {200, 0, 0, 255, 0, 200, 0, 255, 0, 0, 200, 160, 90, 90, 90, 0}});
        model.materials[0].unlit = false;
        model.materials[0].alpha_mode = alpha;
        model.materials[0].double_sided = double_sided;
        return model;
    }
    static ModelData large_poster() { return card_of(even_image(1024, 1024, 90)); }
    static std::string painting(std::string_view colour) {
        return text(
            "fn shade(p: Point, given: Surface) -> Surface {{ var s = given; s.colour = vec3f({}); return s; }}",
            colour);
    }

    RenderSettings& settings = world.resource<RenderSettings>();
    const RenderStats& stats = world.resource<RenderStats>();
};

TEST_F(Background, EveryKindOfSurfaceLooksTheSameBeforeItsOwnPipelinesAreReady) {
    size = {128, 128};
    world.resource<Sky>() = Sky::plain(Vec3(0.1F));
    world.spawn(Sun{.direction = {0.3F, -0.2F, -1}, .intensity = 2});
    world.spawn(PointLight{.intensity = 4, .shadows = true}, Transform::at({0, 0, 2}));
    const auto shots = [&] {
        std::vector<Shot> all;
        for (const auto lighting : {RenderSettings::Lighting::lit_forward, RenderSettings::Lighting::forward_plus}) {
            settings.lighting = lighting;
            for (const int level : {1, 8}) {
                quality.pin(entries::render, level);
                all.push_back(shoot());
            }
        }
        return all;
    };
    const std::vector<Shot> empty = shots();

    std::optional<HeldCompiler> held(std::in_place);
    int count = 0;
    const auto show = [&](ModelData model, bool from_behind = false) {
        const Transform place{.position = {static_cast<float>(count % 4) - 1.5F,
                                           std::floor(0.25F * static_cast<float>(count)) * 1.2F - 1.2F, 0},
                              .rotation = glm::angleAxis(from_behind ? 3.0F : 0.0F, Vec3(0, 1, 0)),
                              .scale = Vec3(0.8F)};
        return world.spawn(Model{assets.add(text("kind {}", count++), std::move(model))}, place);
    };
    world.spawn(Model{shapes::cube}, Transform{.position = {0, 0, -1.5F}, .scale = {9, 9, 1}});
    for (const AlphaMode alpha : {AlphaMode::opaque, AlphaMode::mask, AlphaMode::blend}) {
        show(tiled(alpha));
        show(tiled(alpha, true), true);
    }
    show(tiled(AlphaMode::opaque), true);
    world.add(show(tiled(AlphaMode::opaque)), Material{.opacity = 0.5F});
    for (const Topology topology : {Topology::lines, Topology::points}) {
        ModelData outline = card({1, 1, 0, 1});
        outline.primitives[0].topology = topology;
        show(outline);
    }
    ModelData bending = strip();
    const Quat turn = glm::angleAxis(0.9F, Vec3(0, 0, 1));
    add_channel(bending, "Bend", tip_node, Property::rotation, {0}, {turn.x, turn.y, turn.z, turn.w});
    world.add(show(bending), Animator{"Bend"});
    draw_until([&] { return stats.models_pending == 0; });
    const std::vector<Shot> general = shots();
    EXPECT_GT(gpu.device().pipelines_pending(), 20);
    EXPECT_EQ(held->compiled_on_this_thread(), 0);

    held.reset();
    draw_until_compiled();
    const std::vector<Shot> specialised = shots();
    for (std::size_t index = 0; index < general.size(); ++index) {
        EXPECT_LE(general[index].largest_difference(specialised[index]), 2) << index;
        EXPECT_GT(general[index].mean_difference(empty[index]), 20) << index;
    }
}

TEST_F(Background, AMaterialsShaderTakesOverWhenItHasCompiledAndSoDoesItsNextVersion) {
    write_asset("paint.wgsl", painting("0, 1, 0"));
    const Asset<ModelData> white = assets.add("card", card());
    assets.wait(white);
    const auto expect_change = [&](Vec3 before, Vec3 after, const std::function<void()>& change) {
        {
            const HeldCompiler held;
            change();
            draw_until([&] { return driver.held_pipelines > 0; });
            EXPECT_EQ(shoot().centre(), before);
            EXPECT_EQ(held.compiled_on_this_thread(), 0);
        }
        draw_until([&] { return shoot().centre() != before; });
        EXPECT_EQ(shoot().centre(), after);
        draw_until_compiled();
    };
    expect_change(Vec3(255), {0, 255, 0}, [&] { world.spawn(Model{white, "paint.wgsl"}); });
    expect_change({0, 255, 0}, {0, 0, 255}, [&] { write_asset("paint.wgsl", painting("0, 0, 1.0")); });

    write_asset("paint.wgsl", "\n" + painting("purple"));
    draw_until([&] { return !log.empty(); });
    draw_until_compiled();
    EXPECT_EQ(shoot().centre(), Vec3(0, 0, 255));
    EXPECT_THAT(std::exchange(log, {}), testing::ElementsAre(testing::StartsWith("paint.wgsl:2:")));
    EXPECT_EQ(gpu.device().totals().skipped_frames, 0);
}

TEST_F(Background, AModelIsCompiledAndUploadedOnceItHasLoadedAndReleasedWithItsAsset) {
    settings.upload_bytes_per_frame = 1U << 20;
    Asset<ModelData> poster = assets.add("poster", large_poster());
    assets.wait(poster);
    draw();
    EXPECT_EQ(stats.models_preloading, 1);
    draw_until([&] { return stats.models_preloading == 0; });
    draw_until_compiled();

    const gpu::Device::Totals before = gpu.device().totals();
    world.spawn(Model{poster});
    EXPECT_THAT(shoot().centre(), is_colour(Vec3(90), 1));
    EXPECT_EQ(gpu.device().totals().pipelines, before.pipelines);
    EXPECT_LT(gpu.device().totals().uploaded_bytes - before.uploaded_bytes, 20'000);

    const std::int64_t objects = driver.objects;
    poster = assets.add("unused", large_poster());
    assets.wait(poster);
    draw_until([&] { return stats.models_preloading == 0; });
    const std::int64_t with_unused = driver.objects;
    EXPECT_GT(with_unused, objects);
    poster = {};
    assets.remove("unused");
    // Its texture, that texture's view, and four buffers.
    draw_until([&] { return driver.objects <= with_unused - 6; });
}

TEST_F(Background, NothingIsUploadedAheadBeyondTheLimit) {
    settings.preload_bytes = 1U << 20;
    const std::uint64_t before = gpu.device().totals().uploaded_bytes;
    assets.wait(assets.add("poster", large_poster()));
    draw();
    EXPECT_EQ(stats.models_preloading, 0);
    EXPECT_LT(gpu.device().totals().uploaded_bytes - before, 20'000);
}

TEST_F(Background, AFrameThatHasNoTimeForUploadsSendsOnePieceAtMost) {
    settings.upload_time_per_frame = {};
    const Asset<ModelData> poster = assets.add("poster", large_poster());
    assets.wait(poster);
    world.spawn(Model{poster});
    do {
        const std::uint64_t before = gpu.device().totals().uploaded_bytes;
        draw();
        ASSERT_LT(gpu.device().totals().uploaded_bytes - before, 300'000);
    } while (stats.models_pending > 0);
    EXPECT_THAT(shoot().centre(), is_colour(Vec3(90), 1));
}

TEST_F(Background, AModelThatArrivesDoesNotSendTheOthersAgain) {
    settings.linger_frames = 0;
    ModelData crowd = card({0, 1, 0, 1});
    crowd.meshes.push_back({.primitives = {0}});
    crowd.nodes.push_back(
        {.mesh = 0, .instances = std::vector(2000, Affine::from_parts({1.5F, 0, 0}, {1, 0, 0, 0}, Vec3{1}))});
    const Entity many = world.spawn(Model{assets.add("crowd", crowd)});
    draw_until_compiled();

    const std::uint64_t before = gpu.device().totals().uploaded_bytes;
    const Asset<ModelData> red = assets.add("card", card({1, 0, 0, 1}));
    assets.wait(red);
    world.spawn(Model{red});
    const Shot both = shoot();
    EXPECT_LT(gpu.device().totals().uploaded_bytes - before, 20'000);
    EXPECT_EQ(both.centre(), Vec3(255, 0, 0));
    EXPECT_EQ(both.at(0.8F, 0.5F), Vec3(0, 255, 0));

    world.despawn(many);
    const Shot alone = shoot();
    EXPECT_EQ(alone.centre(), Vec3(255, 0, 0));
    EXPECT_EQ(alone.at(0.8F, 0.5F), Vec3(0));
}

TEST_F(Background, AFramesErrorAndACompilersErrorAreKeptApart) {
    gpu.shaders().define("count.wgsl", R"(@group(0) @binding(0) var<storage, read_write> count: u32;
        @compute @workgroup_size(1) fn up() { count++; }
        @compute @workgroup_size(1) fn down() { count--; })");
    gpu::Device& device = gpu.device();
    const auto counter = [](const char* entry) {
        return gpu::PipelineDescription{
            .shaders = {"count.wgsl"}, .groups = {{gpu::Slot::writable_storage}}, .compute = entry};
    };
    const gpu::Pipeline* up = &device.pipeline(counter("up"));
    const gpu::Pipeline* down = nullptr;
    {
        const HeldCompiler held;
        down = &device.request_pipeline(counter("down"));
        held.wait_until_it_holds_one();
        schedule.deck().write<FrameGraph>().compute("unbound").keep().record([up](gpu::ComputeEncoder& pass) {
            pass.set_pipeline(*up);
            pass.dispatch(1);
        });
        draw();
    }
    EXPECT_THAT(std::exchange(log, {}), testing::ElementsAre(testing::StartsWith("WebGPU")));
    EXPECT_EQ(device.totals().skipped_frames, 1);

    const gpu::Pipeline& mistaken = device.request_pipeline(counter("sideways"));
    draw_until_compiled();
    EXPECT_TRUE(down->valid());
    EXPECT_FALSE(mistaken.valid());
    EXPECT_THAT(std::exchange(log, {}), testing::ElementsAre(testing::StartsWith("count.wgsl: ")));
    EXPECT_EQ(device.totals().skipped_frames, 1);
}

TEST_F(Background, ALostDeviceTakesItsUnfinishedPipelinesWithIt) {
    std::optional<HeldCompiler> held(std::in_place);
    const Asset<ModelData> red = assets.add("card", card({1, 0, 0, 1}));
    assets.wait(red);
    world.spawn(Model{red});
    draw();
    held->wait_until_it_holds_one();
    driver.lose_device_in = TestDriver::Call::create;
    has_lost_a_device = true;
    held.reset();
    draw_until([&] { return gpu.generation() == 1; });
    EXPECT_EQ(shoot().centre(), Vec3(255, 0, 0));
    EXPECT_THAT(std::exchange(log, {}), testing::ElementsAre(testing::HasSubstr("lost")));
}

TEST_F(Background, ASkysImageStaysUntilTheNextIsWhole) {
    for (const auto& [name, light] : {std::pair("dim", 0.1F), std::pair("bright", 0.6F)}) {
        ImageData image{256, 128, {}, ColourSpace::high_range};
        for (int pixel = 0; pixel < 256 * 128; ++pixel) image.pixels.append_range(pack_high_range(Vec3(light)));
        assets.wait(assets.add(name, std::move(image)));
    }
    settings.upload_bytes_per_frame = 32U << 10;
    world.resource<Sky>().image = "dim";
    draw_until_compiled();
    world.resource<Sky>().image = "bright";
    EXPECT_THAT(shoot().centre(), is_colour(encoded(Vec3(0.1F)), 1));
    draw_until_compiled();
    EXPECT_THAT(shoot().centre(), is_colour(encoded(Vec3(0.6F)), 1));
}

TEST_F(Background, AnAnimatedModelThatIsReplacedIsInEveryFrame) {
    ModelData model = large_poster();
    model.meshes.push_back({.primitives = {0}});
    model.nodes.push_back({.mesh = 0});
    add_channel(model, "Rest", 0, Property::translation, {0}, {0, 0, 0});
    world.spawn(Model{assets.add("poster", model)}, Animator{"Rest"});
    assets.wait_all();
    draw_until_compiled();
    draw();
    assets.wait(assets.add("poster", model));
    for (int frame = 0; frame < 4; ++frame) EXPECT_THAT(shoot().centre(), is_colour(Vec3(90), 1)) << frame;
}

TEST_F(Background, ACameraThatIsSeldomDrawnDoesNotKeepAStandIn) {
    world.get<Camera>(camera).updates_per_second = 1e-3F;
    write_asset("green.wgsl", painting("0, 1, 0"));
    std::optional<HeldCompiler> held(std::in_place);
    world.spawn(Model{assets.add("card", card({1, 0, 0, 1})), "green.wgsl"});
    draw_until([&] { return stats.models_pending == 0 && gpu.shaders().contains("green.wgsl"); });
    EXPECT_THAT(shoot().centre(), is_colour(red, 1));
    held.reset();
    draw_until_compiled();
    EXPECT_THAT(shoot().centre(), is_colour(green, 1));
}

TEST_F(Background, TheSkyIsBakedOverSeveralFramesAndReflectionsChangeAllAtOnce) {
    world.spawn(Model{shapes::sphere}, Transform{.scale = Vec3(4)}, Material{.roughness = 0.1F, .metallic = 1});
    Sky& sky = world.resource<Sky>();
    sky = {.zenith = {0.9F, 0, 0}, .horizon = Vec3(0.3F), .ground = {0, 0, 0.9F}, .clouds = 0};
    draw_until_compiled();
    for (int frame = 0; frame < 12; ++frame) draw();

    std::swap(sky.zenith, sky.ground);
    const Shot stale = shoot();
    EXPECT_GT(stale.at(0.5F, 0.25F).r, stale.at(0.5F, 0.25F).b + 50);
    int frames_alike = 0;
    while (frames_alike < 12 && shoot().largest_difference(stale) == 0) ++frames_alike;
    EXPECT_GE(frames_alike, 3);
    const Shot fresh = shoot();
    EXPECT_GT(fresh.at(0.5F, 0.25F).b, fresh.at(0.5F, 0.25F).r + 50);
    for (int frame = 0; frame < 12; ++frame) EXPECT_EQ(shoot().largest_difference(fresh), 0);
}

TEST_F(Background, AFlashOfTheSkyLightsMattAndShinySurfacesInItsOwnFrame) {
    world.spawn(Model{shapes::sphere}, Transform::at({-1, 0, 0}), Material{.roughness = 1});
    world.spawn(Model{shapes::sphere}, Transform::at({1, 0, 0}), Material{.roughness = 0.2F, .metallic = 1});
    draw_until_compiled();
    for (const Vec3 colour : {Vec3(0.5F, 0.2F, 0.6F), Vec3(0.1F, 0.7F, 0.3F), Vec3(0.05F)}) {
        world.resource<Sky>() = Sky::plain(colour);
        const Shot shot = shoot();
        for (const float across : {0.33F, 0.67F}) EXPECT_THAT(shot.at(across, 0.5F), is_colour(encoded(colour), 2));
        for (int frame = 0; frame < 3; ++frame) draw();
    }
}

}  // namespace
}  // namespace tactus::tests
