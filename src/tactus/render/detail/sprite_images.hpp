#pragma once

#include <map>
#include <optional>

#include <tactus/assets/assets.hpp>
#include <tactus/render/environment.hpp>
#include <tactus/render/image_upload.hpp>

namespace tactus::render {

/// The textures of particles and sprites, by their paths.
class SpriteImages {
public:
    explicit SpriteImages(gpu::Device& device) : device_(device) {}

    void begin_frame(Assets& assets, const RenderSettings& settings);
    /// Null until it has loaded and is whole. The result lasts for the frame.
    const ImageUpload* find(std::string_view path);
    /// For the slots that a draw does not use.
    const gpu::Texture& blank();

private:
    struct Entry {
        Asset<ImageData> asset;
        /// A reload shows the old picture until the new one is whole.
        std::optional<ImageUpload> shown, arriving;
        std::uint64_t version = 0, last_frame = 0;
    };

    void update(Entry& entry);
    void release_idle();

    gpu::Device& device_;
    Assets* assets_ = nullptr;
    std::map<std::string, Entry, std::less<>> entries_;
    gpu::Texture blank_;
    gpu::UploadBudget budget_;
    std::uint64_t frame_ = 0;
    bool waits_ = false;
};

}  // namespace tactus::render
