#pragma once

#include <memory>

#include <tactus/render/detail/blended_list.hpp>
#include <tactus/render/detail/draw_lists.hpp>

namespace tactus::render {

/// What one view keeps on the GPU, and from frame to frame.
struct ViewState {
    /// A view's pictures so far, which the frames take turns to read and to write.
    struct History {
        std::array<gpu::Texture, 2> colours, tracked;
        std::size_t turn = 0;
        /// Of the last frame: its finished picture and the part of `tracked` that it used. They are empty with none.
        Extent size, tracked_size;
        /// Of the post level that drew it, and for how many more frames an older look fades.
        int level = 0, fading_frames = 0;
    };

    explicit ViewState(gpu::Device& device) : lists(device), pyramid(device), blended(device) {}

    DrawLists lists;
    VisibleCounts visible_counts;
    DepthPyramid pyramid;
    BlendedList blended;
    History history;
    /// The picture of a view in the window that is not drawn straight onto it.
    gpu::Texture held;

    /// `Adaptation` in adapt_exposure.wgsl, or null while the exposure is fixed.
    gpu::Buffer adaptation;
    float undrawn_seconds = 0;

    /// Without the jitter.
    Viewpoint previous_camera, camera;
    float previous_seconds = 0, seconds = 0;
    /// In pixels.
    Vec2 jitter{0};
    std::uint32_t frames_drawn = 0, idle_frames = 0;
    /// Group 3 of lighting.wgsl.
    std::vector<gpu::Binding> lighting;
    /// Those of sky_image.wgsl.
    std::array<gpu::Binding, 2> sky{gpu::Target::none, gpu::Target::none};
};

/// The resident that has a ViewState for each of `CameraView::slot`.
class ViewStates {
public:
    /// The first is made at once, which starts on the pipelines that all need.
    explicit ViewStates(gpu::Device& device) : device_(device) { of(0); }

    ViewState& of(std::size_t slot) {
        if (states_.size() <= slot) {
            states_.resize(slot + 1);
            shares_drawn_.resize(slot + 1, 1);
        }
        if (!states_[slot]) states_[slot] = std::make_unique<ViewState>(device_);
        states_[slot]->idle_frames = 0;
        return *states_[slot];
    }
    /// Once a frame.
    void release_idle() {
        constexpr std::uint32_t most_idle_frames = 300;
        for (std::unique_ptr<ViewState>& state : states_) {
            if (state && ++state->idle_frames > most_idle_frames) state.reset();
        }
    }

    /// Of a view's triangles, the share that occlusion culling left, in the latest frame that the GPU has finished.
    double share_drawn(std::size_t slot) const { return slot < shares_drawn_.size() ? shares_drawn_[slot] : 1; }
    void note_counts(std::size_t slot, const DrawLists::Counts& counts) {
        const double all = static_cast<double>(counts.triangles) + counts.hidden_triangles;
        shares_drawn_[slot] = all > 0 ? counts.triangles / all : 1;
    }

private:
    gpu::Device& device_;
    std::vector<std::unique_ptr<ViewState>> states_;
    std::vector<double> shares_drawn_;
};

}  // namespace tactus::render
