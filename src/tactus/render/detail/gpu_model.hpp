#pragma once

#include <memory>
#include <vector>

#include <tactus/assets/model_data.hpp>
#include <tactus/gpu/device.hpp>

namespace tactus::render {

/// One version of a model on the GPU. It arrives a piece at a time, so that a large one makes no frame late.
class GpuModel {
public:
    struct Geometry {
        /// Depth and shadow passes read the positions alone.
        gpu::Buffer positions, vertices;
        /// The detail levels, and then the first level again with its triangles reversed.
        gpu::Buffer indices;
        /// Null without joints or morph targets.
        gpu::Buffer influences;
    };

    GpuModel(std::shared_ptr<const ModelData> data, std::uint64_t version)
        : data_(std::move(data)), version_(version) {}

    /// Why core WebGPU cannot hold the model, if it cannot.
    static Result<> fits(const ModelData& data);
    /// Uploads about `budget` bytes, and takes them off it.
    void upload(gpu::Device& device, std::uint64_t& budget);
    bool complete() const { return !bindings_.empty(); }

    const ModelData& data() const { return *data_; }
    std::uint64_t version() const { return version_; }
    const Geometry& geometry(std::size_t primitive) const { return geometry_[primitive]; }
    /// Group 2 of the mesh shaders.
    std::span<const gpu::Binding> material(const PrimitiveData& primitive) const;

private:
    /// Each uploads the next piece of the newest geometry or texture, of at most about `budget` bytes, and returns its
    /// size.
    std::uint64_t upload_geometry(gpu::Device& device, std::uint64_t budget);
    std::uint64_t upload_texture(gpu::Device& device, std::uint64_t budget);
    void bind_materials(gpu::Device& device);

    std::shared_ptr<const ModelData> data_;
    std::uint64_t version_;
    std::vector<Geometry> geometry_;
    std::vector<gpu::Texture> textures_;
    gpu::Buffer materials_;
    std::vector<std::vector<gpu::Binding>> bindings_;
    /// How far the upload has come: the primitive or image, its mip level, and the element or row.
    std::size_t item_ = 0, done_ = 0;
    std::uint32_t level_ = 0;
};

}  // namespace tactus::render
