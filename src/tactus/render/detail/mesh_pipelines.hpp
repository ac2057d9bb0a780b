#pragma once

#include <array>
#include <map>

#include <tactus/assets/model_data.hpp>
#include <tactus/gpu/device.hpp>
#include <tactus/render/render_stats.hpp>
#include <tactus/render/shader_files.hpp>

namespace tactus::render {

using Shading = RenderStats::Shading;

inline constexpr WGPUTextureFormat shadow_format = WGPUTextureFormat_Depth16Unorm;

/// Group 2 of the mesh shaders.
const gpu::GroupLayout& material_layout();

/// What a surface's pipelines are specialised for.
struct MeshKind {
    Topology topology = Topology::triangles;
    AlphaMode alpha = AlphaMode::opaque;
    bool double_sided = false, textured = false;
    /// Whether an opaque surface is also drawn with an opacity under 1.
    bool translucent = false;
    bool animated = false;
    std::string shader;

    /// With the last three left as they are.
    static MeshKind of(const ModelData& model, const PrimitiveData& primitive);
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
    const gpu::Pipeline *depth = nullptr, *shadow = nullptr;
    ShadedPipelines opaque, blended;
    /// The kind's number, to sort by.
    std::size_t rank = 0;
};

/// The resident that draws any kind of surface, more slowly, by reading from uniforms what the others have compiled in.
/// Only what core WebGPU fixes in a pipeline still takes several: the topology, blending and the attachments.
struct GeneralMeshPipelines {
    explicit GeneralMeshPipelines(gpu::Device& device);

    std::array<MeshPipelines, 3> by_topology;
};

/// Has each kind's pipelines compiled in the background, and stands in for them until they are.
class MeshKinds {
public:
    explicit MeshKinds(gpu::Device& device) : device_(device) {}

    /// The result stays where it is, and `update` fills it in.
    const MeshPipelines& request(const MeshKind& kind);
    /// Once a frame, before drawing. A shader that is missing or has never compiled is replaced by a placeholder.
    void update(const ShaderFiles& files, bool wait);

private:
    struct Entry {
        MeshPipelines own, placeholder, shown;
        bool requested = false, has_placeholder = false;
    };

    void compile(const MeshKind& kind, Entry& entry, const ShaderFiles& files);
    void choose(const MeshKind& kind, Entry& entry);

    gpu::Device& device_;
    std::map<MeshKind, Entry> entries_;
};

}  // namespace tactus::render
