#pragma once

#include <tactus/render/detail/deformation_buffer.hpp>
#include <tactus/render/detail/instance_lists.hpp>
#include <tactus/render/detail/model_table.hpp>
#include <tactus/render/detail/previous_poses.hpp>

namespace tactus::render {

/// Everything that can be drawn, resident on the GPU. The InstanceCache writes it, and lanes read it.
struct GpuScene {
    static constexpr std::size_t most_pages = gpu::max_storage_binding_bytes / (page_rows * sizeof(Affine));

    explicit GpuScene(gpu::Device& device)
        : kinds(device),
          store(device),
          models(device, store, kinds),
          poses(device, "poses", sizeof(Affine)),
          instance_data(device, "instance data", sizeof(InstanceData)),
          previous_poses(device, poses),
          deformations(device),
          skinned(device.buffer("skinned vertices", WGPUBufferUsage_Storage, 4096)),
          page_sizes(device.buffer("page sizes", WGPUBufferUsage_Uniform, most_pages * sizeof(std::uint32_t))) {}

    void reserve(std::size_t page_count) {
        pages = static_cast<std::uint32_t>(page_count);
        poses.reserve(pages);
        instance_data.reserve(pages);
    }
    /// Group 1 of the mesh shaders.
    void bind(gpu::RenderEncoder& pass, const gpu::Buffer& visible) const {
        pass.bind(1, {poses.buffer(), instance_data.buffer(), models.part_buffer, visible, deformations.buffer(),
                      skinned, previous_poses.buffer(), deformations.previous()});
    }

    MeshKinds kinds;
    ModelStore store;
    ModelTable models;
    PagedBuffer poses, instance_data;
    PreviousPoses previous_poses;
    DeformationBuffer deformations;
    /// The Skinner fills it.
    gpu::Buffer skinned;
    gpu::Buffer page_sizes;
    std::uint32_t pages = 0;
};

}  // namespace tactus::render
