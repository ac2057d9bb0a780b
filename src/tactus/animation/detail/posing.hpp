// The animation agent, with its flow, lane and drain. It decides what is drawn, and nothing that gameplay reads.
#pragma once

#include <tactus/animation/animator.hpp>
#include <tactus/animation/detail/lens.hpp>
#include <tactus/core/workers.hpp>
#include <tactus/frame/agent.hpp>
#include <tactus/frame/flow.hpp>

namespace tactus::animation {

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

/// The lane's output.
struct NewPoses {
    struct Item {
        const AnimationView::Figure* figure;
        std::size_t first_row;
        Vec4 sphere;
        std::uint64_t digest;
        bool changed;
    };
    std::vector<Item> items;
    /// It only grows.
    std::vector<Vec4> rows;

    void clear() { items.clear(); }
};

class AnimationFlow final : public Flow<AnimationView> {
public:
    const AnimationView& project(const World& world) override;

private:
    AnimationView view_;
    std::vector<AnimationView::Figure> figures_;
    std::vector<ShownView> shown_;
    std::vector<Lens> lenses_;
};

class PoseLane final : public Lane {
public:
    /// Figures that are at least `smooth_size` are posed in every frame. Each halving of that halves their rate.
    PoseLane(float smooth_size, unsigned longest_gap) : smooth_size_(smooth_size), longest_gap_(longest_gap) {}
    LaneResult initialize(const Services& services) override;
    LaneResult execute(LaneContext& context) override;

private:
    bool is_due(const AnimationView::Figure& figure, std::uint64_t frame) const;

    float smooth_size_;
    unsigned longest_gap_;
    Workers* workers_ = nullptr;
    /// One for each share of the work.
    std::vector<std::vector<Affine>> scratch_;
};

class AnimationAgent final : public Agent {
public:
    Offer offer() override;
    Workload workload(const LaneBus& bus) const override;

private:
    PoseLane nearest_{0.4F, 8}, near_{0.15F, 4}, visible_{0.04F, 2}, all_{0, 1};
};

void apply_poses(World& world, const NewPoses& poses);

}  // namespace tactus::animation
