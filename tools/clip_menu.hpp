#pragma once

#include <optional>
#include <string>
#include <vector>

#include <tactus/animation/animator.hpp>
#include <tactus/assets/model_data.hpp>

namespace tactus::tools {

/// What the viewer can play: all the clips together if they never clash, each one alone, and none.
class ClipMenu {
public:
    /// Call it first. It keeps its choice if it can, and otherwise takes the first that moves.
    void list(const ModelData& model);
    /// By name or number. An empty one leaves the choice as it is.
    Result<> choose(std::string_view name);
    void turn(int steps);

    const std::string& label() const { return choices_[chosen_].label; }
    /// Empty for the rest pose.
    std::optional<Animator> animator() const;
    void pause_at(Animator& playing, float seconds) const;

private:
    struct Choice {
        std::string label;
        /// As an Animator knows them.
        std::vector<std::string> clips;
        std::string number;
        bool moves = false;
    };

    std::vector<Choice> choices_;
    std::size_t chosen_ = 0;
};

}  // namespace tactus::tools
