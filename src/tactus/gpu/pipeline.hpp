#pragma once

#include <map>
#include <string>
#include <vector>

#include <tactus/gpu/resources.hpp>

namespace tactus::gpu {

class PipelineCache;

/// What one binding of a group holds. Bindings are numbered from 0 in the order that they are listed.
enum class Slot : std::uint8_t {
    uniform,
    storage,
    /// Compute only, as are the outputs.
    writable_storage,
    texture,
    cube,
    depth,
    sampler,
    comparison_sampler,
    /// A `texture_storage_2d<rgba16float, write>`, and its `_array` form.
    output,
    output_array,
    /// A `texture_storage_2d<rgba8unorm, write>`.
    output_8_bit,
    /// A `texture_storage_2d<r32float, write>`, and a `texture_2d<f32>` that is loaded from and not filtered, as that
    /// is.
    output_float,
    unfiltered_texture,
    /// A `texture_2d<u32>`.
    integer_texture,
    /// A `texture_storage_2d<rgba32uint, write>`.
    output_integer,
    /// A `texture_2d_array<f32>`.
    texture_array,
    /// Each stage may have eight storage buffers, and these count against one alone.
    vertex_storage,
    fragment_storage,
    fragment_writable_storage,
};
using GroupLayout = std::vector<Slot>;

/// One vertex buffer of tightly packed attributes. Locations count up from `first_location`.
struct VertexStream {
    std::uint32_t stride = 0;
    std::vector<std::pair<WGPUVertexFormat, std::uint32_t>> formats_and_offsets;
    std::uint32_t first_location = 0;
    bool per_instance = false;

    friend bool operator==(const VertexStream&, const VertexStream&) = default;
};

/// `over` takes premultiplied colour. It scales the target's alpha by what shows through, and `add` leaves it alone.
enum class Blend : std::uint8_t { none, over, add };

struct PipelineDescription {
    /// Names in `Shaders`, joined in this order.
    std::vector<std::string> shaders;
    std::vector<GroupLayout> groups;
    /// Values of `override` declarations.
    std::map<std::string, double> constants;
    /// Names the entry point of a compute pipeline, which ignores the members below.
    std::string compute;

    std::string vertex = "vertex";
    /// Empty to draw depth alone.
    std::string fragment = "fragment";
    std::vector<VertexStream> streams;
    WGPUPrimitiveTopology topology = WGPUPrimitiveTopology_TriangleList;
    WGPUCullMode cull = WGPUCullMode_None;
    WGPUTextureFormat colour = WGPUTextureFormat_Undefined;
    /// For the attachments after the first, which blend as it does.
    std::vector<WGPUTextureFormat> more_colours;
    Blend blend = Blend::none;
    WGPUTextureFormat depth = WGPUTextureFormat_Undefined;
    /// Depth is reversed throughout the engine: 1 is nearest.
    WGPUCompareFunction depth_compare = WGPUCompareFunction_GreaterEqual;
    bool depth_write = false;
    float depth_slope_bias = 0;

    friend bool operator==(const PipelineDescription&, const PipelineDescription&) = default;
};

/// The last version of a pipeline that compiled. While there is none, its draws and dispatches are skipped.
struct Pipeline {
    RenderPipelineHandle render;
    ComputePipelineHandle compute;
    std::vector<WGPUBindGroupLayout> groups;
    /// Null unless it is pending.
    PipelineCache* compiler = nullptr;
    /// A dry run compiles nothing, and records draws as if it had.
    bool dry = false;

    bool valid() const { return render || compute || dry; }
    /// Whether its first version is still being compiled. A pass that sets it meanwhile waits for that.
    bool pending() const { return compiler != nullptr; }
};

}  // namespace tactus::gpu
