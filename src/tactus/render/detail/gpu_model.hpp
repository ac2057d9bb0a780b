#pragma once

#include <atomic>
#include <memory>
#include <vector>

#include <tactus/assets/model_data.hpp>
#include <tactus/gpu/device.hpp>
#include <tactus/gpu/upload_budget.hpp>
#include <tactus/render/detail/material_groups.hpp>
#include <tactus/render/detail/packed_vertex.hpp>
#include <tactus/render/detail/streamed_image.hpp>

namespace tactus::render {

/// One version of a model on the GPU. A large one makes no frame late: its memory is allocated and freed in the
/// background, and it is filled a piece at a time.
class GpuModel {
public:
    struct Geometry {
        /// Shadow passes read the positions alone.
        gpu::Buffer positions, vertices;
        /// The detail levels, and then the first level again with its triangles reversed.
        gpu::Buffer indices;
        /// Null without joints or morph targets.
        gpu::Buffer influences;
        VertexOrder order;
    };

    GpuModel(gpu::Device& device, std::shared_ptr<const ModelData> data, std::uint64_t version);
    GpuModel(const GpuModel&) = delete;
    GpuModel& operator=(const GpuModel&) = delete;
    ~GpuModel();

    /// Why core WebGPU cannot hold the model, if it cannot.
    static Result<> fits(const ModelData& data);
    void upload(gpu::UploadBudget& budget);
    bool complete() const { return item_ == item_count(); }
    /// Whether it will be complete in time. One that is past the limit of materials waits for others to go.
    bool pending() const { return !complete() && !lacks_room_; }

    const ModelData& data() const { return *contents_->data; }
    std::uint64_t version() const { return version_; }
    /// Roughly, once it is complete.
    std::uint64_t bytes() const { return bytes_; }
    bool has_outlived_its_asset() const { return contents_->data.use_count() == 1; }
    const Geometry& geometry(std::size_t primitive) const { return contents_->geometry[primitive]; }
    /// One of the model's, or glTF's default for `no_index`, and its group 2 of the mesh shaders.
    const MaterialData& material_data(std::size_t index) const;
    const MaterialGroups::Group* material(std::size_t index) const;
    /// They are complete in their smallest forms.
    std::span<const StreamedImage> images() const { return contents_->images; }
    /// Once it is complete: works towards another form of an image, which its materials take as soon as it is whole.
    void stream(std::size_t image, StreamedImage::Form form, gpu::UploadBudget& budget);
    /// Counts the changes to its images' textures.
    std::uint64_t images_revision() const { return images_revision_; }

    /// The TextureStreamer's: its size on screen, as that goes by it and as last measured, and whether its images
    /// have ever had all the levels that they were to get.
    float pixels_across = 0, pixels_measured = 0;
    bool is_refined;

private:
    /// Shared with the background, which fills in the resources before it sets `allocated`.
    struct Contents {
        std::shared_ptr<const ModelData> data;
        std::vector<Geometry> geometry;
        std::vector<StreamedImage> images;
        std::vector<std::shared_ptr<MaterialGroups::Group>> groups;
        std::atomic<bool> allocated = false;

        void allocate(gpu::Device& device);
    };

    /// The primitives, the images, the materials and glTF's default one.
    std::size_t item_count() const {
        return data().primitives.size() + data().images.size() + data().materials.size() + 1;
    }
    /// Each uploads the next piece of an item, of at most about `most_bytes`, and returns its size.
    std::uint64_t upload_geometry(std::size_t index, std::uint64_t most_bytes);
    std::uint64_t upload_material(std::size_t index);

    gpu::Device& device_;
    std::shared_ptr<Contents> contents_;
    std::uint64_t version_, bytes_ = 0, images_revision_ = 0;
    bool started_ = false, lacks_room_ = false;
    /// How far the upload has come: the item, and the element of a primitive.
    std::size_t item_ = 0, done_ = 0;
};

}  // namespace tactus::render
