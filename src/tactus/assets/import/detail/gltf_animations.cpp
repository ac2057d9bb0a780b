#include <algorithm>
#include <array>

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

void read_channel(GltfFile& file, const Json& source, const Json& samplers, const ModelData& model,
                  AnimationData& animation) {
    constexpr std::array<std::string_view, 4> paths{"translation", "rotation", "scale", "weights"};
    const Json target = source["target"];
    const auto path = std::ranges::find(paths, target["path"].string());
    // Other targets belong to extensions.
    if (!target["node"] || path == paths.end()) return;
    const AnimationChannel channel{target["node"].index_in(file.root["nodes"]),
                                   static_cast<AnimationChannel::Property>(path - paths.begin()),
                                   source["sampler"].index_in(samplers)};
    std::size_t width = channel.property == AnimationChannel::Property::rotation ? 4 : 3;
    if (channel.property == AnimationChannel::Property::morph_weights) {
        const std::uint32_t mesh = model.nodes[channel.node].mesh;
        width = mesh == no_index ? 0 : model.meshes[mesh].morph_weights.size();
        if (width == 0) return;
    }
    const AnimationCurve& curve = animation.curves[channel.curve];
    const std::size_t needed =
        curve.times.size() * width * (curve.interpolation == AnimationCurve::Interpolation::cubic ? 3 : 1);
    if (curve.values.size() != needed) {
        source.refuse("{} keys of {} need {} numbers, and its sampler has {}", curve.times.size(), *path, needed,
                      curve.values.size());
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
    for (const Json& source : file.root["animations"].items()) {
        AnimationData& animation = add_named(file, model.animations, source);
        for (const Json& sampler : source["samplers"].items()) {
            animation.curves.push_back(read_curve(file, sampler));
            animation.duration_seconds = std::max(animation.duration_seconds, animation.curves.back().times.back());
        }
        for (const Json& channel : source["channels"].items())
            read_channel(file, channel, source["samplers"], model, animation);
    }
}

}  // namespace tactus::importer
