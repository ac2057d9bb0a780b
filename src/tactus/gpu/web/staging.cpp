// A mapped buffer lies outside WebAssembly's memory, and would be copied whole in every frame. Writing to the queue
// copies only what was used, and frees the memory for the next frame at once.
#include <tactus/gpu/detail/transfers.hpp>

namespace tactus::gpu {

StagingBuffer::StagingBuffer(WGPUDevice device, std::uint64_t bytes)
    : MappedBuffer(device, WGPUBufferUsage_CopyDst | WGPUBufferUsage_CopySrc, bytes),
      own_memory_(std::make_unique_for_overwrite<Block[]>(static_cast<std::size_t>(bytes / sizeof(Block) + 1))),
      memory_(own_memory_[0].bytes) {
    mapped = true;
}

std::byte* StagingBuffer::memory() { return memory_; }

void StagingBuffer::hand_over(WGPUQueue queue, std::uint64_t used) {
    wgpuQueueWriteBuffer(queue, handle, 0, memory_, static_cast<std::size_t>(used));
}

void StagingBuffer::take_back() {}

}  // namespace tactus::gpu
