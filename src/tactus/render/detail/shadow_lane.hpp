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
    void find_models_in_maps(std::span<const ShadowCaster> casters);
    bool may_show(std::size_t map, ModelId model) const;
    void draw(gpu::RenderEncoder& pass, const DrawLists& lists, std::size_t first, std::size_t end,
              const LocalShadows* to_clear) const;

    Gpu* gpu_ = nullptr;
    ShadowLayout layout_;
    std::array<ViewGroup, DrawLists::most_views> groups_;
    /// A bit for each map that the model has an instance in. Empty if that is not known.
    std::vector<std::uint32_t> maps_of_model_;
};

}  // namespace tactus::render
