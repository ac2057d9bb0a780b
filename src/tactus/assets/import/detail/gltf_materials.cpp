#include <algorithm>
#include <cmath>
#include <map>

#include <tactus/assets/import/detail/gltf.hpp>

namespace tactus::importer {
namespace {

SamplerData::Wrap read_wrap(const Json& code) {
    switch (code.whole(10497)) {
        case 10497: return SamplerData::Wrap::repeat;
        case 33648: return SamplerData::Wrap::mirror;
        case 33071: return SamplerData::Wrap::clamp;
        default: code.refuse("{} is not a wrap mode", code.whole());
    }
}

SamplerData read_sampler(const Json& sampler) {
    // OpenGL's codes: bit 0 is the filter within a level and, from 9984 on, bit 1 is the filter between levels.
    const std::uint32_t magnify = sampler["magFilter"].whole(9729), minify = sampler["minFilter"].whole(9987);
    const bool mips = minify >= 9984 && minify <= 9987;
    if (magnify != 9728 && magnify != 9729) sampler["magFilter"].refuse("{} is not a filter", magnify);
    if (minify != 9728 && minify != 9729 && !mips) sampler["minFilter"].refuse("{} is not a filter", minify);
    const auto filter = [](std::uint32_t bit) {
        return bit ? SamplerData::Filter::linear : SamplerData::Filter::nearest;
    };
    return {filter(magnify & 1),         filter(minify & 1),         filter(minify & 2), mips,
            read_wrap(sampler["wrapS"]), read_wrap(sampler["wrapT"])};
}

std::array<Vec3, 2> read_uv_transform(const Json& transform) {
    return TextureData::transform_of(transform["offset"].vector(Vec2{0}), transform["rotation"].number(0),
                                     transform["scale"].vector(Vec2{1}));
}

/// A vertex has two UV sets. A material that reads a later one borrows a place that it does not use.
UvSets assign_uv_sets(MaterialData& material, bool& too_many) {
    std::array textures = material.textures();
    // The normal texture has the second claim, since the tangents follow its UVs.
    std::swap(textures[1], textures[2]);
    UvSets sets{0, 1};
    std::array<bool, 2> taken{};
    for (const TextureData* texture : textures) {
        if (*texture && texture->uv_set < 2) taken[texture->uv_set] = true;
    }
    for (TextureData* texture : textures) {
        if (texture->uv_set < 2) continue;
        auto place = std::ranges::find(sets, texture->uv_set) - sets.begin();
        if (place == 2) place = std::ranges::find(taken, false) - taken.begin();
        if (place == 2) {
            too_many = true;
            *texture = {};
            continue;
        }
        taken[place] = true;
        sets[place] = texture->uv_set;
        texture->uv_set = static_cast<std::uint32_t>(place);
    }
    return sets;
}

struct MaterialReader {
    GltfFile& file;
    ModelData& model;
    std::map<std::pair<std::uint32_t, ColourSpace>, std::uint32_t> decoded;

    std::uint32_t image(const Json& reference, ColourSpace space) {
        const std::uint32_t index = reference.index_in(file.root["images"]);
        const auto [entry, added] =
            decoded.try_emplace({index, space}, static_cast<std::uint32_t>(model.images.size()));
        if (!added) return entry->second;
        const Json image = file.root["images"].at(index), uri = image["uri"];
        const ByteSpan bytes = uri ? file.uri(uri) : file.view(image["bufferView"]);
        file.spend(image, bytes.size(), 1);
        Result<ImageData> pixels = file.image(bytes, space);
        if (!pixels && uri && !uri.string().starts_with("data:")) {
            image.refuse("{}: {}", quote(uri.string()), pixels.error().message);
        }
        model.images.push_back(image.check(std::move(pixels)));
        return entry->second;
    }

    TextureData texture(const Json& use, ColourSpace space) {
        if (!use) return {};
        const Json texture = use["index"].follow(file.root["textures"]),
                   transform = use.extension("KHR_texture_transform");
        const Json webp = texture.extension("EXT_texture_webp")["source"], usual = webp ? webp : texture["source"];
        const Json source = usual ? usual : texture.extension("KHR_texture_basisu")["source"];
        if (!source) return {};
        return {image(source, space), transform["texCoord"].whole(use["texCoord"].whole(0)),
                texture["sampler"] ? read_sampler(texture["sampler"].follow(file.root["samplers"])) : SamplerData{},
                read_uv_transform(transform)};
    }

    void read(const Json& source, MaterialData& material) {
        const Json surface = source["pbrMetallicRoughness"];
        material.base_colour = surface["baseColorFactor"].vector(Vec4{1});
        material.metallic = surface["metallicFactor"].number(1);
        material.roughness = surface["roughnessFactor"].number(1);
        material.emissive = source["emissiveFactor"].vector(Vec3{0}) *
                            source.extension("KHR_materials_emissive_strength")["emissiveStrength"].number(1);
        material.normal_scale = source["normalTexture"]["scale"].number(1);
        material.occlusion_strength = source["occlusionTexture"]["strength"].number(1);
        material.alpha_mode = static_cast<AlphaMode>(source["alphaMode"].choice({"OPAQUE", "MASK", "BLEND"}, "OPAQUE"));
        material.alpha_cutoff = source["alphaCutoff"].number(0.5F);
        material.double_sided = source["doubleSided"].flag();
        material.unlit = static_cast<bool>(source.extension("KHR_materials_unlit"));
        material.base_colour_texture = texture(surface["baseColorTexture"], ColourSpace::srgb);
        material.metallic_roughness_texture = texture(surface["metallicRoughnessTexture"], ColourSpace::linear);
        material.normal_texture = texture(source["normalTexture"], ColourSpace::linear);
        material.occlusion_texture = texture(source["occlusionTexture"], ColourSpace::linear);
        material.emissive_texture = texture(source["emissiveTexture"], ColourSpace::srgb);
        read_reflectance(source, material.layers);
        read_glass(source, material.layers);
        read_coats(source, material.layers);
        if (const Json older = source.extension("KHR_materials_pbrSpecularGlossiness"))
            read_specular_glossiness(older, material);
    }

    void read_reflectance(const Json& source, MaterialLayers& layers) {
        const Json specular = source.extension("KHR_materials_specular");
        layers.ior = source.extension("KHR_materials_ior")["ior"].number(layers.ior);
        layers.specular = specular["specularFactor"].number(1);
        layers.specular_colour = specular["specularColorFactor"].vector(Vec3{1});
        layers.specular_texture = texture(specular["specularTexture"], ColourSpace::linear);
        layers.specular_colour_texture = texture(specular["specularColorTexture"], ColourSpace::srgb);
    }

    void read_glass(const Json& source, MaterialLayers& layers) {
        const Json transmission = source.extension("KHR_materials_transmission"),
                   volume = source.extension("KHR_materials_volume");
        layers.transmission = transmission["transmissionFactor"].number(0);
        layers.transmission_texture = texture(transmission["transmissionTexture"], ColourSpace::linear);
        layers.thickness = volume["thicknessFactor"].number(0);
        layers.thickness_texture = texture(volume["thicknessTexture"], ColourSpace::linear);
        layers.attenuation_distance = volume["attenuationDistance"].number(layers.attenuation_distance);
        layers.attenuation_colour = volume["attenuationColor"].vector(Vec3{1});
    }

    void read_coats(const Json& source, MaterialLayers& layers) {
        const Json coat = source.extension("KHR_materials_clearcoat"), sheen = source.extension("KHR_materials_sheen");
        layers.clear_coat = coat["clearcoatFactor"].number(0);
        layers.clear_coat_roughness = coat["clearcoatRoughnessFactor"].number(0);
        layers.clear_coat_normal_scale = coat["clearcoatNormalTexture"]["scale"].number(1);
        layers.clear_coat_texture = texture(coat["clearcoatTexture"], ColourSpace::linear);
        layers.clear_coat_roughness_texture = texture(coat["clearcoatRoughnessTexture"], ColourSpace::linear);
        layers.clear_coat_normal_texture = texture(coat["clearcoatNormalTexture"], ColourSpace::linear);
        layers.sheen_colour = sheen["sheenColorFactor"].vector(Vec3{0});
        layers.sheen_roughness = sheen["sheenRoughnessFactor"].number(0);
        layers.sheen_colour_texture = texture(sheen["sheenColorTexture"], ColourSpace::srgb);
        // Only alpha is read, so the colour's copy of a shared image serves.
        layers.sheen_roughness_texture = texture(sheen["sheenRoughnessTexture"], ColourSpace::srgb);
    }

    /// With an infinite index of refraction, a dielectric reflects just what the specular colour says.
    void read_specular_glossiness(const Json& source, MaterialData& material) {
        material.base_colour = source["diffuseFactor"].vector(Vec4{1});
        material.base_colour_texture = texture(source["diffuseTexture"], ColourSpace::srgb);
        material.metallic = 0;
        material.roughness = 1 - source["glossinessFactor"].number(1);
        material.metallic_roughness_texture = {};
        material.layers = {.ior = 0,
                           .specular_colour = source["specularFactor"].vector(Vec3{1}),
                           .glossiness_in_alpha = true,
                           .specular_colour_texture = texture(source["specularGlossinessTexture"], ColourSpace::srgb)};
    }
};

}  // namespace

std::vector<UvSets> read_materials(GltfFile& file, ModelData& model) {
    MaterialReader reader{file, model};
    std::vector<UvSets> uv_sets;
    bool too_many_sets = false;
    for (const Json& source : file.root["materials"].items()) {
        MaterialData& material = add_named(file, model.materials, source);
        reader.read(source, material);
        uv_sets.push_back(assign_uv_sets(material, too_many_sets));
    }
    for (const Json& variant : file.root.extension("KHR_materials_variants")["variants"].items()) {
        file.spend(variant, 1, sizeof(std::string));
        model.variants.emplace_back(variant["name"].string(""));
    }
    if (too_many_sets) file.note("passed over textures that need a third UV set in one material");
    return uv_sets;
}

}  // namespace tactus::importer
