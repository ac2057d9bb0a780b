#pragma once

#include <atomic>
#include <map>
#include <memory>

#include <tactus/assets/asset.hpp>
#include <tactus/assets/image_data.hpp>
#include <tactus/gpu/device.hpp>
#include <tactus/gpu/upload_budget.hpp>

namespace tactus::render {

/// An empty texture for the image, less the levels that the device does without. Any thread may call it.
gpu::Texture texture_for(gpu::Device& device, const ImageData& image);

/// How far such a texture has been filled.
struct ImageUpload {
    /// Sends the next rows, of about `most_bytes` at most, and returns their size.
    std::uint64_t send(gpu::Device& device, const ImageData& image, const gpu::Texture& texture,
                       std::uint64_t most_bytes);
    bool has_filled(const gpu::Texture& texture) const { return level == texture.description.mip_levels; }

    std::uint32_t level = 0, row = 0;
};

/// Follows an image asset on the GPU without making a frame late. All that follow one image share its texture.
class GpuImage {
public:
    /// Once a frame. Returns whether `texture` has changed. The asset may be null.
    bool follow(gpu::Device& device, const Asset<ImageData>& asset, gpu::UploadBudget& budget);

    /// The latest version to have arrived whole, or null.
    const gpu::Texture* texture() const { return shown_ ? &shown_->texture : nullptr; }
    /// Of the asset, as that has it.
    std::uint64_t version() const { return shown_ ? shown_->version : 0; }
    bool pending() const { return pending_; }

private:
    struct Copy {
        /// It is let go of once it has been sent.
        std::shared_ptr<const ImageData> data;
        std::uint64_t version = 0;
        gpu::Texture texture;
        std::atomic<bool> allocated = false;
        ImageUpload upload;
    };
    struct Copies;

    std::shared_ptr<Copy> shown_, arriving_;
    bool pending_ = false;
};

}  // namespace tactus::render
