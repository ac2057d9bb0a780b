#pragma once

#include <tactus/render/detail/background_allocation.hpp>
#include <tactus/render/detail/blended_list.hpp>
#include <tactus/render/detail/lit_view.hpp>

namespace tactus::render {

/// Blends surfaces in the right order at every pixel. They add their fragments to a list for each pixel, and a second
/// pass sorts the lists and bends the background by the glass in them. Where the lists have no room, fragments are
/// blended as they come, in the order of their parts' centres.
class Translucency {
public:
    explicit Translucency(gpu::Device& device);

    /// Makes room for what earlier frames have needed.
    void begin_frame(const RenderView& frame);
    /// For the passes before and after those of `add_passes`.
    VeiledGroup veiled(const ViewGroup& group, Extent size, const BlendedList& blended) const;
    /// `blended` must last until the frame ends.
    void add_passes(FrameGraph& graph, const LitView& lit, const BlendedList& blended, Shading shading);

private:
    /// `FragmentLists` and `fragments` in fragment_lists.wgsl.
    struct Lists {
        gpu::Buffer heads, fragments;

        static Lists make(gpu::Device& device, std::uint64_t pixels, std::uint64_t count);
    };

    /// Tells the shaders whether to use the lists in this frame.
    void send_room();
    /// The picture so far, with ever more blurred mip levels.
    gpu::Target add_background_pass(FrameGraph& graph, const SceneTargets& targets) const;

    gpu::Device& device_;
    const gpu::Pipeline &blur_, &resolve_;
    Lists lists_;
    BackgroundAllocation<Lists> larger_;
    /// The most fragments that a frame has had, and those of the latest one that the GPU has finished.
    std::uint64_t most_seen_ = 0, last_seen_ = 0;
    /// What the parts' boxes cover, in pixels: in the last few frames by their number, and in that one.
    std::array<double, 8> covered_{};
    double covered_when_seen_ = 0;
    std::size_t turn_ = 0;
    bool has_heads_ = false, waits_ = false;
};

}  // namespace tactus::render
