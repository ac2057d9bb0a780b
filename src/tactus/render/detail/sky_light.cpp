#include <tactus/render/detail/sky_light.hpp>

namespace tactus::render {
namespace {

const gpu::Pipeline& sky_pipeline(gpu::Device& device, const char* entry, gpu::Slot output) {
    return device.pipeline({.shaders = {"tactus/sky_light.wgsl"},
                            .groups = {{gpu::Slot::uniform, gpu::Slot::uniform}, {output}},
                            .compute = entry});
}

}  // namespace

SkyLight::SkyLight(gpu::Device& device)
    : reflections(device.texture(
          "sky",
          {{side, side}, WGPUTextureFormat_RGBA16Float, WGPUTextureUsage_StorageBinding, roughness_levels, true})),
      brdf_table(device.texture(
          "brdf", {{table_side, table_side}, WGPUTextureFormat_RGBA16Float, WGPUTextureUsage_StorageBinding})),
      irradiance(device.buffer("irradiance", WGPUBufferUsage_Storage | WGPUBufferUsage_Uniform, 9 * sizeof(Vec4))),
      device_(device),
      filter_(sky_pipeline(device, "filter_reflections", gpu::Slot::output_array)),
      project_(sky_pipeline(device, "project_irradiance", gpu::Slot::writable_storage)),
      integrate_(sky_pipeline(device, "integrate_brdf", gpu::Slot::output)) {
    for (std::uint32_t level = 0; level < roughness_levels; ++level) {
        const WGPUTextureViewDescriptor faces{.dimension = WGPUTextureViewDimension_2DArray,
                                              .baseMipLevel = level,
                                              .mipLevelCount = 1,
                                              .arrayLayerCount = 6,
                                              .aspect = WGPUTextureAspect_All};
        levels_[level] = gpu::TextureViewHandle(wgpuTextureCreateView(reflections.handle, &faces));
    }
}

void SkyLight::add_pass_if_stale(FrameGraph& graph, const RenderView& view, gpu::BufferRange atmosphere) {
    const Sun sun = view.suns.empty() ? Sun{.intensity = 0} : view.suns[0];
    wanted_ = {view.sky, sun.direction, sun.colour * sun.intensity, device_.totals().skipped_frames};
    if (baked_ && baked_->skipped_frames != wanted_.skipped_frames) baked_.reset();
    // Only the sun's broad glow is baked, so it can move by a degree or so unnoticed.
    if (baked_ && baked_->sky == wanted_.sky && glm::distance(baked_->sun_direction, wanted_.sun_direction) < 0.02F &&
        glm::distance(baked_->sun_colour, wanted_.sun_colour) <= 0.02F * glm::length(wanted_.sun_colour)) {
        return;
    }
    for (std::uint32_t level = 0; level < roughness_levels; ++level) {
        roughness_[level] = device_.uniform(static_cast<float>(level) / (roughness_levels - 1));
    }
    // No level makes it cheaper, so no agent owns it.
    graph.compute("sky light").writes(reflections).keep().record([this, atmosphere](gpu::ComputeEncoder& pass) {
        pass.set_pipeline(filter_);
        for (std::uint32_t level = 0; level < roughness_levels; ++level) {
            pass.bind(0, {roughness_[level], atmosphere});
            pass.bind(1, {static_cast<WGPUTextureView>(levels_[level])});
            pass.dispatch((side >> level) / 4, (side >> level) / 4, 6);
        }
        pass.set_pipeline(project_);
        pass.bind(1, {irradiance});
        pass.dispatch(1);
        if (!baked_) {
            pass.set_pipeline(integrate_);
            pass.bind(1, {brdf_table});
            pass.dispatch(table_side / 4, table_side / 4);
        }
        baked_ = wanted_;
    });
}

}  // namespace tactus::render
