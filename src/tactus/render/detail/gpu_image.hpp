#pragma once

#include <memory>

#include <tactus/assets/asset.hpp>
#include <tactus/render/detail/background_allocation.hpp>
#include <tactus/render/image_upload.hpp>

namespace tactus::render {

/// Follows an image asset on the GPU without making a frame late. All that follow one image alike share its texture.
class GpuImage {
public:
    /// Once a frame. Returns whether `shown` has changed. The asset may be null.
    bool follow(gpu::Device& device, const Asset<ImageData>& asset, ImageUpload::Reads reads,
                gpu::UploadBudget& budget);

    /// The latest version to have arrived whole, or null.
    const ImageUpload* shown() const { return upload_; }
    const gpu::Texture* texture() const { return upload_ ? &upload_->texture() : nullptr; }
    /// Of the asset, as that has it.
    std::uint64_t version() const { return version_; }
    bool pending() const { return pending_; }

private:
    using Copy = BackgroundAllocation<ImageUpload>;
    struct Copies;

    std::shared_ptr<Copy> shown_, arriving_;
    const ImageUpload* upload_ = nullptr;
    std::uint64_t version_ = 0;
    bool pending_ = false;
};

}  // namespace tactus::render
