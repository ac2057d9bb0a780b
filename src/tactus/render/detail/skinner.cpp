#include <algorithm>
#include <cmath>

#include <tactus/render/detail/skinner.hpp>

namespace tactus::render {
namespace {

/// Of `skinned` in skinning.wgsl.
constexpr std::uint64_t vertex_bytes = 32, most_vertices = gpu::max_storage_binding_bytes / vertex_bytes;
/// What only casts a shadow into view may be this much coarser than if it were there itself.
constexpr float unseen_coarseness = 2;
constexpr std::uint32_t vertices_a_workgroup = 1024, most_in_dispatch = 65'532;

bool casts_into_view(const PlacedInstance& figure, const Skinner::Viewers& viewers) {
    const auto reaches = [&](Vec4 lamp) {
        return glm::distance(Vec3(lamp), Vec3(figure.sphere)) < lamp.w + figure.sphere.w;
    };
    return (figure.model_and_flags & InstanceData::no_shadow) == 0 &&
           (std::ranges::any_of(viewers.cascades,
                                [&](const Frustum& cascade) { return cascade.touches(figure.sphere); }) ||
            std::ranges::any_of(viewers.lamps, reaches));
}

}  // namespace

Skinner::Skinner(gpu::Device& device) : device_(device), scene_(device.resident<GpuScene>()), uniforms_(device) {
    prepare(false);
}

void Skinner::prepare(bool with_motion) {
    if (pipelines_[with_motion]) return;
    using enum gpu::Slot;
    // Only three of the eight bindings are read, and the others must not count as storage buffers.
    pipelines_[with_motion] =
        &device_.request_pipeline({.shaders = {"tactus/skinning.wgsl"},
                                   .groups = {{uniform, storage, storage, storage, writable_storage},
                                              {uniform, uniform, storage, uniform, storage, uniform, uniform, storage}},
                                   .constants = {{"with_motion", with_motion}},
                                   .compute = "skin"});
}

void Skinner::choose_grades(std::span<const PlacedInstance> figures, const Viewers& viewers) {
    wanted_.clear();
    wanted_.reserve(figures.size());
    models_.clear();
    plan_of_model_.resize(scene_.models.size());
    for (const PlacedInstance& figure : figures) {
        if (scene_.deformations.figure(figure.instance).pose == 0) continue;
        bool seen = false;
        float error = std::numeric_limits<float>::infinity();
        for (const Frustum& view : viewers.views) {
            const bool in_view = view.sees(figure);
            seen = seen || in_view;
            error = std::fmin(
                error, (in_view ? 1 : unseen_coarseness) * view.tolerance / view.pixels_per_metre_at(figure.sphere));
        }
        if (!seen && !casts_into_view(figure, viewers)) continue;
        const float steps = std::floor(2 * std::log2(error / std::abs(figure.scale))) + grade_of_one_unit;
        // A mirrored instance is drawn at full detail.
        wanted_.push_back(
            {&figure, figure.scale < 0 ? 0 : static_cast<int>(std::fmin(std::fmax(steps, 0.0F), grades - 1))});

        std::uint16_t& model_plan = plan_of_model_[figure.model()];
        if (model_plan < models_.size() && models_[model_plan] == figure.model()) continue;
        model_plan = static_cast<std::uint16_t>(models_.size());
        models_.push_back(figure.model());
        if (plans_.size() < models_.size()) plans_.emplace_back();
        plans_[model_plan].instances.clear();
        plans_[model_plan].instances.reserve(scene_.models.row(figure.model()).entities);
        plans_[model_plan].vertices.fill(no_index);
        plans_[model_plan].rows.fill(0);
        plans_[model_plan].finest = grades - 1;
    }
}

// Only a skinned part is sure not to be mirrored by its pose.
std::uint32_t Skinner::level_of(std::uint32_t part, int grade) const {
    const ModelTable::Part& placed = scene_.models.part(part);
    if (placed.skinned == 0 || placed.handedness < 0 || grade == 0 || scene_.models.batch_of_part(part).keeps_detail)
        return 0;
    const float error = std::exp2(static_cast<float>(grade - grade_of_one_unit) / 2) / placed.scale;
    return scene_.models.batch_of_part(part).primitive->coarsest_within(error);
}

std::uint32_t Skinner::vertices_of_part(std::uint32_t part, int grade) const {
    if (!scene_.models.part(part).bends()) return 0;
    return scene_.models.batch_of_part(part).geometry->order.used_by_level[level_of(part, grade)];
}

std::uint32_t Skinner::vertices_of(ModelId model, int grade) {
    std::uint32_t& known = plans_[plan_of_model_[model]].vertices[grade];
    if (known != no_index) return known;
    const ModelTable::Row& row = scene_.models.row(model);
    std::uint64_t sum = 0;
    for (std::uint32_t part = row.first_part; part < row.first_part + row.part_count; ++part)
        sum += vertices_of_part(part, grade);
    return known = static_cast<std::uint32_t>(std::min(sum, most_vertices + 1));
}

std::uint64_t Skinner::vertices_wanted(int coarser_by) {
    std::uint64_t sum = 0;
    for (const auto& [figure, grade] : wanted_)
        sum += vertices_of(figure->model(), grade == 0 ? 0 : std::clamp(grade + coarser_by, 1, grades - 1));
    return sum;
}

std::uint64_t Skinner::make_room(const Viewers& viewers) {
    const auto bytes_when = [&](int coarser_by) {
        return std::min(vertices_wanted(coarser_by), most_vertices) * vertex_bytes;
    };
    const std::uint64_t at_best = bytes_when(-static_cast<int>(std::ceil(2 * std::log2(viewers.headroom))));
    if (at_best > scene_.skinned.size && !larger_.started()) {
        constexpr std::uint64_t small_bytes = 1U << 20;
        const std::uint64_t bytes = std::min(std::max(at_best, 2 * scene_.skinned.size), most_vertices * vertex_bytes);
        larger_.start(device_, viewers.waits || bytes <= small_bytes, [bytes](gpu::Device& device) {
            return device.buffer("skinned vertices", WGPUBufferUsage_Storage, bytes);
        });
    }
    // No figure may be missing, so a frame waits where not even the coarsest fit.
    const bool must_wait = viewers.waits || (at_best > scene_.skinned.size && bytes_when(grades) > scene_.skinned.size);
    larger_.replace(device_, scene_.skinned, must_wait);
    if (must_wait) device_.grow(scene_.skinned, at_best);
    return scene_.skinned.size / vertex_bytes;
}

std::uint32_t Skinner::plan_figures(int coarser_by) {
    std::uint32_t used = 0;
    for (const auto& [figure, wanted_grade] : wanted_) {
        const int grade = wanted_grade == 0 ? 0 : std::min(wanted_grade + coarser_by, grades - 1);
        const std::uint32_t vertices = vertices_of(figure->model(), grade);
        if (used + vertices > most_vertices) {
            if (!logged_overflow_)
                device_.log().error(
                    "some animated entities are not drawn: they have over {} vertices at their coarsest",
                    most_vertices);
            logged_overflow_ = true;
            continue;
        }
        ModelPlan& model_plan = plans_[plan_of_model_[figure->model()]];
        if (model_plan.rows[grade] == 0) {
            model_plan.rows[grade] = scene_.deformations.next_row();
            const ModelTable::Row& row = scene_.models.row(figure->model());
            for (std::uint32_t part = row.first_part, first = 0; part < row.first_part + row.part_count; ++part) {
                scene_.deformations.plan.emplace_back(level_of(part, grade), first, vertices_of_part(part, grade), 0);
                first += scene_.deformations.plan.back().z;
            }
        }
        DeformationBuffer::Figure& planned = scene_.deformations.figure(figure->instance);
        planned.first_vertex = used;
        planned.parts = model_plan.rows[grade];
        used += vertices;
        model_plan.instances.push_back(figure->instance);
        model_plan.finest = std::min(model_plan.finest, grade);
    }
    return used;
}

void Skinner::plan_jobs(ModelId model) {
    const ModelPlan& model_plan = plans_[plan_of_model_[model]];
    const std::uint32_t list = scene_.deformations.next_row();
    const auto count = static_cast<std::uint32_t>(model_plan.instances.size());
    for (std::uint32_t index = 0; index < count; ++index) {
        if (index % 4 == 0) scene_.deformations.plan.emplace_back(0);
        scene_.deformations.plan.back()[static_cast<int>(index % 4)] = model_plan.instances[index];
    }
    const ModelTable::Row& row = scene_.models.row(model);
    for (std::uint32_t part = row.first_part; part < row.first_part + row.part_count; ++part) {
        const std::uint32_t most = vertices_of_part(part, model_plan.finest);
        for (std::uint32_t first = 0; most > 0 && first < count; first += most_in_dispatch) {
            jobs_.push_back({uniforms_.add(glm::uvec2(part, list + first / 4)),
                             scene_.models.batch_of_part(part).geometry, gpu::workgroups(most, vertices_a_workgroup),
                             std::min(count - first, most_in_dispatch)});
        }
    }
}

std::uint32_t Skinner::add_pass(FrameGraph& graph, int owner, std::span<const PlacedInstance> figures,
                                const Viewers& viewers, bool with_motion) {
    for (DeformationBuffer::Figure& figure : scene_.deformations.figures()) figure.parts = 0;
    scene_.deformations.plan.clear();
    jobs_.clear();
    uniforms_.restart();
    choose_grades(figures, viewers);
    const std::uint64_t room = make_room(viewers);
    int coarser_by = 0;
    while (coarser_by < grades && vertices_wanted(coarser_by) > room) ++coarser_by;
    const std::uint32_t vertices = plan_figures(coarser_by);
    for (const ModelId model : models_) plan_jobs(model);
    scene_.deformations.upload_plan();
    if (jobs_.empty()) return 0;

    prepare(with_motion);
    graph.compute("skinning", owner)
        .at({})
        .writes(scene_.skinned)
        .record([this, with_motion](gpu::ComputeEncoder& pass) {
            const gpu::Buffer &parts = scene_.models.part_buffer, &unused = scene_.page_sizes;
            pass.set_pipeline(*pipelines_[with_motion]);
            pass.bind(1, {unused, unused, parts, unused, scene_.deformations.buffer(), unused, unused,
                          scene_.deformations.previous()});
            for (const Job& job : jobs_) {
                pass.bind(0, {job.block, job.geometry->positions, job.geometry->vertices, job.geometry->influences,
                              scene_.skinned});
                pass.dispatch(job.workgroups, job.instances);
            }
        });
    return vertices;
}

}  // namespace tactus::render
