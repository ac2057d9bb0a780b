#include <algorithm>
#include <cmath>
#include <numbers>

#include <tactus/frame/time.hpp>
#include <tactus/render/detail/instance_cache.hpp>
#include <tactus/render/detail/render_flow.hpp>

namespace tactus::render {
namespace {

bool shines(Vec3 colour) {
    const float sum = colour.r + colour.g + colour.b;
    return sum > 0 && std::isfinite(sum);
}

/// A light with no end is given one where it has become too faint to see.
float finite_range(float range, Vec3 colour) {
    constexpr float faintest = 1e-3F;
    return std::isinf(range) ? std::sqrt(std::max({colour.r, colour.g, colour.b}) / faintest) : range;
}

Vec4 sphere_around_cone(const LocalLight& light) {
    const float cosine = std::cos(light.outer_angle);
    const bool narrow = light.outer_angle < std::numbers::pi_v<float> / 4;
    const float along = narrow ? light.range / (2 * cosine) : light.range * cosine;
    return {light.position + light.direction * along, narrow ? along : light.range * std::sin(light.outer_angle)};
}

/// Roughly what share of the picture a light's sphere covers.
float coverage(const Viewpoint& camera, Vec4 sphere) {
    const float distance = camera.perspective ? std::max(glm::distance(Vec3(sphere), camera.eye), 1e-3F) : 1;
    const float radius = sphere.w / distance;
    return std::numbers::pi_v<float> * radius * radius / (4 * camera.half_size.x * camera.half_size.y);
}

}  // namespace

const RenderView& RenderFlow::project(const World& world) {
    view_.screen = world.resource<Gpu>().size();
    if (view_.screen.empty()) return view_ = {};
    const float aspect = static_cast<float>(view_.screen.width) / static_cast<float>(view_.screen.height);
    const std::optional<PosedCamera> camera = shown_camera(world);
    // A game that is all UI needs none.
    if (!camera && !noted_no_camera_ && world.count<Model>() != 0) {
        world.resource<Log>().note("no Camera is active, so the world is drawn from the origin, looking along -Z");
        noted_no_camera_ = true;
    }
    const PosedCamera shown = camera.value_or(PosedCamera{});
    view_.camera = Viewpoint::of(shown.camera, shown.pose, aspect);
    view_.seconds = static_cast<float>(to_seconds(world.resource<Time>().elapsed % std::chrono::hours(1)));
    view_.sky = world.resource<Sky>();
    view_.fog = world.resource<Fog>();
    view_.picture = world.resource<Picture>();
    view_.settings = world.resource<RenderSettings>();
    view_.lines = world.resource<DebugLines>().lines;
    gather_suns(world);
    gather_lights(world);

    const auto& instances = world.resource<InstanceCache>();
    blended_.clear();
    instances.list_blended(blended_);
    view_.blended = blended_;
    constexpr std::size_t most_listed_casters = 4096;
    casters_.clear();
    if (view_.sun_casts_shadows() || (!lights_.empty() && lights_[0].shadows))
        instances.list_casters(casters_, most_listed_casters);
    view_.casters = casters_;
    const ViewEstimate::Triangles estimate = estimate_.update(world, view_);
    view_.triangles = estimate.picture;
    view_.shadow_triangles = estimate.shadows;
    return view_;
}

void RenderFlow::gather_suns(const World& world) {
    suns_.clear();
    world.each([&](const Sun& sun) {
        const float length = glm::length(sun.direction);
        if (!shines(sun.colour * sun.intensity) || !std::isnormal(length)) return;
        suns_.emplace_back(sun).direction /= length;
    });
    const auto casting = std::ranges::find(suns_, true, &Sun::shadows);
    if (casting != suns_.end()) std::iter_swap(suns_.begin(), casting);
    view_.suns = std::span(suns_).first(std::min(suns_.size(), RenderView::most_suns));
}

void RenderFlow::gather_lights(const World& world) {
    lights_.clear();
    const std::array<Vec4, 6> planes = view_.camera.planes();
    const auto offer = [&](LocalLight light) {
        light.range = finite_range(light.range, light.colour);
        light.sphere = light.spot() ? sphere_around_cone(light) : Vec4(light.position, light.range);
        if (shines(light.colour) && light.range > 0 && reaches_inside(planes, light.sphere)) lights_.push_back(light);
    };
    world.each([&](const PointLight& light, const Pose& pose, Without<Hidden>) {
        offer({pose.position(), light.range, light.colour * light.intensity, light.shadows});
    });
    world.each([&](const SpotLight& light, const Pose& pose, Without<Hidden>) {
        const float outer = std::clamp(light.outer_angle, 0.0F, std::numbers::pi_v<float> / 2);
        offer({pose.position(), light.range, light.colour * light.intensity, light.shadows,
               glm::normalize(-pose.axis(2)), std::fmin(light.inner_angle, outer), outer});
    });

    const auto matters_more = [&](const LocalLight& a, const LocalLight& b) {
        return coverage(view_.camera, a.sphere) > coverage(view_.camera, b.sphere);
    };
    if (lights_.size() > RenderView::most_lights) {
        std::ranges::nth_element(lights_, lights_.begin() + RenderView::most_lights, matters_more);
        lights_.resize(RenderView::most_lights);
    }
    std::sort(lights_.begin(), std::ranges::partition(lights_, &LocalLight::shadows).begin(), matters_more);
    view_.lights = lights_;
    view_.lights_per_pixel = 0;
    for (const LocalLight& light : lights_)
        view_.lights_per_pixel += std::min(coverage(view_.camera, light.sphere), 1.0F);
}

}  // namespace tactus::render
