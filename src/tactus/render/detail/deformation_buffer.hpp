#pragma once

#include <tactus/render/detail/model_table.hpp>
#include <tactus/scene/deformation.hpp>

namespace tactus::render {

/// The poses of all animated instances, in rows of 16 bytes. It starts with a row for each page, which says where that
/// page's list is. The list says where each instance's pose is, and a pose is a sphere and then a Deformation's rows.
class DeformationBuffer {
public:
    struct Page {
        std::uint32_t slot;
        std::span<const Deformation> shapes;
        const ModelId* models;
    };

    explicit DeformationBuffer(gpu::Device& device);

    /// Replaces everything, in one copy.
    void upload(std::span<const Page> pages, const ModelTable& models);
    const gpu::Buffer& buffer() const { return buffer_; }

private:
    gpu::Device& device_;
    gpu::Buffer buffer_;
    bool complained_ = false;
};

/// Whether the pose was made for the version of the model that is on the GPU.
inline bool suits(const Deformation& shape, const ModelTable::Row& model) {
    return model.shown && model.shown->version() == shape.model_version;
}

}  // namespace tactus::render
