#include <algorithm>
#include <cstring>
#include <tuple>

#include <tactus/render/detail/blended_list.hpp>

namespace tactus::render {
namespace {

/// As `placed_part` in cull.wgsl.
ModelTable::Part placed_part(ModelTable::Part part, const Deformation* shape) {
    if (!shape) return part;
    if (part.skinned == 0 && part.matrix < shape->rows.size() / 3) {
        const Vec4* rows = &shape->rows[std::size_t{part.matrix} * 3];
        const Affine node{{rows[0], rows[1], rows[2]}};
        const float scale = largest_scale(node);
        part.sphere = {node.point(Vec3(part.sphere)), part.sphere.w * scale};
        part.scale *= scale;
        if (mirrors(node)) part.handedness = -part.handedness;
    }
    if (part.bends()) part.sphere = shape->sphere;
    return part;
}

/// As `BlendedList::area`.
std::array<Vec2, 2> area_around(const Viewpoint& camera, Vec4 sphere) {
    const Vec3 centre = camera.to_view(Vec3(sphere));
    const float nearest = camera.perspective ? std::max(centre.z - sphere.w, camera.near_plane) : 1,
                furthest = camera.perspective ? centre.z + sphere.w : 1;
    const Vec2 low = Vec2(centre) - sphere.w, high = Vec2(centre) + sphere.w;
    const auto share = [&](Vec2 aside) {
        return glm::clamp((aside / camera.half_size - camera.shift) * Vec2(0.5F, -0.5F) + 0.5F, 0.0F, 1.0F);
    };
    const Vec2 bottom_left = share(glm::min(low / nearest, low / furthest)),
               top_right = share(glm::max(high / nearest, high / furthest));
    return {Vec2(bottom_left.x, top_right.y), Vec2(top_right.x, bottom_left.y)};
}

}  // namespace

BlendedList::BlendedList(gpu::Device& device)
    : device_(device),
      scene_(device.resident<GpuScene>()),
      visible_(device.buffer("blended", WGPUBufferUsage_Storage, 4096)),
      zero_(device.buffer("zero", WGPUBufferUsage_Vertex, 4)) {}

void BlendedList::build(std::span<const BlendedInstance> instances, const Viewpoint& camera, const Frustum& frustum) {
    items_.clear();
    area_ = {Vec2(1), Vec2(0)};
    layers_ = 0;
    refracts_ = false;
    for (const auto& [pose, instance, model_and_flags, shape] : instances) {
        const ModelTable::Row& row = scene_.models.row(static_cast<ModelId>(model_and_flags));
        if (!frustum.takes(model_and_flags) || (shape && !suits(*shape, row))) continue;
        const bool translucent = (model_and_flags & InstanceData::translucent) != 0;
        const float scale = largest_scale(*pose);
        for (std::uint32_t index = row.first_part; index < row.first_part + row.part_count; ++index) {
            if (!translucent && scene_.models.part(index).levels > 0) continue;
            const ModelTable::Part part = placed_part(scene_.models.part(index), shape);
            const Vec4 sphere(pose->point(Vec3(part.sphere)), part.sphere.w * scale);
            if (!frustum.touches(sphere)) continue;

            const Batch& batch = scene_.models.batch_of_part(index);
            const std::vector<DetailLevel>& levels = batch.primitive->levels;
            const float error = frustum.tolerance / (frustum.pixels_per_metre_at(sphere) * scale * part.scale);
            std::uint32_t draw = shape ? scene_.deformations.finest_level(instance, part.number) : 0;
            while (draw + 1 < levels.size() && batch.level(draw + 1).error <= error) ++draw;
            if (mirrors(*pose) != (part.handedness < 0)) draw = static_cast<std::uint32_t>(levels.size());
            items_.push_back({camera.to_view(Vec3(sphere)).z, instance, index, draw});
            const auto [low, high] = area_around(camera, sphere);
            area_ = {glm::min(area_[0], low), glm::max(area_[1], high)};
            layers_ += (high.x - low.x) * (high.y - low.y);
            refracts_ = refracts_ || batch.refracts;
        }
    }
    std::ranges::sort(items_, {}, [](const Item& item) { return std::tuple(-item.depth, item.instance, item.part); });

    constexpr std::size_t each = 2 * sizeof(std::uint32_t);
    items_.resize(std::min<std::size_t>(items_.size(), gpu::max_storage_binding_bytes / each));
    device_.grow(visible_, items_.size() * each);
    std::byte* out = device_.stage(visible_, 0, items_.size() * each).data();
    for (const Item& item : items_) {
        std::memcpy(std::exchange(out, out + each), std::array{item.instance, item.part}.data(), each);
    }
}

void BlendedList::draw(gpu::RenderEncoder& pass, std::initializer_list<gpu::Binding> group, Shading shading,
                       std::span<const gpu::Binding> lighting) const {
    const auto batch_of = [&](std::size_t item) { return &scene_.models.batch_of_part(items_[item].part); };
    for (std::uint32_t first = 0, end = 0; first < items_.size(); first = end) {
        const Batch* batch = batch_of(first);
        while (end < items_.size() && batch_of(end) == batch && items_[end].draw == items_[first].draw) ++end;
        if (first == 0 || batch != batch_of(first - 1)) batch->bind(pass, *batch->pipelines->blended.with(shading));
        if (first == 0) {
            pass.bind(0, group);
            scene_.bind(pass, visible_);
            pass.bind(3, lighting);
            pass.set_vertices(0, zero_);
        }
        const DetailLevel level = batch->level(items_[first].draw);
        pass.draw_indexed(level.index_count, end - first, level.first_index, first);
    }
}

}  // namespace tactus::render
