#include <tactus/assets/import/detail/assimp_scene.hpp>

namespace tactus::importer {
namespace {

class ClipMaker {
    using Property = AnimationChannel::Property;

public:
    ClipMaker(AssimpScene& from, const aiAnimation& source, AnimationData& clip)
        : from_(from), source_(source), clip_(clip) {}

    void add(const aiNodeAnim& track) {
        const std::uint32_t node = from_.node_called(view_of(track.mNodeName));
        if (node == no_index) return;
        const auto append = [](std::vector<float>& values, auto vector) {
            for (int i = 0; i < vector.length(); ++i) values.push_back(vector[i]);
        };
        add_curve(node, Property::translation, std::span(track.mPositionKeys, track.mNumPositionKeys),
                  [&](const aiVectorKey& key, std::vector<float>& values) {
                      append(values, finite_vector(key.mValue * from_.length_scale));
                  });
        add_curve(node, Property::rotation, std::span(track.mRotationKeys, track.mNumRotationKeys),
                  [&](const aiQuatKey& key, std::vector<float>& values) {
                      const Quat rotation = unit_rotation(key.mValue);
                      append(values, Vec4{rotation.x, rotation.y, rotation.z, rotation.w});
                  });
        add_curve(
            node, Property::scale, std::span(track.mScalingKeys, track.mNumScalingKeys),
            [&](const aiVectorKey& key, std::vector<float>& values) { append(values, finite_vector(key.mValue)); });
    }

    /// A key names only the targets that change at its time, so each is interpolated between its own keys.
    void add(const aiMeshMorphAnim& track) {
        // The name is the node's, a star, and a number.
        const std::string_view name = view_of(track.mName);
        const std::uint32_t node = from_.node_called(name.substr(0, name.rfind('*')));
        if (node == no_index || from_.model.nodes[node].mesh == no_index) return;
        const std::size_t targets = from_.model.meshes[from_.model.nodes[node].mesh].morph_weights.size();
        if (targets == 0) return;
        const std::span keys(track.mKeys, track.mNumKeys);
        from_.geometry.spend_or_refuse(keys.size(), targets * sizeof(float));
        std::vector<std::map<double, float>> weights(targets);
        for (const aiMeshMorphKey& key : keys) {
            for (std::size_t i = 0; i < key.mNumValuesAndWeights; ++i) {
                if (key.mValues[i] < targets)
                    weights[key.mValues[i]][finite_number(key.mTime)] = finite_number(key.mWeights[i]);
            }
        }
        add_curve(node, Property::morph_weights, keys, [&](const aiMeshMorphKey& key, std::vector<float>& values) {
            for (const auto& own : weights) values.push_back(weight_at(own, finite_number(key.mTime)));
        });
    }

private:
    static float weight_at(const std::map<double, float>& keys, double time) {
        if (keys.empty()) return 0;
        const auto after = keys.upper_bound(time);
        if (after == keys.begin()) return after->second;
        const auto before = std::prev(after);
        if (after == keys.end()) return before->second;
        return std::lerp(before->second, after->second,
                         static_cast<float>((time - before->first) / (after->first - before->first)));
    }

    void add_curve(std::uint32_t node, Property property, const auto& keys, const auto& append) {
        if (keys.empty()) return;
        from_.geometry.spend_or_refuse(keys.size(), 5 * sizeof(float));
        clip_.channels.push_back({node, property, static_cast<std::uint32_t>(clip_.curves.size())});
        AnimationCurve& curve = clip_.curves.emplace_back();
        float seconds = 0;
        for (const auto& key : keys) {
            seconds = std::max(seconds, finite_number(key.mTime / source_.mTicksPerSecond));
            curve.times.push_back(seconds);
            append(key, curve.values);
        }
        clip_.duration_seconds = std::max(clip_.duration_seconds, seconds);
    }

    AssimpScene& from_;
    const aiAnimation& source_;
    AnimationData& clip_;
};

/// Blender calls a clip "Armature|Walk". It becomes "Walk", unless another would too.
void shorten_clip_names(std::span<AnimationData> clips) {
    const auto last_part = [](const AnimationData& clip) { return clip.name.substr(clip.name.rfind('|') + 1); };
    std::map<std::string, int> uses;
    for (const AnimationData& clip : clips) ++uses[last_part(clip)];
    for (AnimationData& clip : clips) {
        if (uses[last_part(clip)] == 1) clip.name = last_part(clip);
    }
}

}  // namespace

void convert_clips(AssimpScene& from) {
    for (const aiAnimation* source : std::span(from.scene.mAnimations, from.scene.mNumAnimations)) {
        ClipMaker maker(from, *source,
                        from.model.animations.emplace_back(AnimationData{.name = std::string(view_of(source->mName))}));
        for (const aiNodeAnim* track : std::span(source->mChannels, source->mNumChannels)) maker.add(*track);
        for (const aiMeshMorphAnim* track : std::span(source->mMorphMeshChannels, source->mNumMorphMeshChannels))
            maker.add(*track);
    }
    shorten_clip_names(from.model.animations);
}

}  // namespace tactus::importer
