#include <algorithm>
#include <cstring>

#include <tactus/gpu/detail/driver.hpp>
#include <tactus/gpu/detail/transfers.hpp>

namespace tactus::gpu {
namespace {

constexpr std::uint64_t usual_chunk_bytes = 2U << 20;
constexpr std::uint32_t block_bytes = 16;
/// Enough for a frame's share of a model that is arriving, beside what every frame sends.
constexpr std::size_t spare_chunks = 3, most_spare_chunks = 16;

}  // namespace

MappedBuffer::MappedBuffer(WGPUDevice device, WGPUBufferUsage usage, std::uint64_t bytes)
    : size(bytes), mapped((usage & WGPUBufferUsage_MapWrite) != 0) {
    const WGPUBufferDescriptor descriptor{nullptr, to_wgpu("transfer"), usage, size, mapped.load()};
    handle = BufferHandle(wgpuDeviceCreateBuffer(device, &descriptor));
}

void MappedBuffer::map_when_done(WGPUMapMode mode) { driver::map(handle, mode, size, mapped); }

Uploads::Chunk& Uploads::chunk_with_room(std::uint64_t size) {
    if (order_ && order_->ready) chunks_.splice(chunks_.end(), std::exchange(order_, nullptr)->chunks);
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

std::pair<Uploads::Chunk&, std::uint64_t> Uploads::allocate(std::uint64_t size) {
    Chunk& chunk = chunk_with_room(size);
    const std::uint64_t start = chunk.used;
    chunk.used = std::min(chunk.size, (start + size + 15) / 16 * 16);
    return {chunk, start};
}

std::span<std::byte> Uploads::stage(WGPUBuffer destination, std::uint64_t offset, std::uint64_t size) {
    const auto [chunk, start] = allocate(size);
    if (lost_) return waste_.emplace_back(size);

    Copy* last = copies_.empty() ? nullptr : &copies_.back();
    if (last && last->source == chunk.handle && last->source_offset + last->size == start &&
        last->destination == destination && last->destination_offset + last->size == offset) {
        last->size += size;
    } else {
        copies_.push_back({BufferHandle::share(chunk.handle), BufferHandle::share(destination), start, offset, size});
    }
    return {chunk.memory() + start, static_cast<std::size_t>(size)};
}

// Writing to the queue instead would have the driver allocate for every call.
void Uploads::stage_rows(const Texture& texture, std::uint32_t mip_level, std::uint32_t first_row,
                         std::uint32_t row_bytes, std::span<const std::byte> bytes) {
    const std::uint32_t pitch = (row_bytes + 255) / 256 * 256;
    const std::uint32_t width = std::max(texture.description.size.width >> mip_level, 1U);
    while (bytes.size() >= row_bytes) {
        const auto rows =
            static_cast<std::uint32_t>(std::min<std::uint64_t>(bytes.size() / row_bytes, usual_chunk_bytes / pitch));
        const auto [chunk, start] = allocate(std::uint64_t{rows} * pitch);
        if (lost_) return;
        for (std::size_t row = 0; row < rows; ++row)
            std::memcpy(chunk.memory() + start + row * pitch, &bytes[row * row_bytes], row_bytes);
        row_copies_.push_back({BufferHandle::share(chunk.handle), TextureHandle::share(texture.handle), start, pitch,
                               mip_level, first_row, Extent{width, rows}});
        first_row += rows;
        bytes = bytes.subspan(std::size_t{rows} * row_bytes);
    }
}

void Uploads::stage_blocks(const Texture& texture, std::uint32_t mip_level, std::uint32_t first_row,
                           std::uint32_t width, std::span<const std::byte> pixels, const BlockEncoder& encoder) {
    const Extent size{width, static_cast<std::uint32_t>(pixels.size() / 4 / width)};
    const std::uint32_t pitch = (width / 4 * block_bytes + 255) / 256 * 256;
    const std::array header{size.width / 4, size.height / 4, pitch / block_bytes, 0U};
    const auto [chunk, start] = allocate(sizeof(header) + pixels.size());
    if (lost_) return;
    std::memcpy(chunk.memory() + start, header.data(), sizeof(header));
    std::memcpy(chunk.memory() + start + sizeof(header), pixels.data(), pixels.size());
    row_copies_.push_back({BufferHandle::share(chunk.handle), TextureHandle::share(texture.handle), start, pitch,
                           mip_level, first_row, size, encoder});
}

// Among the uploads, so that the blocks land even in a frame whose passes do not run.
void Uploads::encode_blocks(WGPUCommandEncoder commands, const RowCopy& copy, const BlockEncoder& encoder) {
    const std::uint32_t pixels = copy.size.width * copy.size.height;
    wgpuCommandEncoderCopyBufferToBuffer(commands, copy.source, copy.source_offset, encoder.pixels->handle, 0,
                                         std::uint64_t{4} * (4 + pixels));
    const ComputePassEncoderHandle pass(wgpuCommandEncoderBeginComputePass(commands, nullptr));
    wgpuComputePassEncoderSetPipeline(pass, encoder.pipeline->compute);
    wgpuComputePassEncoderSetBindGroup(pass, 0, encoder.group, 0, nullptr);
    wgpuComputePassEncoderDispatchWorkgroups(pass, (pixels / 16 + 63) / 64, 1, 1);
    wgpuComputePassEncoderEnd(pass);
}

void Uploads::copy(WGPUBuffer source, WGPUBuffer destination, std::uint64_t offset, std::uint64_t size) {
    copies_.push_back({BufferHandle::share(source), BufferHandle::share(destination), offset, offset, size});
}

void Uploads::encode(WGPUCommandEncoder commands) {
    for (const Copy& copy : copies_) {
        wgpuCommandEncoderCopyBufferToBuffer(commands, copy.source, copy.source_offset, copy.destination,
                                             copy.destination_offset, copy.size);
    }
    copies_.clear();
    for (const RowCopy& copy : row_copies_) {
        WGPUTexelCopyBufferInfo from{
            .layout = {.offset = copy.source_offset, .bytesPerRow = copy.pitch, .rowsPerImage = copy.size.height},
            .buffer = copy.source};
        if (copy.encoder) {
            encode_blocks(commands, copy, *copy.encoder);
            from.layout.offset = 0;
            from.buffer = copy.encoder->blocks->handle;
        }
        const WGPUTexelCopyTextureInfo to{.texture = copy.destination,
                                          .mipLevel = copy.mip_level,
                                          .origin = {0, copy.first_row, 0},
                                          .aspect = WGPUTextureAspect_All};
        const WGPUExtent3D extent{copy.size.width, copy.size.height, 1};
        wgpuCommandEncoderCopyBufferToTexture(commands, &from, &to, &extent);
    }
    row_copies_.clear();
    for (Chunk& chunk : chunks_) {
        if (chunk.used != 0) chunk.hand_over(queue_, chunk.used);
    }
}

void Uploads::submitted() {
    std::uint64_t large_bytes = 0;
    std::size_t usual_used = 0;
    for (Chunk& chunk : chunks_) {
        chunk.idle_frames = chunk.used == 0 ? chunk.idle_frames + 1 : 0;
        if (chunk.used == 0) continue;
        if (chunk.size > usual_chunk_bytes) large_bytes = std::max(large_bytes, chunk.size);
        if (chunk.size == usual_chunk_bytes) ++usual_used;
        chunk.used = 0;
        chunk.take_back();
    }
    const std::size_t spares = std::min(usual_used + spare_chunks, most_spare_chunks);
    keep_spares(spares, large_bytes);

    constexpr std::uint32_t idle_frames_before_release = 300;
    const bool has_surplus = free_chunks(usual_chunk_bytes) > spares;
    const auto idle = std::ranges::find_if(chunks_, [&](const Chunk& chunk) {
        return chunk.mapped && chunk.idle_frames > idle_frames_before_release &&
               (has_surplus || chunk.size > usual_chunk_bytes);
    });
    if (idle == chunks_.end()) return;
    auto released = std::make_shared<std::list<Chunk>>();
    released->splice(released->end(), chunks_, idle);
    threads_.start_urgent([held = std::move(released)] {});
}

std::size_t Uploads::free_chunks(std::uint64_t size) const {
    return static_cast<std::size_t>(
        std::ranges::count_if(chunks_, [&](const Chunk& chunk) { return chunk.mapped && chunk.size == size; }));
}

// The next frame is likely to send as much as this one, whose chunks the GPU has yet to give back.
void Uploads::keep_spares(std::size_t spares, std::uint64_t large_bytes) {
    const std::size_t usual = spares - std::min(spares, free_chunks(usual_chunk_bytes));
    constexpr std::uint64_t largest_spare_bytes = 32U << 20;
    const bool large = large_bytes != 0 && large_bytes <= largest_spare_bytes && free_chunks(large_bytes) == 0;
    if (order_ || (usual == 0 && !large)) return;
    order_ = std::make_shared<Order>();
    threads_.start_urgent([=, order = order_, device = device_] {
        if (large) order->chunks.emplace_back(device, large_bytes);
        for (std::size_t made = 0; made < usual; ++made) order->chunks.emplace_back(device, usual_chunk_bytes);
        order->ready = true;
    });
}

void Uploads::discard() {
    copies_.clear();
    row_copies_.clear();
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
