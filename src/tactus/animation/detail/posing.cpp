// The animation agent, with its flow, lane and drain. It decides what is drawn, and nothing that gameplay reads.
#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include <tactus/animation/animation_plugin.hpp>
#include <tactus/animation/detail/agents.hpp>
#include <tactus/animation/detail/mix.hpp>
#include <tactus/core/workers.hpp>
#include <tactus/ecs/world.hpp>
#include <tactus/frame/time.hpp>
#include <tactus/scene/camera.hpp>

namespace tactus::animation {
namespace {

struct PoseLevel {
    const char* name;
    /// Figures that are at least this large are posed in every frame. Each halving of it halves their rate.
    float smooth_size;
    /// In frames, from one pose of a figure to its next.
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

struct AnimationView {
    struct Figure {
        Entity entity;
        const Animator* animator;
        const RigBinding* binding;
        /// Of the way from the Animator's previous step to its latest.
        float fraction;
        /// How much of the picture's height it covers: 0 out of view, and infinite before its first pose.
        float size;
        /// From the model to the world, if its Animator has goals there.
        Affine placement;
    };
    std::span<const Figure> figures;
    std::size_t bones = 0;
};

/// The lane's output, which borrows the lane's memory.
struct NewPoses {
    struct Item {
        const AnimationView::Figure* figure;
        std::size_t first_row;
        Vec4 sphere;
        std::uint64_t digest;
        bool changed;
    };
    std::span<const Item> items;
    std::span<const Vec4> rows;
};

/// Tells how large things look from a camera.
class Lens {
public:
    Lens(const Camera& camera, const Affine& pose) {
        eye_ = pose.position();
        forward_ = -glm::normalize(pose.axis(2));
        perspective_ = camera.projection == Camera::Projection::perspective;
        half_height_ = perspective_ ? std::tan(camera.field_of_view / 2) : camera.height / 2;
        half_diagonal_ = half_height_ * glm::length(Vec2(camera.aspect, 1) * (1.0F + glm::abs(camera.lens_shift)));
    }

    float size_of(const Affine& pose, Vec4 sphere) const {
        const Vec3 offset = pose.point(Vec3(sphere)) - eye_;
        const float radius =
            sphere.w * std::max({glm::length(pose.axis(0)), glm::length(pose.axis(1)), glm::length(pose.axis(2))});
        const float depth = glm::dot(offset, forward_), spread = perspective_ ? std::max(depth, radius) : 1;
        const bool seen =
            depth > -radius && glm::length(offset - forward_ * depth) < spread * half_diagonal_ + 2 * radius;
        return seen && radius > 0 ? radius / (spread * half_height_) : 0;
    }

private:
    Vec3 eye_, forward_;
    bool perspective_;
    float half_height_, half_diagonal_;
};

class AnimationFlow final : public Flow<AnimationView> {
public:
    const AnimationView& project(const World& world) override {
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

private:
    AnimationView view_;
    std::vector<AnimationView::Figure> figures_;
    std::vector<ShownView> shown_;
    std::vector<Lens> lenses_;
};

bool is_due(const AnimationView::Figure& figure, const PoseLevel& level, std::uint64_t frame) {
    // Gaps are powers of two, so a figure that moves between them never waits for more than the longest.
    unsigned gap = 1;
    while (gap < level.longest_gap && figure.size * static_cast<float>(gap) < level.smooth_size) gap *= 2;
    return (frame + figure.entity.slot()) % gap == 0;
}

class PoseLane final : public Lane {
public:
    LaneResult initialize(const Services& services) override {
        workers_ = &services.get<Workers>();
        scratch_.resize(std::size_t{workers_->threads()} * 4);
        return {};
    }

    /// Lists the figures that are due.
    LaneResult prepare(const LaneContext& context) override {
        const AnimationView& view = context.bus.get<AnimationView>();
        due_.clear();
        due_.reserve(view.figures.size());
        std::size_t rows = 0, all_rows = 0, most_bones = 0;
        for (const AnimationView::Figure& figure : view.figures) {
            const Rig& rig = *figure.binding->rig;
            all_rows += rig.layout.rows();
            most_bones = std::max(most_bones, rig.bones.size());
            if (!is_due(figure, pose_levels[context.level], context.frame)) continue;
            due_.push_back({&figure, rows});
            rows += rig.layout.rows();
        }
        // Room for every figure, so that neither a later frame nor a dearer level allocates.
        if (rows_.size() < all_rows) rows_.resize(all_rows);
        for (std::vector<Affine>& bones : scratch_) bones.reserve(most_bones);
        return {};
    }

    LaneResult execute(LaneContext& context) override {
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

private:
    Workers* workers_ = nullptr;
    std::vector<NewPoses::Item> due_;
    /// It only grows.
    std::vector<Vec4> rows_;
    /// One for each share of the work.
    std::vector<std::vector<Affine>> scratch_;
};

class AnimationAgent final : public Agent {
public:
    Offer offer() override {
        Offer offer{.name = std::string(entries::animation), .phase = phases::transform};
        for (const PoseLevel& level : pose_levels)
            offer.levels.push_back({&lane_, {level.name, level.quality, {.cpu_ms = 0.15 * level.cost_share}}});
        return offer;
    }

    Workload workload(const LaneBus& bus) const override {
        const AnimationView* view = bus.find<AnimationView>();
        if (!view || view->figures.empty()) return {.runs = false};
        return {static_cast<double>(view->bones) / 1000};
    }

private:
    PoseLane lane_;
};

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

}  // namespace

void add_posing(Schedule& schedule) {
    schedule.add_flow<AnimationFlow>(std::string(entries::animation_view))
        .in(phases::transform)
        .after(entries::animators);
    schedule.add_agent<AnimationAgent>();
    schedule.add_drain<NewPoses>(std::string(entries::apply_poses), apply_poses)
        .in(phases::transform)
        .after(entries::animation);
}

}  // namespace tactus::animation
