#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <span>

#include <tactus/core/log.hpp>
#include <tactus/core/type_map.hpp>
#include <tactus/gpu/features.hpp>
#include <tactus/gpu/pipeline.hpp>
#include <tactus/gpu/shaders.hpp>

namespace tactus::gpu {

struct SamplerDescription {
    WGPUAddressMode wrap_u = WGPUAddressMode_ClampToEdge, wrap_v = WGPUAddressMode_ClampToEdge;
    bool smooth_magnify = true, smooth_minify = true, smooth_mips = true, use_mips = true;
    /// Applies only when all three filters are smooth.
    std::uint16_t anisotropy = 1;
    WGPUCompareFunction compare = WGPUCompareFunction_Undefined;

    friend bool operator==(const SamplerDescription&, const SamplerDescription&) = default;
};

/// A compute pipeline that turns pixels into the blocks of a compressed format, a thread for each block in workgroups
/// of 64. Its one group has two storage buffers. The first has the width and the height in blocks, the blocks in a
/// row of the second, a spare word, and then the pixels.
struct BlockEncoder {
    static constexpr std::uint64_t most_pixel_bytes = 1U << 20;

    const Pipeline* pipeline;
    WGPUBindGroup group;
    const Buffer *pixels, *blocks;
};

/// Makes and fills GPU resources, on the main thread. A lost device is replaced by a new one, so keep
/// whatever you make in a `resident`, and ask the Gpu for its device in every frame.
class Device {
public:
    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;
    ~Device();

    /// This device's one `T`, made as `T(device)` on first use, and made again at once on a replacement device.
    template <class T>
    T& resident() {
        if (T* known = residents_.find<T>()) return *known;
        T& made = residents_.insert(std::make_unique<T>(*this));
        resident_factories_.push_back([](Device& replacement) { replacement.resident<T>(); });
        return made;
    }

    /// Zeroed. Any buffer can be written to.
    Buffer buffer(const char* name, WGPUBufferUsage usage, std::uint64_t bytes);
    /// Makes sure that `buffer` has `bytes`, with some room to spare when it has to be replaced.
    void grow(Buffer& buffer, std::uint64_t bytes, bool keep_contents = false);
    Texture texture(const char* name, const TextureDescription& description);
    WGPUSampler sampler(const SamplerDescription& description = {});
    /// For resources that stay together, where `bind` would look their group up for every draw.
    BindGroupHandle bind_group(const GroupLayout& layout, std::span<const Binding> bindings);
    /// Runs `work`, which must not throw, on another thread, or at once in a browser. It is for making large buffers
    /// and textures and for letting go of them, which can take the driver milliseconds. It may call only those two
    /// members.
    void in_background(std::function<void()> work);

    /// Starts compiling it in the background, unless an equal one exists. Errors go to the log, with their file and
    /// line.
    const Pipeline& request_pipeline(const PipelineDescription& description);
    /// The same, and waits for it.
    const Pipeline& pipeline(const PipelineDescription& description);
    /// Those that are being compiled, for the first time or because a source has changed.
    std::size_t pipelines_pending() const;
    void wait_for_pipelines();

    /// Memory to fill, and not to read, that lands in `buffer` before this frame's first pass. It is aligned to 16
    /// bytes. `offset` and `bytes` are multiples of 4.
    std::span<std::byte> stage(const Buffer& buffer, std::uint64_t offset, std::uint64_t bytes);
    void write_bytes(const Buffer& buffer, std::uint64_t offset, std::span<const std::byte> bytes);
    /// Writes an array at element `first`.
    template <class Range>
    void write(const Buffer& buffer, const Range& elements, std::uint64_t first = 0) {
        write_bytes(buffer, first * sizeof(*std::data(elements)), std::as_bytes(std::span(elements)));
    }
    /// Copies to the same place in another buffer, in its turn among this frame's uploads. `from` needs CopySrc usage.
    void copy(const Buffer& from, const Buffer& to, std::uint64_t offset, std::uint64_t bytes);
    /// Fills whole rows of one mip level, from `first_row` on, before this frame's first pass.
    void write_rows(const Texture& texture, std::uint32_t mip_level, std::uint32_t first_row, std::uint32_t row_bytes,
                    std::span<const std::byte> bytes);
    /// The same for a compressed texture, from RGBA pixels whose sides, like `first_row`, are multiples of 4. The
    /// encoder's pipeline is valid.
    void write_blocks(const Texture& texture, std::uint32_t mip_level, std::uint32_t first_row, std::uint32_t width,
                      std::span<const std::byte> pixels, const BlockEncoder& encoder);
    /// A copy of `value` that this frame's passes can bind.
    template <class T>
    BufferRange uniform(const T& value) {
        return uniform_start(value, sizeof(T));
    }
    /// The same for a block of which shaders read only the first `bytes`.
    template <class T>
    BufferRange uniform_start(const T& value, std::size_t bytes) {
        return uniform_bytes(std::as_bytes(std::span(&value, 1)).first(bytes), sizeof(T));
    }
    /// Hands the start of `buffer`, as this frame leaves it, to `receiver` in a later frame. It needs CopySrc usage.
    void read_later(const Buffer& buffer, std::uint64_t bytes,
                    std::function<void(std::span<const std::byte>)> receiver);

    WGPUDevice handle() const { return handle_; }
    WGPUQueue queue() const { return queue_; }
    /// Of `Target::screen`. It is 8-bit and stores what shaders return, so they encode sRGB themselves.
    WGPUTextureFormat screen_format() const { return screen_format_; }
    /// Whether compute can write it as `Slot::output_8_bit`. Core WebGPU cannot do that for a BGRA window.
    bool screen_is_writable() const { return screen_format_ == WGPUTextureFormat_RGBA8Unorm; }
    /// How many of an image's largest mip levels to leave out, because earlier devices ran out of memory.
    std::uint32_t dropped_mip_levels() const { return dropped_mip_levels_; }
    const Features& features() const { return features_; }
    Shaders& shaders() const { return shaders_; }
    const Log& log() const { return log_; }

    /// Running totals, to check that a frame compiled, allocated or uploaded no more than it should.
    struct Totals {
        std::size_t pipelines = 0, textures = 0, buffers = 0;
        std::uint64_t uploaded_bytes = 0;
        /// In the buffers and textures that exist now.
        std::uint64_t held_bytes = 0;
        /// Frames whose uploads landed, but whose passes did not all run.
        std::uint64_t skipped_frames = 0;
    };
    Totals totals() const;
    /// For a lane whose passes were taken back. Residents that count on earlier frames' passes then start afresh.
    void note_skipped_passes() { ++totals_.skipped_frames; }

private:
    friend class FrameRunner;
    struct Parts;

    Device(Shaders& shaders, const Log& log, WGPUTextureFormat screen_format);
    Result<> open(WGPUAdapter adapter, const Features& features);
    BufferRange uniform_bytes(std::span<const std::byte> start, std::uint64_t size);

    Shaders& shaders_;
    const Log& log_;
    WGPUTextureFormat screen_format_;
    std::uint32_t dropped_mip_levels_ = 0;
    Features features_;
    MemoryShare::Count held_bytes_ = std::make_shared<std::atomic<std::uint64_t>>();
    std::atomic<bool> lost_ = false, out_of_memory_ = false;
    std::atomic<std::uint32_t> errors_ = 0;
    Totals totals_;
    std::atomic<std::size_t> textures_made_ = 0, buffers_made_ = 0;
    struct Callbacks;
    std::unique_ptr<Callbacks> callbacks_;
    DeviceHandle handle_;
    QueueHandle queue_;
    std::unique_ptr<Parts> parts_;
    std::vector<void (*)(Device&)> resident_factories_;
    TypeMap residents_;
};

/// Uniforms for one frame, like `Device::uniform`, in a buffer of their own. Bind groups are cached by offset, so a
/// lane whose number of uniforms varies keeps them here, where they shift nobody else's.
class UniformArena {
public:
    explicit UniformArena(Device& device, std::uint64_t bytes = 16U << 10);

    /// At the start of each frame.
    void restart() { used_ = 0; }
    template <class T>
    BufferRange add(const T& value) {
        return add_bytes(std::as_bytes(std::span(&value, 1)), sizeof(T));
    }
    /// For a block of `size` of which shaders read only the start.
    BufferRange add_bytes(std::span<const std::byte> start, std::uint64_t size);

private:
    Device& device_;
    Buffer buffer_;
    std::uint64_t used_ = 0;
};

}  // namespace tactus::gpu
