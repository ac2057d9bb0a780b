#pragma once

#include <tactus/frame/lane.hpp>
#include <tactus/gpu/gpu.hpp>
#include <tactus/render/detail/shadow_layout.hpp>

namespace tactus::render {

class LocalShadows;

/// Culls for all shadow maps at once, and draws the sun's in one pass and the local lights' in another.
class ShadowLane final : public Lane {
public:
    LaneResult initialize(const Services& services) override;
    LaneResult execute(LaneContext& context) override;

private:
    void draw(gpu::RenderEncoder& pass, const DrawLists& lists, std::size_t first, std::size_t end,
              const LocalShadows* to_clear) const;

    Gpu* gpu_ = nullptr;
    ShadowLayout layout_;
    std::array<ViewGroup, DrawLists::most_views> groups_;
};

}  // namespace tactus::render
