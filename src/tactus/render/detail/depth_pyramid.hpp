#pragma once

#include <tactus/gpu/device.hpp>
#include <tactus/render/scene_targets.hpp>
#include <tactus/render/viewpoint.hpp>

namespace tactus::render {

/// What occlusion culling tests against: group 2 of occluders.wgsl.
struct Occluders {
    /// For culling without it.
    static Occluders none(gpu::Device& device);

    gpu::BufferRange view;
    const gpu::Texture* pyramid = nullptr;
};

/// One view's depth, in mip levels that keep the furthest. It lasts until the next frame's first phase has used it.
class DepthPyramid {
public:
    explicit DepthPyramid(gpu::Device& device);

    /// Makes room for a view whose targets have this size.
    void reserve(Extent capacity);
    void forget() { size_ = {}; }
    void add_pass(FrameGraph& graph, const SceneTargets& targets, const Viewpoint& camera);
    /// As the last `add_pass` leaves it. With none, nothing is known.
    Occluders occluders() const;

private:
    static constexpr std::uint32_t levels = 7;

    gpu::Device& device_;
    const gpu::Pipeline &first_, &next_;
    gpu::Texture texture_;
    Viewpoint camera_;
    Extent size_;
};

}  // namespace tactus::render
