#include <algorithm>
#include <optional>
#include <ranges>
#include <set>
#include <utility>

#include <glm/gtc/type_ptr.hpp>

#include <tactus/assets/import/detail/gltf_pointers.hpp>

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
    file.note(text(
        "clips change only nodes, and the materials and lights that are drawn, so these stay as they are: {}", list));
}

void read_channel(GltfFile& file, const Json& source, const Json& samplers, const ModelData& model,
                  PointerReader& pointers, AnimationData& animation, std::set<std::string_view>& unplayed) {
    const Json target = source["target"], pointer = target.extension("KHR_animation_pointer")["pointer"];
    const std::string_view path = target["path"].string();
    std::optional<AnimationChannel> found;
    if (path == "pointer" && pointer) {
        found = pointers.follow(pointer);
        if (!found) unplayed.insert(pointer.string());
    } else if (target["node"]) {
        found = channel_to_node(target["node"].index_in(file.root["nodes"]), path);
    }
    // Other targets belong to other extensions.
    if (!found) return;
    AnimationChannel channel = *found;
    channel.curve = source["sampler"].index_in(samplers);
    const std::size_t width = model.width_of(channel);
    if (width == 0) return;
    const AnimationCurve& curve = animation.curves[channel.curve];
    const std::size_t needed =
        curve.times.size() * width * (curve.interpolation == AnimationCurve::Interpolation::cubic ? 3 : 1);
    if (curve.values.size() != needed) {
        source.refuse("{} keys of {} need {} numbers, and its sampler has {}", curve.times.size(),
                      pointer ? pointer.string() : path, needed, curve.values.size());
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
    PointerReader pointers(file, model);
    std::set<std::string_view> unplayed;
    for (const Json& source : file.root["animations"].items()) {
        AnimationData& animation = add_named(file, model.animations, source);
        for (const Json& sampler : source["samplers"].items()) {
            animation.curves.push_back(read_curve(file, sampler));
            animation.duration_seconds = std::max(animation.duration_seconds, animation.curves.back().times.back());
        }
        for (const Json& channel : source["channels"].items())
            read_channel(file, channel, source["samplers"], model, pointers, animation, unplayed);
    }
    if (!unplayed.empty()) note_unplayed(file, unplayed);
}

}  // namespace tactus::importer
