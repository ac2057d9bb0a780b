#include <algorithm>
#include <cstring>

#include <tactus/render/detail/gpu_model.hpp>
#include <tactus/render/detail/influences.hpp>

namespace tactus::render {
namespace {

/// `Material` in material.wgsl, padded to where the next uniform may start.
struct alignas(256) MaterialBlock {
    Vec4 colour;
    Vec3 emission;
    float alpha_cutoff, metallic, roughness, normal_scale, occlusion_strength;
    std::uint32_t textures, unlit, blended, padding;
    std::array<std::array<Vec4, 2>, 5> mappings;
};
static_assert(sizeof(MaterialBlock) == 256);

MaterialBlock block_of(const MaterialData& material) {
    MaterialBlock block{.colour = material.base_colour,
                        .emission = material.emissive,
                        .alpha_cutoff = material.alpha_mode == AlphaMode::mask ? material.alpha_cutoff : 0,
                        .metallic = material.metallic,
                        .roughness = material.roughness,
                        .normal_scale = material.normal_scale,
                        .occlusion_strength = material.occlusion_strength,
                        .unlit = material.unlit,
                        .blended = material.alpha_mode == AlphaMode::blend};
    for (std::uint32_t slot = 0; const TextureData* texture : material.textures()) {
        if (*texture) block.textures |= 1U << slot;
        block.mappings[slot++] = {Vec4(texture->transform[0], texture->uv_set), Vec4(texture->transform[1], 0)};
    }
    return block;
}

gpu::SamplerDescription sampler_of(const SamplerData& sampler) {
    constexpr std::array wraps{WGPUAddressMode_Repeat, WGPUAddressMode_MirrorRepeat, WGPUAddressMode_ClampToEdge};
    constexpr auto linear = SamplerData::Filter::linear;
    return {.wrap_u = wraps[std::to_underlying(sampler.wrap_u)],
            .wrap_v = wraps[std::to_underlying(sampler.wrap_v)],
            .smooth_magnify = sampler.magnify == linear,
            .smooth_minify = sampler.minify == linear,
            .smooth_mips = sampler.mips && sampler.between_mips == linear,
            .use_mips = sampler.mips,
            .anisotropy = 8};
}

/// Fills the slots of a material that has no texture there. It is never sampled.
struct BlankTexture {
    explicit BlankTexture(gpu::Device& device) : texture(device.texture("blank", {{1, 1}})) {}
    gpu::Texture texture;
};

std::size_t index_count_with_mirror(const PrimitiveData& primitive) {
    return primitive.indices.size() + primitive.level_indices(0).size();
}

bool is_empty(const PrimitiveData& primitive) { return primitive.levels.empty() || primitive.indices.empty(); }

}  // namespace

Result<> GpuModel::fits(const ModelData& data) {
    for (const PrimitiveData& primitive : data.primitives) {
        if (is_empty(primitive)) continue;
        if (primitive.vertices.size() * sizeof(Vertex) > gpu::max_buffer_bytes ||
            primitive.vertices.size() * influence_bytes(primitive) > gpu::max_storage_binding_bytes ||
            index_count_with_mirror(primitive) * sizeof(std::uint32_t) > gpu::max_buffer_bytes) {
            return fail("a primitive of {} vertices is more than a GPU buffer holds; split it",
                        primitive.vertices.size());
        }
    }
    return {};
}

void GpuModel::upload(gpu::Device& device, std::uint64_t& budget) {
    const std::size_t primitives = data_->primitives.size();
    while (budget > 0 && item_ < primitives + data_->images.size()) {
        budget -=
            std::min(budget, item_ < primitives ? upload_geometry(device, budget) : upload_texture(device, budget));
    }
    if (item_ == primitives + data_->images.size() && !complete()) bind_materials(device);
}

std::uint64_t GpuModel::upload_geometry(gpu::Device& device, std::uint64_t budget) {
    const PrimitiveData& primitive = data_->primitives[item_];
    if (is_empty(primitive)) {
        geometry_.emplace_back();
        ++item_;
        return 0;
    }
    const std::size_t vertices = primitive.vertices.size(), indices = index_count_with_mirror(primitive);
    const std::size_t influence = influence_bytes(primitive);
    if (done_ == 0) {
        geometry_.push_back({device.buffer("positions", WGPUBufferUsage_Vertex, vertices * sizeof(Vec3)),
                             device.buffer("vertices", WGPUBufferUsage_Vertex, vertices * sizeof(Vertex)),
                             device.buffer("indices", WGPUBufferUsage_Index, indices * sizeof(std::uint32_t))});
        if (influence > 0) {
            geometry_.back().influences = device.buffer("influences", WGPUBufferUsage_Storage, vertices * influence);
        }
    }
    const Geometry& geometry = geometry_.back();
    if (done_ < vertices) {
        const std::uint64_t each = sizeof(Vertex) + sizeof(Vec3) + influence;
        const auto piece =
            std::span(primitive.vertices).subspan(done_, std::min<std::uint64_t>(vertices - done_, budget / each + 1));
        device.write(geometry.vertices, piece, done_);
        std::byte* out = device.stage(geometry.positions, done_ * sizeof(Vec3), piece.size() * sizeof(Vec3)).data();
        for (const Vertex& vertex : piece)
            std::memcpy(std::exchange(out, out + sizeof(Vec3)), &vertex.position, sizeof(Vec3));
        pack_influences(primitive, done_,
                        device.stage(geometry.influences, done_ * influence, piece.size() * influence));
        done_ += piece.size();
        return piece.size() * each;
    }

    constexpr std::uint64_t each = sizeof(std::uint32_t);
    const std::size_t first = done_ - vertices, count = std::min<std::uint64_t>(indices - first, budget / each + 1);
    const std::span<const std::uint32_t> all = primitive.indices, full = primitive.level_indices(0);
    std::byte* out = device.stage(geometry.indices, first * each, count * each).data();
    for (std::size_t at = first; at < first + count; ++at, out += each) {
        const std::size_t mirrored = at - all.size();
        const bool flips = primitive.topology == Topology::triangles;
        const std::uint32_t index =
            at < all.size() ? all[at] : full[flips ? mirrored + 2 - mirrored % 3 * 2 : mirrored];
        std::memcpy(out, &index, each);
    }
    done_ = first + count == indices ? 0 : done_ + count;
    if (done_ == 0) ++item_;
    return count * each;
}

std::uint64_t GpuModel::upload_texture(gpu::Device& device, std::uint64_t budget) {
    const ImageData& image = data_->images[item_ - data_->primitives.size()];
    if (image.pixels.empty()) {
        textures_.emplace_back();
        ++item_;
        return 0;
    }
    const std::uint32_t oversized = std::max(image.width, image.height) > gpu::max_texture_side ? 1 : 0;
    const std::uint32_t skipped = std::min(oversized + device.dropped_mip_levels(), image.levels - 1);
    const ImageLevel level = image.level(skipped + level_);
    if (level_ == 0 && done_ == 0) {
        const WGPUTextureFormat format =
            image.space == ColourSpace::srgb ? WGPUTextureFormat_RGBA8UnormSrgb : WGPUTextureFormat_RGBA8Unorm;
        textures_.push_back(device.texture(
            "image", {{level.width, level.height}, format, WGPUTextureUsage_CopyDst, image.levels - skipped}));
    }
    const std::uint32_t row_bytes = level.width * 4;
    const std::size_t rows = std::min<std::uint64_t>(level.height - done_, budget / row_bytes + 1);
    device.write_rows(textures_.back(), level_, static_cast<std::uint32_t>(done_), row_bytes,
                      std::as_bytes(level.pixels.subspan(done_ * row_bytes, rows * row_bytes)));
    done_ = (done_ + rows) % level.height;
    if (done_ == 0) level_ = (level_ + 1) % (image.levels - skipped);
    if (done_ == 0 && level_ == 0) ++item_;
    return rows * row_bytes;
}

void GpuModel::bind_materials(gpu::Device& device) {
    const std::size_t count = data_->materials.size() + 1;
    materials_ = device.buffer("materials", WGPUBufferUsage_Uniform, count * sizeof(MaterialBlock));
    for (std::size_t index = 0; index < count; ++index) {
        const MaterialData& material = index + 1 < count ? data_->materials[index] : data_->material_of({});
        device.write(materials_, std::array{block_of(material)}, index);
        std::vector<gpu::Binding>& group = bindings_.emplace_back();
        group.emplace_back(gpu::BufferRange{materials_.handle, index * sizeof(MaterialBlock), sizeof(MaterialBlock)});
        for (const TextureData* texture : material.textures()) {
            const bool present = *texture && textures_[texture->image].handle;
            group.emplace_back(present ? textures_[texture->image] : device.resident<BlankTexture>().texture);
            group.emplace_back(device.sampler(present ? sampler_of(texture->sampler) : gpu::SamplerDescription{}));
        }
    }
}

std::span<const gpu::Binding> GpuModel::material(const PrimitiveData& primitive) const {
    return bindings_[std::min<std::size_t>(primitive.material, bindings_.size() - 1)];
}

}  // namespace tactus::render
