#include <algorithm>
#include <cstring>

#include <tactus/render/detail/gpu_model.hpp>

namespace tactus::render {
namespace {

std::size_t index_count_with_mirror(const PrimitiveData& primitive) {
    return primitive.indices.size() + primitive.level_indices(0).size();
}

bool is_empty(const PrimitiveData& primitive) { return primitive.levels.empty() || primitive.indices.empty(); }

}  // namespace

GpuModel::GpuModel(gpu::Device& device, std::shared_ptr<const ModelData> data, std::uint64_t version)
    : is_refined(data->images.empty()),
      device_(device),
      contents_(std::make_shared<Contents>(std::move(data))),
      version_(version) {
    for (const PrimitiveData& primitive : contents_->data->primitives) {
        bytes_ += primitive.vertices.size() * (sizeof(PackedVertex) + sizeof(Vec3) + influence_bytes(primitive)) +
                  primitive.indices.size() * sizeof(std::uint32_t);
    }
    for (const ImageData& image : contents_->data->images) bytes_ += image.pixels.size();
}

GpuModel::~GpuModel() {
    if (started_) device_.in_background([held = std::move(contents_)] {});
}

Result<> GpuModel::fits(const ModelData& data) {
    for (const PrimitiveData& primitive : data.primitives) {
        if (is_empty(primitive)) continue;
        if (primitive.vertices.size() * sizeof(PackedVertex) > gpu::max_storage_binding_bytes ||
            primitive.vertices.size() * influence_bytes(primitive) > gpu::max_storage_binding_bytes ||
            index_count_with_mirror(primitive) * sizeof(std::uint32_t) > gpu::max_buffer_bytes) {
            return fail("a primitive of {} vertices is more than a GPU buffer holds; split it",
                        primitive.vertices.size());
        }
    }
    return {};
}

void GpuModel::Contents::allocate(gpu::Device& device) {
    for (const PrimitiveData& primitive : data->primitives) {
        Geometry& made = geometry.emplace_back();
        if (is_empty(primitive)) continue;
        const std::size_t vertices = primitive.vertices.size(), indices = index_count_with_mirror(primitive);
        const std::size_t influence = influence_bytes(primitive);
        const WGPUBufferUsage usage = WGPUBufferUsage_Vertex | (influence > 0 ? WGPUBufferUsage_Storage : 0);
        made = {device.buffer("positions", usage, vertices * sizeof(Vec3)),
                device.buffer("vertices", usage, vertices * sizeof(PackedVertex)),
                device.buffer("indices", WGPUBufferUsage_Index, indices * sizeof(std::uint32_t))};
        if (influence == 0) continue;
        made.influences = device.buffer("influences", WGPUBufferUsage_Storage, vertices * influence);
        made.order = VertexOrder(primitive);
    }
    const std::vector<StreamedImage::Use> uses = StreamedImage::uses_in(*data);
    for (std::size_t index = 0; index < uses.size(); ++index)
        images.emplace_back(device, data->images[index], uses[index]);
    allocated = true;
    allocated.notify_one();
}

void GpuModel::upload(gpu::UploadBudget& budget) {
    if (complete() || budget.next_piece() == 0) return;
    if (!started_) {
        started_ = true;
        // A small one then shows in the frame that asks for it.
        constexpr std::size_t small_bytes = 1U << 20, few_items = 32;
        if (!budget.is_limited() || (bytes_ <= small_bytes && item_count() <= few_items)) {
            contents_->allocate(device_);
        } else {
            device_.in_background([contents = contents_, &device = device_] { contents->allocate(device); });
        }
    }
    if (!budget.is_limited()) contents_->allocated.wait(false);
    if (!contents_->allocated) return;

    const std::size_t primitives = data().primitives.size(), images = data().images.size();
    for (std::uint64_t piece = budget.next_piece(); piece > 0 && !complete(); piece = budget.next_piece()) {
        if (item_ < primitives) {
            budget.spend(upload_geometry(item_, piece));
        } else if (item_ < primitives + images) {
            StreamedImage& image = contents_->images[item_ - primitives];
            if (image.advance(device_, image.smallest_form(), budget)) ++item_;
        } else {
            budget.spend(upload_material(item_ - primitives - images));
            if (lacks_room_) return;
        }
    }
}

std::uint64_t GpuModel::upload_geometry(std::size_t index, std::uint64_t most_bytes) {
    const PrimitiveData& primitive = data().primitives[index];
    if (is_empty(primitive)) {
        ++item_;
        return 0;
    }
    const std::size_t vertices = primitive.vertices.size(), indices = index_count_with_mirror(primitive);
    const std::size_t influence = influence_bytes(primitive);
    const Geometry& geometry = contents_->geometry[index];
    if (done_ < vertices) {
        const std::uint64_t each = sizeof(PackedVertex) + sizeof(Vec3) + influence;
        const std::size_t count = std::min<std::uint64_t>(vertices - done_, most_bytes / each + 1);
        const auto stage = [&](const gpu::Buffer& buffer, std::size_t bytes) {
            return device_.stage(buffer, done_ * bytes, count * bytes).data();
        };
        std::byte* positions = stage(geometry.positions, sizeof(Vec3));
        std::byte* attributes = stage(geometry.vertices, sizeof(PackedVertex));
        std::byte* influences = stage(geometry.influences, influence);
        for (std::size_t index = 0; index < count; ++index) {
            const std::size_t source = influence > 0 ? geometry.order.source_of[done_ + index] : done_ + index;
            const PackedVertex packed(primitive.vertices[source]);
            std::memcpy(positions + index * sizeof(Vec3), &primitive.vertices[source].position, sizeof(Vec3));
            std::memcpy(attributes + index * sizeof(packed), &packed, sizeof(packed));
            if (influence > 0) pack_influences(primitive, source, influences + index * influence);
        }
        done_ += count;
        return count * each;
    }

    constexpr std::uint64_t each = sizeof(std::uint32_t);
    const std::size_t first = done_ - vertices, count = std::min<std::uint64_t>(indices - first, most_bytes / each + 1);
    const std::span<const std::uint32_t> all = primitive.indices, full = primitive.level_indices(0);
    std::byte* out = device_.stage(geometry.indices, first * each, count * each).data();
    for (std::size_t at = first; at < first + count; ++at, out += each) {
        const std::size_t mirrored = at - all.size();
        const bool flips = primitive.topology == Topology::triangles;
        const std::uint32_t vertex =
            at < all.size() ? all[at] : full[flips ? mirrored + 2 - mirrored % 3 * 2 : mirrored];
        std::memcpy(out, influence > 0 ? &geometry.order.place_of[vertex] : &vertex, each);
    }
    done_ = first + count == indices ? 0 : done_ + count;
    if (done_ == 0) ++item_;
    return count * each;
}

std::uint64_t GpuModel::upload_material(std::size_t index) {
    auto group = device_.resident<MaterialGroups>().take(material_data(index), contents_->images);
    lacks_room_ = !group;
    if (!group) return 0;
    ++item_;
    return contents_->groups.emplace_back(std::move(group))->uniforms.size;
}

const MaterialData& GpuModel::material_data(std::size_t index) const {
    return index < data().materials.size() ? data().materials[index] : data().material_of({});
}

void GpuModel::stream(std::size_t image, StreamedImage::Form form, gpu::UploadBudget& budget) {
    if (!contents_->images[image].advance(device_, form, budget)) return;
    ++images_revision_;
    for (const std::shared_ptr<MaterialGroups::Group>& group : contents_->groups)
        group->follow(device_, &contents_->images[image].texture());
}

const MaterialGroups::Group* GpuModel::material(std::size_t index) const {
    return contents_->groups[std::min(index, contents_->groups.size() - 1)].get();
}

}  // namespace tactus::render
