#include <cmath>
#include <cstring>

#include <tactus/render/detail/probes.hpp>
#include <tactus/render/detail/traced_scene.hpp>

namespace tactus::render {
namespace {

/// As in probe_grid.wgsl, probe_state.wgsl and gather_light.wgsl.
constexpr std::uint32_t probe_buckets = 2048, grid_probes = 4 * probe_buckets, eye_probes = 8, rays_each = 256,
                        request_stride = 6;
constexpr std::uint64_t key_bytes = std::uint64_t{4} * grid_probes, probe_bytes = 2256, state_bytes = 880,
                        demand_bytes = 20, ray_bytes = 16, job_counts_bytes = 32,
                        job_header_bytes = job_counts_bytes + 64;
constexpr float finest_probe_level = -7, usual_first_level = -1;

/// While they settle, all probes are traced in this many steps, each of which then has room for its share.
constexpr std::uint32_t settling_period = 8, most_jobs = grid_probes / settling_period;
/// The widest spacing, as a share of a picture's mean side, and at the least in pixels.
constexpr float spacing_share = 0.11F, least_spacing_pixels = 16;

/// `Update` in probe_state.wgsl.
struct UpdateBlock {
    std::uint32_t step, epoch, budget, capacity, period, light_count;
    alignas(16) std::array<Vec4, eye_probes> eyes{};
};

/// `Traced` in rays.wgsl.
struct TracedBlock {
    Affine unit_from_world;
    std::uint32_t root;
};

gpu::GroupLayout surroundings_layout() {
    using enum gpu::Slot;
    return {uniform, cube, sampler, uniform, storage};
}

const gpu::Pipeline& choosing_pipeline(gpu::Device& device, const char* entry) {
    using enum gpu::Slot;
    return device.request_pipeline(
        {.shaders = {"tactus/choose_probes.wgsl"},
         .groups = {{uniform, uniform, writable_storage, writable_storage, writable_storage}, {writable_storage}},
         .compute = entry});
}

const gpu::Pipeline& job_pipeline(gpu::Device& device, bool traces) {
    using enum gpu::Slot;
    gpu::PipelineDescription description{
        .shaders = {"tactus/integrate_probes.wgsl"},
        .groups = {{uniform, uniform, storage, writable_storage, writable_storage}, {writable_storage}},
        .compute = "integrate"};
    if (traces) {
        description.shaders = {"tactus/trace_probes.wgsl"};
        description.groups.push_back({uniform, storage});
        description.groups.push_back(surroundings_layout());
        description.groups.back().push_back(storage);
        description.compute = "trace";
    }
    return device.request_pipeline(description);
}

const gpu::Pipeline& gathering_pipeline(gpu::Device& device, const char* entry) {
    using enum gpu::Slot;
    return device.request_pipeline(
        {.shaders = {"tactus/gather_light.wgsl"},
         .groups = {{uniform}, {writable_storage}, {depth, integer_texture, output_integer}, surroundings_layout()},
         .compute = entry});
}

gpu::TextureDescription gathered_description(Extent capacity) {
    const std::uint32_t side = bounce_levels.back().side;
    return {{gpu::workgroups(capacity.width, side), gpu::workgroups(capacity.height, side)},
            WGPUTextureFormat_RGBA32Uint,
            WGPUTextureUsage_StorageBinding};
}

}  // namespace

/// `Bounce` in surroundings.wgsl.
struct Probes::BounceBlock {
    std::uint32_t step = 0, eye_probe = 0;
    float spacing = 1, first_level = 0;
    std::uint32_t side = 1, reflection_steps = 0;
};

Probes::Pipelines::Pipelines(gpu::Device& device)
    : admit(choosing_pipeline(device, "admit")),
      choose(choosing_pipeline(device, "choose")),
      trace(job_pipeline(device, true)),
      integrate(job_pipeline(device, false)),
      request(gathering_pipeline(device, "request")),
      gather(gathering_pipeline(device, "gather")) {}

bool Probes::Pipelines::pending() const {
    return std::ranges::any_of(std::array{&admit, &choose, &trace, &integrate, &request, &gather},
                               &gpu::Pipeline::pending);
}

Probes::Probes(gpu::Device& device, const SkyLight& sky)
    : device_(device),
      sky_(sky),
      none_(device.buffer("no probes", WGPUBufferUsage_Storage, key_bytes + probe_bytes)),
      uniforms_(device, 128U << 10) {}

void Probes::request_pipelines() {
    if (!pipelines_) pipelines_ = std::make_unique<Pipelines>(device_);
}

bool Probes::is_ready(const RenderView& frame) {
    if (!allocation_.started()) {
        allocation_.start(device_, frame.settings.wait_for_models, [](gpu::Device& device) {
            constexpr WGPUBufferUsage usage = WGPUBufferUsage_Storage;
            constexpr std::uint64_t all = grid_probes + eye_probes, jobs = most_jobs + eye_probes;
            return Buffers{
                device.buffer("probes", usage, key_bytes + all * probe_bytes),
                device.buffer("probe states", usage, all * state_bytes),
                device.buffer("probe demand", usage, grid_probes * demand_bytes),
                device.buffer("probe jobs", usage | WGPUBufferUsage_CopySrc | WGPUBufferUsage_Indirect,
                              job_header_bytes + 4 * jobs),
                device.buffer("probe rays", usage, jobs * rays_each * ray_bytes),
                device.buffer("bouncing lights", usage, RenderView::most_bouncing_lights * sizeof(LightBlock))};
        });
    }
    const bool waits = frame.settings.wait_for_models || order_.settling_rounds > 0;
    return allocation_.get(waits) && (frame.settings.wait_for_models || !pipelines_->pending());
}

void Probes::add_update(FrameGraph& graph, const RenderView& frame, const BounceOrder* order,
                        gpu::BufferRange atmosphere) {
    had_probes_ = std::exchange(buffers_, nullptr) != nullptr;
    uniforms_.restart();
    frame_ = &frame;
    order_ = order ? *order : BounceOrder{};
    const TracedTree* tree = device_.resident<TracedScene>().tree();
    // A frame that waits gains nothing by having them early.
    if (tree || (frame.picture.bounce_light && !frame.settings.wait_for_models)) request_pipelines();
    if (!order_.level || !tree || !is_ready(frame)) {
        traced_ = 0;
        return;
    }
    buffers_ = allocation_.get(false);
    level_ = frame.software ? order_.level->for_software() : *order_.level;
    atmosphere_ = atmosphere;
    traced_block_ = uniforms_.add(TracedBlock{tree->unit_from_own(), tree->root().value_or(0)});
    follow_lights(frame);
    add_step(graph, {0, gpu::Stage::opaque}, 0);
    device_.read_later(buffers_->jobs, job_counts_bytes, [this, turn = step_ % 4](std::span<const std::byte> bytes) {
        std::memcpy(&traced_, &bytes[turn * sizeof(traced_)], sizeof(traced_));
    });
}

void Probes::follow_lights(const RenderView& frame) {
    const auto note = [&](const auto& value) { inputs_.append_range(std::as_bytes(std::span(&value, 1))); };
    inputs_.clear();
    inputs_.reserve(RenderView::most_bouncing_lights * sizeof(LightBlock) + 2 * sizeof(AtmosphereBlock));
    for (const LocalLight& light : frame.bouncing_lights) note(LightBlock(light, light.shadows ? 0 : -1, 1));
    device_.write_bytes(buffers_->lights, 0, inputs_);

    AtmosphereBlock atmosphere(frame, {});
    atmosphere.exposure = 1;
    note(atmosphere);
    note(frame.sky_image_version);
    note(device_.resident<TracedScene>().digest());
    if (inputs_ != last_inputs_) ++epoch_;
    std::swap(inputs_, last_inputs_);
}

Probes::BounceBlock Probes::block_for(const CameraView* view) const {
    const auto& scene = device_.resident<TracedScene>();
    if (!buffers_ || (view && (view->layers & scene.layers()) == 0)) return {};
    // A small scene still has some probes across it.
    BounceBlock block{
        .step = step_,
        .first_level = std::clamp(std::floor(std::log2(scene.extent() / 6)), finest_probe_level, usual_first_level),
        .side = level_.side};
    if (!view) return block;
    const Vec2 size = 2.0F * view->camera.half_size;
    block.eye_probe = grid_probes + static_cast<std::uint32_t>(view->slot % eye_probes);
    block.spacing = std::max(spacing_share * std::sqrt(size.x * size.y),
                             least_spacing_pixels * size.y / static_cast<float>(view->size.height));
    return block;
}

std::array<gpu::Binding, 5> Probes::bindings(gpu::BufferRange bounce) const {
    return {sky_.irradiance, sky_.reflections(), device_.sampler(), bounce, buffers_ ? buffers_->probes : none_};
}

void Probes::add_step(FrameGraph& graph, gpu::Place place, std::uint32_t period) {
    const std::uint32_t budget = level_.probes;
    // Which probes miss a full list differs from run to run.
    const std::uint32_t capacity = period > 0 || frame_->settings.wait_for_models ? most_jobs : 2 * budget;
    UpdateBlock block{++step_,  epoch_, budget,
                      capacity, period, static_cast<std::uint32_t>(frame_->bouncing_lights.size())};
    for (const CameraView& view : frame_->views) {
        if (block_for(&view).step != 0) block.eyes[view.slot % eye_probes] = {view.camera.eye, 1};
    }
    auto builder =
        graph.compute("probes", order_.owner).at(place).reads(sky_.irradiance).modifies(buffers_->probes).keep();
    builder.record([this, update = uniforms_.add(block), bounce = uniforms_.add(block_for(nullptr)),
                    workgroups = job_counts_bytes + step_ % 4 * sizeof(glm::uvec4)](gpu::ComputeEncoder& pass) {
        const Buffers& all = *buffers_;
        pass.set_pipeline(pipelines_->admit);
        pass.bind(0, {update, atmosphere_, all.jobs, all.states, all.probes});
        pass.bind(1, {all.demand});
        pass.dispatch(probe_buckets / 64);
        pass.set_pipeline(pipelines_->choose);
        pass.dispatch(grid_probes / 64);

        const std::array<gpu::Binding, 5> around = bindings(bounce);
        pass.set_pipeline(pipelines_->trace);
        pass.bind(0, {update, atmosphere_, all.jobs, all.states, all.rays});
        pass.bind(1, {all.demand});
        pass.bind(2, {traced_block_, device_.resident<TracedScene>().buffer()});
        pass.bind(3, {around[0], around[1], around[2], around[3], around[4], all.lights});
        pass.dispatch_indirect(all.jobs, workgroups);
        pass.set_pipeline(pipelines_->integrate);
        pass.bind(1, {all.probes});
        pass.dispatch_indirect(all.jobs, workgroups + sizeof(std::uint32_t));
    });
}

Probes::Gathered Probes::add_view(FrameGraph& graph, const View& view) {
    const auto bounce = [&] {
        BounceBlock block = block_for(&view.camera);
        block.reflection_steps = view.reflection_steps;
        return uniforms_.add(block);
    };
    if (block_for(&view.camera).step == 0) return {gpu::Target::none, bindings(bounce())};

    const gpu::Target texture = graph.texture("gathered light", gathered_description(view.targets.capacity));
    // At a very low frame rate every frame is a cut.
    constexpr std::uint32_t steps_between_cuts = 30;
    const bool has_jumped = view.camera.cut && step_ - settled_step_ >= steps_between_cuts;
    const bool is_fresh =
        has_jumped || view.camera.is_new || !had_probes_ || device_.resident<TracedScene>().has_new_models();
    for (std::uint32_t round = 0; is_fresh && round < order_.settling_rounds; ++round) {
        add_view_pass(graph, view, bounce(), texture, false);
        for (std::uint32_t step = 0; step < settling_period; ++step)
            add_step(graph, view.targets.at(gpu::Stage::opaque), settling_period);
    }
    if (is_fresh) settled_step_ = step_;
    const gpu::BufferRange block = bounce();
    add_view_pass(graph, view, block, texture, true);
    return {texture, bindings(block)};
}

void Probes::add_view_pass(FrameGraph& graph, const View& view, gpu::BufferRange bounce, gpu::Target output,
                           bool gathers) const {
    auto builder = graph.compute("bounce light", order_.owner).at(view.targets.at(gpu::Stage::opaque)).keep();
    builder.reads(view.targets.depth).reads(view.surfaces).reads(buffers_->probes).writes(output);
    builder.record([this, bounce, output, gathers, camera = view.group.view, depth = view.targets.depth,
                    surfaces = view.surfaces, size = view.targets.size](gpu::ComputeEncoder& pass) {
        const auto dispatch = [&](std::uint32_t side) {
            pass.dispatch(gpu::workgroups(size.width, 8 * side), gpu::workgroups(size.height, 8 * side));
        };
        pass.set_pipeline(pipelines_->request);
        pass.bind(0, {camera});
        pass.bind(1, {buffers_->demand});
        pass.bind(2, {depth, surfaces, output});
        pass.bind(3, bindings(bounce));
        dispatch(request_stride);
        if (!gathers) return;
        pass.set_pipeline(pipelines_->gather);
        dispatch(level_.side);
    });
}

}  // namespace tactus::render
