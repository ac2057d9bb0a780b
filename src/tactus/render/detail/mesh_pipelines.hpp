#pragma once

#include <array>
#include <map>

#include <tactus/assets/model_data.hpp>
#include <tactus/gpu/device.hpp>
#include <tactus/render/detail/shader_hooks.hpp>
#include <tactus/render/render_stats.hpp>
#include <tactus/render/shader_files.hpp>

namespace tactus::render {

using Shading = RenderStats::Shading;

/// The cached maps of point and spot lights have the precise one, which lets a wall very near a lamp into them.
inline constexpr WGPUTextureFormat shadow_format = WGPUTextureFormat_Depth16Unorm;
inline constexpr WGPUTextureFormat precise_shadow_format = WGPUTextureFormat_Depth32Float;
/// As in gbuffer.wgsl, and `SurfaceAndMotion` in mesh.wgsl.
inline constexpr WGPUTextureFormat surface_format = WGPUTextureFormat_RGBA32Uint;
inline constexpr WGPUTextureFormat motion_format = WGPUTextureFormat_RGBA16Float;

/// Group 2 of the mesh shaders.
const gpu::GroupLayout& material_layout();
/// Group 3 of lighting.wgsl, for a stage whose storage buffers are in `storage` slots.
gpu::GroupLayout lighting_layout(gpu::Slot storage);

/// Group 0 of the blended pipelines: the view's two uniforms, the opaque depth, and the lists of fragment_lists.wgsl.
const gpu::GroupLayout& blending_layout();

/// Glass that has a thickness is a solid, of which only the outside shows.
bool shows_both_sides(const MaterialData& material);

/// False for the outside of a solid, whose back faces add nothing to its shadow. A sheet, or a room whose faces point
/// inwards, is open, and has to cast shadows from both sides.
bool is_open(const PrimitiveData& primitive);

/// What a surface's pipelines are specialised for.
struct MeshKind {
    Topology topology = Topology::triangles;
    /// Glass counts as blended, and may be masked too.
    bool masked = false, blended = false;
    bool double_sided = false, textured = false;
    /// Whether its one texture is the colour's, on the first UV set, so that its vertices need less.
    bool colour_texture_alone = false;
    /// Whether it needs the code of material_layers.wgsl, and whether for a clear coat or a sheen.
    bool layered = false, coated = false;
    /// Whether an opaque surface is also drawn with an opacity under 1.
    bool translucent = false;
    bool open = false, animated = false, showing_camera = false;
    std::string shader;
    ShaderHooks hooks;

    /// With the last six left as they are.
    static MeshKind of(const MaterialData& material, Topology topology);
    friend auto operator<=>(const MeshKind&, const MeshKind&) = default;
};

/// A pipeline for each way to shade.
struct ShadedPipelines {
    const gpu::Pipeline *simple = nullptr, *lit_forward = nullptr, *forward_plus = nullptr;

    const gpu::Pipeline* with(Shading shading) const {
        if (shading == Shading::simple) return simple;
        return shading == Shading::forward_plus ? forward_plus : lit_forward;
    }
};

/// Every pipeline that one kind of surface needs at any quality level. They are null where it has no use for them.
struct MeshPipelines {
    const gpu::Pipeline *shadow = nullptr, *precise_shadow = nullptr;
    /// These leave the surface for the lighting pass. The last is null while views keep no history.
    const gpu::Pipeline *simple = nullptr, *opaque = nullptr, *opaque_with_motion = nullptr;
    /// It leaves a clear coat and a sheen beside the surface.
    const gpu::Pipeline* coats = nullptr;
    ShadedPipelines blended;
    /// The kind's number, to sort by.
    std::size_t rank = 0;
};

/// The resident that draws any kind of surface, without its layers and more slowly, by reading from uniforms what the
/// others have compiled in. Only what core WebGPU fixes in a pipeline still takes several: the topology, blending and
/// the attachments.
class GeneralMeshPipelines {
public:
    explicit GeneralMeshPipelines(gpu::Device& device) : device_(device) {}

    /// Starts compiling those that it lacks.
    const MeshPipelines& request(Topology topology, bool with_motion);
    void request_all(bool with_motion);

private:
    gpu::Device& device_;
    std::array<MeshPipelines, 3> by_topology_;
};

/// Has each kind's pipelines compiled in the background, and stands in for them until they are.
class MeshKinds {
public:
    explicit MeshKinds(gpu::Device& device) : device_(device) {}

    /// The result stays where it is, and `update` fills it in.
    const MeshPipelines& request(const MeshKind& kind);
    /// Once a frame, before drawing. A shader that is missing or has never compiled is replaced by a placeholder.
    void update(const ShaderFiles& files, bool with_motion, bool wait);

private:
    struct Entry {
        MeshPipelines own, placeholder, shown;
        bool requested = false, has_placeholder = false;
    };

    void compile(const MeshKind& kind, Entry& entry, const ShaderFiles& files);
    void choose(const MeshKind& kind, Entry& entry);

    gpu::Device& device_;
    std::map<MeshKind, Entry> entries_;
    bool with_motion_ = false;
};

}  // namespace tactus::render
