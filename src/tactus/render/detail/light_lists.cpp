#include <algorithm>
#include <cmath>
#include <cstring>

#include <tactus/render/detail/light_lists.hpp>

namespace tactus::render {
namespace {

/// `cluster_grid` in clusters.wgsl.
constexpr std::uint32_t grid_columns = 32, grid_rows = 18, grid_slices = 32;
constexpr std::uint64_t cluster_count = std::uint64_t{grid_columns} * grid_rows * grid_slices;
constexpr std::uint64_t cluster_header_bytes = 8 + cluster_count * 8;
/// On average. Any one cluster may have all the lights.
constexpr std::size_t most_lights_per_cluster = 512;

/// `Light` in lighting.wgsl.
struct LightBlock {
    Vec3 position;
    float inverse_range_squared;
    Vec3 colour;
    int shadow;
    Vec3 axis{0};
    float offset = 1;
};

struct Slicing {
    float near_depth, rate;
    std::uint32_t light_count;
};

/// Spreads the slices over the depths where there are lights, and no others.
Slicing slicing_of(const RenderView& view) {
    const Viewpoint& camera = view.camera;
    float nearest = camera.far_plane, furthest = camera.near_plane;
    for (const LocalLight& light : view.lights) {
        const float depth = camera.to_view(Vec3(light.sphere)).z;
        nearest = std::min(nearest, depth - light.sphere.w);
        furthest = std::max(furthest, depth + light.sphere.w);
    }
    furthest = std::min(furthest, camera.far_plane);
    nearest = std::max({std::min(nearest, furthest), camera.near_plane, camera.perspective ? furthest / 200 : -1e30F});
    const float span = camera.perspective ? std::log2(furthest / nearest) : furthest - nearest;
    return {nearest, grid_slices / std::fmax(span, 1e-3F), static_cast<std::uint32_t>(view.lights.size())};
}

const gpu::Pipeline& cluster_pipeline(gpu::Device& device, const char* entry) {
    using enum gpu::Slot;
    return device.pipeline({.shaders = {"tactus/assign_lights.wgsl"},
                            .groups = {{uniform, uniform, storage, writable_storage, writable_storage}},
                            .compute = entry});
}

}  // namespace

LightLists::LightLists(gpu::Device& device)
    : lights(device.buffer("lights", WGPUBufferUsage_Storage, RenderView::most_lights * sizeof(LightBlock))),
      clusters(device.buffer("clusters", WGPUBufferUsage_Storage, cluster_header_bytes + 16)),
      device_(device),
      mark_rows_(cluster_pipeline(device, "mark_rows")),
      list_lights_(cluster_pipeline(device, "list_lights")),
      spheres_(device.buffer("light spheres", WGPUBufferUsage_Storage, RenderView::most_lights * sizeof(Vec4))),
      row_bits_(device.buffer("light rows", WGPUBufferUsage_Storage,
                              cluster_count / grid_columns * RenderView::most_lights / 8)) {}

void LightLists::reserve(const RenderView& view) {
    device_.grow(clusters,
                 cluster_header_bytes + cluster_count * 4 * std::min(view.lights.size(), most_lights_per_cluster));
}

void LightLists::upload(const RenderView& view, const ShadowAtlas* atlas) {
    slicing = device_.uniform(slicing_of(view));
    std::byte* out = device_.stage(lights, 0, view.lights.size() * sizeof(LightBlock)).data();
    for (std::size_t index = 0; index < view.lights.size(); ++index, out += sizeof(LightBlock)) {
        const LocalLight& light = view.lights[index];
        LightBlock block{light.position, 1 / (light.range * light.range), light.colour,
                         atlas && index < atlas->lights ? atlas->first_tile[index] : -1};
        if (light.spot()) {
            const float edge = std::cos(light.outer_angle);
            const float steepness = 1 / std::max(std::cos(light.inner_angle) - edge, 1e-3F);
            block.axis = light.direction * steepness;
            block.offset = -edge * steepness;
        }
        std::memcpy(out, &block, sizeof(block));
    }
}

void LightLists::add_cluster_pass(FrameGraph& graph, int owner, const RenderView& view, gpu::BufferRange camera) {
    std::byte* out = device_.stage(spheres_, 0, view.lights.size() * sizeof(Vec4)).data();
    for (const LocalLight& light : view.lights) {
        const Vec4 sphere(view.camera.to_view(Vec3(light.sphere)), light.sphere.w);
        std::memcpy(std::exchange(out, out + sizeof(sphere)), &sphere, sizeof(sphere));
    }
    device_.write(clusters, std::array{0U});
    const std::uint32_t words = gpu::workgroups(view.lights.size(), 32);
    graph.compute("light clusters", owner).writes(clusters).record([this, camera, words](gpu::ComputeEncoder& pass) {
        pass.set_pipeline(mark_rows_);
        pass.bind(0, {camera, slicing, spheres_, row_bits_, clusters});
        pass.dispatch(1, grid_rows, words);
        pass.set_pipeline(list_lights_);
        pass.dispatch(1, grid_rows, grid_slices);
    });
}

}  // namespace tactus::render
