#include <cstring>
#include <numeric>
#include <thread>

#include <gmock/gmock.h>

#include <tactus/gpu/device.hpp>
#include <tactus/gpu/encoders.hpp>
#include <tactus/gpu/frame_graph.hpp>
#include <tactus/gpu/gpu.hpp>

namespace tactus::gpu {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

constexpr std::string_view triangle_shader = R"(
@vertex fn vertex(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
    return vec4f(f32(i / 2) * 4 - 1, f32(i % 2) * 4 - 1, 0, 1);
})";
constexpr std::string_view fill_shader = R"(#include "triangle.wgsl"
@group(0) @binding(0) var<uniform> colour: vec4f;
@fragment fn fragment() -> @location(0) vec4f { return colour; })";

struct Fill {
    explicit Fill(Device& device)
        : pipeline(device.pipeline(
              {.shaders = {"fill.wgsl"}, .groups = {{Slot::uniform}}, .colour = device.screen_format()})) {}
    const Pipeline& pipeline;
};

class GpuTest : public testing::Test {
protected:
    void open(GpuSettings settings = {}) {
        settings.software = true;
        gpu = Gpu::create(settings, log).value();
        gpu->shaders().define("triangle.wgsl", triangle_shader);
        gpu->shaders().define("fill.wgsl", fill_shader);
    }
    void frame(Extent size, FunctionRef<void(Device&)> body) {
        graph.clear();
        ASSERT_TRUE(gpu->begin_frame(frames++, size));
        body(gpu->device());
        gpu->end_frame(graph);
    }
    void fill_orange(Extent size = {5, 3}) {
        frame(size, [&](Device& device) {
            const Pipeline* pipeline = &device.resident<Fill>().pipeline;
            const BufferRange colour = device.uniform(std::array{1.0F, 0.2F, 0.0F, 1.0F});
            graph.render("fill", 7).colour(Target::screen).record([=](RenderEncoder& pass) {
                pass.set_pipeline(*pipeline);
                pass.bind(0, {colour});
                pass.draw(3);
            });
        });
    }
    std::vector<int> last_pixel() {
        const Screenshot shot = gpu->screenshot().value();
        return {shot.rgba.end() - 4, shot.rgba.end()};
    }

    std::vector<std::string> messages;
    Log log{[this](Severity, std::string_view message) { messages.emplace_back(message); }};
    std::unique_ptr<Gpu> gpu;
    FrameGraph graph;
    std::uint64_t frames = 0;
    const std::vector<int> orange{255, 51, 0, 255};
};

TEST_F(GpuTest, APassDrawsOnSeveralAttachmentsThatAreAMipLevelAndALayer) {
    open();
    gpu->shaders().define("two.wgsl", R"(#include "triangle.wgsl"
        struct Both { @location(0) first: vec4f, @location(1) second: vec4f }
        @fragment fn fragment() -> Both { return Both(vec4f(1, 0, 0, 1), vec4f(0, 0.2, 0, 0)); })");
    gpu->shaders().define("sum.wgsl", R"(#include "triangle.wgsl"
        @group(0) @binding(0) var chain: texture_2d<f32>;
        @group(0) @binding(1) var stack: texture_2d_array<f32>;
        @fragment fn fragment() -> @location(0) vec4f { return textureLoad(chain, vec2(1), 1) + textureLoad(stack, vec2(1), 2, 0); })");
    frame({5, 3}, [&](Device& device) {
        constexpr WGPUTextureFormat format = WGPUTextureFormat_RGBA8Unorm;
        const Pipeline* two = &device.pipeline({.shaders = {"two.wgsl"}, .colour = format, .more_colours = {format}});
        const Pipeline* sum = &device.pipeline({.shaders = {"sum.wgsl"},
                                                .groups = {{Slot::texture, Slot::texture_array}},
                                                .colour = device.screen_format()});
        const Target chain = graph.texture("chain", {.size = {8, 8}, .mip_levels = 2});
        const Target stack = graph.texture("stack", {.size = {4, 4}, .layers = 3});
        graph.render("two")
            .colour(graph.part(chain, {1}))
            .colour(graph.part(stack, {0, 2}))
            .record([=](RenderEncoder& pass) {
                pass.set_pipeline(*two);
                pass.draw(3);
            });
        graph.render("sum").reads(chain).reads(stack).colour(Target::screen).record([=](RenderEncoder& pass) {
            pass.set_pipeline(*sum);
            pass.bind(0, {chain, stack});
            pass.draw(3);
        });
    });
    EXPECT_EQ(last_pixel(), orange);
    EXPECT_THAT(messages, IsEmpty());
}

TEST_F(GpuTest, DrawsResizesAndSkipsFramesOfNoSize) {
    open();
    EXPECT_TRUE(gpu->is_software());
    EXPECT_FALSE(gpu->screenshot());
    fill_orange();
    fill_orange({100, 0});
    EXPECT_EQ(gpu->commands_recorded(), 0);
    fill_orange({70, 9});
    EXPECT_EQ(gpu->screenshot()->size, (Extent{70, 9}));
    EXPECT_EQ(last_pixel(), orange);
    EXPECT_THAT(messages, IsEmpty());
}

TEST_F(GpuTest, TimesEachPassForItsOwnerAndReportsFramesInOrder) {
    open();
    for (int count = 0; count < 5; ++count) fill_orange();
    gpu->wait_for_frames(0);
    std::vector<std::uint64_t> seen;
    gpu->take_timings([&](const GpuFrameTime& time) {
        seen.push_back(time.frame);
        ASSERT_EQ(time.passes.size(), 1);
        EXPECT_STREQ(time.passes[0].name, "fill");
        EXPECT_EQ(time.passes[0].owner, 7);
        EXPECT_GT(time.passes[0].time, Duration{});
        EXPECT_GE(time.total, time.passes[0].time);
    });
    EXPECT_THAT(seen, ElementsAre(0, 1, 2, 3, 4));
}

TEST_F(GpuTest, WithoutTimestampsFramesAreTimedByCompletion) {
    open({.timestamps = false});
    fill_orange();
    Duration total = Duration::min();
    while (total == Duration::min()) {
        std::this_thread::yield();
        gpu->take_timings([&](const GpuFrameTime& time) {
            EXPECT_THAT(time.passes, IsEmpty());
            total = time.total;
        });
    }
    EXPECT_GT(total, Duration{});
}

TEST_F(GpuTest, ALostDeviceIsReplacedWithItsResidents) {
    open();
    fill_orange();
    gpu->lose_device();
    frame({5, 3}, [](Device& device) { EXPECT_EQ(device.totals().pipelines, 1); });
    EXPECT_EQ(gpu->generation(), 1);
    frame({5, 3}, [&](Device& device) {
        gpu->lose_device();
        device.uniform(1.0F);
        device.write(device.buffer("large", WGPUBufferUsage_Storage, 4U << 20), std::vector<int>(1U << 20));
    });
    fill_orange();
    EXPECT_EQ(last_pixel(), orange);
    EXPECT_THAT(messages, ElementsAre(HasSubstr("lost"), HasSubstr("lost")));
}

TEST_F(GpuTest, AShaderErrorNamesItsFileAndLineAndTheLastGoodPipelineStays) {
    open();
    fill_orange();
    const auto fragment = [](std::string_view body) {
        return text(
            "\xEF\xBB\xBF#include \"triangle.wgsl\"\r\n@fragment fn fragment() -> @location(0) vec4f {{\r\n{}\r\n}}",
            body);
    };
    gpu->shaders().define("fill.wgsl", fragment("  return blue;"));
    gpu->device().wait_for_pipelines();
    fill_orange();
    fill_orange();
    EXPECT_THAT(messages, ElementsAre(AllOf(StartsWith("fill.wgsl:3:10: "), HasSubstr("blue"))));
    EXPECT_EQ(last_pixel(), orange);

    gpu->shaders().define("fill.wgsl", fragment("return vec4f(0, 0, 1, 1);"));
    gpu->device().wait_for_pipelines();
    fill_orange();
    EXPECT_THAT(last_pixel(), ElementsAre(0, 0, 255, 255));
}

TEST_F(GpuTest, AnInvalidPassIsReportedAndTheNextFrameIsDrawn) {
    open();
    frame({5, 3}, [&](Device& device) {
        graph.render("unbound").colour(Target::screen).record([fill = &device.resident<Fill>()](RenderEncoder& pass) {
            pass.set_pipeline(fill->pipeline);
            pass.draw(3);
        });
    });
    EXPECT_THAT(messages, testing::Contains(HasSubstr("WebGPU")));
    fill_orange();
    EXPECT_EQ(last_pixel(), orange);
}

TEST_F(GpuTest, APassThatRunsOnceWaitsForAPipelineThatWasOnlyRequested) {
    open();
    gpu->shaders().define("answer.wgsl", R"(@group(0) @binding(0) var<storage, read_write> answer: u32;
        @compute @workgroup_size(1) fn main() { answer = 42; })");
    const Buffer buffer = gpu->device().buffer("answer", WGPUBufferUsage_Storage | WGPUBufferUsage_CopySrc, 4);
    std::uint32_t answer = 0;
    frame({1, 1}, [&](Device& device) {
        const Pipeline* pipeline = &device.request_pipeline(
            {.shaders = {"answer.wgsl"}, .groups = {{Slot::writable_storage}}, .compute = "main"});
        EXPECT_TRUE(pipeline->pending());
        graph.compute("once").writes(buffer).keep().record([pipeline, &buffer](ComputeEncoder& pass) {
            pass.set_pipeline(*pipeline);
            pass.bind(0, {buffer});
            pass.dispatch(1);
        });
        device.read_later(buffer, 4, [&](auto bytes) { std::memcpy(&answer, bytes.data(), 4); });
    });
    gpu->wait_for_frames(0);
    EXPECT_EQ(answer, 42);
    EXPECT_TRUE(gpu->device().resident<Fill>().pipeline.valid()) << "`pipeline` itself waits";
}

TEST_F(GpuTest, RowsOutsideATextureAreRefused) {
    open();
    const Texture texture = gpu->device().texture("small", {.size = {2, 2}, .usage = WGPUTextureUsage_CopyDst});
    const std::array<std::byte, 16> rows{};
    EXPECT_THROW(gpu->device().write_rows(texture, 0, 1, 8, rows), Misuse);
    EXPECT_THROW(gpu->device().write_rows(texture, 1, 0, 8, rows), Misuse);
}

TEST_F(GpuTest, AGrownBufferKeepsItsContents) {
    open();
    Buffer buffer = gpu->device().buffer("numbers", WGPUBufferUsage_CopySrc, 16);
    std::array<int, 6> read{};
    frame({1, 1}, [&](Device& device) {
        device.write(buffer, std::array{1, 2, 3, 4});
        device.grow(buffer, sizeof(read), true);
        device.write(buffer, std::array{9, 5, 6}, 3);
        device.read_later(buffer, sizeof(read),
                          [&](auto bytes) { std::memcpy(read.data(), bytes.data(), sizeof(read)); });
    });
    gpu->wait_for_frames(0);
    EXPECT_THAT(read, ElementsAre(1, 2, 3, 9, 5, 6));
}

TEST_F(GpuTest, AReservedTextureIsNotAllocatedWhenFirstUsed) {
    open();
    const TextureDescription large{{64, 64}};
    frame({1, 1}, [&](Device&) { graph.reserve(large); });
    const std::size_t textures = gpu->device().totals().textures;
    frame({1, 1}, [&](Device&) { graph.render("use").colour(graph.texture("large", large)).keep(); });
    EXPECT_EQ(gpu->device().totals().textures, textures);
}

TEST_F(GpuTest, ADryRunRecordsDrawsAndSubmitsNothing) {
    open({.dry_run = true});
    fill_orange();
    EXPECT_EQ(gpu->commands_recorded(), 1);
    gpu->take_timings([](const GpuFrameTime&) { FAIL(); });
}

}  // namespace
}  // namespace tactus::gpu
