#include <algorithm>
#include <cmath>
#include <utility>

#include <tactus/render/detail/cascades.hpp>
#include <tactus/render/detail/instance_cache.hpp>
#include <tactus/render/detail/view_estimate.hpp>

namespace tactus::render {
namespace {

/// Testing this many instances takes about half a millisecond.
constexpr std::size_t most_samples = 4096;
/// The share of them that is tested again in a frame whose view has not changed.
constexpr float least_refresh = 1 / 32.0F;
/// A model with more parts than this, such as a whole level, is culled by part when it is near.
constexpr std::size_t few_parts = 16;
/// Of one model, and of all in one frame.
constexpr std::size_t most_parts_sampled = 256, most_parts_in_frame = 4096;
/// Of the still casters in the cascades, the share that is drawn again in an ordinary frame.
constexpr double still_share_drawn = 0.1;

/// The sphere's radius on screen, in multiples of how far a detail level may stray. Zero if it is out of view.
float radius_in_tolerances(const Frustum& frustum, Vec4 sphere) {
    if (!frustum.touches(sphere)) return 0;
    return sphere.w * frustum.pixels_per_metre_at(sphere) / frustum.tolerance;
}

/// As cull.wgsl picks a detail level.
float triangles_of(const PrimitiveData& primitive, float radius_in_tolerances) {
    if (!(radius_in_tolerances >= 0.5F) || primitive.levels.empty()) return 0;
    const std::uint32_t level = primitive.coarsest_within(primitive.radius / radius_in_tolerances);
    return static_cast<float>(primitive.levels[level].index_count) / 3;
}

/// The sum of `of` over a model's parts, from a sample if they are many.
float sum_over_parts(const ModelData& data, const auto& of) {
    const std::size_t stride = data.parts.size() / most_parts_sampled + 1;
    float sum = 0;
    for (std::size_t index = stride / 2; index < data.parts.size(); index += stride) {
        const PrimitiveData& primitive = data.primitives[data.parts[index].primitive];
        sum += of(primitive, placed_sphere(data.parts[index].transform, {primitive.centre, primitive.radius}));
    }
    return sum * static_cast<float>(stride);
}

}  // namespace

ViewEstimate::DetailTable::DetailTable(const ModelData& data, std::uint64_t data_version)
    : version(data_version), sphere(data.bounds.centre(), glm::length(data.bounds.size()) / 2) {
    for (std::size_t i = 0; i < triangles.size(); ++i) {
        triangles[i] = sum_over_parts(data, [&](const PrimitiveData& primitive, Vec4 part) {
            return triangles_of(primitive, std::ldexp(part.w / sphere.w, static_cast<int>(i)));
        });
    }
}

float ViewEstimate::DetailTable::at(float radius_in_tolerances) const {
    if (!(radius_in_tolerances >= 0.5F)) return 0;
    const auto last = static_cast<float>(triangles.size() - 1);
    const float place = std::clamp(std::log2(radius_in_tolerances), 0.0F, last);
    const auto below = static_cast<std::size_t>(std::min(place, last - 1));
    return glm::mix(triangles[below], triangles[below + 1], place - static_cast<float>(below));
}

float ViewEstimate::change_of(const CameraView& view) const {
    const Viewpoint &now = view.camera, &then = last_camera_;
    if (view.size != last_screen_ || now.perspective != then.perspective) return 1;
    // A quarter of the way across the view, or of the way to what is in it, changes much of what is drawn.
    const float width = now.perspective ? typical_distance_ : now.half_size.x;
    const float turn = glm::distance(now.forward, then.forward) / (now.perspective ? now.half_size.x : 1);
    const float zoom = std::abs(now.half_size.y / then.half_size.y - 1);
    return std::fmin(4 * (turn / 2 + zoom + glm::distance(now.eye, then.eye) / width), 1.0F);
}

void ViewEstimate::list_shadow_views(const RenderView& frame, const CameraView& view, bool with_lamps) {
    const ShadowLevel& best = shadow_levels.back();
    cascades_.clear();
    const Cascades cascades(view, frame.picture, best);
    for (const Cascades::Cascade& cascade : cascades.all().first(frame.sun_casts_shadows() ? cascades.count : 0)) {
        const std::uint32_t side = best.cascade_side / (view.minor ? 2 : 1);
        ShadowMap map(ShadowMap::Atlas::sun_moving, {}, side,
                      view_from_sun(cascade.sphere, frame.suns[0].direction, side), Casters::all, best.mover_tolerance);
        narrow_to_slice(map, cascade.slice);
        cascades_.push_back(map.casters);
    }

    lamps_.clear();
    lamps_.reserve(best.lamp_maps);
    // Movers are in about half of a point light's maps.
    std::uint32_t maps = 0;
    for (const LocalLight& light : frame.lights) {
        maps += light.spot() ? 1 : 3;
        if (!with_lamps || !light.shadows || maps > best.lamp_maps) break;
        Frustum around(Viewpoint{.eye = light.position}, best.largest_lamp_side / 2, 1);
        around.plane_count = 0;
        lamps_.emplace_back(light.sphere, around);
    }
}

double ViewEstimate::triangles_in(const Frustum& frustum, const Affine& pose, Vec4 sphere, const ModelData& data,
                                  const DetailTable& detail) {
    const float radius = radius_in_tolerances(frustum, sphere);
    // Of a model that is larger than the view, much is outside it.
    constexpr float large_radius_pixels = 400;
    const bool by_part =
        data.parts.size() > few_parts && parts_left_ > 0 && radius * frustum.tolerance > large_radius_pixels;
    if (!by_part) return detail.at(radius);
    parts_left_ -= std::min({parts_left_, data.parts.size(), most_parts_sampled});
    return sum_over_parts(data, [&](const PrimitiveData& primitive, Vec4 part) {
        return triangles_of(primitive, radius_in_tolerances(frustum, placed_sphere(pose, part)));
    });
}

ViewEstimate::PageSum ViewEstimate::sample(const PageView& page, std::span<const std::uint32_t> models_and_flags,
                                           const ModelTable& table, std::size_t stride) {
    PageSum sum{.rows = models_and_flags.size()};
    const std::span<const Pose> poses = page.column<Pose>();
    // A system may have despawned some since the instances were cached.
    const std::size_t rows = std::min(models_and_flags.size(), poses.size());
    if (rows == 0 || page.has<Hidden>()) return sum;
    const std::size_t samples = (rows + stride - 1) / stride;
    const double weight = static_cast<double>(rows) / static_cast<double>(samples);
    for (std::size_t index = 0; index < samples; ++index) {
        // A place in each stretch that does not follow the grids which scenes are laid out in.
        const std::size_t row = std::min(index * stride + (index * 0x9e3779b1U >> 16) % stride, rows - 1);
        const auto id = static_cast<ModelId>(models_and_flags[row]);
        const GpuModel* model = table.row(id).shown.get();
        if (!model) continue;
        if (details_.size() <= id) details_.resize(id + 1);
        DetailTable& detail = details_[id];
        if (detail.version != model->version()) detail = DetailTable(model->data(), model->version());

        const Vec4 sphere = placed_sphere(poses[row], detail.sphere);
        const auto in = [&](const Frustum& frustum) {
            return weight * triangles_in(frustum, poses[row], sphere, model->data(), detail);
        };
        if (const double seen = picture_.takes(models_and_flags[row]) ? in(picture_) : 0; seen > 0) {
            sum.picture += seen;
            sum.distance_sum += seen * glm::distance(Vec3(sphere), picture_.eye);
        }
        if ((models_and_flags[row] & InstanceData::no_shadow) != 0) continue;
        const bool moves = (models_and_flags[row] & InstanceData::moving) != 0;
        for (const Frustum& cascade : cascades_) (moves ? sum.moving_shadows : sum.still_shadows) += in(cascade);
        if (!moves) continue;
        for (const auto& [lit, around] : lamps_) {
            if (glm::distance(Vec3(lit), Vec3(sphere)) < lit.w + sphere.w) sum.moving_shadows += in(around);
        }
    }
    return sum;
}

ViewEstimate::Result ViewEstimate::update(const World& world, const RenderView& frame, const CameraView& view,
                                          bool with_lamps) {
    const auto& instances = world.resource<InstanceCache>();
    const ModelTable& table = instances.models();
    pages_.resize(instances.page_count());
    std::size_t rows = 0;
    for (std::size_t index = 0; index < pages_.size(); ++index)
        rows += instances.models_and_flags_of_page(index).size();
    const std::size_t stride = rows / most_samples + 1;

    const auto differs = [](auto a, auto b) { return std::max(a, b) - std::min(a, b) > std::max(a, b) / 8; };
    const std::size_t had_cascades = cascades_.size();
    picture_ = Frustum(view.camera, view.size.height, render_levels.back().tolerance);
    picture_.layers = InstanceData::layers(view.layers);
    list_shadow_views(frame, view, with_lamps);
    const float change = view.is_new ? 1 : change_of(view);
    const bool scene_changed =
        differs(instances.triangles(), sampled_scene_triangles_) || cascades_.size() != had_cascades;
    if (scene_changed) sampled_scene_triangles_ = instances.triangles();
    // In a scene that grows by 1% a frame, a third of the sample is tested in each.
    const auto now = static_cast<float>(instances.triangles());
    const float growth = 32 * std::abs(now - std::exchange(last_scene_triangles_, now)) / std::max(now, 1.0F);
    const float refresh = scene_changed ? 1 : std::clamp(std::max(change, growth), least_refresh, 1.0F);
    last_camera_ = view.camera;
    last_screen_ = view.size;

    // Pages take turns, and one that has grown or shrunk much does not wait for its own.
    // A page may be several frames' share, and the next ones then rest unless the view changes.
    const auto share = static_cast<std::ptrdiff_t>(refresh * static_cast<float>(most_samples * stride));
    rows_left_ = share + (refresh > least_refresh ? 0 : std::min<std::ptrdiff_t>(rows_left_, 0));
    parts_left_ = most_parts_in_frame;
    PageSum total;
    for (std::size_t turn = 0, first = next_page_; turn < pages_.size(); ++turn) {
        const std::size_t index = (first + turn) % pages_.size();
        const std::span<const std::uint32_t> models = instances.models_and_flags_of_page(index);
        PageSum& sum = pages_[index];
        if (models.empty()) {
            sum = {};
            continue;
        }
        if (rows_left_ > 0 || differs(models.size(), sum.rows))
            sum = sample(world.page(static_cast<std::uint32_t>(index)), models, table, stride);
        if (rows_left_ > 0) {
            next_page_ = index + 1;
            rows_left_ -= std::ssize(models);
        }
        const double growth = static_cast<double>(models.size()) / static_cast<double>(sum.rows);
        total.picture += growth * sum.picture;
        total.still_shadows += growth * sum.still_shadows;
        total.moving_shadows += growth * sum.moving_shadows;
        total.distance_sum += growth * sum.distance_sum;
    }
    if (total.picture > 0)
        typical_distance_ = std::fmax(static_cast<float>(total.distance_sum / total.picture), view.camera.near_plane);
    const Vec3 sun = frame.sun_casts_shadows() ? frame.suns[0].direction : Vec3(0);
    const bool sun_turns = glm::distance(std::exchange(last_sun_, sun), sun) > fastest_cached_turn;
    const bool cut = change >= 1;
    return {total.picture, total.moving_shadows + total.still_shadows * (cut || sun_turns ? 1 : still_share_drawn),
            cut};
}

}  // namespace tactus::render
