#include <tactus/render/detail/named_images.hpp>
#include <tactus/render/detail/sky_light.hpp>

namespace tactus::render {
namespace {

/// The harmonics come first in the buffer, and then the scale and the offset of reflections.
constexpr std::uint64_t harmonic_terms = 9;

const gpu::Pipeline& sky_pipeline(gpu::Device& device, const char* entry, gpu::Slot output) {
    return device.request_pipeline(
        {.shaders = {"tactus/sky_light.wgsl"},
         .groups = {{gpu::Slot::uniform, gpu::Slot::uniform}, {output}, {gpu::Slot::texture, gpu::Slot::sampler}},
         .compute = entry});
}

}  // namespace

// Only the sun's broad glow is baked, so it can move by a degree or so unnoticed.
bool SkyLight::Source::looks_like(const Source& other) const {
    return sky == other.sky && image_version == other.image_version &&
           glm::distance(sun_direction, other.sun_direction) < 0.02F &&
           glm::distance(sun_colour, other.sun_colour) <= 0.02F * glm::length(other.sun_colour);
}

// The weights are the shares of the sphere that each colour has in `clear_sky`, and the mean of the sun's glow.
Vec3 SkyLight::Source::mean_radiance() const {
    return (0.42F * sky.zenith + 0.125F * sky.horizon + 0.455F * sky.ground) * sky.intensity +
           0.005F * sky.glow * sun_colour;
}

SkyLight::SkyLight(gpu::Device& device)
    : brdf_table(device.texture(
          "brdf", {{table_side, table_side}, WGPUTextureFormat_RGBA16Float, WGPUTextureUsage_StorageBinding})),
      irradiance(device.buffer("irradiance", WGPUBufferUsage_Storage | WGPUBufferUsage_Uniform,
                               (harmonic_terms + 2) * sizeof(Vec4))),
      device_(device),
      filter_(sky_pipeline(device, "filter_reflections", gpu::Slot::output_array)),
      project_(sky_pipeline(device, "project_irradiance", gpu::Slot::writable_storage)),
      integrate_(sky_pipeline(device, "integrate_brdf", gpu::Slot::output)) {
    for (Cube& cube : cubes_) {
        cube.texture = device.texture(
            "sky",
            {{side, side}, WGPUTextureFormat_RGBA16Float, WGPUTextureUsage_StorageBinding, roughness_levels, true});
        for (std::uint32_t level = 0; level < roughness_levels; ++level) {
            const WGPUTextureViewDescriptor layers{.dimension = WGPUTextureViewDimension_2DArray,
                                                   .baseMipLevel = level,
                                                   .mipLevelCount = 1,
                                                   .arrayLayerCount = faces,
                                                   .aspect = WGPUTextureAspect_All};
            cube.levels[level] = gpu::TextureViewHandle(wgpuTextureCreateView(cube.texture.handle, &layers));
        }
    }
}

std::array<gpu::Binding, 2> SkyLight::image_bindings(const RenderView& view) const {
    return {view.sky_image ? *view.sky_image : device_.resident<NamedImages>().blank(),
            device_.sampler({.wrap_u = WGPUAddressMode_Repeat})};
}

void SkyLight::add_pass_if_stale(FrameGraph& graph, const RenderView& view, gpu::BufferRange atmosphere) {
    const Sun sun = view.suns.empty() ? Sun{.intensity = 0} : view.suns[0];
    const Source now{view.sky, sun.direction, sun.colour * sun.intensity, view.sky_image_version};
    if (const std::uint64_t skipped = device_.totals().skipped_frames; skipped != skipped_frames_) {
        skipped_frames_ = skipped;
        projected_.reset();
    }
    const bool first = !projected_;
    work_ = {.table = first,
             .irradiance = projected_ != now,
             .image = image_bindings(view),
             .atmosphere = atmosphere,
             .source = now};
    if (first || baking_ || !cubes_[shown_].source.looks_like(now))
        bake_faces(view, now, first || view.settings.wait_for_models);
    if (!work_.irradiance && !work_.cube) return;
    correct_reflections(now);
    // No level makes it cheaper, so no agent owns it.
    graph.compute("sky light").at({}).modifies(irradiance).keep().record([this](gpu::ComputeEncoder& pass) {
        record(pass);
        projected_ = work_.source;
    });
}

void SkyLight::bake_faces(const RenderView& view, const Source& now, bool all) {
    Cube& hidden = cubes_[1 - shown_];
    // All faces are of one moment's sky, or their edges would show.
    if (!baking_ || all || hidden.source.image_version != now.image_version) {
        baking_.emplace(view, view.camera.eye);
        hidden.source = now;
        faces_done_ = 0;
    }
    work_.cube = &hidden;
    work_.faces = all ? faces : 1;
    work_.baked_atmosphere = device_.uniform(*baking_);
    for (std::uint32_t level = 0; level < roughness_levels; ++level) {
        struct Slice {
            float roughness;
            std::uint32_t first_face;
        };
        work_.slices[level] = device_.uniform(Slice{static_cast<float>(level) / (roughness_levels - 1), faces_done_});
    }
    faces_done_ += work_.faces;
    if (faces_done_ < faces) return;
    baking_.reset();
    shown_ = 1 - shown_;
}

// Reflections take the brightness and the hue of the present sky at once, so only their pattern lags. Brightening adds,
// since no factor brightens a sky that was black.
void SkyLight::correct_reflections(const Source& now) {
    const Vec3 baked = cubes_[shown_].source.mean_radiance(), wanted = now.mean_radiance();
    Vec4 scale{1}, offset{0};
    for (int channel = 0; channel < 3; ++channel) {
        if (wanted[channel] < baked[channel] && baked[channel] > 0) {
            scale[channel] = wanted[channel] / baked[channel];
        } else {
            offset[channel] = wanted[channel] - baked[channel];
        }
    }
    device_.write(irradiance, std::array{scale, offset}, harmonic_terms);
}

void SkyLight::record(gpu::ComputeEncoder& pass) const {
    const auto start = [&](const gpu::Pipeline& pipeline) {
        pass.set_pipeline(pipeline);
        pass.bind(2, work_.image);
    };
    if (work_.cube) {
        start(filter_);
        for (std::uint32_t level = 0; level < roughness_levels; ++level) {
            pass.bind(0, {work_.slices[level], work_.baked_atmosphere});
            pass.bind(1, {static_cast<WGPUTextureView>(work_.cube->levels[level])});
            pass.dispatch((side >> level) / 4, (side >> level) / 4, work_.faces);
        }
    }
    if (work_.irradiance) {
        start(project_);
        // The first binding is not read, so any uniform will do.
        pass.bind(0, {work_.atmosphere, work_.atmosphere});
        pass.bind(1, {irradiance});
        pass.dispatch(1);
    }
    if (work_.table) {
        start(integrate_);
        pass.bind(1, {brdf_table});
        pass.dispatch(table_side / 4, table_side / 4);
    }
}

}  // namespace tactus::render
