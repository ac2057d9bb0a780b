#pragma once

#include <array>
#include <optional>
#include <vector>

#include <tactus/input/input.hpp>
#include <tactus/ui/detail/tree.hpp>

namespace tactus::ui::detail {

/// The fingers that are on touch controls, and the input that they make.
class Thumbs {
public:
    struct Thumb {
        std::uint64_t finger = 0;
        Entity control;
        /// In pixels: the middle of a stick, and the finger.
        Vec2 centre{0}, at{0};
        /// Places among the Input's actions, and what it adds to each.
        std::array<std::optional<std::size_t>, 2> actions;
        Vec2 value{1, 0};
    };

    Thumbs(const World& world, Input& input, Tree& tree) : world_(world), input_(input), tree_(tree) {}

    void land(std::uint64_t finger, Item& control, Vec2 at);
    void move(std::uint64_t finger, Vec2 at, float display_scale);
    void lift(std::uint64_t finger);
    /// Lifts those whose controls have gone or are hidden, or with `all` every one.
    void release_orphaned(bool all);
    /// Null if there is none.
    const Thumb* on(Entity control) const;
    bool empty() const { return thumbs_.empty(); }

private:
    void drive_actions_of(const Thumb& thumb);

    const World& world_;
    Input& input_;
    Tree& tree_;
    std::vector<Thumb> thumbs_;
};

}  // namespace tactus::ui::detail
