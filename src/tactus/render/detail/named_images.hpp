#pragma once

#include <map>

#include <tactus/assets/assets.hpp>
#include <tactus/render/detail/gpu_image.hpp>
#include <tactus/render/environment.hpp>

namespace tactus::render {

/// The resident that has the images which the sky, decals, sprites and particles name.
class NamedImages {
public:
    struct Entry {
        Asset<ImageData> asset;
        GpuImage image;
        std::uint64_t last_frame = 0;
    };

    explicit NamedImages(gpu::Device& device) : device_(device), blank_(device.texture("no image", {{1, 1}})) {}

    void begin_frame(Assets& assets, const RenderSettings& settings);
    /// Each is null for an empty path, and until the image is whole. The result lasts for the frame. A picture's
    /// colours are multiplied by its alpha.
    const Entry* picture(std::string_view path) { return find(path, ColourSpace::srgb); }
    const Entry* panorama(std::string_view path) { return find(path, ColourSpace::high_range); }
    /// How many of those that this frame has asked for so far have yet to arrive.
    std::uint32_t pending() const { return pending_; }
    /// For the slots that a pass does not use.
    const gpu::Texture& blank() const { return blank_; }

private:
    const Entry* find(std::string_view path, ColourSpace space);
    void release_idle();

    gpu::Device& device_;
    Assets* assets_ = nullptr;
    /// Pictures and panoramas, as the game spells them.
    std::array<std::map<std::string, Entry, std::less<>>, 2> entries_;
    gpu::Texture blank_;
    gpu::UploadBudget budget_;
    std::uint64_t frame_ = 0;
    std::uint32_t pending_ = 0;
};

}  // namespace tactus::render
