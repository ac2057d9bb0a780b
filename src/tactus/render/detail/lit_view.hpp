#pragma once

#include <vector>

#include <tactus/render/detail/uniforms.hpp>
#include <tactus/render/scene_targets.hpp>

namespace tactus::render {

/// A view whose solid surfaces are lit, for the passes that light more things in it.
struct LitView {
    const CameraView& view;
    const SceneTargets& targets;
    ViewGroup group;
    /// Group 3 of lighting.wgsl, which lasts for the frame.
    const std::vector<gpu::Binding>* lighting;

    /// Declares the textures of the graph that are in `lighting`.
    template <class Builder>
    Builder reading_light(Builder builder) const {
        for (const gpu::Binding& binding : *lighting) {
            if (binding.target != gpu::Target::none) builder.reads(binding.target);
        }
        return builder;
    }
};

}  // namespace tactus::render
