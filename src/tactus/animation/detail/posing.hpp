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
    LaneResult initialize(const Services& services) override;
    /// Lists the figures that are due.
    LaneResult prepare(const LaneContext& context) override;
    LaneResult execute(LaneContext& context) override;

    /// Figures that are at least this large are posed in every frame. Each halving of it halves their rate.
    float smooth_size = 0;
    /// In frames, from one pose of a figure to its next.
    unsigned longest_gap = 1;

private:
    bool is_due(const AnimationView::Figure& figure, std::uint64_t frame) const;

    Workers* workers_ = nullptr;
    std::vector<NewPoses::Item> due_;
    /// It only grows.
    std::vector<Vec4> rows_;
    /// One for each share of the work.
    std::vector<std::vector<Affine>> scratch_;
};

class AnimationAgent final : public Agent {
public:
    Offer offer() override;
    Workload workload(const LaneBus& bus) const override;
    void apply(int level) override;

private:
    PoseLane lane_;
};

void apply_poses(World& world, const NewPoses& poses);

}  // namespace tactus::animation
