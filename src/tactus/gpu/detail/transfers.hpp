#pragma once

#include <atomic>
#include <functional>
#include <list>
#include <memory>
#include <span>
#include <vector>

#include <tactus/gpu/resources.hpp>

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
    Uploads(WGPUDevice device, WGPUQueue queue, const std::atomic<bool>& lost)
        : device_(device), queue_(queue), lost_(lost) {}

    std::span<std::byte> stage(WGPUBuffer destination, std::uint64_t offset, std::uint64_t size);
    void copy(WGPUBuffer source, WGPUBuffer destination, std::uint64_t size);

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

    Chunk& chunk_with_room(std::uint64_t size);

    WGPUDevice device_;
    WGPUQueue queue_;
    const std::atomic<bool>& lost_;
    std::list<Chunk> chunks_;
    /// Takes what is written in the rest of the frame in which the device is lost.
    std::list<std::vector<std::byte>> waste_;
    std::vector<Copy> copies_;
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
