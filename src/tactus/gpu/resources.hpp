#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <webgpu.h>

#include <tactus/gpu/extent.hpp>

namespace tactus::gpu {

/// Owns one reference to a WebGPU object, and converts to the raw handle.
template <class Raw, void (*AddReference)(Raw), void (*Release)(Raw)>
class Owned {
public:
    Owned() = default;
    /// Takes over the reference that a `wgpu...Create...` function returned.
    explicit Owned(Raw raw) : raw_(raw) {}
    Owned(Owned&& other) noexcept : raw_(std::exchange(other.raw_, nullptr)) {}
    Owned& operator=(Owned&& other) noexcept {
        std::swap(raw_, other.raw_);
        return *this;
    }
    ~Owned() {
        if (raw_) Release(raw_);
    }

    /// A further reference to an object that something else owns.
    static Owned share(Raw raw) {
        if (raw) AddReference(raw);
        return Owned(raw);
    }

    operator Raw() const { return raw_; }

private:
    Raw raw_ = nullptr;
};

#define TACTUS_HANDLE(Name) using Name##Handle = Owned<WGPU##Name, wgpu##Name##AddRef, wgpu##Name##Release>
TACTUS_HANDLE(Adapter);
TACTUS_HANDLE(BindGroup);
TACTUS_HANDLE(BindGroupLayout);
TACTUS_HANDLE(Buffer);
TACTUS_HANDLE(CommandBuffer);
TACTUS_HANDLE(CommandEncoder);
TACTUS_HANDLE(ComputePassEncoder);
TACTUS_HANDLE(ComputePipeline);
TACTUS_HANDLE(Device);
TACTUS_HANDLE(Instance);
TACTUS_HANDLE(PipelineLayout);
TACTUS_HANDLE(QuerySet);
TACTUS_HANDLE(Queue);
TACTUS_HANDLE(RenderPassEncoder);
TACTUS_HANDLE(RenderPipeline);
TACTUS_HANDLE(Sampler);
TACTUS_HANDLE(ShaderModule);
TACTUS_HANDLE(Surface);
TACTUS_HANDLE(Texture);
TACTUS_HANDLE(TextureView);
#undef TACTUS_HANDLE

#ifdef __EMSCRIPTEN__
inline WGPUStringView to_wgpu(const char* string) { return string; }
inline WGPUStringView to_wgpu(const std::string& string) { return string.c_str(); }
#else
inline WGPUStringView to_wgpu(std::string_view string) { return {string.data(), string.size()}; }
inline std::string_view from_wgpu(WGPUStringView string) {
    if (!string.data) return {};
    return string.length == WGPU_STRLEN ? std::string_view(string.data) : std::string_view(string.data, string.length);
}
#endif

/// What core WebGPU allows on every device.
inline constexpr std::uint64_t max_buffer_bytes = 256U << 20;
inline constexpr std::uint64_t max_storage_binding_bytes = 128U << 20;
inline constexpr std::uint32_t max_texture_side = 8192;

/// Keeps a resource in its device's count of bytes for as long as it lives, on any thread.
class MemoryShare {
public:
    using Count = std::shared_ptr<std::atomic<std::uint64_t>>;

    MemoryShare() = default;
    MemoryShare(Count count, std::uint64_t bytes) : count_(std::move(count)), bytes_(bytes) { *count_ += bytes; }
    MemoryShare(MemoryShare&&) noexcept = default;
    MemoryShare& operator=(MemoryShare&& other) noexcept;
    ~MemoryShare();

private:
    Count count_;
    std::uint64_t bytes_ = 0;
};

struct Buffer {
    BufferHandle handle;
    std::uint64_t size = 0;
    WGPUBufferUsage usage = WGPUBufferUsage_None;
    const char* name = "";
    MemoryShare memory;
};

/// Borrowed bytes of a buffer.
struct BufferRange {
    WGPUBuffer buffer = nullptr;
    std::uint64_t offset = 0, size = 0;
};

struct TextureDescription {
    Extent size;
    WGPUTextureFormat format = WGPUTextureFormat_RGBA8Unorm;
    /// Every texture can also be sampled.
    WGPUTextureUsage usage = WGPUTextureUsage_RenderAttachment;
    std::uint32_t mip_levels = 1;
    bool cube = false;
    /// Above 1 it is an array. A cube has six, whatever this says.
    std::uint32_t layers = 1;

    std::uint32_t layer_count() const { return cube ? 6 : layers; }
    /// Without what a driver adds.
    std::uint64_t bytes() const;
    friend bool operator==(const TextureDescription&, const TextureDescription&) = default;
};

/// One mip level of one layer.
struct Subresource {
    std::uint32_t mip_level = 0, layer = 0;
};

struct Texture {
    /// A 2D view that lasts as long as the texture.
    WGPUTextureView view_of(Subresource part) const;

    TextureHandle handle;
    /// Of the whole texture.
    TextureViewHandle view;
    TextureDescription description;
    MemoryShare memory;
    /// Those that `view_of` has made.
    mutable std::vector<TextureViewHandle> part_views;
};

/// A texture of the frame graph. It means nothing after its frame. `window` is for a host that shows the `screen`
/// in a part of something larger: see `Gpu::set_window_size`.
enum class Target : std::uint16_t { screen = 0, window = 0xfffe, none = 0xffff };

/// One entry of a bind group.
struct Binding {
    Binding(const Buffer& whole) : range{whole.handle, 0, whole.size} {}
    Binding(BufferRange part) : range(part) {}
    Binding(const Texture& texture) : view(texture.view) {}
    Binding(WGPUTextureView texture) : view(texture) {}
    Binding(WGPUSampler filter) : sampler(filter) {}
    Binding(Target transient) : target(transient) {}

    BufferRange range;
    WGPUTextureView view = nullptr;
    WGPUSampler sampler = nullptr;
    Target target = Target::none;
};

}  // namespace tactus::gpu
