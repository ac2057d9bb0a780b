#pragma once

#include <tactus/core/function_ref.hpp>
#include <tactus/ecs/row_mask.hpp>
#include <tactus/gpu/device.hpp>
#include <tactus/gpu/frame_graph.hpp>

namespace tactus::render {

/// A GPU array with an element for each row of each page. Rows that changed together are copied as they lie, and the
/// scattered ones of all pages go up in one list, which a compute pass deals out.
class PagedBuffer {
public:
    /// Writes `count` elements to `out`. Where `count` is above 1, it may do so any time before the frame ends.
    using Fill = FunctionRef<void(std::uint32_t first_row, std::uint32_t count, std::byte* out)>;

    PagedBuffer(gpu::Device& device, const char* name, std::uint32_t element_bytes);

    void reserve(std::size_t pages);
    /// Before the frame's updates: makes the last frame's on `copy` too, which then lags by one frame.
    void repeat_last_frame(FrameGraph& graph, const gpu::Buffer& copy) const;
    void update(std::uint32_t page, const RowMask& rows, Fill fill);
    /// After the frame's updates.
    void add_scatter_pass(FrameGraph& graph);

    const gpu::Buffer& buffer() const { return elements_; }

private:
    /// What one frame sent.
    struct Sent {
        /// The first element and the count of each copy.
        std::vector<std::pair<std::uint32_t, std::uint32_t>> stretches;
        gpu::Buffer changes;
        std::uint32_t change_count = 0;
    };

    void scatter(FrameGraph& graph, const Sent& sent, const gpu::Buffer& into) const;

    gpu::Device& device_;
    const gpu::Pipeline& scatter_;
    std::uint32_t element_words_;
    gpu::Buffer elements_;
    /// The frames take turns.
    std::array<Sent, 2> sent_;
    std::size_t turn_ = 0;
    std::vector<std::uint32_t> changes_;
    std::size_t change_words_ = 0;
};

}  // namespace tactus::render
