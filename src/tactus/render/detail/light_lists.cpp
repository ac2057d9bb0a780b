#include <algorithm>
#include <cmath>
#include <cstring>

#include <tactus/render/detail/light_lists.hpp>

namespace tactus::render {
namespace {

constexpr glm::uvec3 finest_grid{64, 36, 64};
/// `most_clusters` in clusters.wgsl.
constexpr std::uint64_t most_clusters = std::uint64_t{finest_grid.x} * finest_grid.y * finest_grid.z;
constexpr std::uint64_t cluster_header_bytes = 16 + most_clusters * 8;

/// Of all lists together. Any one cluster may have all the lights.
std::uint64_t list_capacity(std::size_t lights) { return most_clusters * std::min<std::size_t>(lights + 3, 64); }

/// Tiles of about 32 pixels, or larger ones where so many lights overlap that their lists might not fit.
glm::uvec3 grid_for(const RenderView& view, Extent size) {
    glm::uvec3 grid =
        glm::min(finest_grid, {gpu::workgroups(size.width, 32), gpu::workgroups(size.height, 32), finest_grid.z});
    const double each = std::min(static_cast<double>(view.lights.size() + 3), 3 * view.lights_per_pixel + 16);
    while (each * grid.x * grid.y * grid.z > static_cast<double>(list_capacity(view.lights.size())))
        grid = {(grid.x + 1) / 2, (grid.y + 1) / 2, grid.z};
    return grid;
}

/// `Light` in lighting.wgsl.
struct LightBlock {
    Vec3 position;
    float inverse_range_squared;
    Vec3 colour;
    float shadow_tile;
    Vec3 axis{0};
    float offset = 1;
};

struct Slicing {
    glm::uvec3 grid;
    std::uint32_t light_count;
    float near_depth, rate;
    std::uint32_t clustered = 0, simple = 0;
};

/// Spreads the slices over the depths where there are lights, and no others.
Slicing slicing_of(const RenderView& view, glm::uvec3 grid) {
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
    return {grid, static_cast<std::uint32_t>(view.lights.size()), nearest,
            static_cast<float>(grid.z) / std::fmax(span, 1e-3F)};
}

const gpu::Pipeline& cluster_pipeline(gpu::Device& device, const char* entry) {
    using enum gpu::Slot;
    return device.request_pipeline({.shaders = {"tactus/assign_lights.wgsl"},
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
                              most_clusters / finest_grid.x * RenderView::most_lights / 8)) {}

void LightLists::upload(const RenderView& view, Extent size, const ShadowAtlas* atlas, bool clustered, bool simple) {
    // The lists take tens of megabytes, which only a frame that may wait can allocate when the lights come into view.
    const std::size_t most_lights = view.settings.wait_for_models ? view.lights.size() : RenderView::most_lights;
    device_.grow(clusters, cluster_header_bytes + list_capacity(most_lights) * sizeof(std::uint32_t));
    grid_ = grid_for(view, size);
    Slicing slices = slicing_of(view, grid_);
    slices.clustered = clustered;
    slices.simple = simple;
    slicing = device_.uniform(slices);
    std::byte* out = device_.stage(lights, 0, view.lights.size() * sizeof(LightBlock)).data();
    for (std::size_t index = 0; index < view.lights.size(); ++index, out += sizeof(LightBlock)) {
        const LocalLight& light = view.lights[index];
        LightBlock block{light.position, 1 / (light.range * light.range), light.colour,
                         static_cast<float>(atlas && index < atlas->lights ? atlas->first_tile[index] : -1)};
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
        pass.dispatch(grid_.z / 32, grid_.y, words);
        pass.set_pipeline(list_lights_);
        pass.dispatch(grid_.z / 32, grid_.y, grid_.x);
    });
}

}  // namespace tactus::render
