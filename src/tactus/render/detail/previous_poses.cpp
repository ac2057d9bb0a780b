#include <tactus/assets/material_data.hpp>
#include <tactus/gpu/encoders.hpp>
#include <tactus/render/detail/previous_poses.hpp>

namespace tactus::render {
namespace {

const gpu::Pipeline& carry_pipeline(gpu::Device& device, const char* entry) {
    using enum gpu::Slot;
    return device.request_pipeline({.shaders = {"tactus/carry_poses.wgsl"},
                                    .groups = {{uniform, storage, storage, writable_storage, writable_storage}},
                                    .compute = entry});
}

}  // namespace

PreviousPoses::PreviousPoses(gpu::Device& device, PagedBuffer& poses)
    : device_(device),
      poses_(poses),
      gather_previous_(carry_pipeline(device, "gather_previous")),
      scatter_previous_(carry_pipeline(device, "scatter_previous")),
      previous_(device.buffer("previous poses", WGPUBufferUsage_Storage | WGPUBufferUsage_CopySrc, sizeof(Affine))),
      row_buffer_(device.buffer("moved rows", WGPUBufferUsage_Storage, 16U << 10)),
      carried_(device.buffer("carried poses", WGPUBufferUsage_Storage, 64U << 10)) {}

void PreviousPoses::begin_frame(FrameGraph& graph, bool sends_all) {
    device_.grow(previous_, poses_.buffer().size, true);
    moved_.clear();
    added_.clear();
    if (sends_all) {
        instances_.clear();
    } else {
        poses_.repeat_last_frame(graph, previous_);
    }
}

void PreviousPoses::note_rows(std::uint32_t slot, const PageView& page, const RowMask& rows) {
    rows.each([&](std::uint32_t row) {
        const std::uint32_t now = slot * page_rows + row,
                            before = instances_.exchange(page.entities()[row], now, no_index);
        if (before != now) (before == no_index ? added_ : moved_).emplace_back(now, before);
    });
}

void PreviousPoses::end_frame(FrameGraph& graph) {
    device_.grow(previous_, poses_.buffer().size, true);
    const glm::uvec2 counts(moved_.size(), moved_.size() + added_.size());
    if (counts.y == 0) return;
    device_.grow(row_buffer_, counts.y * sizeof(glm::uvec2));
    device_.grow(carried_, counts.x * sizeof(Affine));
    device_.write(row_buffer_, moved_);
    device_.write(row_buffer_, added_, counts.x);
    auto builder = graph.compute("carry poses").at({}).reads(poses_.buffer()).modifies(previous_).keep();
    builder.record([this, counts, block = device_.uniform(counts)](gpu::ComputeEncoder& pass) {
        pass.set_pipeline(gather_previous_);
        pass.bind(0, {block, row_buffer_, poses_.buffer(), previous_, carried_});
        pass.dispatch(gpu::workgroups(counts.x, 64));
        pass.set_pipeline(scatter_previous_);
        pass.dispatch(gpu::workgroups(counts.y, 64));
    });
}

}  // namespace tactus::render
