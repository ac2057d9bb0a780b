#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include <tactus/animation/animation_plugin.hpp>
#include <tactus/animation/detail/mix.hpp>
#include <tactus/animation/detail/posing.hpp>
#include <tactus/ecs/world.hpp>
#include <tactus/frame/time.hpp>
#include <tactus/scene/camera.hpp>

namespace tactus::animation {
namespace {

struct PoseLevel {
    const char* name;
    float smooth_size;
    unsigned longest_gap;
    /// The first guess of its cost, against the best level's.
    double cost_share;
    double quality;
};

constexpr std::array<PoseLevel, 4> pose_levels{{
    {"nearest smooth", 0.4F, 8, 0.25, 0},
    {"near smooth", 0.15F, 4, 0.45, 0.06},
    {"visible smooth", 0.04F, 2, 0.8, 0.1},
    {"every frame", 0, 1, 1, 0.11},
}};

}  // namespace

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
    while (gap < longest_gap && figure.size * static_cast<float>(gap) < smooth_size) gap *= 2;
    return (frame + figure.entity.slot()) % gap == 0;
}

LaneResult PoseLane::prepare(const LaneContext& context) {
    const AnimationView& view = context.bus.get<AnimationView>();
    due_.clear();
    due_.reserve(view.figures.size());
    std::size_t rows = 0, all_rows = 0, most_bones = 0;
    for (const AnimationView::Figure& figure : view.figures) {
        const Rig& rig = *figure.binding->rig;
        all_rows += rig.layout.rows();
        most_bones = std::max(most_bones, rig.bones.size());
        if (!is_due(figure, context.frame)) continue;
        due_.push_back({&figure, rows});
        rows += rig.layout.rows();
    }
    // Room for every figure, so that neither a later frame nor a dearer level allocates.
    if (rows_.size() < all_rows) rows_.resize(all_rows);
    for (std::vector<Affine>& bones : scratch_) bones.reserve(most_bones);
    return {};
}

LaneResult PoseLane::execute(LaneContext& context) {
    constexpr std::size_t fewest_to_share = 16;
    const std::size_t count = due_.size();
    const std::size_t shares = std::clamp<std::size_t>(count / fewest_to_share, 1, scratch_.size());
    workers_->parallel_for(shares, [&](std::size_t share) {
        for (std::size_t index = count * share / shares; index < count * (share + 1) / shares; ++index) {
            NewPoses::Item& item = due_[index];
            const AnimationView::Figure& figure = *item.figure;
            const Rig& rig = *figure.binding->rig;
            Mix mix(*figure.animator, rig, figure.fraction, figure.placement);
            item.digest = mix.digest();
            item.changed = item.digest != figure.binding->posed_digest || std::isinf(figure.size);
            if (!item.changed) continue;
            item.sphere = mix.pose(std::span(rows_).subspan(item.first_row, rig.layout.rows()), scratch_[share]);
        }
    });
    context.output<NewPoses>() = {due_, rows_};
    return {};
}

Offer AnimationAgent::offer() {
    Offer offer{.name = std::string(entries::animation), .phase = phases::transform};
    for (const PoseLevel& level : pose_levels)
        offer.levels.push_back({&lane_, {level.name, level.quality, {.cpu_ms = 0.15 * level.cost_share}}});
    return offer;
}

void AnimationAgent::apply(int level) {
    lane_.smooth_size = pose_levels[level].smooth_size;
    lane_.longest_gap = pose_levels[level].longest_gap;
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
        const std::span rows = poses.rows.subspan(item.first_row, binding.rig->layout.rows());
        shape.rows.assign(rows.begin(), rows.end());
        shape.sphere = item.sphere;
        shape.changes_materials = binding.rig->changes_materials;
        shape.model_version = binding.rig->version;
        binding.posed_digest = item.digest;
        binding.posed_frame = frame;
    }
}

}  // namespace tactus::animation
