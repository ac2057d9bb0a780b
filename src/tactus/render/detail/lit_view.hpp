#pragma once

#include <vector>

#include <tactus/render/detail/uniforms.hpp>
#include <tactus/render/scene_targets.hpp>

namespace tactus::render {

/// Group 0 of the shaders that include veil.wgsl.
struct VeiledGroup {
    static gpu::GroupLayout layout() {
        return {gpu::Slot::uniform, gpu::Slot::uniform, gpu::Slot::uniform, gpu::Slot::fragment_storage};
    }
    void bind(gpu::RenderEncoder& pass) const { pass.bind(0, {group.view, group.atmosphere, area, *heads}); }

    ViewGroup group;
    gpu::BufferRange area;
    const gpu::Buffer* heads;
};

/// A view, for the passes that light things in it.
struct LitView {
    const CameraView& view;
    const SceneTargets& targets;
    ViewGroup group;
    VeiledGroup veiled;
    /// Group 3 of lighting.wgsl, which lasts for the frame.
    const std::vector<gpu::Binding>* lighting;
    /// The buffers among those that earlier passes write.
    const gpu::Buffer &sky_light, &clusters;

    /// Declares all that passes write of `lighting`.
    template <class Builder>
    Builder reading_light(Builder builder) const {
        builder.reads(sky_light).reads(clusters);
        for (const gpu::Binding& binding : *lighting) {
            if (binding.target != gpu::Target::none) builder.reads(binding.target);
        }
        return builder;
    }
};

}  // namespace tactus::render
