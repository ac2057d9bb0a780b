#include <algorithm>
#include <array>
#include <charconv>
#include <map>
#include <optional>
#include <ranges>
#include <utility>

#include <tactus/animation/detail/retarget.hpp>
#include <tactus/animation/detail/rig.hpp>
#include <tactus/animation/detail/track.hpp>

namespace tactus::animation {
namespace {

using Numbers = std::unordered_map<std::string_view, std::uint32_t>;

std::uint32_t number_of(std::string_view name, const Numbers& numbers, std::size_t count) {
    if (const auto found = numbers.find(name); found != numbers.end()) return found->second;
    std::uint32_t number = no_index;
    const char* end = std::to_address(name.end());
    const bool whole = std::from_chars(std::to_address(name.begin()), end, number).ptr == end;
    return whole && number < count ? number : no_index;
}

template <class Named>
Numbers numbers_of(const std::vector<Named>& items) {
    Numbers numbers;
    for (std::uint32_t i = 0; i < items.size(); ++i) {
        if (!items[i].name.empty()) numbers.try_emplace(items[i].name, i);
    }
    return numbers;
}

template <class Named>
std::string listed(const std::vector<Named>& items) {
    constexpr std::size_t most = 40;
    std::string list = items.empty() ? "none" : "";
    for (std::size_t i = 0; i < std::min(items.size(), most); ++i) {
        list += text("{}'{}'", i == 0 ? "" : ", ", items[i].name.empty() ? std::to_string(i) : items[i].name);
    }
    return items.size() > most ? text("{} and {} more", list, items.size() - most) : list;
}

bool times_are_sound(const AnimationCurve& curve) {
    return !curve.times.empty() && std::ranges::all_of(curve.times, [](float time) { return std::isfinite(time); }) &&
           std::ranges::is_sorted(curve.times);
}

Vec3 metre_along_axes(const Affine& at_rest) {
    Vec3 metre{1};
    for (int axis = 0; axis < 3; ++axis) {
        const float length = glm::length(at_rest.axis(axis));
        // Most bones are in metres but for rounding.
        if (std::isnormal(length) && std::abs(length - 1) > 1e-4F) metre[axis] = 1 / length;
    }
    return metre;
}

}  // namespace

const BoneCurves* Clip::find(std::uint32_t bone, std::uint32_t& hint) const {
    if (hint < bones.size() && bones[hint].bone < bone) ++hint;
    if ((hint < bones.size() && bones[hint].bone < bone) || (hint > 0 && bones[hint - 1].bone >= bone)) {
        hint = static_cast<std::uint32_t>(std::ranges::lower_bound(bones, bone, {}, &BoneCurves::bone) - bones.begin());
    }
    return hint < bones.size() && bones[hint].bone == bone ? &bones[hint] : nullptr;
}

Rig::Rig(std::shared_ptr<const ModelData> data, std::string path, const Log& log)
    : model(std::move(data)),
      layout(*model),
      log_(log),
      path_(std::move(path)),
      clip_numbers_(numbers_of(model->animations)),
      node_numbers_(numbers_of(model->nodes)) {
    order_bones();
    for (const AnimationData& animation : model->animations) clips_.push_back(make_clip(animation));
    measure_matrices();
    measure_morphs();
}

void Rig::put_in_use(std::uint64_t asset_version, bool placeholder) {
    version = asset_version;
    placeholder_ = placeholder;
    for (const std::string& fault : faults_) log_.error("{}: {}", path_, fault);
    faults_.clear();
}

std::shared_ptr<const Rig> Rig::with_clips(std::shared_ptr<const Rig> own,
                                           std::span<const std::shared_ptr<const Rig>> lenders) {
    const auto rig = std::make_shared<Rig>(*own);
    rig->original_ = std::move(own);
    for (const std::shared_ptr<const Rig>& lender : lenders) rig->borrow_clips(lender);
    return rig;
}

void Rig::borrow_clips(const std::shared_ptr<const Rig>& lender) {
    clip_sources_.push_back({lender, clips_.size()});
    switches_nodes = switches_nodes || lender->switches_nodes;
    const Retarget retarget(*lender, *this, refits_);
    bool moves_any = false;
    for (std::size_t i = 0; i < lender->clips_.size(); ++i) {
        const std::string& name = lender->model->animations[i].name;
        if (!name.empty()) clip_numbers_.try_emplace(name, static_cast<std::uint32_t>(clips_.size()));
        clips_.push_back(retarget.carry(lender->clips_[i]));
        moves_any = moves_any || !clips_.back().bones.empty();
    }
    if (moves_any || placeholder_ || lender->placeholder_) return;
    if (lender->clips_.empty()) {
        log_.error("{}: it has no clips for {} to play", lender->path_, path_);
    } else {
        log_.error("{}: its clips move no bone of {}. It has {}, and that has {}", lender->path_, path_,
                   listed(lender->model->nodes), listed(model->nodes));
    }
}

void Rig::order_bones() {
    const std::vector<NodeData>& nodes = model->nodes;
    const std::vector<std::uint32_t> order = model->parents_first();
    const std::vector<Affine> at_rest = model->node_transforms();
    std::vector<std::uint32_t> subtree_size(nodes.size(), 1), next_place(nodes.size());
    for (const std::uint32_t node : std::views::reverse(order)) {
        if (nodes[node].parent != no_index) subtree_size[nodes[node].parent] += subtree_size[node];
    }
    bones.resize(nodes.size());
    bone_of_node.resize(nodes.size());
    for (std::uint32_t next_root = 0; const std::uint32_t index : order) {
        const NodeData& node = nodes[index];
        const bool root = node.parent == no_index;
        std::uint32_t& place = root ? next_root : next_place[node.parent];
        const std::uint32_t bone = bone_of_node[index] = std::exchange(place, place + subtree_size[index]);
        next_place[index] = bone + 1;
        bones[bone] = {{node.translation, node.rotation, node.scale},
                       at_rest[index],
                       root ? no_index : bone_of_node[node.parent],
                       bone + subtree_size[index],
                       metre_along_axes(at_rest[index]),
                       node.visible};
    }
}

Clip Rig::make_clip(const AnimationData& animation) {
    Clip clip{.end = exact(animation.duration_seconds)};
    std::optional<Duration> start;
    std::unordered_map<std::string_view, std::span<const float>> known_times;
    std::vector<std::span<const float>> times_of_curve;
    for (const AnimationCurve& curve : animation.curves) {
        std::span<const float>& times = times_of_curve.emplace_back();
        if (!times_are_sound(curve)) continue;
        const std::string_view bytes(reinterpret_cast<const char*>(curve.times.data()), curve.times.size() * 4);
        times = known_times.try_emplace(bytes, curve.times).first->second;
        clip.end = std::max(clip.end, exact(times.back()));
        if (times.back() > times.front()) start = std::min(start.value_or(clip.end), exact(times.front()));
    }
    clip.start = start.value_or(Duration{});

    constexpr std::array members{&BoneCurves::translation, &BoneCurves::rotation, &BoneCurves::scale,
                                 &BoneCurves::morph_weights, &BoneCurves::visible};
    std::map<std::uint32_t, BoneCurves> by_bone;
    std::size_t broken = 0;
    for (const AnimationChannel& channel : animation.channels) {
        const AnimationCurve& curve = animation.curves[channel.curve];
        const std::span<const float> times = times_of_curve[channel.curve];
        const std::size_t groups = times.size() * (curve.interpolation == Curve::cubic ? 3 : 1);
        const std::size_t width = groups == 0 ? 0 : curve.values.size() / groups;
        const bool any_width = channel.property == AnimationChannel::Property::morph_weights;
        if (width == 0 || width * groups != curve.values.size() || (!any_width && width != model->width_of(channel))) {
            ++broken;
            continue;
        }
        const Curve checked{times, curve.values.data(), static_cast<std::uint32_t>(width), curve.interpolation};
        if (channel.property == AnimationChannel::Property::factor) {
            clip.factors.push_back({channel.node, checked});
            changes_materials = changes_materials || !model->factors[channel.node].is_of_light();
            continue;
        }
        switches_nodes = switches_nodes || channel.property == AnimationChannel::Property::visible;
        const std::uint32_t bone = bone_of_node[channel.node];
        by_bone.try_emplace(bone, bone).first->second.*members[std::to_underlying(channel.property)] = checked;
    }
    if (broken > 0) {
        faults_.push_back(
            text("{} of the channels of the clip '{}' are left out: they need rising times, and a value for each",
                 broken, animation.name));
    }
    for (const BoneCurves& curves : std::views::values(by_bone)) clip.bones.push_back(curves);
    std::ranges::stable_sort(clip.factors, {}, &FactorCurve::factor);
    return clip;
}

void Rig::measure_matrices() {
    // A skinned vertex is a weighted mean of what its joints make of it, so it stays within their boxes' hull.
    std::vector<Bounds> boxes(layout.matrices.size());
    std::set<std::pair<std::uint32_t, std::uint32_t>> measured;
    for (const PoseLayout::Part& part : layout.parts) {
        const PrimitiveData& primitive = model->primitives[part.primitive];
        if (!part.skinned) {
            boxes[part.matrix].include(primitive.bounds.transformed(part.instance));
            continue;
        }
        if (part.instance != Affine{}) skin_instances.push_back(part.instance);
        if (!measured.emplace(part.primitive, part.matrix).second) continue;
        for (std::size_t vertex = 0; vertex < primitive.vertices.size(); ++vertex) {
            const auto& [joints, weights] = primitive.joint_weights[vertex];
            for (int i = 0; i < 4; ++i) {
                if (weights[i] > 0) boxes[part.matrix + joints[i]].include(primitive.vertices[vertex].position);
            }
        }
    }
    for (const Bounds& box : boxes) reaches.push_back(box.empty() ? Reach{} : Reach{box.centre(), box.size() / 2.0F});
}

void Rig::measure_morphs() {
    std::map<std::uint32_t, std::vector<float>> by_mesh;
    for (const PoseLayout::Morph& morph : layout.morphs) {
        const NodeData& node = model->nodes[morph.node];
        const MeshData& mesh = model->meshes[node.mesh];
        const auto [known, added] = by_mesh.try_emplace(node.mesh, morph.count);
        for (std::size_t i = 0; added && i < mesh.primitives.size(); ++i) {
            const std::vector<MorphTarget>& targets = model->primitives[mesh.primitives[i]].morph_targets;
            for (std::size_t target = 0; target < std::min<std::size_t>(targets.size(), morph.count); ++target) {
                float& furthest = known->second[target];
                for (const Vec3 offset : targets[target].positions) furthest = std::max(furthest, glm::length(offset));
            }
        }
        float stretch = 1;
        for (const Affine& instance : node.instances) {
            const Vec3 lengths{glm::length(instance.axis(0)), glm::length(instance.axis(1)),
                               glm::length(instance.axis(2))};
            stretch = std::max(stretch, glm::length(lengths));
        }
        const std::vector<float>& weights = node.morph_weights.empty() ? mesh.morph_weights : node.morph_weights;
        for (std::size_t target = 0; target < morph.count; ++target) {
            rest_weights.push_back(target < weights.size() ? weights[target] : 0);
            morph_reaches.push_back(known->second[target] * stretch);
        }
    }
}

const Clip* Rig::find_clip(std::string_view name) const {
    const std::uint32_t number = number_of(name, clip_numbers_, model->animations.size());
    if (number != no_index) return &clips_[number];
    for (const auto& [rig, first_clip] : clip_sources_) {
        if (!name.starts_with(rig->path_)) continue;
        const std::string_view rest = name.substr(rig->path_.size());
        if (!rest.empty() && rest.front() != '#') continue;
        const std::uint32_t own =
            number_of(rest.empty() ? "0" : rest.substr(1), rig->clip_numbers_, rig->clips_.size());
        if (own != no_index) return &clips_[first_clip + own];
    }
    return nullptr;
}

std::uint32_t Rig::find_bone(std::string_view name) const {
    const std::uint32_t node = number_of(name, node_numbers_, bones.size());
    return node == no_index ? no_index : bone_of_node[node];
}

const Clip* Rig::require_clip(std::string_view name) const {
    const Clip* clip = find_clip(name);
    if (!clip && !placeholder_ && !missing_clips_.contains(name)) {
        missing_clips_.emplace(name);
        std::string known = listed(model->animations);
        for (const ClipSource& lender : clip_sources_) {
            known += text(". {} has {}", lender.rig->path_, listed(lender.rig->model->animations));
        }
        log_.error("{}: there is no clip called '{}'. It has {}", path_, name, known);
    }
    return clip;
}

std::uint32_t Rig::require_bone(std::string_view name) const {
    const std::uint32_t bone = find_bone(name);
    if (bone == no_index && !placeholder_ && !missing_bones_.contains(name)) {
        missing_bones_.emplace(name);
        log_.error("{}: there is no bone called '{}'. It has {}", path_, name, listed(model->nodes));
    }
    return bone;
}

void Rig::require_limb(std::string_view name) const {
    const std::uint32_t bone = require_bone(name);
    if (bone == no_index || ends_limb(bone) || placeholder_ || missing_bones_.contains(name)) return;
    missing_bones_.emplace(name);
    log_.error("{}: the bone '{}' cannot reach or be planted, since it has no two bones above it to bend", path_, name);
}

}  // namespace tactus::animation
