#pragma once

#include <atomic>
#include <functional>
#include <list>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include <tactus/gpu/detail/background_threads.hpp>
#include <tactus/gpu/device.hpp>

namespace tactus::gpu {

/// A buffer that goes back and forth between the CPU and the GPU.
struct MappedBuffer {
    MappedBuffer(WGPUDevice device, WGPUBufferUsage usage, std::uint64_t bytes);
    void map_when_done(WGPUMapMode mode);

    BufferHandle handle;
    std::uint64_t size;
    /// Set by whichever thread polls the device.
    std::atomic<bool> mapped;
};

/// Memory that the CPU fills and the GPU then copies from. It can be filled while it is `mapped`.
class StagingBuffer : public MappedBuffer {
public:
    StagingBuffer(WGPUDevice device, std::uint64_t bytes);

    std::byte* memory();
    /// Before and after submitting the copies.
    void hand_over(WGPUQueue queue, std::uint64_t used);
    void take_back();

private:
    struct alignas(16) Block {
        std::byte bytes[16];
    };
    /// Only in a browser.
    std::unique_ptr<Block[]> own_memory_;
    std::byte* memory_ = nullptr;
};

/// Uploads through a ring of mapped buffers: the caller writes each byte once, where the GPU will copy it from.
class Uploads {
public:
    Uploads(WGPUDevice device, WGPUQueue queue, BackgroundThreads& threads, const std::atomic<bool>& lost)
        : device_(device), queue_(queue), threads_(threads), lost_(lost) {}

    std::span<std::byte> stage(WGPUBuffer destination, std::uint64_t offset, std::uint64_t size);
    void stage_rows(const Texture& texture, std::uint32_t mip_level, std::uint32_t first_row, std::uint32_t row_bytes,
                    std::span<const std::byte> bytes);
    void stage_blocks(const Texture& texture, std::uint32_t mip_level, std::uint32_t first_row, std::uint32_t width,
                      std::span<const std::byte> pixels, const BlockEncoder& encoder);
    void copy(WGPUBuffer source, WGPUBuffer destination, std::uint64_t offset, std::uint64_t size);

    /// Before the frame's passes.
    void encode(WGPUCommandEncoder commands);
    void submitted();
    /// Instead of the two above, for a frame that the GPU never sees.
    void discard();

private:
    struct Chunk : StagingBuffer {
        using StagingBuffer::StagingBuffer;
        std::uint64_t used = 0;
        std::uint32_t idle_frames = 0;
    };
    struct Copy {
        BufferHandle source, destination;
        std::uint64_t source_offset, destination_offset, size;
    };
    struct RowCopy {
        BufferHandle source;
        TextureHandle destination;
        std::uint64_t source_offset;
        std::uint32_t pitch, mip_level, first_row;
        Extent size;
        /// For pixels that are compressed on the way. `pitch` is then that of the blocks.
        std::optional<BlockEncoder> encoder;
    };
    /// Chunks that another thread makes.
    struct Order {
        std::list<Chunk> chunks;
        std::atomic<bool> ready = false;
    };

    /// Returns the chunk, and where in it the bytes start.
    std::pair<Chunk&, std::uint64_t> allocate(std::uint64_t size);
    Chunk& chunk_with_room(std::uint64_t size);
    static void encode_blocks(WGPUCommandEncoder commands, const RowCopy& copy, const BlockEncoder& encoder);
    std::size_t free_chunks(std::uint64_t size) const;
    void keep_spares(std::size_t spares, std::uint64_t large_bytes);

    WGPUDevice device_;
    WGPUQueue queue_;
    BackgroundThreads& threads_;
    const std::atomic<bool>& lost_;
    std::list<Chunk> chunks_;
    /// Takes what is written in the rest of the frame in which the device is lost.
    std::list<std::vector<std::byte>> waste_;
    std::vector<Copy> copies_;
    std::vector<RowCopy> row_copies_;
    std::shared_ptr<Order> order_;
};

/// Brings buffers back, in order, when their frame is done.
class Downloads {
public:
    using Receiver = std::function<void(std::span<const std::byte>)>;

    explicit Downloads(WGPUDevice device) : device_(device) {}

    void request(WGPUBuffer source, std::uint64_t size, Receiver receiver);

    /// After the frame's passes.
    void encode(WGPUCommandEncoder commands);
    void submitted();
    void discard();
    void deliver();

private:
    struct Download : MappedBuffer {
        using MappedBuffer::MappedBuffer;
        BufferHandle source;
        Receiver receiver;
    };

    WGPUDevice device_;
    std::list<Download> spare_, requested_, in_flight_;
};

}  // namespace tactus::gpu
