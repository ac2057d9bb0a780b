#pragma once

#include <vector>

#include <tactus/frame/flow.hpp>
#include <tactus/render/detail/view_estimate.hpp>
#include <tactus/render/render_view.hpp>

namespace tactus::render {

class RenderFlow final : public Flow<RenderView> {
public:
    const RenderView& project(const World& world) override;

private:
    void gather_suns(const World& world);
    void gather_lights(const World& world);

    RenderView view_;
    std::vector<Sun> suns_;
    std::vector<LocalLight> lights_;
    std::vector<BlendedInstance> blended_;
    std::vector<ShadowCaster> casters_;
    ViewEstimate estimate_;
    bool noted_no_camera_ = false;
};

}  // namespace tactus::render
