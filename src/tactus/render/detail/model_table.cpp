#include <algorithm>
#include <cmath>
#include <optional>

#include <tactus/assets/pose_layout.hpp>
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

}  // namespace

/// `Model` and `Level` in cull.wgsl.
struct ModelTable::Tables {
    struct alignas(16) Model {
        Vec4 sphere{0};
        std::uint32_t first_part = 0, part_count = 0, animated = 0;
    };
    struct Level {
        DetailLevel level;
        std::uint32_t draws;
    };
    std::vector<Model> models;
    std::vector<Level> levels;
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
    pass.bind(2, material);
}

ModelTable::ModelTable(gpu::Device& device)
    : model_buffer(device.buffer("models", WGPUBufferUsage_Storage, 1024)),
      part_buffer(device.buffer("parts", WGPUBufferUsage_Storage, 1024)),
      level_buffer(device.buffer("levels", WGPUBufferUsage_Storage, 1024)),
      device_(device) {}

bool ModelTable::update(std::span<const ModelCatalogue::Entry> entries, std::uint64_t budget, RenderStats& stats) {
    bool changed = rows_.size() != entries.size();
    if (std::exchange(shader_revision_, device_.shaders().revision()) != device_.shaders().revision()) {
        pipelines_.clear();  // A shader that was broken may be mended.
        changed = true;
    }
    rows_.resize(entries.size());
    stats.models = stats.models_pending = 0;
    for (std::size_t id = 1; id < entries.size(); ++id) {
        const ModelCatalogue::Entry& entry = entries[id];
        Row& row = rows_[id];
        if (row.source != entry.source) {
            row = {.source = entry.source};
            changed = true;
        }
        if (!row.source) continue;
        row.entities = entry.entities;
        changed |= std::exchange(row.translucent, entry.translucent) != entry.translucent;
        if (row.version != row.source->asset.version()) start_upload(row);
        if (row.arriving) row.arriving->upload(device_, budget);
        if (row.arriving && row.arriving->complete()) {
            row.shown = std::move(row.arriving);
            changed = true;
        }
        stats.models += row.shown ? 1 : 0;
        stats.models_pending += row.arriving || row.version == 0 ? 1 : 0;
    }
    if (changed) rebuild();

    part_instances_ = triangles_ = 0;
    for (const Row& row : rows_) {
        part_instances_ += std::uint64_t{row.entities} * row.part_count;
        triangles_ += row.entities * row.triangles;
    }
    return changed;
}

void ModelTable::start_upload(Row& row) {
    const Asset<ModelData>& asset = row.source->asset;
    row.version = asset.version();
    if (const Result<> fits = GpuModel::fits(*asset); !fits) {
        return device_.log().error("{}: {}", asset.path(), fits.error().message);
    }
    for (const Row& other : rows_) {
        for (const auto* model : {&other.shown, &other.arriving}) {
            if (!*model || (*model)->version() != row.version) continue;
            row.arriving = *model;
            return;
        }
    }
    row.arriving = std::make_shared<GpuModel>(asset.share(), row.version);
}

void ModelTable::rebuild() {
    parts_.clear();
    part_batches_.clear();
    batches_.clear();
    Tables tables{std::vector<Tables::Model>(rows_.size())};
    for (std::size_t id = 0; id < rows_.size(); ++id) {
        if (rows_[id].shown) add_model(static_cast<ModelId>(id), tables);
    }
    draws_ = static_cast<std::uint32_t>(tables.levels.size());

    opaque_.clear();
    for (const Batch& batch : batches_) {
        if (batch.pipelines->opaque[0]) opaque_.push_back(&batch);
    }
    // By first appearance rather than by address, so that coplanar surfaces come out the same in every run.
    std::map<const MeshPipelines*, std::size_t> ranks;
    for (const Batch* batch : opaque_) ranks.try_emplace(batch->pipelines, ranks.size());
    std::ranges::stable_sort(opaque_, {}, [&](const Batch* batch) { return ranks[batch->pipelines]; });

    const auto send = [&](gpu::Buffer& buffer, const auto& table) {
        device_.grow(buffer, std::span(table).size_bytes());
        device_.write(buffer, table);
    };
    send(model_buffer, tables.models);
    send(part_buffer, parts_);
    send(level_buffer, tables.levels);
}

void ModelTable::add_model(ModelId model, Tables& tables) {
    Row& row = rows_[model];
    const ModelData& data = row.shown->data();
    row.first_part = static_cast<std::uint32_t>(parts_.size());
    row.part_count = static_cast<std::uint32_t>(data.parts.size());
    row.triangles = data.triangles();
    row.has_blended_parts = false;
    if ((parts_.size() + data.parts.size()) * sizeof(Part) > gpu::max_storage_binding_bytes) {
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
        if (batch_of[part.primitive] == no_index) {
            batch_of[part.primitive] = static_cast<std::uint32_t>(batches_.size());
            const Batch& added = batches_.emplace_back(
                &primitive, &row.shown->geometry(part.primitive), row.shown->material(primitive),
                &pipelines_for(row, primitive), model, 0, static_cast<std::uint32_t>(tables.levels.size()), animated);
            for (std::uint32_t draw = 0; draw < added.draws(); ++draw) {
                tables.levels.push_back({added.level(draw), draw == 0 ? added.draws() : 0});
            }
        }
        Batch& batch = batches_[batch_of[part.primitive]];
        ++batch.parts;
        const bool blended = data.material_of(primitive).alpha_mode == AlphaMode::blend;
        row.has_blended_parts |= blended;
        const float scale = largest_scale(part.transform);
        parts_.push_back({part.transform, Vec4(part.transform.point(primitive.centre), primitive.radius * scale),
                          batch.first_draw, blended ? 0 : batch.draws() - 1, scale,
                          mirrors(part.transform) ? -1.0F : 1.0F});
        if (animated) {
            set_motion(parts_.back(), *layout, layout->parts[index], primitive,
                       data.primitives[data.parts[index].primitive]);
        }
        part_batches_.push_back(batch_of[part.primitive]);
    }
    const Vec4 around(data.bounds.centre(), glm::length(data.bounds.size()) / 2);
    tables.models[model] = {row.part_count == 1 ? parts_.back().sphere : around, row.first_part, row.part_count,
                            animated};
}

const MeshPipelines& ModelTable::pipelines_for(const Row& row, const PrimitiveData& primitive) {
    const MaterialData& material = row.shown->data().material_of(primitive);
    const MeshPipelines::Kind kind{
        primitive.topology,    material.alpha_mode,
        material.double_sided, std::ranges::any_of(material.textures(), [](auto* texture) { return !!*texture; }),
        row.translucent,       row.source->animated,
        row.source->shader};
    const auto [entry, is_new] = pipelines_.try_emplace(kind);
    if (is_new) entry->second = MeshPipelines::make(device_, kind);
    return entry->second;
}

}  // namespace tactus::render
