#include <algorithm>
#include <cmath>
#include <cstring>

#include <tactus/gpu/encoders.hpp>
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
glm::uvec3 grid_for(const RenderView& view, double lights_per_pixel, Extent size) {
    glm::uvec3 grid =
        glm::min(finest_grid, {gpu::workgroups(size.width, 32), gpu::workgroups(size.height, 32), finest_grid.z});
    const double each = std::min(static_cast<double>(view.lights.size() + 3), 3 * lights_per_pixel + 16);
    while (each * grid.x * grid.y * grid.z > static_cast<double>(list_capacity(view.lights.size())))
        grid = {(grid.x + 1) / 2, (grid.y + 1) / 2, grid.z};
    return grid;
}

/// `Reach` in place_lights.wgsl.
struct alignas(16) Reach {
    Vec4 sphere;
    int lamp;
};

struct Slicing {
    glm::uvec3 grid;
    std::uint32_t light_count;
    float near_depth, rate;
    std::uint32_t clustered = 0;
};

/// Spreads the slices over the depths where there are lights, and no others.
Slicing slicing_of(const RenderView& view, const Viewpoint& camera, glm::uvec3 grid) {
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

LightBlock::LightBlock(const LocalLight& light, int lamp_index, float strength)
    : position(light.position), colour(light.colour * strength), lamp(static_cast<float>(lamp_index)) {
    if (strength > 0) inverse_range_squared = 1 / (light.range * light.range);
    if (!light.spot()) return;
    const float edge = std::cos(light.outer_angle);
    const float steepness = 1 / std::max(std::cos(light.inner_angle) - edge, 1e-3F);
    axis = light.direction * steepness;
    offset = -edge * steepness;
}

LightLists::LightLists(gpu::Device& device)
    : lights(device.buffer("lights", WGPUBufferUsage_Storage, RenderView::most_lights * sizeof(LightBlock))),
      clusters(device.buffer("clusters", WGPUBufferUsage_Storage, cluster_header_bytes + 16)),
      seen(device.buffer("lights seen", WGPUBufferUsage_Storage | WGPUBufferUsage_CopySrc, sizeof(Seen))),
      device_(device),
      place_(device.request_pipeline(
          {.shaders = {"tactus/place_lights.wgsl"},
           .groups = {{gpu::Slot::uniform, gpu::Slot::uniform},
                      {gpu::Slot::storage, gpu::Slot::writable_storage, gpu::Slot::writable_storage},
                      {gpu::Slot::uniform, gpu::Slot::unfiltered_texture}},
           .compute = "place_lights"})),
      mark_rows_(cluster_pipeline(device, "mark_rows")),
      list_lights_(cluster_pipeline(device, "list_lights")),
      reaches_(device.buffer("light reaches", WGPUBufferUsage_Storage, RenderView::most_lights * sizeof(Reach))),
      spheres_(device.buffer("light spheres", WGPUBufferUsage_Storage, RenderView::most_lights * sizeof(Vec4))),
      row_bits_(device.buffer("light rows", WGPUBufferUsage_Storage,
                              most_clusters / finest_grid.x * RenderView::most_lights / 8)) {}

void LightLists::upload(const RenderView& view, const ShadowAtlas* atlas) {
    // The lists take tens of megabytes, which only a frame that may wait can allocate when the lights come into view.
    const std::size_t most_lights = view.settings.wait_for_models ? view.lights.size() : RenderView::most_lights;
    device_.grow(clusters, cluster_header_bytes + list_capacity(most_lights) * sizeof(std::uint32_t));
    device_.write(seen, std::array{Seen{}});
    std::byte* blocks = device_.stage(lights, 0, view.lights.size() * sizeof(LightBlock)).data();
    std::byte* reaches = device_.stage(reaches_, 0, view.lights.size() * sizeof(Reach)).data();
    for (std::size_t index = 0; index < view.lights.size(); ++index) {
        const LocalLight& light = view.lights[index];
        const auto [lamp, strength] =
            atlas && index < atlas->lights.size() ? atlas->lights[index] : ShadowAtlas::Light{-1, 1};
        const LightBlock block(light, lamp, strength);
        const Reach reach{{Vec3(light.sphere), strength > 0 ? light.sphere.w : 0}, lamp};
        std::memcpy(blocks + index * sizeof(block), &block, sizeof(block));
        std::memcpy(reaches + index * sizeof(reach), &reach, sizeof(reach));
    }
}

gpu::BufferRange LightLists::add_pass(FrameGraph& graph, const RenderView& view, const Viewpoint& camera,
                                      const SceneTargets& targets, const Occluders& occluders, bool clustered) {
    Slicing slices = slicing_of(view, camera, grid_for(view, view.views[targets.index].lights_per_pixel, targets.size));
    slices.clustered = clustered;
    const gpu::BufferRange slicing = device_.uniform(slices);
    if (view.lights.empty() && !clustered) return slicing;
    auto builder = graph.compute("light clusters", targets.owner).at(targets.at(gpu::Stage::opaque));
    builder.reads(*occluders.pyramid)
        .writes(clusters)
        .record([=, this, block = targets.view](gpu::ComputeEncoder& pass) {
            pass.set_pipeline(place_);
            pass.bind(0, {block, slicing});
            pass.bind(1, {reaches_, spheres_, seen});
            pass.bind(2, {occluders.view, *occluders.pyramid});
            pass.dispatch(gpu::workgroups(slices.light_count, 64));
            if (!clustered) return;
            pass.set_pipeline(mark_rows_);
            pass.bind(0, {block, slicing, spheres_, row_bits_, clusters});
            pass.dispatch(slices.grid.z / 32, slices.grid.y, gpu::workgroups(slices.light_count, 32));
            pass.set_pipeline(list_lights_);
            pass.dispatch(slices.grid.z / 32, slices.grid.y, slices.grid.x);
        });
    return slicing;
}

}  // namespace tactus::render
