#pragma once

#include <tactus/render/detail/frustum.hpp>
#include <tactus/render/detail/gpu_scene.hpp>
#include <tactus/render/detail/uniforms.hpp>

namespace tactus::render {

/// The blended parts in view, from back to front. Core WebGPU cannot change meshes between indirect draws, so unlike
/// opaque parts these are culled and ordered on the CPU.
class BlendedList {
public:
    explicit BlendedList(gpu::Device& device);

    void build(std::span<const BlendedInstance> instances, const Viewpoint& camera, const Frustum& frustum);
    bool empty() const { return items_.empty(); }
    bool refracts() const { return refracts_; }
    /// Two corners around all the parts, as shares of the picture from its top left.
    std::array<Vec2, 2> area() const { return area_; }
    /// The sum of the shares of the picture that lie within the box around each part.
    float layers() const { return layers_; }
    /// `group` is group 0.
    void draw(gpu::RenderEncoder& pass, std::initializer_list<gpu::Binding> group, Shading shading,
              std::span<const gpu::Binding> lighting) const;

private:
    struct Item {
        float depth;
        std::uint32_t instance, part, draw;
    };

    gpu::Device& device_;
    const GpuScene& scene_;
    gpu::Buffer visible_, zero_;
    std::vector<Item> items_;
    std::array<Vec2, 2> area_{};
    float layers_ = 0;
    bool refracts_ = false;
};

}  // namespace tactus::render
