#pragma once

#include <span>
#include <unordered_map>
#include <vector>

#include <tactus/gpu/resources.hpp>

namespace tactus::gpu {

inline WGPUBindGroupEntry entry_of(const Binding& binding, std::uint32_t slot) {
    return {.binding = slot,
            .buffer = binding.range.buffer,
            .offset = binding.range.offset,
            .size = binding.range.size,
            .sampler = binding.sampler,
            .textureView = binding.view};
}

/// Bind groups by content, so that no lane has to notice when one of its buffers or textures is replaced.
class BindGroupCache {
public:
    explicit BindGroupCache(WGPUDevice device) : device_(device) {}

    WGPUBindGroup get(WGPUBindGroupLayout layout, std::span<const WGPUBindGroupEntry> entries);
    /// Lets go of the groups, and with them the resources, that recent frames did not use.
    void end_frame();
    /// Lets go of those that hold any of these buffers.
    void forget(std::span<const BufferHandle> buffers);
    /// Lets go of all of them, when the screen's textures have just been replaced.
    void clear() { groups_.clear(); }

private:
    /// It holds references, so that no other resource can turn up at the same address.
    struct Held {
        BufferHandle buffer;
        std::uint64_t offset, size;
        TextureViewHandle view;
        SamplerHandle sampler;
    };
    struct Group {
        WGPUBindGroupLayout layout;
        std::vector<Held> entries;
        BindGroupHandle handle;
        std::uint64_t last_frame;
    };

    WGPUDevice device_;
    std::unordered_multimap<std::uint64_t, Group> groups_;
    std::uint64_t frame_ = 0;
};

}  // namespace tactus::gpu
