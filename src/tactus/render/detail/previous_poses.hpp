#pragma once

#include <tactus/ecs/page_view.hpp>
#include <tactus/render/detail/entity_table.hpp>
#include <tactus/render/detail/paged_buffer.hpp>

namespace tactus::render {

/// Each instance's pose in the last frame, for motion vectors. The GPU makes it from the poses that it has, so nothing
/// is uploaded twice, and it follows an entity from one row or page to another.
class PreviousPoses {
public:
    PreviousPoses(gpu::Device& device, PagedBuffer& poses);

    /// Before this frame's poses are sent. With `sends_all`, every row must be noted, and nothing counts as having
    /// moved.
    void begin_frame(FrameGraph& graph, bool sends_all);
    /// For the rows that may have another entity than in the last frame.
    void note_rows(std::uint32_t slot, const PageView& page, const RowMask& rows);
    /// After the poses' scatter pass.
    void end_frame(FrameGraph& graph);

    const gpu::Buffer& buffer() const { return previous_; }

private:
    gpu::Device& device_;
    PagedBuffer& poses_;
    const gpu::Pipeline &gather_previous_, &scatter_previous_;
    gpu::Buffer previous_, row_buffer_, carried_;
    EntityTable<std::uint32_t> instances_;
    /// The instance that each is now, and that it was.
    std::vector<glm::uvec2> moved_, added_;
};

}  // namespace tactus::render
