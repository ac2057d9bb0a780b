#include <algorithm>

#include <tactus/render/detail/frustum.hpp>

namespace tactus::render {

Frustum::Frustum(const Viewpoint& view, std::uint32_t height, float stray)
    : eye(view.eye),
      perspective(view.perspective ? 1 : 0),
      pixels_per_metre(view.pixels_per_metre(height)),
      tolerance(stray),
      smallest(stray / 2),
      plane_count(6),
      flag_mask(InstanceData::hidden),
      layers(InstanceData::layers(RenderLayers::all)) {
    std::ranges::copy(view.planes(), planes.begin());
}

// The volume is swept towards the light. The faces that light leaves by stay, and each edge between one of those and a
// face that light enters by gives a plane that runs along the light.
void Frustum::keep_casters(const Viewpoint& receivers, Vec3 direction, float margin) {
    const std::array<Vec4, 6> faces = receivers.planes();
    plane_count = 0;
    const auto add = [&](Vec4 plane) {
        const float length = glm::length(Vec3(plane));
        if (length > 1e-4F && plane_count < planes.size())
            planes[plane_count++] = plane / length + Vec4(0, 0, 0, margin);
    };
    for (std::size_t exit = 0; exit < faces.size(); ++exit) {
        const float leaving = -glm::dot(Vec3(faces[exit]), direction);
        if (leaving < 0) continue;
        add(faces[exit]);
        for (std::size_t entry = 0; entry < faces.size(); ++entry) {
            const float entering = glm::dot(Vec3(faces[entry]), direction);
            const bool neighbours = entry / 2 != exit / 2;
            if (entering > 0 && neighbours) add(faces[exit] * entering + faces[entry] * leaving);
        }
    }
}

void Frustum::take(Casters casters) {
    flag_mask = InstanceData::no_shadow | (casters == Casters::all ? 0 : InstanceData::moving);
    flags = casters == Casters::moving ? InstanceData::moving : 0;
}

bool VisibleCounts::take(const InstanceLists& lists, const Frustum& frustum) {
    takes_moving_ = frustum.takes_moving();
    complete_ = (lists.lists_moving || !takes_moving_) && (lists.lists_still || !frustum.takes_still());
    if (!complete_) return true;
    std::ranges::fill(counts_, 0);
    // With this many in view a model needs all of its draws, so its other instances are taken to be in view too.
    constexpr std::uint32_t most_tested = 32;
    bool any = false;
    const auto add = [&](std::span<const PlacedInstance> instances) {
        for (const PlacedInstance& instance : instances) {
            if (counts_.size() <= instance.model()) counts_.resize(instance.model() + 1);
            std::uint32_t& count = counts_[instance.model()];
            if (count < most_tested && !frustum.sees(instance)) continue;
            ++count;
            any = true;
        }
    };
    if (takes_moving_) add(lists.moving);
    if (frustum.takes_still()) add(lists.still);
    return any;
}

std::uint32_t VisibleCounts::count(ModelId model, std::uint32_t entities, bool animated) const {
    if (!complete_) return animated && !takes_moving_ ? 0 : entities;
    return model < counts_.size() ? counts_[model] : 0;
}

}  // namespace tactus::render
