#include <algorithm>
#include <ranges>

#include <tactus/render/detail/material_groups.hpp>
#include <tactus/render/detail/mesh_pipelines.hpp>

namespace tactus::render {
namespace {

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

}  // namespace

/// `Material` in material.wgsl. It has no padding, so its bytes can be compared.
struct MaterialGroups::Block {
    Vec4 colour;
    Vec3 emission;
    float alpha_cutoff, metallic, roughness, normal_scale, occlusion_strength;
    std::uint32_t textures, unlit, blended, double_sided;
    std::array<std::array<Vec4, 2>, 5> mappings;
};

MaterialGroups::Block MaterialGroups::block_of(const MaterialData& material) {
    static_assert(sizeof(Block) == 224);
    Block block{.colour = material.base_colour,
                .emission = material.emissive,
                .alpha_cutoff = material.alpha_mode == AlphaMode::mask ? material.alpha_cutoff : 0,
                .metallic = material.metallic,
                .roughness = material.roughness,
                .normal_scale = material.normal_scale,
                .occlusion_strength = material.occlusion_strength,
                .unlit = material.unlit,
                .blended = material.alpha_mode == AlphaMode::blend,
                .double_sided = material.double_sided};
    for (std::uint32_t slot = 0; const TextureData* texture : material.textures() | std::views::take(5)) {
        if (*texture) block.textures |= 1U << slot;
        block.mappings[slot++] = {Vec4(texture->transform[0], texture->uv_set), Vec4(texture->transform[1], 0)};
    }
    return block;
}

MaterialGroups::MaterialGroups(gpu::Device& device) : device_(device), blank_(device.texture("blank", {{1, 1}})) {}

std::shared_ptr<const MaterialGroups::Group> MaterialGroups::take(const MaterialData& material,
                                                                  std::span<const gpu::Texture> textures) {
    const Block block = block_of(material);
    const std::string_view bytes(reinterpret_cast<const char*>(&block), sizeof block);
    if (const auto equal = untextured_.find(bytes); equal != untextured_.end()) {
        if (std::shared_ptr<const Group> shared = equal->second.lock()) return shared;
    }
    if (counter_.use_count() > most_groups) {
        if (!complained_) device_.log().error("some models are not drawn: there are 32,768 other materials");
        complained_ = true;
        return nullptr;
    }

    std::shared_ptr<const Group> group = make(block, material, textures);
    if (block.textures != 0) return group;

    if (untextured_.size() >= next_sweep_) {
        std::erase_if(untextured_, [](const auto& entry) { return entry.second.expired(); });
        next_sweep_ = 2 * untextured_.size() + 16;
    }
    untextured_[std::string(bytes)] = group;
    return group;
}

std::shared_ptr<const MaterialGroups::Group> MaterialGroups::showing(const MaterialData& material,
                                                                     const gpu::Texture& picture) {
    MaterialData screen{.alpha_mode = material.alpha_mode,
                        .alpha_cutoff = material.alpha_cutoff,
                        .double_sided = material.double_sided};
    screen.base_colour_texture.image = 0;
    screen.base_colour_texture.sampler.wrap_u = SamplerData::Wrap::clamp;
    screen.base_colour_texture.sampler.wrap_v = SamplerData::Wrap::clamp;
    Block block = block_of(screen);
    block.unlit = 2;
    return make(block, screen, std::span(&picture, 1));
}

std::shared_ptr<const MaterialGroups::Group> MaterialGroups::make(const Block& block, const MaterialData& material,
                                                                  std::span<const gpu::Texture> textures) {
    const auto group = std::make_shared<Group>(device_.buffer("material", WGPUBufferUsage_Uniform, sizeof block));
    device_.write(group->uniforms, std::span(&block, 1));
    std::vector<gpu::Binding> bindings{gpu::BufferRange{group->uniforms.handle, 0, sizeof block}};
    for (const TextureData* texture : material.textures() | std::views::take(5)) {
        const bool present = *texture && textures[texture->image].handle;
        bindings.emplace_back(present ? textures[texture->image] : blank_);
        bindings.emplace_back(device_.sampler(present ? sampler_of(texture->sampler) : gpu::SamplerDescription{}));
    }
    group->handle = device_.bind_group(material_layout(), bindings);
    group->counted = counter_;
    return group;
}

}  // namespace tactus::render
