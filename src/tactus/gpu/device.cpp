#include <algorithm>
#include <cstring>

#include <tactus/gpu/detail/device_parts.hpp>
#include <tactus/gpu/detail/driver.hpp>

namespace tactus::gpu {

struct Device::Callbacks {
    driver::Callback<> on_lost;
    driver::Callback<std::string_view> on_error;
};

Device::Device(Shaders& shaders, const Log& log, WGPUTextureFormat screen_format)
    : shaders_(shaders), log_(log), screen_format_(screen_format) {}

// The threads' tasks may use any part.
Device::~Device() {
    if (parts_) parts_->threads.stop();
}

Result<> Device::open(WGPUAdapter adapter, const Features& features) {
    features_ = features;
    const auto on_lost = [](void* self) { static_cast<Device*>(self)->lost_ = true; };
    const auto on_error = [](void* self, std::string_view message) {
        // A mistake in a pass repeats in every frame.
        constexpr std::uint32_t errors_logged = 4;
        Device& device = *static_cast<Device*>(self);
        if (message == driver::out_of_memory) device.lost_ = device.out_of_memory_ = true;
        if (!device.lost_ && device.errors_++ < errors_logged) device.log_.error("WebGPU: {}", message);
    };
    callbacks_ = std::make_unique<Callbacks>(Callbacks{{on_lost, this}, {on_error, this}});
    Result<DeviceHandle> opened = driver::open_device(adapter, features, callbacks_->on_lost, callbacks_->on_error);
    if (!opened) return std::unexpected(opened.error());

    handle_ = std::move(*opened);
    queue_ = QueueHandle(wgpuDeviceGetQueue(handle_));
    parts_ = std::make_unique<Parts>(*this);
    parts_->uniforms.emplace(*this, 256U << 10);
    return {};
}

Buffer Device::buffer(const char* name, WGPUBufferUsage usage, std::uint64_t bytes) {
    bytes = std::max<std::uint64_t>((bytes + 15) / 16 * 16, 16);
    if (bytes > max_buffer_bytes)
        misuse("the buffer '{}' needs {} bytes, and the limit is {}", name, bytes, max_buffer_bytes);
    const WGPUBufferDescriptor descriptor{nullptr, to_wgpu(name), usage | WGPUBufferUsage_CopyDst, bytes};
    ++buffers_made_;
    return {BufferHandle(wgpuDeviceCreateBuffer(handle_, &descriptor)), bytes, usage, name, {held_bytes_, bytes}};
}

void Device::grow(Buffer& buffer, std::uint64_t bytes, bool keep_contents) {
    if (bytes <= buffer.size) return;
    const std::uint64_t roomy = std::min(buffer.size * 2, max_storage_binding_bytes);
    Buffer larger = this->buffer(buffer.name, buffer.usage, std::max(bytes, roomy));
    if (keep_contents) copy(buffer, larger, 0, buffer.size);
    parts_->outgrown.push_back(std::move(buffer.handle));
    buffer = std::move(larger);
}

Texture Device::texture(const char* name, const TextureDescription& description) {
    const std::uint32_t layers = description.layer_count();
    const WGPUTextureDescriptor descriptor{.label = to_wgpu(name),
                                           .usage = description.usage | WGPUTextureUsage_TextureBinding,
                                           .dimension = WGPUTextureDimension_2D,
                                           .size = {description.size.width, description.size.height, layers},
                                           .format = description.format,
                                           .mipLevelCount = description.mip_levels,
                                           .sampleCount = 1};
    const WGPUTextureViewDescriptor whole{.dimension = description.cube ? WGPUTextureViewDimension_Cube
                                                       : layers > 1     ? WGPUTextureViewDimension_2DArray
                                                                        : WGPUTextureViewDimension_2D,
                                          .mipLevelCount = description.mip_levels,
                                          .arrayLayerCount = layers,
                                          .aspect = WGPUTextureAspect_All};
    ++textures_made_;
    TextureHandle texture(wgpuDeviceCreateTexture(handle_, &descriptor));
    TextureViewHandle view(wgpuTextureCreateView(texture, &whole));
    return {std::move(texture), std::move(view), description, {held_bytes_, description.bytes()}};
}

WGPUSampler Device::sampler(const SamplerDescription& description) {
    for (const auto& [known, sampler] : parts_->samplers) {
        if (known == description) return sampler;
    }
    const auto filter = [](bool smooth) { return smooth ? WGPUFilterMode_Linear : WGPUFilterMode_Nearest; };
    const bool all_smooth = description.smooth_magnify && description.smooth_minify && description.smooth_mips;
    const WGPUSamplerDescriptor descriptor{
        .addressModeU = description.wrap_u,
        .addressModeV = description.wrap_v,
        .addressModeW = WGPUAddressMode_ClampToEdge,
        .magFilter = filter(description.smooth_magnify),
        .minFilter = filter(description.smooth_minify),
        .mipmapFilter = description.smooth_mips ? WGPUMipmapFilterMode_Linear : WGPUMipmapFilterMode_Nearest,
        // A quarter of a level still lets the hardware tell minification from magnification.
        .lodMaxClamp = description.use_mips ? 32.0F : 0.25F,
        .compare = description.compare,
        .maxAnisotropy = all_smooth ? description.anisotropy : std::uint16_t{1}};
    return parts_->samplers.emplace_back(description, SamplerHandle(wgpuDeviceCreateSampler(handle_, &descriptor)))
        .second;
}

BindGroupHandle Device::bind_group(const GroupLayout& layout, std::span<const Binding> bindings) {
    std::vector<WGPUBindGroupEntry> entries;
    entries.reserve(bindings.size());
    for (const Binding& binding : bindings) {
        if (!binding.range.buffer && !binding.sampler && !binding.view)
            misuse("binding {} of a bind group is empty, or is a texture of one frame's graph", entries.size());
        entries.push_back(entry_of(binding, static_cast<std::uint32_t>(entries.size())));
    }
    const WGPUBindGroupDescriptor descriptor{
        .layout = parts_->pipelines.layout(layout), .entryCount = entries.size(), .entries = entries.data()};
    return BindGroupHandle(wgpuDeviceCreateBindGroup(handle_, &descriptor));
}

void Device::in_background(std::function<void()> work) { parts_->threads.start_urgent(std::move(work)); }

const Pipeline& Device::request_pipeline(const PipelineDescription& description) {
    return parts_->pipelines.request(description);
}

const Pipeline& Device::pipeline(const PipelineDescription& description) {
    const Pipeline& requested = request_pipeline(description);
    parts_->pipelines.wait(requested);
    return requested;
}

std::size_t Device::pipelines_pending() const { return parts_->pipelines.pending(); }

void Device::wait_for_pipelines() {
    const bool was_full_speed = parts_->threads.set_full_speed(true);
    parts_->pipelines.wait_for_all();
    parts_->threads.set_full_speed(was_full_speed);
}

std::span<std::byte> Device::stage(const Buffer& buffer, std::uint64_t offset, std::uint64_t bytes) {
    if (offset + bytes > buffer.size || (offset | bytes) % 4 != 0) {
        misuse("cannot write {} bytes at {} in the buffer '{}' of {}", bytes, offset, buffer.name, buffer.size);
    }
    totals_.uploaded_bytes += bytes;
    return bytes == 0 ? std::span<std::byte>() : parts_->uploads.stage(buffer.handle, offset, bytes);
}

void Device::write_bytes(const Buffer& buffer, std::uint64_t offset, std::span<const std::byte> bytes) {
    if (!bytes.empty()) std::memcpy(stage(buffer, offset, bytes.size()).data(), bytes.data(), bytes.size());
}

void Device::copy(const Buffer& from, const Buffer& to, std::uint64_t offset, std::uint64_t bytes) {
    if (offset + bytes > std::min(from.size, to.size) || (offset | bytes) % 4 != 0)
        misuse("cannot copy {} bytes at {} from the buffer '{}' to '{}'", bytes, offset, from.name, to.name);
    parts_->uploads.copy(from.handle, to.handle, offset, bytes);
}

void Device::write_rows(const Texture& texture, std::uint32_t mip_level, std::uint32_t first_row,
                        std::uint32_t row_bytes, std::span<const std::byte> bytes) {
    const TextureDescription& whole = texture.description;
    if ((whole.usage & WGPUTextureUsage_CopyDst) == 0) misuse("a texture that is written to needs CopyDst usage");
    if (mip_level >= whole.mip_levels || row_bytes < std::max(whole.size.width >> mip_level, 1U) ||
        row_bytes > max_texture_side * 16 ||
        first_row + bytes.size() / row_bytes > std::max(whole.size.height >> mip_level, 1U)) {
        misuse("cannot write {} bytes in rows of {} from row {} of level {} of a texture of {}x{}", bytes.size(),
               row_bytes, first_row, mip_level, whole.size.width, whole.size.height);
    }
    totals_.uploaded_bytes += bytes.size();
    parts_->uploads.stage_rows(texture, mip_level, first_row, row_bytes, bytes);
}

void Device::write_blocks(const Texture& texture, std::uint32_t mip_level, std::uint32_t first_row, std::uint32_t width,
                          std::span<const std::byte> pixels, const BlockEncoder& encoder) {
    if (width == 0 || width % 4 != 0 || pixels.size() % (16ULL * width) != 0 ||
        pixels.size() > BlockEncoder::most_pixel_bytes)
        misuse("cannot compress {} bytes in rows of {} pixels", pixels.size(), width);
    totals_.uploaded_bytes += pixels.size();
    parts_->uploads.stage_blocks(texture, mip_level, first_row, width, pixels, encoder);
}

BufferRange Device::uniform_bytes(std::span<const std::byte> start, std::uint64_t size) {
    return parts_->uniforms->add_bytes(start, size);
}

void Device::read_later(const Buffer& buffer, std::uint64_t bytes,
                        std::function<void(std::span<const std::byte>)> receiver) {
    parts_->downloads.request(buffer.handle, bytes, std::move(receiver));
}

Device::Totals Device::totals() const {
    Totals totals = totals_;
    totals.pipelines = parts_->pipelines.compiled();
    totals.textures = textures_made_;
    totals.buffers = buffers_made_;
    totals.held_bytes = *held_bytes_;
    return totals;
}

UniformArena::UniformArena(Device& device, std::uint64_t bytes)
    : device_(device), buffer_(device.buffer("uniforms", WGPUBufferUsage_Uniform, bytes)) {}

BufferRange UniformArena::add_bytes(std::span<const std::byte> start, std::uint64_t size) {
    const auto padded = [](std::uint64_t bytes) {
        constexpr std::uint64_t alignment = 256;
        return (bytes + alignment - 1) / alignment * alignment;
    };
    const std::uint64_t offset = std::exchange(used_, used_ + padded(size));
    device_.grow(buffer_, used_);
    std::ranges::copy(start, device_.stage(buffer_, offset, padded(start.size())).begin());
    return {buffer_.handle, offset, padded(size)};
}

}  // namespace tactus::gpu
