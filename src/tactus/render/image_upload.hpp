#pragma once

#include <tactus/assets/image_data.hpp>
#include <tactus/gpu/device.hpp>
#include <tactus/gpu/upload_budget.hpp>

namespace tactus {

/// Fills a texture with an image over some frames.
class ImageUpload {
public:
    /// What shaders get from the texture. The first two are multiplied by alpha, so that what is transparent does not
    /// bleed into edges. The last is the image as it is, in its own colour space.
    enum class Reads : std::uint8_t { codes, light, image };

    /// Any thread may make one.
    ImageUpload(gpu::Device& device, const char* name, const ImageData& image, Reads reads);

    /// Sends as much as the budget allows. `image` is the same in every call.
    void advance(gpu::Device& device, const ImageData& image, gpu::UploadBudget& budget);
    bool complete() const { return level_ == texture_.description.mip_levels; }
    const gpu::Texture& texture() const { return texture_; }
    /// Once it is complete, and if it was multiplied: whether any pixel is neither clear nor solid.
    bool translucent() const { return translucent_; }

private:
    /// Returns `pixels`, which it fills.
    std::span<const std::uint8_t> multiplied(std::span<const std::uint8_t> rows, std::vector<std::uint8_t>& pixels);

    gpu::Texture texture_;
    Reads reads_;
    std::uint32_t level_ = 0, row_ = 0;
    bool translucent_ = false;
};

}  // namespace tactus
