#include <algorithm>
#include <bit>
#include <ranges>

#include <tactus/animation/detail/mix.hpp>
#include <tactus/animation/detail/root_path.hpp>
#include <tactus/animation/detail/stride.hpp>
#include <tactus/ecs/state_hash.hpp>

namespace tactus::animation {
namespace {

/// Affine's own product, where the compiler can see it.
Affine times(const Affine& outer, const Affine& inner) {
    const auto row = [&](Vec4 of) {
        return of.x * inner.rows[0] + of.y * inner.rows[1] + of.z * inner.rows[2] + Vec4{0, 0, 0, of.w};
    };
    return {{row(outer.rows[0]), row(outer.rows[1]), row(outer.rows[2])}};
}

void add_share(Transform& sum, const Transform& part, float share) {
    sum.position += part.position * share;
    sum.rotation += part.rotation * (glm::dot(sum.rotation, part.rotation) < 0 ? -share : share);
    sum.scale += part.scale * share;
}

}  // namespace

Mix::Mix(const Animator& animator, const Rig& rig, float fraction, const Affine& placement)
    : rig_(rig), root_turns_(animator.root_motion.turns), digest_(rig.version) {
    if (!animator.root_motion.bone.empty()) root_ = rig.find_bone(animator.root_motion.bone);
    note(std::uint64_t{root_} * 2 + (root_turns_ ? 1 : 0));
    for (const Layer& layer : animator.layers_) add(layer, fraction);
    for (const BoneOffset& offset : animator.offsets_ | std::views::take(most_offsets)) add(offset, fraction);
    if (has_goals(animator)) meet_goals(*this, rig, animator.goals_, fraction, placement);
}

std::size_t Mix::Replacements::place_of(std::uint32_t bone) const {
    const std::span used(bones.data(), count);
    return static_cast<std::size_t>(std::ranges::find(used, bone) - used.begin());
}

void Mix::replace(std::uint32_t bone, const Transform& transform) {
    if (!replacements_) replacements_ = Replacements{};
    const std::size_t place = replacements_->place_of(bone);
    replacements_->count = std::max(replacements_->count, place + 1);
    replacements_->bones[place] = bone;
    replacements_->transforms[place] = transform;
    note(bone);
    for (const std::uint64_t word : std::bit_cast<std::array<std::uint64_t, 5>>(transform)) note(word);
}

void Mix::add(const BoneOffset& offset, float fraction) {
    const std::uint32_t bone = rig_.find_bone(offset.bone);
    if (bone == no_index) return;
    const Transform own = local(bone), by = offset.at(fraction);
    replace(bone, {own.position + own.rotation * (own.scale * rig_.bones[bone].metre * by.position),
                   own.rotation * glm::normalize(by.rotation), own.scale * by.scale});
}

void Mix::note(std::uint64_t word) { digest_ = (std::rotl(digest_, 29) ^ word) * golden_step; }

void Mix::add(const Layer& layer, float fraction) {
    const std::uint32_t first = playing_count_;
    float left = layer.weight.at(fraction);
    for (const Track& track : std::views::reverse(layer.tracks)) {
        const float share = left * track.weight(fraction);
        left -= share;
        const Stride stride(track, rig_, track.parameter.at(fraction));
        const Duration behind = std::chrono::round<Duration>(track.moved * double{1 - fraction});
        const Duration time = stride.wrapped(stride.placed(track.time) - behind);
        for (const Stride::Member& member : stride.members) {
            if (!member.clip || !(share * member.share > 0)) continue;
            const Playing& added = playing_[playing_count_++] = {
                member.clip, stride.seconds_in(*member.clip, time), share * member.share, {}, 0};
            note(reinterpret_cast<std::uintptr_t>(added.clip));
            note(std::bit_cast<std::uint64_t>(std::array{added.seconds, added.share}));
        }
    }
    if (playing_count_ == first) return;
    Group& group = groups_[group_count_++] = {first, playing_count_ - first};
    for (const std::string& bone : layer.mask) note(group.mask[group.mask_size++] = rig_.find_bone(bone));
    note(group.count);
}

std::span<Mix::Playing> Mix::playing_on(const Group& group, std::uint32_t bone) {
    const auto holds = [&](std::uint32_t top) { return top != no_index && top <= bone && bone < rig_.bones[top].end; };
    const bool covered =
        group.mask_size == 0 || std::ranges::any_of(std::span(group.mask.data(), group.mask_size), holds);
    return {playing_.data() + group.first, covered ? group.count : 0};
}

bool Mix::sample(Playing& playing, std::uint32_t bone, Transform& transform) const {
    const BoneCurves* curves = playing.clip->find(bone, playing.hint);
    if (!curves) return false;
    Transform sampled = transform;
    curves->sample(playing.cursor, playing.seconds, sampled);
    if (bone == root_) {
        RootPath(rig_, *curves, root_turns_ && curves->rotation).hold_in_place(sampled);
        if (!curves->translation) sampled.position = transform.position;
    }
    transform = sampled;
    return true;
}

Transform Mix::local(std::uint32_t bone) {
    if (replacements_) {
        const std::size_t place = replacements_->place_of(bone);
        if (place < replacements_->count) return replacements_->transforms[place];
    }
    Transform below = rig_.bones[bone].rest;
    for (const Group& group : std::span(groups_.data(), group_count_)) {
        const std::span<Playing> clips = playing_on(group, bone);
        if (clips.size() == 1 && clips[0].share == 1) {
            sample(clips[0], bone, below);
            continue;
        }
        Transform sum{Vec3{0}, {0, 0, 0, 0}, Vec3{0}};
        float taken = 0;
        for (Playing& playing : clips) {
            Transform sampled = below;
            if (!sample(playing, bone, sampled)) continue;
            add_share(sum, sampled, playing.share);
            taken += playing.share;
        }
        if (taken == 0) continue;
        add_share(sum, below, 1 - taken);
        below = {sum.position, glm::normalize(sum.rotation), sum.scale};
    }
    return below;
}

Affine Mix::in_model(std::uint32_t bone) {
    Affine product = local(bone).affine();
    while ((bone = rig_.bones[bone].parent) != no_index) product = times(local(bone).affine(), product);
    return product;
}

Affine Mix::socket(std::uint32_t bone) {
    Affine socket = in_model(bone);
    for (Vec4& row : socket.rows) row *= Vec4{rig_.bones[bone].metre, 1};
    return socket;
}

bool Mix::shows(std::uint32_t bone) {
    for (; bone != no_index; bone = rig_.bones[bone].parent) {
        float visible = rig_.bones[bone].visible ? 1 : 0;
        mix_numbers(bone, &BoneCurves::visible, {&visible, 1});
        if (visible < 0.5F) return false;
    }
    return true;
}

void Mix::mix_curves(std::uint32_t bone, const auto& curve_of, std::span<float> numbers) {
    for (const Group& group : std::span(groups_.data(), group_count_)) {
        const std::span<Playing> clips = playing_on(group, bone);
        float kept = 1;
        for (Playing& playing : clips) kept -= curve_of(playing) ? playing.share : 0;
        for (float& number : numbers) number *= kept;
        for (Playing& playing : clips) {
            const Curve* curve = curve_of(playing);
            if (!curve) continue;
            curve->seek(playing.cursor, playing.seconds);
            for (std::uint32_t i = 0; i < std::min<std::size_t>(numbers.size(), curve->width); ++i) {
                numbers[i] += curve->number(playing.cursor, i) * playing.share;
            }
        }
    }
}

void Mix::mix_numbers(std::uint32_t bone, Curve BoneCurves::* kind, std::span<float> numbers) {
    const auto curve_of = [&](Playing& playing) {
        const BoneCurves* curves = playing.clip->find(bone, playing.hint);
        return curves && curves->*kind ? &(curves->*kind) : nullptr;
    };
    mix_curves(bone, curve_of, numbers);
}

void Mix::mix_factors(std::span<Vec4> rows) {
    for (std::uint32_t factor = 0; factor < rows.size(); ++factor) {
        const auto curve_of = [&](const Playing& playing) {
            const std::vector<FactorCurve>& all = playing.clip->factors;
            const auto found = std::ranges::lower_bound(all, factor, {}, &FactorCurve::factor);
            return found != all.end() && found->factor == factor ? &found->curve : nullptr;
        };
        rows[factor] = rig_.model->factors[factor].rest;
        // No mask holds this bone, so layers that have one leave the factors alone.
        mix_curves(no_index, curve_of, {&rows[factor].x, 4});
    }
}

Vec4 Mix::pose(std::span<Vec4> rows, std::vector<Affine>& bones) {
    const PoseLayout& layout = rig_.layout;
    if (bones.size() < rig_.bones.size()) bones.resize(rig_.bones.size());
    for (std::uint32_t bone = 0; bone < rig_.bones.size(); ++bone) {
        const std::uint32_t parent = rig_.bones[bone].parent;
        bones[bone] = parent == no_index ? local(bone).affine() : times(bones[parent], local(bone).affine());
    }

    const std::span all_weights(reinterpret_cast<float*>(rows.data() + layout.first_weight_row()), layout.weights);
    std::ranges::copy(rig_.rest_weights, all_weights.begin());
    float morph_margin = 0;
    for (const auto& [node, first, count] : layout.morphs) {
        mix_numbers(rig_.bone_of_node[node], &BoneCurves::morph_weights, all_weights.subspan(first, count));
        float sum = 0;
        for (std::uint32_t i = first; i < first + count; ++i) sum += std::abs(all_weights[i]) * rig_.morph_reaches[i];
        morph_margin = std::max(morph_margin, sum);
    }

    mix_factors(rows.subspan(layout.first_factor_row()));

    Bounds box;
    for (std::size_t index = 0; index < layout.matrices.size(); ++index) {
        const auto& [node, inverse_bind, shown_by] = layout.matrices[index];
        if (rig_.switches_nodes && shown_by != no_index && !shows(rig_.bone_of_node[shown_by])) {
            std::ranges::fill(rows.subspan(index * 3, 3), Vec4{0});
            continue;
        }
        const Affine matrix = times(bones[rig_.bone_of_node[node]], inverse_bind);
        std::ranges::copy(matrix.rows, &rows[index * 3]);
        const auto& [centre, half_size] = rig_.reaches[index];
        if (half_size.x < 0) continue;
        const Affine absolute{{glm::abs(matrix.rows[0]), glm::abs(matrix.rows[1]), glm::abs(matrix.rows[2])}};
        const Vec3 middle = matrix.point(centre), reach = absolute.direction(half_size + morph_margin);
        box.include(Bounds{middle - reach, middle + reach});
    }
    for (const Bounds single = box; const Affine& instance : rig_.skin_instances)
        box.include(single.transformed(instance));
    return box.empty() ? Vec4{0} : Vec4{box.centre(), glm::length(box.size()) / 2};
}

}  // namespace tactus::animation
