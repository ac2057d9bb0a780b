#pragma once

#include <initializer_list>
#include <span>

#include <tactus/core/function_ref.hpp>
#include <tactus/gpu/pipeline.hpp>

namespace tactus::gpu {

class BindGroupCache;

/// What render and compute passes have in common. Set the pipeline first, then bind its groups.
class Encoder {
public:
    /// The texture that holds `target`, which the pass must have declared.
    WGPUTextureView view(Target target) const { return resolve_(target); }
    /// Draws or dispatches so far.
    std::uint32_t commands() const { return commands_; }

protected:
    using Resolve = FunctionRef<WGPUTextureView(Target)>;

    Encoder(BindGroupCache& groups, Resolve resolve) : groups_(groups), resolve_(resolve) {}
    WGPUBindGroup group(std::uint32_t index, std::span<const Binding> bindings);
    /// Counts a draw or dispatch, and says whether its pipeline can run it.
    bool admit();

    const Pipeline* pipeline_ = nullptr;

private:
    BindGroupCache& groups_;
    Resolve resolve_;
    std::uint32_t commands_ = 0;
};

class RenderEncoder : public Encoder {
public:
    RenderEncoder(WGPURenderPassEncoder pass, BindGroupCache& groups, Resolve resolve)
        : Encoder(groups, resolve), pass_(pass) {}

    void set_pipeline(const Pipeline& pipeline);
    void bind(std::uint32_t index, std::span<const Binding> bindings);
    void bind(std::uint32_t index, std::initializer_list<Binding> bindings) { bind(index, std::span(bindings)); }
    /// One from `Device::bind_group`.
    void bind_made(std::uint32_t index, WGPUBindGroup made);
    void set_viewport(Extent size, std::uint32_t x = 0, std::uint32_t y = 0);
    /// Narrows what is drawn to a part of the viewport, in the pixels of the target.
    void set_scissor(Extent size, std::uint32_t x, std::uint32_t y);
    void set_vertices(std::uint32_t stream, const Buffer& buffer, std::uint64_t offset = 0);
    /// Of 32 bits each.
    void set_indices(const Buffer& buffer);

    void draw(std::uint32_t vertices, std::uint32_t instances = 1, std::uint32_t first_instance = 0);
    void draw_indexed(std::uint32_t indices, std::uint32_t instances = 1, std::uint32_t first_index = 0,
                      std::uint32_t first_instance = 0);
    void draw_indexed_indirect(const Buffer& arguments, std::uint64_t offset);
    /// Where the device has `Features::multi_draw`. The draws' arguments lie end to end.
    void multi_draw_indexed_indirect(const Buffer& arguments, std::uint64_t offset, std::uint32_t count);

    /// For the rest of WebGPU. Null in a dry run.
    WGPURenderPassEncoder handle() const { return pass_; }

private:
    WGPURenderPassEncoder pass_;
};

class ComputeEncoder : public Encoder {
public:
    ComputeEncoder(WGPUComputePassEncoder pass, BindGroupCache& groups, Resolve resolve)
        : Encoder(groups, resolve), pass_(pass) {}

    void set_pipeline(const Pipeline& pipeline);
    void bind(std::uint32_t index, std::span<const Binding> bindings);
    void bind(std::uint32_t index, std::initializer_list<Binding> bindings) { bind(index, std::span(bindings)); }
    /// In workgroups.
    void dispatch(std::uint32_t x, std::uint32_t y = 1, std::uint32_t z = 1);
    /// With the three counts that `arguments` has at `offset`.
    void dispatch_indirect(const Buffer& arguments, std::uint64_t offset);

    /// For the rest of WebGPU. Null in a dry run.
    WGPUComputePassEncoder handle() const { return pass_; }

private:
    WGPUComputePassEncoder pass_;
};

/// How many workgroups of `size` cover `count` items.
constexpr std::uint32_t workgroups(std::size_t count, std::uint32_t size) {
    return static_cast<std::uint32_t>((count + size - 1) / size);
}

}  // namespace tactus::gpu
