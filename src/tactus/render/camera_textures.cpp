#include <tactus/ecs/world.hpp>
#include <tactus/render/camera_textures.hpp>

namespace tactus {

CameraTextures::CameraTextures(gpu::Device& device)
    : device_(device), blank_(device.texture("no camera", {{1, 1}, format})) {}

void CameraTextures::follow(const World& world, std::span<const ShownView> views) {
    for (const ShownView& view : views) {
        if (view.camera->texture.empty()) continue;
        gpu::Texture& texture = entries_[view.camera->texture].texture;
        const Extent size{view.pixels.width, view.pixels.height};
        if (texture.description.size == size) continue;
        texture = device_.texture("camera",
                                  {size, format, WGPUTextureUsage_RenderAttachment | WGPUTextureUsage_StorageBinding});
        ++revision_;
    }
    if (entries_.empty()) return;
    for (auto& [name, entry] : entries_) entry.named = false;
    world.each([&](const Camera& camera) {
        if (const auto found = entries_.find(camera.texture); found != entries_.end()) found->second.named = true;
    });
    revision_ += std::erase_if(entries_, [](const auto& entry) { return !entry.second.named; });
}

const gpu::Texture& CameraTextures::find(std::string_view name) const {
    const auto found = entries_.find(name);
    return found == entries_.end() ? blank_ : found->second.texture;
}

}  // namespace tactus
