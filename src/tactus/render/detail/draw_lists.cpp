#include <algorithm>

#include <tactus/render/detail/draw_lists.hpp>

namespace tactus::render {
namespace {

/// Of `Results`, `Draw` and `Candidate` in draw_lists.wgsl, and `Visible` in instances.wgsl.
constexpr std::uint64_t header_bytes = 32, draw_bytes = 8, candidate_bytes = 12, visible_bytes = 8;
/// Of an indirect draw. Without multi-draw, its first place in the list of visible parts follows.
constexpr std::uint64_t argument_bytes = 20, argument_bytes_with_first = 24;
/// The CPU does not know how many candidates there are, so at most this many workgroups share them out.
constexpr std::uint32_t most_workgroups = 1024;

const gpu::Pipeline& cull_pipeline(gpu::Device& device, const char* entry) {
    using enum gpu::Slot;
    return device.request_pipeline({.shaders = {"tactus/cull.wgsl"},
                                    .groups = {{uniform, uniform, writable_storage, writable_storage, storage},
                                               gpu::GroupLayout(5, storage),
                                               {uniform, unfiltered_texture}},
                                    .compute = entry});
}

const gpu::Pipeline& fill_pipeline(gpu::Device& device, const char* entry) {
    using enum gpu::Slot;
    return device.request_pipeline({.shaders = {"tactus/fill_draws.wgsl"},
                                    .groups = {{uniform, uniform, writable_storage, writable_storage, storage,
                                                writable_storage, writable_storage}},
                                    .constants = {{"multi_draw", device.features().multi_draw}},
                                    .compute = entry});
}

}  // namespace

/// A cull is done with the candidates before the next begins, so all lists use one buffer.
struct DrawLists::Shared {
    explicit Shared(gpu::Device& device)
        : classify(cull_pipeline(device, "classify")),
          retest(cull_pipeline(device, "retest")),
          restart(fill_pipeline(device, "restart")),
          allocate(fill_pipeline(device, "allocate")),
          fill(fill_pipeline(device, "fill")),
          candidates(device.buffer("candidates", WGPUBufferUsage_Storage, 4096)),
          early(device.buffer("early", WGPUBufferUsage_Uniform, 4)),
          late(device.buffer("late", WGPUBufferUsage_Uniform, 4)) {
        device.write(late, std::array{1U});
    }

    const gpu::Pipeline &classify, &retest, &restart, &allocate, &fill;
    gpu::Buffer candidates, early, late;
};

DrawLists::DrawLists(gpu::Device& device)
    : device_(device),
      scene_(device.resident<GpuScene>()),
      shared_(device.resident<Shared>()),
      results_(device.buffer("cull results", WGPUBufferUsage_Storage | WGPUBufferUsage_CopySrc, 4096)),
      arguments_(
          device.buffer("draws", WGPUBufferUsage_Storage | WGPUBufferUsage_Indirect | WGPUBufferUsage_Vertex, 4096)),
      visible_(device.buffer("visible", WGPUBufferUsage_Storage, 4096)) {}

std::size_t DrawLists::begin_frame(std::size_t views) {
    const std::uint64_t view_bytes = draws_each() * argument_bytes_with_first + header_bytes;
    views = std::min<std::size_t>(views, gpu::max_storage_binding_bytes / view_bytes);
    device_.grow(arguments_, views * view_bytes);
    device_.grow(results_, header_bytes + views * draws_each() * draw_bytes);
    // Local lights see little of a large scene, so only four views need room for all of it.
    const std::uint64_t parts = scene_.models.part_instances();
    const std::uint64_t listed =
        std::min({parts * views, parts * 4 + (1U << 20), gpu::max_storage_binding_bytes / candidate_bytes - 1});
    device_.grow(visible_, listed * visible_bytes);
    device_.grow(shared_.candidates, listed * candidate_bytes);
    device_.write(results_, std::array{Counts{}});
    return views;
}

void DrawLists::add_cull_pass(FrameGraph& graph, const Cull& cull, bool late) {
    auto builder = graph.compute(cull.name, cull.owner).at(cull.place).modifies(results_);
    builder.reads(scene_.poses.buffer()).reads(scene_.instance_data.buffer()).reads(*cull.occluders.pyramid);
    builder.record([this, cull, late](gpu::ComputeEncoder& pass) {
        const ModelTable& models = scene_.models;
        const std::uint32_t sharing =
            std::min(gpu::workgroups(models.part_instances() * cull.count, 64), most_workgroups);
        const auto sort_with = [&](const gpu::Pipeline& pipeline) {
            pass.set_pipeline(pipeline);
            pass.bind(0, {cull.views, late ? shared_.late : shared_.early, shared_.candidates, results_,
                          models.level_buffer, visible_, arguments_});
        };
        if (!late) {
            sort_with(shared_.restart);
            pass.dispatch(1);
        }
        pass.set_pipeline(late ? shared_.retest : shared_.classify);
        pass.bind(0, {cull.views, scene_.page_sizes, shared_.candidates, results_, models.level_buffer});
        pass.bind(1, {scene_.poses.buffer(), scene_.instance_data.buffer(), models.part_buffer, models.model_buffer,
                      scene_.deformations.buffer()});
        pass.bind(2, {cull.occluders.view, *cull.occluders.pyramid});
        pass.dispatch(late ? sharing : page_rows / 64, late ? 1 : scene_.pages);
        sort_with(shared_.allocate);
        pass.dispatch(gpu::workgroups(models.draws(), 64), cull.count);
        pass.set_pipeline(shared_.fill);
        pass.dispatch(sharing);
    });
}

gpu::PassBuilder<gpu::RenderEncoder> DrawLists::add_draw_pass(FrameGraph& graph, const char* name, int owner,
                                                              gpu::Place place) const {
    return graph.render(name, owner).at(place).reads(results_).reads(scene_.skinned);
}

void DrawLists::draw(gpu::RenderEncoder& pass, std::size_t view, std::initializer_list<gpu::Binding> group,
                     const VisibleCounts& visible_counts, Choose choose) const {
    const bool multi_draw = device_.features().multi_draw;
    bool bound = false;
    for (const Batch* batch : scene_.models.opaque_batches()) {
        const std::uint32_t entities =
            visible_counts.count(batch->model, scene_.models.row(batch->model).entities, batch->animated);
        const gpu::Pipeline* pipeline = entities == 0 ? nullptr : choose(*batch);
        if (!pipeline) continue;
        batch->bind(pass, *pipeline);
        if (!bound) {
            pass.bind(0, group);
            scene_.bind(pass, visible_);
            // The fourth word of a draw is always zero.
            if (multi_draw) pass.set_vertices(0, arguments_, 12);
            bound = true;
        }
        const std::uint64_t first = view * draws_each() + batch->first_draw;
        const auto draws =
            static_cast<std::uint32_t>(std::min<std::uint64_t>(std::uint64_t{entities} * batch->parts, batch->draws()));
        if (multi_draw) {
            pass.multi_draw_indexed_indirect(arguments_, first * argument_bytes, draws);
            continue;
        }
        for (std::uint64_t draw = first; draw < first + draws; ++draw) {
            pass.set_vertices(0, arguments_, draw * argument_bytes_with_first + argument_bytes);
            pass.draw_indexed_indirect(arguments_, draw * argument_bytes_with_first);
        }
    }
}

}  // namespace tactus::render
