#include <array>

#include <tactus/core/error.hpp>
#include <tactus/gpu/detail/bind_group_cache.hpp>
#include <tactus/gpu/detail/driver.hpp>
#include <tactus/gpu/detail/pipeline_cache.hpp>
#include <tactus/gpu/encoders.hpp>

namespace tactus::gpu {

WGPUBindGroup Encoder::group(std::uint32_t index, std::span<const Binding> bindings) {
    std::array<WGPUBindGroupEntry, 24> entries;
    if (!pipeline_ || index >= pipeline_->groups.size())
        misuse("set a pipeline that has group {} before binding it", index);
    if (bindings.size() > entries.size()) misuse("group {} has more than {} bindings", index, entries.size());
    for (std::uint32_t slot = 0; slot < bindings.size(); ++slot) {
        const Binding& binding = bindings[slot];
        entries[slot] = entry_of(binding.target == Target::none ? binding : view(binding.target), slot);
        if (!entries[slot].buffer && !entries[slot].sampler && !entries[slot].textureView) {
            misuse("binding {} of group {} is empty", slot, index);
        }
    }
    return groups_.get(pipeline_->groups[index], std::span(entries).first(bindings.size()));
}

bool Encoder::admit() {
    if (!pipeline_) misuse("set a pipeline before drawing or dispatching");
    ++commands_;
    return pipeline_->valid();
}

void RenderEncoder::set_pipeline(const Pipeline& pipeline) {
    if (pipeline_ == &pipeline) return;
    pipeline_ = &pipeline;
    if (pipeline.pending()) pipeline.compiler->wait(pipeline);
    if (pass_ && pipeline.render) wgpuRenderPassEncoderSetPipeline(pass_, pipeline.render);
}

void RenderEncoder::bind(std::uint32_t index, std::span<const Binding> bindings) {
    bind_made(index, group(index, bindings));
}

void RenderEncoder::bind_made(std::uint32_t index, WGPUBindGroup made) {
    if (pass_) wgpuRenderPassEncoderSetBindGroup(pass_, index, made, 0, nullptr);
}

void RenderEncoder::set_viewport(Extent size, std::uint32_t x, std::uint32_t y) {
    if (!pass_) return;
    wgpuRenderPassEncoderSetViewport(pass_, static_cast<float>(x), static_cast<float>(y),
                                     static_cast<float>(size.width), static_cast<float>(size.height), 0, 1);
    set_scissor(size, x, y);
}

void RenderEncoder::set_scissor(Extent size, std::uint32_t x, std::uint32_t y) {
    if (pass_) wgpuRenderPassEncoderSetScissorRect(pass_, x, y, size.width, size.height);
}

void RenderEncoder::set_vertices(std::uint32_t stream, const Buffer& buffer, std::uint64_t offset) {
    if (pass_) wgpuRenderPassEncoderSetVertexBuffer(pass_, stream, buffer.handle, offset, WGPU_WHOLE_SIZE);
}

void RenderEncoder::set_indices(const Buffer& buffer) {
    if (pass_) wgpuRenderPassEncoderSetIndexBuffer(pass_, buffer.handle, WGPUIndexFormat_Uint32, 0, WGPU_WHOLE_SIZE);
}

void RenderEncoder::draw(std::uint32_t vertices, std::uint32_t instances, std::uint32_t first_instance) {
    if (admit() && pass_) wgpuRenderPassEncoderDraw(pass_, vertices, instances, 0, first_instance);
}

void RenderEncoder::draw_indexed(std::uint32_t indices, std::uint32_t instances, std::uint32_t first_index,
                                 std::uint32_t first_instance) {
    if (admit() && pass_) wgpuRenderPassEncoderDrawIndexed(pass_, indices, instances, first_index, 0, first_instance);
}

void RenderEncoder::draw_indexed_indirect(const Buffer& arguments, std::uint64_t offset) {
    if (admit() && pass_) wgpuRenderPassEncoderDrawIndexedIndirect(pass_, arguments.handle, offset);
}

void RenderEncoder::multi_draw_indexed_indirect(const Buffer& arguments, std::uint64_t offset, std::uint32_t count) {
    if (admit() && pass_) driver::multi_draw(pass_, arguments.handle, offset, count);
}

void ComputeEncoder::set_pipeline(const Pipeline& pipeline) {
    pipeline_ = &pipeline;
    if (pipeline.pending()) pipeline.compiler->wait(pipeline);
    if (pass_ && pipeline.compute) wgpuComputePassEncoderSetPipeline(pass_, pipeline.compute);
}

void ComputeEncoder::bind(std::uint32_t index, std::span<const Binding> bindings) {
    WGPUBindGroup found = group(index, bindings);
    if (pass_) wgpuComputePassEncoderSetBindGroup(pass_, index, found, 0, nullptr);
}

void ComputeEncoder::dispatch(std::uint32_t x, std::uint32_t y, std::uint32_t z) {
    if (x == 0 || y == 0 || z == 0) return;
    if (admit() && pass_) wgpuComputePassEncoderDispatchWorkgroups(pass_, x, y, z);
}

void ComputeEncoder::dispatch_indirect(const Buffer& arguments, std::uint64_t offset) {
    if (admit() && pass_) wgpuComputePassEncoderDispatchWorkgroupsIndirect(pass_, arguments.handle, offset);
}

}  // namespace tactus::gpu
