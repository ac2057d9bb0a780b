#include <algorithm>

#include <tactus/render/detail/draw_lists.hpp>

namespace tactus::render {
namespace {

/// Of `Draw` and `Visible` in the shaders.
constexpr std::uint64_t draw_bytes = 32, first_visible_offset = 20, visible_bytes = 8;

struct CullViews {
    std::uint32_t count, draws_each, excluded, padding;
    std::array<Frustum, DrawLists::most_views> frusta;
};

const gpu::Pipeline& cull_pipeline(gpu::Device& device, const char* entry) {
    using enum gpu::Slot;
    return device.request_pipeline(
        {.shaders = {"tactus/cull.wgsl"},
         .groups = {{uniform, uniform, uniform},
                    {storage, storage, storage, writable_storage, storage, storage, storage, writable_storage}},
         .compute = entry});
}

}  // namespace

Frustum::Frustum(const Viewpoint& view, std::uint32_t height, float stray)
    : planes{},
      eye(view.eye),
      perspective(view.perspective ? 1 : 0),
      pixels_per_metre(view.pixels_per_metre(height)),
      tolerance(stray),
      smallest(stray / 2),
      plane_count(6) {
    std::ranges::copy(view.planes(), planes.begin());
}

// The volume is swept towards the light. The faces that light leaves by stay, and each edge between one of those and a
// face that light enters by gives a plane that runs along the light.
void Frustum::keep_casters(const Viewpoint& receivers, Vec3 direction, float margin) {
    const std::array<Vec4, 6> faces = receivers.planes();
    plane_count = 0;
    const auto add = [&](Vec4 plane) {
        const float length = glm::length(Vec3(plane));
        if (length > 1e-4F && plane_count < planes.size())
            planes[plane_count++] = plane / length + Vec4(0, 0, 0, margin);
    };
    for (std::size_t exit = 0; exit < faces.size(); ++exit) {
        const float leaving = -glm::dot(Vec3(faces[exit]), direction);
        if (leaving < 0) continue;
        add(faces[exit]);
        for (std::size_t entry = 0; entry < faces.size(); ++entry) {
            const float entering = glm::dot(Vec3(faces[entry]), direction);
            const bool neighbours = entry / 2 != exit / 2;
            if (entering > 0 && neighbours) add(faces[exit] * entering + faces[entry] * leaving);
        }
    }
}

DrawLists::DrawLists(gpu::Device& device)
    : device_(device),
      scene_(device.resident<GpuScene>()),
      classify_(cull_pipeline(device, "classify")),
      allocate_(cull_pipeline(device, "allocate")),
      results_(device.buffer(
          "draws",
          WGPUBufferUsage_Storage | WGPUBufferUsage_Indirect | WGPUBufferUsage_Vertex | WGPUBufferUsage_CopySrc, 4096)),
      visible_(device.buffer("visible", WGPUBufferUsage_Storage, 4096)) {}

std::size_t DrawLists::reserve(std::size_t views) {
    const std::uint64_t view_bytes = (scene_.models.draws() + 1) * draw_bytes;
    views = std::min<std::size_t>(views, gpu::max_storage_binding_bytes / view_bytes);
    device_.grow(results_, views * view_bytes);
    // Local lights see little of a large scene, so only four views need room for all of it.
    const std::uint64_t parts = scene_.models.part_instances();
    const std::uint64_t listed = std::min(parts * views, parts * 4 + (1U << 20));
    device_.grow(visible_, std::min(listed * visible_bytes, gpu::max_storage_binding_bytes));
    return views;
}

void DrawLists::add_cull_pass(FrameGraph& graph, const char* name, int owner, std::span<const Frustum> frusta,
                              std::uint32_t excluded) {
    CullViews views{static_cast<std::uint32_t>(frusta.size()), scene_.models.draws(), excluded};
    std::ranges::copy(frusta, views.frusta.begin());
    const std::array uniforms{device_.uniform(views), device_.uniform(0U), device_.uniform(1U)};
    device_.write(results_, std::array{Counts{}});

    graph.compute(name, owner)
        .reads(scene_.poses.buffer())
        .reads(scene_.looks.buffer())
        .writes(results_)
        .record([this, uniforms, count = views.count](gpu::ComputeEncoder& pass) {
            const ModelTable& models = scene_.models;
            pass.set_pipeline(classify_);
            pass.bind(0, {uniforms[0], uniforms[1], scene_.page_sizes});
            pass.bind(1, {scene_.poses.buffer(), scene_.looks.buffer(), models.part_buffer, visible_,
                          scene_.deformations.buffer(), models.model_buffer, models.level_buffer, results_});
            pass.dispatch(page_rows / 64, scene_.pages);
            pass.set_pipeline(allocate_);
            pass.dispatch(gpu::workgroups(models.draws(), 64), count);
            pass.set_pipeline(classify_);
            pass.bind(0, {uniforms[0], uniforms[2], scene_.page_sizes});
            pass.dispatch(page_rows / 64, scene_.pages);
        });
}

gpu::PassBuilder<gpu::RenderEncoder> DrawLists::add_draw_pass(FrameGraph& graph, const char* name, int owner) const {
    return graph.render(name, owner).reads(results_).reads(scene_.poses.buffer()).reads(scene_.looks.buffer());
}

void DrawLists::draw(gpu::RenderEncoder& pass, std::size_t view, const ViewGroup& group, Choose choose,
                     std::span<const gpu::Binding> lighting) const {
    const Batch* previous = nullptr;
    for (const Batch* batch : scene_.models.opaque_batches()) {
        const std::uint64_t instances = std::uint64_t{scene_.models.row(batch->model).entities} * batch->parts;
        const gpu::Pipeline* pipeline = choose(*batch);
        if (instances == 0 || !pipeline) continue;
        batch->bind(pass, *pipeline);
        scene_.bind(pass, visible_, *batch, previous);
        if (!std::exchange(previous, batch)) {
            group.bind(pass);
            if (!lighting.empty()) pass.bind(3, lighting);
        }
        std::uint64_t offset = sizeof(Counts) + (view * scene_.models.draws() + batch->first_draw) * draw_bytes;
        for (auto left = std::min<std::uint64_t>(instances, batch->draws()); left > 0; --left, offset += draw_bytes) {
            pass.set_vertices(0, results_, offset + first_visible_offset);
            pass.draw_indexed_indirect(results_, offset);
        }
    }
}

}  // namespace tactus::render
