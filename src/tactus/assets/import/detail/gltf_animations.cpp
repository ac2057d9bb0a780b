#include <algorithm>
#include <array>
#include <charconv>
#include <optional>
#include <ranges>
#include <set>
#include <utility>

#include <glm/gtc/type_ptr.hpp>

#include <tactus/assets/import/detail/gltf.hpp>

namespace tactus::importer {
namespace {

AnimationCurve read_curve(GltfFile& file, const Json& sampler) {
    file.spend(sampler, 1, sizeof(AnimationCurve));
    AnimationCurve curve{static_cast<AnimationCurve::Interpolation>(
                             sampler["interpolation"].choice({"STEP", "LINEAR", "CUBICSPLINE"}, "LINEAR")),
                         file.floats(sampler["input"], {"SCALAR"}),
                         file.floats(sampler["output"], {"SCALAR", "VEC2", "VEC3", "VEC4"})};
    if (curve.times.empty()) sampler["input"].refuse("it has no times");
    if (!std::ranges::is_sorted(curve.times)) sampler["input"].refuse("its times go backwards");
    return curve;
}

using Property = AnimationChannel::Property;

/// In the order of Property, as they follow a node in a pointer.
constexpr std::array<std::string_view, 5> paths{"translation", "rotation", "scale", "weights",
                                                "extensions/KHR_node_visibility/visible"};

std::optional<AnimationChannel> channel_to(std::uint32_t node, std::string_view path) {
    const auto found = std::ranges::find(paths, path);
    if (found == paths.end()) return std::nullopt;
    return AnimationChannel{node, static_cast<Property>(found - paths.begin())};
}

/// Nothing if it points to what a pose cannot hold.
std::optional<AnimationChannel> follow_pointer(const Json& pointer, const ModelData& model) {
    constexpr std::string_view prefix = "/nodes/";
    std::string_view rest = pointer.string();
    if (!rest.starts_with(prefix)) return std::nullopt;
    rest.remove_prefix(prefix.size());
    const std::string_view number = rest.substr(0, rest.find('/'));
    std::uint32_t node = no_index;
    const char* end = std::to_address(number.end());
    if (std::from_chars(std::to_address(number.begin()), end, node).ptr != end || node >= model.nodes.size()) {
        pointer.refuse("'{}' names no node, since the file has {}", pointer.string(), model.nodes.size());
    }
    return channel_to(node, rest.substr(std::min(number.size() + 1, rest.size())));
}

/// Any number but 0 is true, and nothing lies between true and false.
AnimationCurve as_switch(const AnimationCurve& curve) {
    AnimationCurve steps{AnimationCurve::Interpolation::step, curve.times};
    const bool cubic = curve.interpolation == AnimationCurve::Interpolation::cubic;
    for (std::size_t key = 0; key < curve.times.size(); ++key) {
        steps.values.push_back(curve.values[cubic ? 3 * key + 1 : key] != 0 ? 1.0F : 0.0F);
    }
    return steps;
}

void note_unplayed(GltfFile& file, const std::set<std::string_view>& pointers) {
    constexpr std::size_t most = 8, longest = 160;
    std::string list;
    for (const std::string_view pointer : pointers | std::views::take(most)) {
        list += text("{}{}", list.empty() ? "" : ", ", pointer.substr(0, longest));
    }
    if (pointers.size() > most) list += text(" and {} more", pointers.size() - most);
    file.note(text("clips change only nodes' transforms, weights and visibility, so these stay as they are: {}", list));
}

void read_channel(GltfFile& file, const Json& source, const Json& samplers, const ModelData& model,
                  AnimationData& animation, std::set<std::string_view>& unplayed) {
    const Json target = source["target"], pointer = target.extension("KHR_animation_pointer")["pointer"];
    const std::string_view path = target["path"].string();
    std::optional<AnimationChannel> found;
    if (path == "pointer" && pointer) {
        found = follow_pointer(pointer, model);
        if (!found) unplayed.insert(pointer.string());
    } else if (target["node"]) {
        found = channel_to(target["node"].index_in(file.root["nodes"]), path);
    }
    // Other targets belong to other extensions.
    if (!found) return;
    AnimationChannel channel = *found;
    channel.curve = source["sampler"].index_in(samplers);
    std::size_t width = channel.property == Property::rotation ? 4 : channel.property == Property::visible ? 1 : 3;
    if (channel.property == Property::morph_weights) {
        const std::uint32_t mesh = model.nodes[channel.node].mesh;
        width = mesh == no_index ? 0 : model.meshes[mesh].morph_weights.size();
        if (width == 0) return;
    }
    const AnimationCurve& curve = animation.curves[channel.curve];
    const std::size_t needed =
        curve.times.size() * width * (curve.interpolation == AnimationCurve::Interpolation::cubic ? 3 : 1);
    if (curve.values.size() != needed) {
        source.refuse("{} keys of {} need {} numbers, and its sampler has {}", curve.times.size(),
                      paths[std::to_underlying(channel.property)], needed, curve.values.size());
    }
    if (channel.property == Property::visible) {
        file.spend(source, curve.times.size(), 2 * sizeof(float));
        channel.curve = static_cast<std::uint32_t>(animation.curves.size());
        animation.curves.push_back(as_switch(curve));
    }
    animation.channels.push_back(channel);
}

}  // namespace

void read_skins(GltfFile& file, ModelData& model) {
    for (const Json& source : file.root["skins"].items()) {
        SkinData& skin = add_named(file, model.skins, source);
        file.spend(source, source["joints"].size(), 2 * sizeof(Affine));
        for (const Json& joint : source["joints"].items()) skin.joints.push_back(joint.index_in(file.root["nodes"]));
        skin.inverse_binds.resize(skin.joints.size());
        const Json reference = source["inverseBindMatrices"];
        if (!reference) continue;
        const std::vector<float> numbers = file.floats(reference, {"MAT4"});
        if (numbers.size() < skin.joints.size() * 16) {
            reference.refuse("it has {} matrices for {} joints", numbers.size() / 16, skin.joints.size());
        }
        for (std::size_t i = 0; i < skin.joints.size(); ++i) {
            skin.inverse_binds[i] = Affine::from_matrix(glm::make_mat4(&numbers[i * 16]));
        }
    }
}

void read_animations(GltfFile& file, ModelData& model) {
    std::set<std::string_view> unplayed;
    for (const Json& source : file.root["animations"].items()) {
        AnimationData& animation = add_named(file, model.animations, source);
        for (const Json& sampler : source["samplers"].items()) {
            animation.curves.push_back(read_curve(file, sampler));
            animation.duration_seconds = std::max(animation.duration_seconds, animation.curves.back().times.back());
        }
        for (const Json& channel : source["channels"].items())
            read_channel(file, channel, source["samplers"], model, animation, unplayed);
    }
    if (!unplayed.empty()) note_unplayed(file, unplayed);
}

}  // namespace tactus::importer
