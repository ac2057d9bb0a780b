#pragma once

#include <deque>
#include <vector>

#include <tactus/frame/flow.hpp>
#include <tactus/render/detail/sprite_list.hpp>
#include <tactus/render/detail/view_estimate.hpp>
#include <tactus/render/render_view.hpp>

namespace tactus::render {

class RenderFlow final : public Flow<RenderView> {
public:
    const RenderView& project(const World& world) override;

private:
    /// What lasts for as long as a camera is shown.
    struct Slot {
        /// Empty while it is free. The null entity is a camera too: the override, or the stand-in for none.
        std::optional<Entity> camera;
        Extent size;
        Duration next_update{};
        std::string texture;
        ViewEstimate estimate;
        /// The largest share of its triangles that occlusion culling has left lately, and the frames since a cut.
        double highest_share = 1;
        int settled_frames = 0;

        double expected_share(bool cut, double last_known);
    };

    void gather_views(const World& world);
    CameraView view_of(const World& world, const ShownView& shown, bool interrupted);
    void gather_sky(const World& world);
    void gather_suns(const World& world);
    void gather_lights(const World& world);
    void gather_decals(const World& world);

    RenderView view_;
    std::vector<ShownView> shown_;
    std::vector<CameraView> views_;
    std::deque<Slot> slots_;
    std::vector<Sun> suns_;
    std::vector<LocalLight> lights_, lights_out_of_view_, bouncing_lights_;
    std::vector<PlacedDecal> decals_;
    std::vector<std::array<Vec4, 6>> planes_;
    Duration last_uptime_{};
    std::string shown_sky_;
    InstanceLists instances_;
    SpriteList sprites_;
    bool noted_no_camera_ = false;
};

}  // namespace tactus::render
