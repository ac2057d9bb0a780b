#pragma once

#include <tactus/render/detail/instance_lists.hpp>
#include <tactus/render/viewpoint.hpp>

namespace tactus::render {

enum class Casters : std::uint8_t { still, moving, all };

/// One view to cull for: `Frustum` in draw_lists.wgsl.
struct alignas(16) Frustum {
    Frustum() = default;
    /// Detail levels may stray by `stray` pixels, and objects narrower than that are not drawn.
    Frustum(const Viewpoint& view, std::uint32_t height, float stray);

    /// Replaces the planes with those around all that can shade `receivers`, or anything within `margin` of it, from
    /// light that travels along `direction`.
    void keep_casters(const Viewpoint& receivers, Vec3 direction, float margin);
    /// Makes it take these casters of shadows, and nothing else.
    void take(Casters casters);

    bool takes(std::uint32_t model_and_flags) const {
        return (model_and_flags & flag_mask) == flags && (model_and_flags & layers) != 0;
    }
    bool takes_still() const { return (flags & InstanceData::moving) == 0; }
    bool takes_moving() const { return (flag_mask & ~flags & InstanceData::moving) == 0; }
    bool touches(Vec4 sphere) const { return reaches_inside({planes.data(), plane_count}, sphere); }
    bool sees(const PlacedInstance& instance) const {
        return takes(instance.model_and_flags) && touches(instance.sphere);
    }
    /// At the sphere's nearest point.
    float pixels_per_metre_at(Vec4 sphere) const {
        return pixels_per_metre / (perspective != 0 ? std::max(glm::distance(Vec3(sphere), eye) - sphere.w, 1e-6F) : 1);
    }

    std::array<Vec4, 12> planes{};
    Vec3 eye{0};
    float perspective = 0, pixels_per_metre = 0, tolerance = 0, smallest = 0;
    std::uint32_t plane_count = 0, flag_mask = 0, flags = 0, layers = 0;
};

/// Counts the entities of each model that a frustum sees, where the CPU has lists of them. A draw costs the CPU as much
/// when the GPU has culled all its instances, and most models are in few views.
class VisibleCounts {
public:
    /// Returns false if the frustum is known to be empty.
    bool take(const InstanceLists& lists, const Frustum& frustum);
    /// At most how many it sees, of a model that has `entities`.
    std::uint32_t count(ModelId model, std::uint32_t entities, bool animated) const;

private:
    std::vector<std::uint32_t> counts_;
    bool complete_ = false, takes_moving_ = true;
};

}  // namespace tactus::render
