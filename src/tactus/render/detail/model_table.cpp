#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <optional>
#include <tuple>

#include <tactus/assets/pose_layout.hpp>
#include <tactus/render/camera_textures.hpp>
#include <tactus/render/detail/model_table.hpp>

namespace tactus::render {
namespace {

ModelTable::Part part_at(const Affine& transform, const PrimitiveData& primitive, float margin) {
    const float scale = largest_scale(transform);
    const Bounds box = primitive.bounds.transformed(transform);
    return {.transform = transform,
            .sphere = Vec4(transform.point(primitive.centre), primitive.radius * scale + margin),
            .scale = scale,
            .handedness = mirrors(transform) ? -1.0F : 1.0F,
            .box_centre = box.centre(),
            .box_half_size = box.size() / 2.0F + margin};
}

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

bool is_animated(const ModelTable::Row& row, std::uint32_t material) {
    const auto is_its = [&](const AnimatedFactor& factor) { return !factor.is_of_light() && factor.owner == material; };
    return row.source->owner && std::ranges::any_of(row.shown->data().factors, is_its);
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

/// `Level` in draw_lists.wgsl.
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
    if (keeps_detail && draw > 0 && draw < primitive->levels.size())
        return {.error = std::numeric_limits<float>::max()};
    if (draw < primitive->levels.size()) return primitive->levels[draw];
    return {static_cast<std::uint32_t>(primitive->indices.size()), primitive->levels[0].index_count};
}

void Batch::bind(gpu::RenderEncoder& pass, const gpu::Pipeline& pipeline) const {
    pass.set_pipeline(pipeline);
    pass.set_indices(geometry->indices);
    pass.set_vertices(1, geometry->positions);
    if (pipeline.groups.size() <= 2) return;
    pass.set_vertices(2, geometry->vertices);
    pass.bind_made(2, material->handle);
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
        const bool was_listed = rows_[id].is_listed();
        if (!follow(rows_[id], entries[id], budget, stats)) continue;
        changed_.push_back(static_cast<ModelId>(id));
        changes = {true, changes.listing || was_listed};
    }
    if (changes.any) replace_changed();
    for (const ModelId id : changed_) changes.listing = changes.listing || rows_[id].is_listed();

    part_instances_ = triangles_ = 0;
    has_coats_ = false;
    for (const Row& row : rows_) {
        has_coats_ = has_coats_ || (row.has_coated_parts && row.entities > 0);
        part_instances_ += std::uint64_t{row.entities} * row.part_count;
        triangles_ += row.entities * row.triangles;
    }
    return changes;
}

bool ModelTable::follow(Row& row, const ModelCatalogue::Entry& entry, gpu::UploadBudget& budget, RenderStats& stats) {
    const bool replaced = row.source != entry.source && row.shown;
    if (row.source != entry.source) row = {.source = entry.source};
    if (!row.source) return replaced;

    bool restyled = row.translucent != entry.translucent || row.hooks != entry.hooks;
    row.entities = entry.entities;
    row.translucent = entry.translucent;
    row.hooks = entry.hooks;
    if (!row.source->files.showing.empty() && row.cameras_revision != device_.resident<CameraTextures>().revision()) {
        row.cameras_revision = device_.resident<CameraTextures>().revision();
        restyled = true;
    }
    row.textures.resize(row.source->textures.size());
    for (std::size_t index = 0; index < row.textures.size(); ++index)
        restyled =
            row.textures[index].follow(device_, row.source->textures[index], ImageUpload::Reads::image, budget) ||
            restyled;

    if (row.version != row.source->asset.version()) start_upload(row);
    // Poses are made for the new version at once, so with the old one its entities would be missing.
    gpu::UploadBudget unlimited;
    if (row.arriving) row.arriving->upload(row.shown && row.source->animated ? unlimited : budget);
    const bool lacks_textures = std::ranges::any_of(row.textures, &GpuImage::pending);
    // A sharp version is not replaced by a blurred one.
    const bool must_be_sharp = row.shown && !row.source->animated && budget.is_limited();
    const bool arrived =
        row.arriving && row.arriving->complete() && !lacks_textures && (row.arriving->is_refined || !must_be_sharp);
    if (arrived) row.shown = std::move(row.arriving);
    stats.models += row.shown ? 1 : 0;
    stats.models_pending +=
        (row.arriving && (row.arriving->pending() || row.arriving->complete())) || row.version == 0 || lacks_textures
            ? 1
            : 0;
    return replaced || arrived || (restyled && row.shown);
}

void ModelTable::start_upload(Row& row) {
    const Asset<ModelData>& asset = row.source->asset;
    row.version = asset.version();
    if (const Result<> fits = GpuModel::fits(*asset); !fits) {
        return device_.log().error("{}: {}", asset.path(), fits.error().message);
    }
    const Result<> checked = NodeStyles::check(*asset, row.source->files);
    // A placeholder lacks every name, and its file's error has been logged.
    if (!checked && asset.state() == AssetState::ready)
        device_.log().error("{}: {}", asset.path(), checked.error().message);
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

std::uint32_t ModelTable::follow_textures() {
    std::uint32_t blurred = 0;
    for (Row& row : rows_) {
        if (!row.shown) continue;
        blurred += row.shown->is_refined ? 0 : 1;
        if (row.images_revision == row.shown->images_revision()) continue;
        row.images_revision = row.shown->images_revision();
        for (const OwnMaterial& own : row.own_materials) own.group->follow(device_, nullptr);
    }
    return blurred;
}

MaterialGroups::Restyling ModelTable::restyling_of(const Row& row, const Material* adjustment) const {
    const std::string& camera = row.source->files.showing;
    return {adjustment, camera.empty() ? nullptr : &device_.resident<CameraTextures>().find(camera), row.textures};
}

const MaterialGroups::Group* ModelTable::material_for(Row& row, std::uint32_t material, const Material* adjustment) {
    const bool animated = is_animated(row, material);
    if (row.source->files.showing.empty() && !adjustment && row.textures.empty() && !animated)
        return row.shown->material(material);
    const std::shared_ptr<MaterialGroups::Group> group = device_.resident<MaterialGroups>().restyled(
        row.shown->material_data(material), row.shown->images(), restyling_of(row, adjustment));
    row.own_materials.push_back({group, material, adjustment, animated});
    return group.get();
}

void ModelTable::animate_materials(ModelId model, std::span<const Vec4> pose) {
    const Row& row = rows_[model];
    const ModelData& data = row.shown->data();
    for (const OwnMaterial& own : row.own_materials) {
        if (!own.animated) continue;
        device_.resident<MaterialGroups>().set_factors(
            *own.group, data.animated_material(own.index, pose.last(data.factors.size())), row.shown->images(),
            restyling_of(row, own.adjustment));
    }
}

void ModelTable::add_batch(ModelId model, std::uint32_t primitive, std::uint32_t material, const Material* adjustment,
                           std::vector<Level>& levels) {
    Row& row = rows_[model];
    const PrimitiveData& drawn = row.shown->data().primitives[primitive];
    const ModelData& data = row.shown->data();
    // The pipelines need every layer that a clip can turn on.
    const MaterialData surface = is_animated(row, material)
                                     ? data.animated_material(material, std::vector(data.factors.size(), Vec4(1)))
                                     : row.shown->material_data(material);
    MeshKind kind = MeshKind::of(surface, drawn.topology);
    kind.blended = kind.blended || (adjustment && adjustment->opacity < 1);
    kind.translucent = row.translucent;
    kind.open = is_open(drawn);
    kind.animated = row.source->animated;
    kind.showing_camera = !row.source->files.showing.empty();
    kind.textured = kind.textured || kind.showing_camera;
    kind.shader = row.source->files.shader;
    kind.hooks = row.hooks;
    batches_.push_back({.primitive = &drawn,
                        .geometry = &row.shown->geometry(primitive),
                        .material = material_for(row, material, adjustment),
                        .pipelines = &kinds_.request(kind),
                        .model = model,
                        .first_draw = draws_,
                        .blended = kind.blended,
                        .open = kind.open,
                        .animated = kind.animated,
                        .keeps_detail = row.hooks.moves_vertices,
                        .refracts = surface.layers.transmission > 0});
    const Batch& added = batches_.back();
    for (std::uint32_t draw = 0; draw < added.draws(); ++draw)
        levels.push_back({added.level(draw), draw == 0 ? added.draws() : 0});
    draws_ += added.draws();
    if (!added.blended) opaque_.push_back(&added);
    row.has_blended_parts |= added.blended;
    row.has_coated_parts |= kind.coated && !added.blended;
}

void ModelTable::send_model(ModelId model) {
    const Row& row = rows_[model];
    ModelBlock block;
    if (row.shown) {
        const Bounds& bounds = row.shown->data().bounds;
        block = {row.sphere,     bounds.centre(),     row.first_part, bounds.size() / 2.0F + row.margin,
                 row.part_count, row.source->animated};
    }
    device_.write(model_buffer, std::span(&block, 1), model);
}

void ModelTable::add_model(ModelId model, std::vector<Level>& levels) {
    Row& row = rows_[model];
    const ModelData& data = row.shown->data();
    const NodeStyles styles(data, *row.source);
    row.first_part = static_cast<std::uint32_t>(parts_.size());
    row.part_count = 0;
    row.triangles = 0;
    row.has_blended_parts = row.has_coated_parts = false;
    row.lights = ModelLights(data, styles, row.source->files.lights);
    row.sphere = data.parts.empty() ? Vec4(0) : Vec4(data.bounds.centre(), glm::length(data.bounds.size()) / 2);
    row.margin = row.hooks.moves_vertices ? row.sphere.w : 0;
    row.sphere.w += row.margin;
    row.own_materials.clear();
    if (parts_.size() + data.parts.size() > most_parts) {
        device_.log().error("{} is not drawn: its {} parts do not fit in a GPU buffer", row.source->files.path,
                            data.parts.size());
        row.shown.reset();
        return;
    }

    // By the primitive, the material and its adjustment.
    std::map<std::tuple<std::uint32_t, std::uint32_t, const Material*>, std::uint32_t> batches;
    const std::optional<PoseLayout> layout = row.source->animated ? std::optional<PoseLayout>(data) : std::nullopt;
    for (std::size_t index = 0; index < data.parts.size(); ++index) {
        const std::uint32_t node = data.parts[index].node;
        if (!styles.of(node).visible) continue;
        const ModelPart part =
            layout ? ModelPart{layout->parts[index].instance, layout->parts[index].primitive} : data.parts[index];
        const PrimitiveData& primitive = data.primitives[part.primitive];
        const std::uint32_t material = styles.material_of(node, primitive);
        const auto [known, is_new] = batches.try_emplace({part.primitive, material, styles.of(node).adjustment},
                                                         static_cast<std::uint32_t>(batches_.size()));
        if (is_new) add_batch(model, part.primitive, material, styles.of(node).adjustment, levels);
        Batch& batch = batches_[known->second];
        ++batch.parts;

        Part& added = parts_.emplace_back(part_at(part.transform, primitive, row.margin));
        added.first_draw = batch.first_draw;
        added.levels = batch.blended ? 0 : batch.draws() - 1;
        added.open = batch.open;
        added.number = row.part_count++;
        if (layout)
            set_motion(added, *layout, layout->parts[index], primitive, data.primitives[data.parts[index].primitive]);
        part_batches_.push_back(known->second);
        if (primitive.topology == Topology::triangles) row.triangles += primitive.levels[0].index_count / 3;
    }
    if (row.part_count == 1 && data.parts.size() == 1) row.sphere = parts_.back().sphere;
}

}  // namespace tactus::render
