#include <algorithm>

#include <tactus/gpu/detail/bind_group_cache.hpp>

namespace tactus::gpu {

WGPUBindGroup BindGroupCache::get(WGPUBindGroupLayout layout, std::span<const WGPUBindGroupEntry> entries) {
    const auto address = [](const void* object) { return reinterpret_cast<std::uintptr_t>(object); };
    std::uint64_t hash = address(layout);
    for (const WGPUBindGroupEntry& entry : entries) {
        hash = hash * 0x9e3779b97f4a7c15U + address(entry.buffer) + address(entry.textureView) +
               address(entry.sampler) + entry.offset;
    }
    const auto same = [](const Held& held, const WGPUBindGroupEntry& entry) {
        return held.buffer == entry.buffer && held.offset == entry.offset && held.size == entry.size &&
               held.view == entry.textureView && held.sampler == entry.sampler;
    };
    for (auto [at, end] = groups_.equal_range(hash); at != end; ++at) {
        Group& group = at->second;
        if (group.layout != layout || !std::ranges::equal(group.entries, entries, same)) continue;
        group.last_frame = frame_;
        return group.handle;
    }

    const WGPUBindGroupDescriptor descriptor{.layout = layout, .entryCount = entries.size(), .entries = entries.data()};
    Group group{layout, {}, BindGroupHandle(wgpuDeviceCreateBindGroup(device_, &descriptor)), frame_};
    for (const WGPUBindGroupEntry& entry : entries) {
        group.entries.push_back({BufferHandle::share(entry.buffer), entry.offset, entry.size,
                                 TextureViewHandle::share(entry.textureView), SamplerHandle::share(entry.sampler)});
    }
    return groups_.emplace(hash, std::move(group))->second.handle;
}

void BindGroupCache::forget(std::span<const BufferHandle> buffers) {
    const auto is_listed = [&](const Held& held) {
        return std::ranges::any_of(buffers, [&](WGPUBuffer buffer) { return buffer == held.buffer; });
    };
    std::erase_if(groups_, [&](const auto& entry) { return std::ranges::any_of(entry.second.entries, is_listed); });
}

void BindGroupCache::end_frame() {
    constexpr std::uint64_t frames_kept = 256;
    if (++frame_ % frames_kept != 0) return;
    std::erase_if(groups_, [&](const auto& entry) { return entry.second.last_frame + frames_kept < frame_; });
}

}  // namespace tactus::gpu
