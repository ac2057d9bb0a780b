#pragma once

#include <tactus/render/detail/deformation_buffer.hpp>
#include <tactus/render/detail/model_table.hpp>
#include <tactus/render/detail/paged_buffer.hpp>

namespace tactus::render {

/// `Look` in instances.wgsl.
struct Look {
    static constexpr std::uint32_t translucent = 1U << 16, casts_no_shadow = 1U << 17, hidden = 1U << 18;

    std::uint32_t model_and_flags;
    std::array<std::uint32_t, 4> material;
};

/// Everything that can be drawn, resident on the GPU. The InstanceCache writes it, and lanes read it.
struct GpuScene {
    static constexpr std::size_t most_pages = gpu::max_storage_binding_bytes / (page_rows * sizeof(Affine));

    explicit GpuScene(gpu::Device& device)
        : kinds(device),
          store(device),
          models(device, store, kinds),
          poses(device, "poses", sizeof(Affine)),
          looks(device, "looks", sizeof(Look)),
          deformations(device),
          page_sizes(device.buffer("page sizes", WGPUBufferUsage_Uniform, most_pages * sizeof(std::uint32_t))) {}

    void reserve(std::size_t page_count) {
        pages = static_cast<std::uint32_t>(page_count);
        poses.reserve(pages);
        looks.reserve(pages);
    }
    /// Group 1 of the mesh shaders. `previous` is the batch that the pass drew last, if any.
    void bind(gpu::RenderEncoder& pass, const gpu::Buffer& visible, const Batch& batch, const Batch* previous) const {
        // A batch that is not animated, or only follows its node, reads no influences, so any buffer will do.
        const auto influences = [&](const Batch& of) {
            return of.animated && of.geometry->influences.handle ? &of.geometry->influences : &models.part_buffer;
        };
        if (previous && influences(*previous) == influences(batch)) return;
        pass.bind(1, {poses.buffer(), looks.buffer(), models.part_buffer, visible, deformations.buffer(),
                      *influences(batch)});
    }

    MeshKinds kinds;
    ModelStore store;
    ModelTable models;
    PagedBuffer poses, looks;
    DeformationBuffer deformations;
    gpu::Buffer page_sizes;
    std::uint32_t pages = 0;
};

}  // namespace tactus::render
