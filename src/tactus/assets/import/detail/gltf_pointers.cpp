#include <algorithm>
#include <array>
#include <charconv>
#include <numbers>
#include <ranges>

#include <tactus/assets/import/detail/gltf_pointers.hpp>

namespace tactus::importer {
namespace {

/// In the order of AnimationChannel::Property.
constexpr std::array<std::string_view, 5> node_paths{"translation", "rotation", "scale", "weights",
                                                     "extensions/KHR_node_visibility/visible"};

struct FactorPath {
    std::string_view path;
    /// glTF's default, for each of its numbers.
    float usual;
};

/// In the order of AnimatedFactor::Kind. Each starts at a material, a texture's place in one, or a light.
constexpr std::array<FactorPath, 28> factor_paths{{
    {"pbrMetallicRoughness/baseColorFactor", 1},
    {"pbrMetallicRoughness/metallicFactor", 1},
    {"pbrMetallicRoughness/roughnessFactor", 1},
    {"alphaCutoff", 0.5F},
    {"normalTexture/scale", 1},
    {"occlusionTexture/strength", 1},
    {"extensions/KHR_materials_ior/ior", 1.5F},
    {"extensions/KHR_materials_specular/specularFactor", 1},
    {"extensions/KHR_materials_specular/specularColorFactor", 1},
    {"extensions/KHR_materials_transmission/transmissionFactor", 0},
    {"extensions/KHR_materials_volume/thicknessFactor", 0},
    {"extensions/KHR_materials_volume/attenuationDistance", 0},
    {"extensions/KHR_materials_volume/attenuationColor", 1},
    {"extensions/KHR_materials_clearcoat/clearcoatFactor", 0},
    {"extensions/KHR_materials_clearcoat/clearcoatRoughnessFactor", 0},
    {"extensions/KHR_materials_clearcoat/clearcoatNormalTexture/scale", 1},
    {"extensions/KHR_materials_sheen/sheenColorFactor", 0},
    {"extensions/KHR_materials_sheen/sheenRoughnessFactor", 0},
    {"emissiveFactor", 0},
    {"extensions/KHR_materials_emissive_strength/emissiveStrength", 1},
    {"extensions/KHR_texture_transform/offset", 0},
    {"extensions/KHR_texture_transform/rotation", 0},
    {"extensions/KHR_texture_transform/scale", 1},
    {"color", 1},
    {"intensity", 1},
    {"range", 0},
    {"spot/innerConeAngle", 0},
    {"spot/outerConeAngle", std::numbers::pi_v<float> / 4},
}};
static_assert(factor_paths.size() == std::to_underlying(AnimatedFactor::Kind::light_outer_angle) + 1);

/// In the order of `MaterialData::textures`.
constexpr std::array<std::string_view, MaterialData::texture_count> texture_paths{
    "pbrMetallicRoughness/baseColorTexture/",
    "pbrMetallicRoughness/metallicRoughnessTexture/",
    "normalTexture/",
    "occlusionTexture/",
    "emissiveTexture/",
    "extensions/KHR_materials_specular/specularTexture/",
    "extensions/KHR_materials_specular/specularColorTexture/",
    "extensions/KHR_materials_transmission/transmissionTexture/",
    "extensions/KHR_materials_volume/thicknessTexture/",
    "extensions/KHR_materials_clearcoat/clearcoatTexture/",
    "extensions/KHR_materials_clearcoat/clearcoatRoughnessTexture/",
    "extensions/KHR_materials_clearcoat/clearcoatNormalTexture/",
    "extensions/KHR_materials_sheen/sheenColorTexture/",
    "extensions/KHR_materials_sheen/sheenRoughnessTexture/"};

/// `path` outlives the result.
Json below(Json place, std::string_view path) {
    for (const auto key : std::views::split(path, '/')) {
        if (!key.empty()) place = place[std::string_view(key)];
    }
    return place;
}

/// An item of a list, and the rest of the pointer.
struct PointedItem {
    std::uint32_t index;
    std::string_view path;
};

std::optional<PointedItem> item_under(const Json& pointer, std::string_view list, const char* what, std::size_t count) {
    std::string_view rest = pointer.string();
    if (!rest.starts_with(list)) return std::nullopt;
    rest.remove_prefix(list.size());
    const std::string_view number = rest.substr(0, rest.find('/'));
    std::uint32_t index = no_index;
    const char* end = std::to_address(number.end());
    if (std::from_chars(std::to_address(number.begin()), end, index).ptr != end || index >= count)
        pointer.refuse("'{}' names no {}, since the file has {}", pointer.string(), what, count);
    return PointedItem{index, rest.substr(std::min(number.size() + 1, rest.size()))};
}

/// The first and the last of the kinds that make one value of a material together.
std::pair<AnimatedFactor::Kind, AnimatedFactor::Kind> family_of(AnimatedFactor::Kind kind) {
    using enum AnimatedFactor::Kind;
    if (kind == emissive_colour || kind == emissive_strength) return {emissive_colour, emissive_strength};
    if (kind >= uv_offset && kind <= uv_scale) return {uv_offset, uv_scale};
    return {kind, kind};
}

Vec4 rest_of(const Json& owner, const AnimatedFactor& factor) {
    const auto& [path, usual] = factor_paths[std::to_underlying(factor.kind)];
    const Json value = below(owner, path);
    switch (factor.width()) {
        case 1: return Vec4(value.number(usual));
        case 2: return {value.vector(Vec2(usual)), 0, 0};
        case 3: return {value.vector(Vec3(usual)), 0};
        default: return value.vector(Vec4(usual));
    }
}

}  // namespace

std::optional<AnimationChannel> channel_to_node(std::uint32_t node, std::string_view path) {
    const auto found = std::ranges::find(node_paths, path);
    if (found == node_paths.end()) return std::nullopt;
    return AnimationChannel{node, static_cast<AnimationChannel::Property>(found - node_paths.begin())};
}

std::optional<AnimationChannel> PointerReader::follow(const Json& pointer) {
    using enum AnimatedFactor::Kind;
    if (const auto node = item_under(pointer, "/nodes/", "node", model_.nodes.size()))
        return channel_to_node(node->index, node->path);
    constexpr std::string_view lights = "/extensions/KHR_lights_punctual/lights/";
    if (const auto light = item_under(pointer, lights, "light", model_.lights.size()))
        return to_factor(below(file_.root, lights).at(light->index), {light_colour, light->index}, light->path);
    const auto material = item_under(pointer, "/materials/", "material", model_.materials.size());
    if (!material) return std::nullopt;
    const Json source = file_.root["materials"].at(material->index);
    for (std::uint32_t role = 0; role < texture_paths.size(); ++role) {
        const std::string_view texture = texture_paths[role];
        if (!material->path.starts_with(texture)) continue;
        const std::string_view rest = material->path.substr(texture.size());
        if (auto channel = to_factor(below(source, texture), {uv_offset, material->index, role}, rest)) return channel;
    }
    return to_factor(source, {base_colour, material->index}, material->path);
}

// It takes the kinds that start at the same place in the file as that of `factor`.
std::optional<AnimationChannel> PointerReader::to_factor(const Json& owner, AnimatedFactor factor,
                                                         std::string_view path) {
    using enum AnimatedFactor::Kind;
    const auto found = std::ranges::find(factor_paths, path, &FactorPath::path);
    const auto kind = static_cast<AnimatedFactor::Kind>(found - factor_paths.begin());
    const auto start = kind >= light_colour ? light_colour : kind >= uv_offset ? uv_offset : base_colour;
    if (found == factor_paths.end() || start != factor.kind) return std::nullopt;
    const auto [first, last] = family_of(kind);
    for (auto member = std::to_underlying(first); member <= std::to_underlying(last); ++member) {
        factor.kind = static_cast<AnimatedFactor::Kind>(member);
        const auto place = static_cast<std::uint32_t>(model_.factors.size());
        if (!listed_.try_emplace({factor.kind, factor.owner, factor.texture}, place).second) continue;
        file_.spend(owner, 1, sizeof(AnimatedFactor));
        factor.rest = rest_of(owner, factor);
        model_.factors.push_back(factor);
    }
    return AnimationChannel{listed_.at({kind, factor.owner, factor.texture}), AnimationChannel::Property::factor};
}

}  // namespace tactus::importer
