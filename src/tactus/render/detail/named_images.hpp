#pragma once

#include <tactus/assets/assets.hpp>
#include <tactus/render/detail/gpu_image.hpp>

namespace tactus::render {

/// The resident that has the images which the sky and decals name.
class NamedImages {
public:
    struct Entry {
        Asset<ImageData> asset;
        GpuImage image;
        std::uint32_t idle_frames = 0;
    };

    explicit NamedImages(gpu::Device& device) : device_(device) {}

    /// In every frame that needs it. An empty path is passed over.
    void want(Assets& assets, std::string_view path, ColourSpace space);
    /// Once a frame, after that. Returns how many have yet to arrive.
    std::uint32_t update(gpu::UploadBudget& budget, std::uint32_t linger_frames);
    /// Null until it has arrived.
    const Entry* find(std::string_view path, ColourSpace space) const;

private:
    gpu::Device& device_;
    /// By their colour space, and then as the game spells them.
    std::array<std::map<std::string, Entry, std::less<>>, 3> entries_;
};

}  // namespace tactus::render
