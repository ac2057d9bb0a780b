#include <algorithm>
#include <cmath>
#include <numbers>

#include <tactus/frame/time.hpp>
#include <tactus/render/decal.hpp>
#include <tactus/render/detail/instance_cache.hpp>
#include <tactus/render/detail/render_flow.hpp>
#include <tactus/render/detail/shadow_atlas.hpp>

namespace tactus::render {
namespace {

/// A light that covers less of the picture lies between the probes.
constexpr float least_bouncing_coverage = 0.002F;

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

/// Of the rows of a panorama between two shares of its height.
Vec3 mean_of_band(const ImageData& image, float top, float bottom) {
    constexpr std::uint32_t levels_from_smallest = 6;
    const ImageLevel level = image.level(image.levels - std::min(image.levels, levels_from_smallest));
    const auto row_at = [&](float share) { return static_cast<std::size_t>(share * static_cast<float>(level.height)); };
    const std::size_t first = row_at(top) * level.width, end = std::max(row_at(bottom), row_at(top) + 1) * level.width;
    Vec3 sum{0};
    for (std::size_t pixel = first; pixel < end; ++pixel)
        sum += unpack_high_range(level.pixels.subspan(pixel * 4).first<4>());
    return sum / static_cast<float>(end - first);
}

}  // namespace

const RenderView& RenderFlow::project(const World& world) {
    view_.screen = world.resource<Gpu>().size();
    if (view_.screen.empty()) return view_ = {};
    view_.seconds = static_cast<float>(to_seconds(world.resource<Time>().elapsed % std::chrono::hours(1)));
    const Duration now = world.resource<Time>().uptime;
    view_.elapsed_seconds = static_cast<float>(to_seconds(now - last_uptime_));
    last_uptime_ = now;
    gather_sky(world);
    view_.fog = world.resource<Fog>();
    view_.picture = world.resource<Picture>();
    view_.settings = world.resource<RenderSettings>();
    view_.lines = world.resource<DebugLines>().lines;
    sprites_.gather(world);
    view_.sprites = &sprites_;
    gather_views(world);
    const auto& instances = world.resource<InstanceCache>();
    instances.list(instances_);
    gather_suns(world);
    view_.bounces = instances.has_traced_scene();
    gather_lights(world);
    gather_decals(world);

    view_.instances = &instances_;
    view_.temporal = instances.tracks_motion();
    view_.software = world.resource<Gpu>().is_software();
    view_.texture_bytes = instances.wanted_texture_bytes();
    view_.shadow_triangles = 0;
    for (CameraView& view : views_) {
        const ViewEstimate::Result estimate =
            slots_[view.slot].estimate.update(world, view_, view, &view == &views_[view_.main_view]);
        view.cut = view.is_new || estimate.cut;
        view.triangles =
            estimate.picture * slots_[view.slot].expected_share(view.cut, instances.share_drawn(view.slot));
        view_.shadow_triangles += estimate.shadows;
    }
    return view_;
}

// The GPU's counts come some frames late, so after a cut they are of another view.
double RenderFlow::Slot::expected_share(bool cut, double last_known) {
    constexpr int frames_late = 3;
    constexpr double kept_each_frame = 0.998;
    settled_frames = cut ? 0 : std::min(settled_frames + 1, frames_late);
    highest_share = std::max(highest_share * kept_each_frame, last_known);
    return settled_frames == frames_late ? last_known : highest_share;
}

void RenderFlow::gather_views(const World& world) {
    list_shown_views(world, {view_.screen.width, view_.screen.height}, shown_);
    if (shown_.empty() || !shown_.back().camera->texture.empty()) {
        // A game that is all UI needs none.
        if (!noted_no_camera_ && shown_.empty() && world.count<Model>() != 0) {
            world.resource<Log>().note("no Camera is active, so the world is drawn from the origin, looking along -Z");
            noted_no_camera_ = true;
        }
        static const Camera stand_in;
        shown_.push_back({{}, &stand_in, {}, {0, 0, view_.screen.width, view_.screen.height}});
    }
    for (Slot& slot : slots_) {
        if (slot.camera && !std::ranges::contains(shown_, *slot.camera, &ShownView::entity)) slot.camera.reset();
    }
    const bool interrupted = world.resource<InstanceCache>().revision() != instances_.revision + 1;
    const auto main = std::ranges::find(shown_, active_camera(world), &ShownView::entity);
    view_.main_view = main == shown_.end() ? shown_.size() - 1 : static_cast<std::size_t>(main - shown_.begin());
    views_.clear();
    for (const ShownView& shown : shown_) views_.push_back(view_of(world, shown, interrupted));
    views_[view_.main_view].minor = false;
    view_.views = views_;
    view_.camera = views_[view_.main_view].camera;
}

CameraView RenderFlow::view_of(const World& world, const ShownView& shown, bool interrupted) {
    auto slot = std::ranges::find(slots_, shown.entity, &Slot::camera);
    const bool is_new = slot == slots_.end();
    if (is_new) slot = std::ranges::find(slots_, std::optional<Entity>(), &Slot::camera);
    if (slot == slots_.end()) slot = slots_.emplace(slots_.end());

    const Camera& camera = *shown.camera;
    const Extent size{shown.pixels.width, shown.pixels.height};
    const bool paced = camera.updates_per_second > 0,
               retargeted = slot->size != size || slot->texture != camera.texture;
    const Duration now = world.resource<Time>().uptime;
    // A picture that is kept for long must not lack a model that was on its way.
    const bool due = !paced || is_new || retargeted || interrupted || now >= slot->next_update ||
                     world.resource<InstanceCache>().outdates_pictures();
    if (paced && due) {
        const auto interval = std::chrono::duration_cast<Duration>(
            std::chrono::duration<double>(std::min(1.0 / camera.updates_per_second, 1e9)));
        slot->next_update = is_new || now < slot->next_update || now - slot->next_update >= interval
                                ? now + interval
                                : slot->next_update + interval;
    }
    slot->camera = shown.entity;
    slot->size = size;
    slot->texture = camera.texture;

    return {
        .camera = Viewpoint::of(camera, shown.pose, static_cast<float>(size.width) / static_cast<float>(size.height)),
        .size = size,
        .corner = {shown.pixels.x, shown.pixels.y},
        .texture = slot->texture,
        .layers = camera.layers,
        .background = camera.background,
        .background_colour = glm::clamp(camera.background_colour, 0.0F, 16384.0F),
        .pixel_size = camera.pixel_size.value_or((camera.layers & sprites_.pixel_art_layers) != 0 ? 1 : 0),
        .paced = paced,
        .due = due,
        .minor = is_minor(shown, {view_.screen.width, view_.screen.height}),
        .slot = static_cast<std::size_t>(slot - slots_.begin()),
        .is_new = is_new || interrupted};
}

void RenderFlow::gather_sky(const World& world) {
    Sky& sky = view_.sky = world.resource<Sky>();
    NamedImages& images = world.resource<InstanceCache>().images();
    // The last image stays until the next is whole.
    if (sky.image.empty() || images.panorama(sky.image)) shown_sky_ = sky.image;
    const NamedImages::Entry* named = images.panorama(shown_sky_);
    if (named && named->asset.state() == AssetState::failed) named = nullptr;
    sky.image.clear();
    view_.sky_image = named ? named->image.texture() : nullptr;
    view_.sky_image_version = named ? named->image.version() : 0;
    if (!named) return;
    sky.zenith = mean_of_band(*named->asset, 0, 0.4F);
    sky.horizon = mean_of_band(*named->asset, 0.4F, 0.55F);
    sky.ground = mean_of_band(*named->asset, 0.55F, 1);
    sky.clouds = sky.glow = 0;
    sky.fill = 1;
}

void RenderFlow::gather_decals(const World& world) {
    decals_.clear();
    NamedImages& images = world.resource<InstanceCache>().images();
    world.each([&](Entity entity, const ProjectedDecal& decal, const Pose& pose, Without<Hidden>) {
        const Affine box = pose * Affine::from_parts(Vec3(0), Quat(1, 0, 0, 0), decal.size);
        const Vec4 sphere = placed_sphere(box, {0, 0, 0, std::numbers::sqrt3_v<float> / 2});
        const bool has_volume = std::isnormal(glm::dot(box.axis(0), glm::cross(box.axis(1), box.axis(2))));
        const auto reaches = [&](const std::array<Vec4, 6>& planes) { return reaches_inside(planes, sphere); };
        if (!(decal.opacity > 0) || !has_volume || std::ranges::none_of(planes_, reaches)) return;
        const NamedImages::Entry* named = images.picture(decal.image);
        if (!named && !decal.image.empty()) return;
        decals_.push_back({box, sphere, Vec4(decal.colour, std::min(decal.opacity, 1.0F)), decal.roughness, decal.glow,
                           decal.order, named ? named->image.texture() : nullptr, named ? named->image.version() : 0,
                           entity});
    });
    std::ranges::sort(decals_, {}, [](const PlacedDecal& decal) {
        return std::tuple(decal.order, decal.image_version, decal.entity);
    });
    view_.decals = decals_;
}

void RenderFlow::gather_suns(const World& world) {
    suns_.clear();
    const auto offer = [&](const Sun& sun) {
        const float length = glm::length(sun.direction);
        if (!shines(sun.colour * sun.intensity) || !std::isnormal(length)) return;
        suns_.emplace_back(sun).direction /= length;
    };
    world.each(offer);
    // A model's sun is there to show the model, and would upset a scene that has its own.
    if (world.count<Sun>() == 0) std::ranges::for_each(instances_.lights.suns, offer);
    const auto casting = std::ranges::find(suns_, true, &Sun::shadows);
    if (casting != suns_.end()) std::iter_swap(suns_.begin(), casting);
    view_.suns = std::span(suns_).first(std::min(suns_.size(), RenderView::most_suns));
}

void RenderFlow::gather_lights(const World& world) {
    lights_.clear();
    lights_out_of_view_.clear();
    bouncing_lights_.clear();
    planes_.clear();
    for (const CameraView& view : views_) planes_.push_back(view.camera.planes());
    const auto offer = [&](Entity entity, LocalLight light) {
        light.entity = entity;
        light.range = finite_range(light.range, light.colour);
        light.sphere = light.spot() ? sphere_around_cone(light) : Vec4(light.position, light.range);
        if (!shines(light.colour) || !(light.range > 0) || !std::isfinite(glm::dot(light.sphere, Vec4(1)))) return;
        bool in_view = false;
        for (std::size_t index = 0; index < views_.size(); ++index) {
            CameraView& view = views_[index];
            const bool reaches = reaches_inside(planes_[index], light.sphere);
            const float covered = coverage(view.camera, light.sphere);
            if (reaches) view.lights_per_pixel += std::min(covered, 1.0F);
            light.coverage = std::max(
                light.coverage, covered * static_cast<float>(view.megapixels() / views_[view_.main_view].megapixels()));
            in_view = in_view || reaches;
        }
        if (in_view || light.shadows) (in_view ? lights_ : lights_out_of_view_).push_back(light);
        if (view_.bounces && light.coverage >= least_bouncing_coverage) bouncing_lights_.push_back(light);
    };
    world.each([&](Entity entity, const PointLight& light, const Pose& pose, Without<Hidden>) {
        offer(entity, {pose.position(), light.range, light.colour * light.intensity, light.shadows});
    });
    world.each([&](Entity entity, const SpotLight& light, const Pose& pose, Without<Hidden>) {
        const float outer = std::clamp(light.outer_angle, 0.0F, std::numbers::pi_v<float> / 2);
        offer(entity, {pose.position(), light.range, light.colour * light.intensity, light.shadows,
                       glm::normalize(-pose.axis(2)), std::fmin(light.inner_angle, outer), outer});
    });
    for (const LocalLight& light : instances_.lights.lamps) offer(light.entity, light);

    const auto keep_largest = [](std::vector<LocalLight>& lights, std::size_t most) {
        if (lights.size() <= most) return;
        std::ranges::nth_element(lights, lights.begin() + static_cast<std::ptrdiff_t>(most), std::greater(),
                                 &LocalLight::coverage);
        lights.resize(most);
    };
    keep_largest(lights_, RenderView::most_lights);
    keep_largest(lights_out_of_view_, LampBlock::count);
    if (bouncing_lights_.size() > RenderView::most_bouncing_lights) {
        keep_largest(bouncing_lights_, RenderView::most_bouncing_lights);
        // The probes sleep while the same lights come in the same order.
        std::ranges::sort(bouncing_lights_, {},
                          [](const LocalLight& light) { return std::pair(light.entity, light.number); });
    }
    view_.bouncing_lights = bouncing_lights_;
    std::ranges::partition(lights_, &LocalLight::shadows);
    view_.lights = lights_;
    view_.lights_out_of_view = lights_out_of_view_;
}

}  // namespace tactus::render
