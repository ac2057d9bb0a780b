#include <bit>

#include <tactus/gpu/encoders.hpp>
#include <tactus/render/detail/paged_buffer.hpp>

namespace tactus::render {

PagedBuffer::PagedBuffer(gpu::Device& device, const char* name, std::uint32_t element_bytes)
    : device_(device),
      scatter_(
          device.request_pipeline({.shaders = {"tactus/scatter.wgsl"},
                                   .groups = {{gpu::Slot::uniform, gpu::Slot::storage, gpu::Slot::writable_storage}},
                                   .compute = "scatter"})),
      element_words_(element_bytes / 4),
      elements_(device.buffer(name, WGPUBufferUsage_Storage | WGPUBufferUsage_CopySrc,
                              std::uint64_t{page_rows} * element_bytes)) {
    for (Sent& sent : sent_) sent.changes = device.buffer("changes", WGPUBufferUsage_Storage, 64U << 10);
}

void PagedBuffer::reserve(std::size_t pages) {
    device_.grow(elements_, pages * page_rows * element_words_ * 4, true);
    for (Sent& sent : sent_) sent.stretches.reserve(std::bit_ceil(pages));
}

void PagedBuffer::update(std::uint32_t page, const RowMask& rows, Fill fill) {
    std::uint32_t first = page_rows, end = 0, changed = 0;
    rows.each_run([&](std::uint32_t start, std::uint32_t count) {
        first = std::min(first, start);
        end = start + count;
        changed += count;
    });
    // A copy has a price of its own, and carries the unchanged rows in its stretch along.
    constexpr std::uint32_t fewest_to_copy = 32;
    const bool worth_a_copy = changed >= fewest_to_copy && changed * 3 >= end - first;
    if (worth_a_copy || (changed > 0 && scatter_.pending())) {
        const std::uint64_t each = std::uint64_t{element_words_} * 4;
        auto& stretches = sent_[turn_].stretches;
        if (stretches.empty() || stretches.back().first + stretches.back().second != page * page_rows + first)
            stretches.emplace_back(page * page_rows + first, 0);
        stretches.back().second += end - first;
        return fill(first, end - first,
                    device_.stage(elements_, (page * page_rows + first) * each, (end - first) * each).data());
    }
    const std::size_t needed = change_words_ + std::size_t{changed} * (element_words_ + 1);
    if (needed > changes_.size()) changes_.resize(needed * 2);
    rows.each([&](std::uint32_t row) {
        changes_[change_words_] = page * page_rows + row;
        fill(row, 1, reinterpret_cast<std::byte*>(&changes_[change_words_ + 1]));
        change_words_ += element_words_ + 1;
    });
}

void PagedBuffer::add_scatter_pass(FrameGraph& graph) {
    const std::span changes(changes_.data(), std::exchange(change_words_, 0));
    Sent& sent = sent_[turn_];
    sent.change_count = static_cast<std::uint32_t>(changes.size() / (element_words_ + 1));
    device_.grow(sent.changes, changes.size_bytes());
    device_.write(sent.changes, changes);
    scatter(graph, sent, elements_);
    turn_ = 1 - turn_;
    sent_[turn_].stretches.clear();
}

void PagedBuffer::repeat_last_frame(FrameGraph& graph, const gpu::Buffer& copy) const {
    const Sent& last = sent_[1 - turn_];
    const std::uint64_t each = std::uint64_t{element_words_} * 4;
    for (const auto& [first, count] : last.stretches) device_.copy(elements_, copy, first * each, count * each);
    scatter(graph, last, copy);
}

void PagedBuffer::scatter(FrameGraph& graph, const Sent& sent, const gpu::Buffer& into) const {
    if (sent.change_count == 0) return;
    const gpu::BufferRange batch = device_.uniform(std::array{sent.change_count, element_words_});
    graph.compute("scatter").at({}).modifies(into).keep().record(
        [this, batch, &sent, &into](gpu::ComputeEncoder& pass) {
            pass.set_pipeline(scatter_);
            pass.bind(0, {batch, sent.changes, into});
            pass.dispatch(gpu::workgroups(sent.change_count, 64));
        });
}

}  // namespace tactus::render
