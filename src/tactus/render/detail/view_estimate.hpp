#pragma once

#include <array>
#include <vector>

#include <tactus/render/detail/frustum.hpp>
#include <tactus/render/detail/model_table.hpp>
#include <tactus/render/render_view.hpp>

namespace tactus {
class PageView;
class World;
}  // namespace tactus

namespace tactus::render {

/// Estimates how many triangles a view will draw, before the GPU has culled it, so that the governor prices a cut in
/// its own frame. It culls a sample of the instances on the CPU: all of the sample when the view has changed much, and
/// a part of it in each frame otherwise.
class ViewEstimate {
public:
    /// At the best levels, and with no occlusion culling.
    struct Result {
        double picture = 0, shadows = 0;
        /// Whether the view has little in common with the last frame's.
        bool cut = false;
    };

    /// The frame has its lights. The views share the lamps' maps, so only one counts them, `with_lamps`.
    Result update(const World& world, const RenderView& frame, const CameraView& view, bool with_lamps);

private:
    /// A model's triangles by its size on screen: entry `i` is for a radius of `2^i` tolerances.
    struct DetailTable {
        std::uint64_t version = 0;
        Vec4 sphere{0};
        std::array<float, 16> triangles{};

        DetailTable() = default;
        DetailTable(const ModelData& data, std::uint64_t data_version);
        float at(float radius_in_tolerances) const;
    };
    struct PageSum {
        std::size_t rows = 0;
        double picture = 0, still_shadows = 0, moving_shadows = 0;
        /// Of each sample's triangles times its distance.
        double distance_sum = 0;
    };

    /// From 0, for the view of the last frame, to 1 for one that has little in common with it.
    float change_of(const CameraView& view) const;
    void list_shadow_views(const RenderView& frame, const CameraView& view, bool with_lamps);
    PageSum sample(const PageView& page, std::span<const std::uint32_t> models_and_flags, const ModelTable& table,
                   std::size_t stride);
    double triangles_in(const Frustum& frustum, const Affine& pose, Vec4 sphere, const ModelData& data,
                        const DetailTable& detail);

    std::vector<DetailTable> details_;
    std::vector<PageSum> pages_;
    std::size_t next_page_ = 0, parts_left_ = 0;
    std::ptrdiff_t rows_left_ = 0;
    Frustum picture_{};
    std::vector<Frustum> cascades_;
    /// Each with the sphere that it lights.
    std::vector<std::pair<Vec4, Frustum>> lamps_;

    Viewpoint last_camera_;
    Extent last_screen_;
    Vec3 last_sun_{0};
    std::uint64_t sampled_scene_triangles_ = 0;
    float last_scene_triangles_ = 0, typical_distance_ = 1;
};

}  // namespace tactus::render
