#include <algorithm>

#include <tactus/gpu/detail/driver.hpp>
#include <tactus/gpu/detail/transfers.hpp>

namespace tactus::gpu {

MappedBuffer::MappedBuffer(WGPUDevice device, WGPUBufferUsage usage, std::uint64_t bytes)
    : size(bytes), mapped((usage & WGPUBufferUsage_MapWrite) != 0) {
    const WGPUBufferDescriptor descriptor{nullptr, to_wgpu("transfer"), usage, size, mapped.load()};
    handle = BufferHandle(wgpuDeviceCreateBuffer(device, &descriptor));
}

void MappedBuffer::map_when_done(WGPUMapMode mode) { driver::map(handle, mode, size, mapped); }

Uploads::Chunk& Uploads::chunk_with_room(std::uint64_t size) {
    constexpr std::uint64_t usual_chunk_bytes = 2U << 20;
    // Making a chunk takes milliseconds. So a large upload gets room to grow, and small ones leave that room alone.
    const bool large = size > usual_chunk_bytes;
    const auto found = std::ranges::find_if(chunks_, [&](const Chunk& chunk) {
        return chunk.mapped && chunk.size - chunk.used >= size && (chunk.size > usual_chunk_bytes) == large;
    });
    if (found != chunks_.end()) return *found;
    constexpr std::uint64_t most_spare_bytes = 16U << 20, largest_buffer_bytes = 256U << 20;
    const std::uint64_t roomy = std::max(size, std::min(size + std::min(size, most_spare_bytes), largest_buffer_bytes));
    return chunks_.emplace_back(device_, large ? roomy : usual_chunk_bytes);
}

std::span<std::byte> Uploads::stage(WGPUBuffer destination, std::uint64_t offset, std::uint64_t size) {
    Chunk& chunk = chunk_with_room(size);
    if (lost_) return waste_.emplace_back(size);
    const std::uint64_t start = chunk.used;
    chunk.used = std::min(chunk.size, (start + size + 15) / 16 * 16);

    Copy* last = copies_.empty() ? nullptr : &copies_.back();
    if (last && last->source == chunk.handle && last->source_offset + last->size == start &&
        last->destination == destination && last->destination_offset + last->size == offset) {
        last->size += size;
    } else {
        copies_.push_back({BufferHandle::share(chunk.handle), BufferHandle::share(destination), start, offset, size});
    }
    return {chunk.memory() + start, static_cast<std::size_t>(size)};
}

void Uploads::copy(WGPUBuffer source, WGPUBuffer destination, std::uint64_t size) {
    copies_.push_back({BufferHandle::share(source), BufferHandle::share(destination), 0, 0, size});
}

void Uploads::encode(WGPUCommandEncoder commands) {
    for (const Copy& copy : copies_) {
        wgpuCommandEncoderCopyBufferToBuffer(commands, copy.source, copy.source_offset, copy.destination,
                                             copy.destination_offset, copy.size);
    }
    copies_.clear();
    for (Chunk& chunk : chunks_) {
        if (chunk.used != 0) chunk.hand_over(queue_, chunk.used);
    }
}

void Uploads::submitted() {
    for (Chunk& chunk : chunks_) {
        chunk.idle_frames = chunk.used == 0 ? chunk.idle_frames + 1 : 0;
        if (std::exchange(chunk.used, 0) != 0) chunk.take_back();
    }
    constexpr std::uint32_t idle_frames_before_release = 300;
    const auto idle = std::ranges::find_if(
        chunks_, [](const Chunk& chunk) { return chunk.mapped && chunk.idle_frames > idle_frames_before_release; });
    if (idle != chunks_.end()) chunks_.erase(idle);
}

void Uploads::discard() {
    copies_.clear();
    for (Chunk& chunk : chunks_) chunk.used = 0;
}

void Downloads::request(WGPUBuffer source, std::uint64_t size, Receiver receiver) {
    if (const auto spare = std::ranges::find(spare_, size, &Download::size); spare != spare_.end()) {
        requested_.splice(requested_.end(), spare_, spare);
    } else {
        requested_.emplace_back(device_, WGPUBufferUsage_MapRead | WGPUBufferUsage_CopyDst, size);
    }
    requested_.back().source = BufferHandle::share(source);
    requested_.back().receiver = std::move(receiver);
}

void Downloads::encode(WGPUCommandEncoder commands) {
    for (Download& download : requested_) {
        wgpuCommandEncoderCopyBufferToBuffer(commands, download.source, 0, download.handle, 0, download.size);
        download.source = {};
    }
}

void Downloads::submitted() {
    for (Download& download : requested_) download.map_when_done(WGPUMapMode_Read);
    in_flight_.splice(in_flight_.end(), requested_);
}

void Downloads::discard() { spare_.splice(spare_.end(), requested_); }

void Downloads::deliver() {
    while (!in_flight_.empty() && in_flight_.front().mapped) {
        Download& download = in_flight_.front();
        const auto size = static_cast<std::size_t>(download.size);
        const void* bytes = wgpuBufferGetConstMappedRange(download.handle, 0, size);
        download.receiver({static_cast<const std::byte*>(bytes), size});
        download.mapped = false;
        wgpuBufferUnmap(download.handle);
        spare_.splice(spare_.end(), in_flight_, in_flight_.begin());
    }
}

}  // namespace tactus::gpu
