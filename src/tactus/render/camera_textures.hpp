#pragma once

#include <map>
#include <span>
#include <string>

#include <tactus/gpu/device.hpp>
#include <tactus/scene/camera.hpp>

namespace tactus {

/// The resident that has the textures which cameras draw to. They hold sRGB codes, multiplied by their alpha.
class CameraTextures {
public:
    static constexpr WGPUTextureFormat format = WGPUTextureFormat_RGBA8Unorm;

    explicit CameraTextures(gpu::Device& device);

    /// Makes those of the views, and lets go of those that no Camera names. The renderer calls it once a frame.
    void follow(const World& world, std::span<const ShownView> views);
    /// One transparent pixel if no camera has drawn to it.
    const gpu::Texture& find(std::string_view name) const;
    /// Rises whenever a texture comes, goes or is replaced.
    std::uint64_t revision() const { return revision_; }

private:
    struct Entry {
        gpu::Texture texture;
        bool named = true;
    };

    gpu::Device& device_;
    gpu::Texture blank_;
    std::map<std::string, Entry, std::less<>> entries_;
    std::uint64_t revision_ = 0;
};

}  // namespace tactus
