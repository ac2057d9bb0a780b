#pragma once

#include <tactus/assets/image_data.hpp>
#include <tactus/gpu/device.hpp>
#include <tactus/gpu/upload_budget.hpp>

namespace tactus {

/// Fills a texture with an image over some frames. Colours are multiplied by their alpha, so that what is transparent
/// does not bleed into edges.
class ImageUpload {
public:
    /// What shaders get from the texture, and so what is multiplied.
    enum class Reads : std::uint8_t { codes, light };

    ImageUpload(gpu::Device& device, const char* name, const ImageData& image, Reads reads);

    /// Sends as much as the budget allows. `image` is the same in every call.
    void advance(gpu::Device& device, const ImageData& image, gpu::UploadBudget& budget);
    bool complete() const { return level_ == texture_.description.mip_levels; }
    const gpu::Texture& texture() const { return texture_; }
    /// Once it is complete: whether any pixel is neither clear nor solid.
    bool translucent() const { return translucent_; }

private:
    gpu::Texture texture_;
    Reads reads_;
    std::uint32_t level_ = 0, row_ = 0;
    bool translucent_ = false;
};

}  // namespace tactus
