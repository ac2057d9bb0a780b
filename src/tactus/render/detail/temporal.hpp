#pragma once

#include <tactus/render/detail/effects.hpp>
#include <tactus/render/detail/view_state.hpp>

namespace tactus::render {

/// The resident that gathers a view's frames in its history, at the size of the finished picture.
class Temporal {
public:
    explicit Temporal(gpu::Device& device);

    /// Makes the textures of a view's history, unless it has them.
    void reserve(FrameGraph& graph, ViewState::History& history, Extent capacity) const;
    /// `changing` says that the look has just changed with a level. Unless `output` is none, it gets the picture at
    /// `corner`. Returns the new history.
    gpu::Target add_passes(const Effects& effects, const Grading& grading, ViewState& state, bool changing,
                           gpu::Target output, Vec2 corner) const;

private:
    gpu::Device& device_;
    std::array<const gpu::Pipeline*, 4> track_;
    const gpu::Pipeline& accumulate_;
    gpu::Texture no_output_;
};

}  // namespace tactus::render
