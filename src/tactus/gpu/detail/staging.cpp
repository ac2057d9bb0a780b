#include <tactus/gpu/detail/transfers.hpp>

namespace tactus::gpu {

StagingBuffer::StagingBuffer(WGPUDevice device, std::uint64_t bytes)
    : MappedBuffer(device, WGPUBufferUsage_MapWrite | WGPUBufferUsage_CopySrc, bytes) {}

std::byte* StagingBuffer::memory() {
    if (!memory_) memory_ = static_cast<std::byte*>(wgpuBufferGetMappedRange(handle, 0, size));
    return memory_;
}

void StagingBuffer::hand_over(WGPUQueue /*queue*/, std::uint64_t /*used*/) {
    mapped = false;
    memory_ = nullptr;
    wgpuBufferUnmap(handle);
}

void StagingBuffer::take_back() { map_when_done(WGPUMapMode_Write); }

}  // namespace tactus::gpu
