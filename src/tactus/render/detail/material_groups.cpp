#include <algorithm>

#include <tactus/render/detail/material_groups.hpp>
#include <tactus/render/detail/mesh_pipelines.hpp>

namespace tactus::render {
namespace {

/// A material's own textures each have a slot. Those of its layers share the rest, since a stage has only sixteen.
constexpr std::size_t own_slots = 5, all_slots = own_slots + Model::most_textures, roles = MaterialData::texture_count;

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

/// The share of light that a dielectric reflects head on.
float reflectance_of(float ior) { return (ior - 1) * (ior - 1) / ((ior + 1) * (ior + 1)); }

/// For each metre, by the Beer-Lambert law.
Vec3 absorption_of(const MaterialLayers& layers) {
    return -glm::log(glm::clamp(layers.attenuation_colour, 1e-6F, 1.0F)) / std::max(layers.attenuation_distance, 1e-6F);
}

}  // namespace

/// `Material` in material.wgsl. It has no padding, so its bytes can be compared.
struct MaterialGroups::Block {
    Vec4 colour;
    Vec3 emission;
    float alpha_cutoff, metallic, roughness, normal_scale, occlusion_strength;
    std::uint32_t textures, unlit, blended, double_sided;
    Vec3 added_emission;
    std::uint32_t keeps_cover;
    Vec4 reflectance;
    Vec3 absorption;
    float thickness;
    Vec3 sheen;
    float sheen_roughness, coat, coat_roughness, coat_normal_scale, transmission;
    Vec2 least_finish;
    float ior, glossiness_in_alpha;
    Vec3 unused;
    float opacity;
    std::array<std::array<Vec4, 2>, roles> mappings;
};

/// What a group binds.
struct MaterialGroups::Slots {
    struct Slot {
        const gpu::Texture* texture = nullptr;
        SamplerData sampler;
        bool streamed = false;

        friend bool operator==(const Slot&, const Slot&) = default;
    };

    /// Finds each of the material's textures a slot, and writes into `block` which. The first `reserved` of the shared
    /// ones are left empty.
    Slots(const MaterialData& material, std::span<const StreamedImage> images, std::size_t reserved, Block& block) {
        for (std::size_t role = 0; role < roles; ++role) {
            const TextureData& texture = *material.textures()[role];
            if (!texture) continue;
            const Slot wanted{&images[texture.image].texture(), texture.sampler, true};
            const std::span shared = std::span(all).subspan(own_slots + reserved);
            const auto found =
                std::ranges::find_if(shared, [&](const Slot& slot) { return slot == wanted || !slot.texture; });
            if (role >= own_slots && found == shared.end()) continue;
            Slot& slot = role < own_slots ? all[role] : *found;
            slot = wanted;
            block.textures |= 1U << role;
            block.mappings[role] = {Vec4(texture.transform[0], texture.uv_set),
                                    Vec4(texture.transform[1], &slot - all.data())};
        }
    }

    std::array<Slot, all_slots> all;
};

MaterialGroups::Block MaterialGroups::block_of(const MaterialData& material) {
    static_assert(sizeof(Block) == 176 + roles * 32);
    const MaterialLayers& layers = material.layers;
    const bool masked = material.alpha_mode == AlphaMode::mask;
    return {.colour = material.base_colour,
            .emission = material.emissive,
            .alpha_cutoff = masked ? material.alpha_cutoff : 0,
            .metallic = material.metallic,
            .roughness = material.roughness,
            .normal_scale = material.normal_scale,
            .occlusion_strength = material.occlusion_strength,
            .unlit = material.unlit,
            .blended = material.alpha_mode == AlphaMode::blend,
            .double_sided = shows_both_sides(material),
            .keeps_cover = masked && material.alpha_cutoff > 0 && material.base_colour_texture &&
                           material.base_colour_texture.sampler.mips,
            .reflectance = {reflectance_of(std::max(layers.ior, 0.0F)) * glm::max(layers.specular_colour, 0.0F),
                            std::clamp(layers.specular, 0.0F, 1.0F)},
            .absorption = absorption_of(layers),
            .thickness = std::max(layers.thickness, 0.0F),
            .sheen = glm::clamp(layers.sheen_colour, 0.0F, 1.0F),
            .sheen_roughness = layers.sheen_roughness,
            .coat = std::clamp(layers.clear_coat, 0.0F, 1.0F),
            .coat_roughness = layers.clear_coat_roughness,
            .coat_normal_scale = layers.clear_coat_normal_scale,
            .transmission = material.unlit ? 0 : std::clamp(layers.transmission, 0.0F, 1.0F),
            .ior = std::max(layers.ior, 1.0F),
            .glossiness_in_alpha = layers.glossiness_in_alpha ? 1.0F : 0.0F,
            .opacity = 1};
}

MaterialGroups::MaterialGroups(gpu::Device& device) : device_(device), blank_(device.texture("blank", {{1, 1}})) {}

std::shared_ptr<MaterialGroups::Group> MaterialGroups::take(const MaterialData& material,
                                                            std::span<const StreamedImage> images) {
    Block block = block_of(material);
    const Slots slots(material, images, 0, block);
    // With no textures the mappings are all zero.
    const std::string_view bytes(reinterpret_cast<const char*>(&block), offsetof(Block, mappings));
    if (const auto equal = untextured_.find(bytes); equal != untextured_.end()) {
        if (std::shared_ptr<Group> shared = equal->second.lock()) return shared;
    }
    if (counter_.use_count() > most_groups) {
        if (!logged_overflow_) device_.log().error("some models are not drawn: there are 32,768 other materials");
        logged_overflow_ = true;
        return nullptr;
    }

    std::shared_ptr<Group> group = make(block, slots);
    if (block.textures != 0) return group;

    if (untextured_.size() >= next_sweep_) {
        std::erase_if(untextured_, [](const auto& entry) { return entry.second.expired(); });
        next_sweep_ = 2 * untextured_.size() + 16;
    }
    untextured_[std::string(bytes)] = group;
    return group;
}

std::shared_ptr<MaterialGroups::Group> MaterialGroups::restyled(const MaterialData& material,
                                                                std::span<const StreamedImage> images,
                                                                const Restyling& restyling) {
    Block block{};
    const Slots slots = restyle(material, images, restyling, block);
    return make(block, slots);
}

void MaterialGroups::set_factors(const Group& group, const MaterialData& material,
                                 std::span<const StreamedImage> images, const Restyling& restyling) {
    Block block{};
    restyle(material, images, restyling, block);
    device_.write(group.uniforms, std::span(&block, 1));
}

MaterialGroups::Slots MaterialGroups::restyle(const MaterialData& material, std::span<const StreamedImage> images,
                                              const Restyling& restyling, Block& block) {
    const MaterialData screen{.alpha_mode = material.alpha_mode,
                              .alpha_cutoff = material.alpha_cutoff,
                              .double_sided = material.double_sided};
    const MaterialData& shown = restyling.picture ? screen : material;
    block = block_of(shown);
    Slots slots(shown, images, restyling.game_textures.size(), block);
    if (restyling.picture) {
        constexpr auto clamp = SamplerData::Wrap::clamp;
        slots.all[0] = {restyling.picture, {.wrap_u = clamp, .wrap_v = clamp}};
        block.mappings[0] = {Vec4(1, 0, 0, 0), Vec4(0, 1, 0, 0)};
        block.textures = 1;
        block.unlit = 2;
    }
    for (std::size_t slot = own_slots; const GpuImage& image : restyling.game_textures)
        slots.all[slot++] = {image.texture()};
    if (const Material* adjustment = restyling.adjustment) {
        block.colour *= Vec4(adjustment->colour, 1);
        block.added_emission = adjustment->emission;
        block.opacity = std::clamp(adjustment->opacity, 0.0F, 1.0F);
        block.least_finish = {adjustment->roughness >= 0, adjustment->metallic >= 0};
        if (adjustment->roughness >= 0) block.roughness = adjustment->roughness;
        if (adjustment->metallic >= 0) block.metallic = adjustment->metallic;
    }
    return slots;
}

std::shared_ptr<MaterialGroups::Group> MaterialGroups::make(const Block& block, const Slots& slots) {
    auto group = std::make_shared<Group>(device_.buffer("material", WGPUBufferUsage_Uniform, sizeof block));
    device_.write(group->uniforms, std::span(&block, 1));
    std::vector<gpu::Binding> bindings{gpu::BufferRange{group->uniforms.handle, 0, sizeof block}};
    for (const auto& [texture, sampler, streamed] : slots.all) {
        if (streamed) group->streamed.emplace_back(bindings.size(), texture);
        bindings.emplace_back(texture ? *texture : blank_);
        bindings.emplace_back(device_.sampler(texture ? sampler_of(sampler) : gpu::SamplerDescription{}));
    }
    group->handle = device_.bind_group(material_layout(), bindings);
    group->counted = counter_;
    if (!group->streamed.empty()) group->bindings = std::move(bindings);
    return group;
}

void MaterialGroups::Group::follow(gpu::Device& device, const gpu::Texture* changed) {
    const auto is_changed = [&](const auto& slot) { return !changed || slot.second == changed; };
    if (std::ranges::none_of(streamed, is_changed)) return;
    for (const auto& [place, texture] : streamed) bindings[place] = *texture;
    handle = device.bind_group(material_layout(), bindings);
}

}  // namespace tactus::render
