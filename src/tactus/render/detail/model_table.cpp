#include <algorithm>
#include <cmath>
#include <optional>
#include <tuple>

#include <tactus/assets/pose_layout.hpp>
#include <tactus/render/camera_textures.hpp>
#include <tactus/render/detail/model_table.hpp>

namespace tactus::render {
namespace {

/// Fills in where an animated part finds its pose. `at_rest` is the copy of its primitive that has the rest pose.
void set_motion(ModelTable::Part& part, const PoseLayout& layout, const PoseLayout::Part& moving,
                const PrimitiveData& primitive, const PrimitiveData& at_rest) {
    part.matrix = moving.matrix;
    part.first_weight = layout.first_weight_row() * 4 + moving.first_weight;
    part.morph_targets = static_cast<std::uint32_t>(primitive.morph_targets.size());
    part.skinned = moving.skinned ? 1 : 0;
    if (!moving.skinned) return;
    // Joints are taken to scale and mirror the mesh as they do at rest, where mirroring reversed the copy's triangles.
    if (primitive.radius > 0 && at_rest.radius > 0) part.scale *= at_rest.radius / primitive.radius;
    if (at_rest.indices.front() != primitive.indices.front()) part.handedness = -part.handedness;
}

/// `Model` in cull.wgsl.
struct alignas(16) ModelBlock {
    Vec4 sphere{0};
    Vec3 box_centre{0};
    std::uint32_t first_part = 0;
    Vec3 box_half_size{0};
    std::uint32_t part_count = 0, animated = 0;
};

constexpr std::size_t most_parts = gpu::max_storage_binding_bytes / sizeof(ModelTable::Part);

}  // namespace

/// `Level` in cull.wgsl.
struct ModelTable::Level {
    DetailLevel level;
    std::uint32_t draws;
};

float largest_scale(const Affine& transform) {
    const Vec3 x = transform.axis(0), y = transform.axis(1), z = transform.axis(2);
    const float xy = std::abs(glm::dot(x, y)), yz = std::abs(glm::dot(y, z)), zx = std::abs(glm::dot(z, x));
    return std::sqrt(std::max({glm::dot(x, x) + xy + zx, glm::dot(y, y) + xy + yz, glm::dot(z, z) + yz + zx}));
}

bool mirrors(const Affine& transform) {
    return glm::dot(transform.axis(0), glm::cross(transform.axis(1), transform.axis(2))) < 0;
}

DetailLevel Batch::level(std::uint32_t draw) const {
    if (draw < primitive->levels.size()) return primitive->levels[draw];
    return {static_cast<std::uint32_t>(primitive->indices.size()), primitive->levels[0].index_count};
}

void Batch::bind(gpu::RenderEncoder& pass, const gpu::Pipeline& pipeline) const {
    pass.set_pipeline(pipeline);
    pass.set_indices(geometry->indices);
    pass.set_vertices(1, geometry->positions);
    if (pipeline.groups.size() <= 2) return;
    pass.set_vertices(2, geometry->vertices);
    pass.bind_made(2, material);
}

ModelTable::ModelTable(gpu::Device& device, ModelStore& store, MeshKinds& kinds)
    : model_buffer(device.buffer("models", WGPUBufferUsage_Storage | WGPUBufferUsage_CopySrc, 4096)),
      part_buffer(device.buffer("parts", WGPUBufferUsage_Storage | WGPUBufferUsage_CopySrc, 4096)),
      level_buffer(device.buffer("levels", WGPUBufferUsage_Storage | WGPUBufferUsage_CopySrc, 4096)),
      device_(device),
      store_(store),
      kinds_(kinds) {}

ModelTable::Changes ModelTable::update(std::span<const ModelCatalogue::Entry> entries, gpu::UploadBudget& budget,
                                       RenderStats& stats) {
    Changes changes;
    changed_.clear();
    rows_.resize(entries.size());
    device_.grow(model_buffer, rows_.size() * sizeof(ModelBlock), true);
    stats.models = stats.models_pending = 0;
    for (std::size_t id = 1; id < entries.size(); ++id) {
        const ModelCatalogue::Entry& entry = entries[id];
        Row& row = rows_[id];
        const bool blended = row.has_blended_parts;
        bool changed = row.source != entry.source && row.shown;
        if (row.source != entry.source) row = {.source = entry.source};
        if (row.source) {
            row.entities = entry.entities;
            changed = changed || (row.translucent != entry.translucent && row.shown);
            row.translucent = entry.translucent;
            changed = changed ||
                      (!row.screens.empty() && row.screens_revision != device_.resident<CameraTextures>().revision());
            if (row.version != row.source->asset.version()) start_upload(row);
            if (row.arriving) row.arriving->upload(budget);
            if (row.arriving && row.arriving->complete()) {
                row.shown = std::move(row.arriving);
                changed = true;
            }
            stats.models += row.shown ? 1 : 0;
            stats.models_pending += (row.arriving && row.arriving->pending()) || row.version == 0 ? 1 : 0;
        }
        if (!changed) continue;
        changed_.push_back(static_cast<ModelId>(id));
        changes = {true, changes.blending || blended};
    }
    if (changes.any) replace_changed();
    for (const ModelId id : changed_) changes.blending = changes.blending || rows_[id].has_blended_parts;

    part_instances_ = triangles_ = 0;
    for (const Row& row : rows_) {
        part_instances_ += std::uint64_t{row.entities} * row.part_count;
        triangles_ += row.entities * row.triangles;
    }
    return changes;
}

void ModelTable::start_upload(Row& row) {
    const Asset<ModelData>& asset = row.source->asset;
    row.version = asset.version();
    if (const Result<> fits = GpuModel::fits(*asset); !fits) {
        return device_.log().error("{}: {}", asset.path(), fits.error().message);
    }
    row.arriving = store_.take(asset);
}

void ModelTable::replace_changed() {
    std::size_t kept_parts = 0, new_parts = 0;
    for (const ModelId id : changed_) {
        rows_[id].part_count = 0;
        if (rows_[id].shown) new_parts += rows_[id].shown->data().parts.size();
    }
    for (const Row& row : rows_) kept_parts += row.part_count;
    rebuilt_ = changed_;
    if (parts_.size() > 2 * kept_parts || parts_.size() + new_parts > most_parts) {
        parts_.clear();
        part_batches_.clear();
        opaque_.clear();
        batches_.clear();
        draws_ = 0;
        rebuilt_.clear();
        for (std::size_t id = 1; id < rows_.size(); ++id) rebuilt_.push_back(static_cast<ModelId>(id));
    }
    std::erase_if(opaque_, [&](const Batch* batch) { return std::ranges::binary_search(rebuilt_, batch->model); });

    const std::size_t first_part = parts_.size(), first_draw = draws_;
    const std::ptrdiff_t sorted = std::ssize(opaque_);
    std::vector<Level> levels;
    for (const ModelId id : rebuilt_) {
        if (rows_[id].shown) add_model(id, levels);
        send_model(id);
    }
    const auto append = [&](gpu::Buffer& buffer, const auto& elements, std::size_t first) {
        device_.grow(buffer, (first + elements.size()) * sizeof(*elements.data()), true);
        device_.write(buffer, elements, first);
    };
    append(part_buffer, std::span(parts_).subspan(first_part), first_part);
    append(level_buffer, levels, first_draw);

    // By number rather than by address, so that coplanar surfaces come out the same in every run.
    const auto order = [](const Batch* batch) {
        return std::tuple(batch->pipelines->rank, batch->model, batch->first_draw);
    };
    std::ranges::sort(opaque_.begin() + sorted, opaque_.end(), {}, order);
    std::ranges::inplace_merge(opaque_, opaque_.begin() + sorted, {}, order);
}

WGPUBindGroup ModelTable::material_for(Row& row, const PrimitiveData& primitive) {
    if (row.source->camera_texture.empty()) return row.shown->material(primitive);
    const auto& textures = device_.resident<CameraTextures>();
    row.screens_revision = textures.revision();
    row.screens.push_back(device_.resident<MaterialGroups>().showing(row.shown->data().material_of(primitive),
                                                                     textures.find(row.source->camera_texture)));
    return row.screens.back()->handle;
}

void ModelTable::send_model(ModelId model) {
    const Row& row = rows_[model];
    ModelBlock block;
    if (row.shown) {
        const Bounds& bounds = row.shown->data().bounds;
        block = {row.sphere,           bounds.centre(), row.first_part,
                 bounds.size() / 2.0F, row.part_count,  row.source->animated};
    }
    device_.write(model_buffer, std::span(&block, 1), model);
}

void ModelTable::add_model(ModelId model, std::vector<Level>& levels) {
    Row& row = rows_[model];
    const ModelData& data = row.shown->data();
    row.first_part = static_cast<std::uint32_t>(parts_.size());
    row.part_count = static_cast<std::uint32_t>(data.parts.size());
    row.triangles = data.triangles();
    row.has_blended_parts = false;
    row.sphere = data.parts.empty() ? Vec4(0) : Vec4(data.bounds.centre(), glm::length(data.bounds.size()) / 2);
    row.screens.clear();
    if (parts_.size() + data.parts.size() > most_parts) {
        device_.log().error("{} is not drawn: its {} parts do not fit in a GPU buffer", row.source->path,
                            row.part_count);
        row.shown.reset();
        row.part_count = 0;
        return;
    }

    std::vector<std::uint32_t> batch_of(data.primitives.size(), no_index);
    const bool animated = row.source->animated;
    const std::optional<PoseLayout> layout = animated ? std::optional<PoseLayout>(data) : std::nullopt;
    for (std::size_t index = 0; index < data.parts.size(); ++index) {
        const ModelPart part =
            animated ? ModelPart{layout->parts[index].instance, layout->parts[index].primitive} : data.parts[index];
        const PrimitiveData& primitive = data.primitives[part.primitive];
        const bool blended = data.material_of(primitive).alpha_mode == AlphaMode::blend;
        if (batch_of[part.primitive] == no_index) {
            batch_of[part.primitive] = static_cast<std::uint32_t>(batches_.size());
            MeshKind kind = MeshKind::of(data, primitive);
            kind.translucent = row.translucent;
            kind.animated = animated;
            kind.showing_camera = !row.source->camera_texture.empty();
            kind.textured = kind.textured || kind.showing_camera;
            kind.shader = row.source->shader;
            const Batch& added =
                batches_.emplace_back(&primitive, &row.shown->geometry(part.primitive), material_for(row, primitive),
                                      &kinds_.request(kind), model, 0, draws_, animated);
            for (std::uint32_t draw = 0; draw < added.draws(); ++draw) {
                levels.push_back({added.level(draw), draw == 0 ? added.draws() : 0});
            }
            draws_ += added.draws();
            if (!blended) opaque_.push_back(&added);
        }
        Batch& batch = batches_[batch_of[part.primitive]];
        ++batch.parts;
        row.has_blended_parts |= blended;
        const float scale = largest_scale(part.transform);
        parts_.push_back({part.transform, Vec4(part.transform.point(primitive.centre), primitive.radius * scale),
                          batch.first_draw, blended ? 0 : batch.draws() - 1, scale,
                          mirrors(part.transform) ? -1.0F : 1.0F});
        const Bounds box = primitive.bounds.transformed(part.transform);
        parts_.back().box_centre = box.centre();
        parts_.back().box_half_size = {box.size() / 2.0F, 0};
        parts_.back().number = static_cast<std::uint32_t>(index);
        if (animated) {
            set_motion(parts_.back(), *layout, layout->parts[index], primitive,
                       data.primitives[data.parts[index].primitive]);
        }
        part_batches_.push_back(batch_of[part.primitive]);
    }
    if (row.part_count == 1) row.sphere = parts_.back().sphere;
}

}  // namespace tactus::render
