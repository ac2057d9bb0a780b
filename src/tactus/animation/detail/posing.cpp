#include <algorithm>
#include <cmath>
#include <limits>

#include <tactus/animation/animation_plugin.hpp>
#include <tactus/animation/detail/mix.hpp>
#include <tactus/animation/detail/posing.hpp>
#include <tactus/ecs/world.hpp>
#include <tactus/frame/time.hpp>
#include <tactus/scene/camera.hpp>

namespace tactus::animation {

const AnimationView& AnimationFlow::project(const World& world) {
    figures_.clear();
    view_ = {};
    if (world.count<Animator>() == 0) return view_;
    list_shown_views(world, world.resource<Viewport>(), shown_);
    lenses_.clear();
    for (const ShownView& shown : shown_) lenses_.emplace_back(*shown.camera, shown.pose);
    if (lenses_.empty()) {
        const auto [camera, pose] = shown_camera(world).value_or(PosedCamera{});
        lenses_.emplace_back(camera, pose);
    }
    const float tick_fraction = world.resource<Time>().tick_fraction;
    world.each([&](Entity entity, const Animator& animator, const RigBinding& binding, const Deformation& shape,
                   const Pose& last_drawn) {
        if (!binding.rig) return;
        const bool posed = shape.model_version == binding.rig->version && binding.posed_digest != 0;
        float size = posed ? 0 : std::numeric_limits<float>::infinity();
        for (const Lens& lens : lenses_) size = std::max(size, lens.size_of(last_drawn, shape.sphere));
        figures_.push_back({entity, &animator, &binding, entity.simulated() ? tick_fraction : 1, size,
                            Mix::has_goals(animator) ? drawn_transform(world, entity) : Affine{}});
        view_.bones += binding.rig->bones.size();
    });
    view_.figures = figures_;
    return view_;
}

LaneResult PoseLane::initialize(const Services& services) {
    workers_ = &services.get<Workers>();
    scratch_.resize(std::size_t{workers_->threads()} * 4);
    return {};
}

bool PoseLane::is_due(const AnimationView::Figure& figure, std::uint64_t frame) const {
    // Gaps are powers of two, so a figure that moves between them never waits for more than the longest.
    unsigned gap = 1;
    while (gap < longest_gap_ && figure.size * static_cast<float>(gap) < smooth_size_) gap *= 2;
    return (frame + figure.entity.slot()) % gap == 0;
}

LaneResult PoseLane::execute(LaneContext& context) {
    const AnimationView& view = context.bus.get<AnimationView>();
    NewPoses& poses = context.output<NewPoses>();
    poses.items.reserve(view.figures.size());
    std::size_t rows = 0, all_rows = 0, most_bones = 0;
    for (const AnimationView::Figure& figure : view.figures) {
        const Rig& rig = *figure.binding->rig;
        all_rows += rig.layout.rows();
        most_bones = std::max(most_bones, rig.bones.size());
        if (!is_due(figure, context.frame)) continue;
        poses.items.push_back({&figure, rows});
        rows += rig.layout.rows();
    }
    // Room for every figure, so that neither a later frame nor a dearer level allocates.
    if (poses.rows.size() < all_rows) poses.rows.resize(all_rows);
    for (std::vector<Affine>& bones : scratch_) bones.reserve(most_bones);

    constexpr std::size_t fewest_to_share = 16;
    const std::size_t count = poses.items.size();
    const std::size_t shares = std::clamp<std::size_t>(count / fewest_to_share, 1, scratch_.size());
    workers_->parallel_for(shares, [&](std::size_t share) {
        for (std::size_t index = count * share / shares; index < count * (share + 1) / shares; ++index) {
            NewPoses::Item& item = poses.items[index];
            const AnimationView::Figure& figure = *item.figure;
            const Rig& rig = *figure.binding->rig;
            Mix mix(*figure.animator, rig, figure.fraction, figure.placement);
            item.digest = mix.digest();
            item.changed = item.digest != figure.binding->posed_digest || std::isinf(figure.size);
            if (!item.changed) continue;
            item.sphere = mix.pose(std::span(poses.rows).subspan(item.first_row, rig.layout.rows()), scratch_[share]);
        }
    });
    return {};
}

Offer AnimationAgent::offer() {
    const auto level = [](const char* name, double quality, double share) {
        return control::Level{name, quality, {.cpu_ms = 0.15 * share}};
    };
    return {.name = std::string(entries::animation),
            .phase = phases::transform,
            .levels = {{&nearest_, level("nearest smooth", 0, 0.25)},
                       {&near_, level("near smooth", 0.06, 0.45)},
                       {&visible_, level("visible smooth", 0.1, 0.8)},
                       {&all_, level("every frame", 0.11, 1)}}};
}

Workload AnimationAgent::workload(const LaneBus& bus) const {
    const AnimationView* view = bus.find<AnimationView>();
    if (!view || view->figures.empty()) return {.runs = false};
    return {static_cast<double>(view->bones) / 1000};
}

void apply_poses(World& world, const NewPoses& poses) {
    const std::uint64_t frame = world.resource<Time>().frame;
    for (const NewPoses::Item& item : poses.items) {
        if (!item.changed) continue;
        auto& binding = world.get<RigBinding>(item.figure->entity);
        auto& shape = world.get<Deformation>(item.figure->entity);
        const std::span rows = std::span(poses.rows).subspan(item.first_row, binding.rig->layout.rows());
        shape.rows.assign(rows.begin(), rows.end());
        shape.sphere = item.sphere;
        shape.changes_materials = binding.rig->changes_materials;
        shape.model_version = binding.rig->version;
        binding.posed_digest = item.digest;
        binding.posed_frame = frame;
    }
}

}  // namespace tactus::animation
