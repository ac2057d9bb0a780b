#include <tactus/render/detail/depth_pyramid.hpp>
#include <tactus/render/detail/uniforms.hpp>

namespace tactus::render {
namespace {

/// Of each side, in a texel of the first level.
constexpr std::uint32_t first_level_pixels = 4;

/// `Occluders` in occluders.wgsl.
struct OccluderBlock {
    Mat4 clip_from_world{1};
    std::array<Vec4, 3> axes{};
    Vec2 size{0};
};

struct NoOccluders {
    explicit NoOccluders(gpu::Device& device)
        : view(device.buffer("no occluders", WGPUBufferUsage_Uniform, sizeof(OccluderBlock))),
          pyramid(device.texture("no occluders", {{1, 1}, WGPUTextureFormat_R32Float})) {}

    gpu::Buffer view;
    gpu::Texture pyramid;
};

const gpu::Pipeline& pyramid_pipeline(gpu::Device& device, const char* entry, gpu::Slot source) {
    return device.request_pipeline({.shaders = {"tactus/depth_pyramid.wgsl"},
                                    .groups = {{gpu::Slot::uniform, source, gpu::Slot::output_float}},
                                    .compute = entry});
}

}  // namespace

Occluders Occluders::none(gpu::Device& device) {
    const auto& nothing = device.resident<NoOccluders>();
    return {gpu::Binding(nothing.view).range, &nothing.pyramid};
}

DepthPyramid::DepthPyramid(gpu::Device& device)
    : device_(device),
      first_(pyramid_pipeline(device, "first_level", gpu::Slot::depth)),
      next_(pyramid_pipeline(device, "next_level", gpu::Slot::unfiltered_texture)) {}

void DepthPyramid::reserve(Extent capacity) {
    // Mip levels round down, so every side has to halve evenly.
    const Extent size = capacity.divided_by(first_level_pixels).rounded_up_to(1U << (levels - 1));
    if (size == texture_.description.size) return;
    texture_ =
        device_.texture("depth pyramid", {size, WGPUTextureFormat_R32Float, WGPUTextureUsage_StorageBinding, levels});
    forget();
}

void DepthPyramid::add_pass(FrameGraph& graph, const SceneTargets& targets, const Viewpoint& camera) {
    camera_ = camera;
    size_ = targets.size;
    std::array<gpu::BufferRange, levels> source_sizes;
    for (std::uint32_t level = 0; level < levels; ++level)
        source_sizes[level] = device_.uniform(level == 0 ? size_ : size_.divided_by(first_level_pixels << (level - 1)));
    auto builder = graph.compute("depth pyramid", targets.owner).at(targets.at(gpu::Stage::opaque));
    builder.reads(targets.depth)
        .writes(texture_)
        .record([this, source_sizes, depth = targets.depth](gpu::ComputeEncoder& pass) {
            for (std::uint32_t level = 0; level < levels; ++level) {
                const gpu::Binding source = level == 0 ? gpu::Binding(depth) : texture_.view_of({level - 1});
                const Extent groups = size_.divided_by(8 * first_level_pixels << level);
                pass.set_pipeline(level == 0 ? first_ : next_);
                pass.bind(0, {source_sizes[level], source, texture_.view_of({level})});
                pass.dispatch(groups.width, groups.height);
            }
        });
}

Occluders DepthPyramid::occluders() const {
    const OccluderBlock block{camera_.clip_from_world(),
                              {Vec4(camera_.right, 0), Vec4(camera_.up, 0), Vec4(camera_.forward, 0)},
                              to_vec(size_)};
    return {device_.uniform(block), &texture_};
}

}  // namespace tactus::render
