#pragma once

#include <array>

#include <tactus/assets/model_data.hpp>
#include <tactus/gpu/device.hpp>
#include <tactus/render/render_stats.hpp>

namespace tactus::render {

using Shading = RenderStats::Shading;

inline constexpr WGPUTextureFormat shadow_format = WGPUTextureFormat_Depth16Unorm;

/// Every pipeline that one kind of surface needs at any quality level.
struct MeshPipelines {
    struct Kind {
        Topology topology = Topology::triangles;
        AlphaMode alpha = AlphaMode::opaque;
        bool double_sided = false, textured = false;
        /// Whether an opaque surface is also drawn with an opacity under 1.
        bool translucent = false;
        bool animated = false;
        std::string shader;

        friend auto operator<=>(const Kind&, const Kind&) = default;
    };

    /// A shader that does not compile is replaced by a placeholder.
    static MeshPipelines make(gpu::Device& device, const Kind& kind);

    /// Null where the kind has no use for them.
    const gpu::Pipeline *depth = nullptr, *shadow = nullptr;
    /// By Shading.
    std::array<const gpu::Pipeline*, 3> opaque{}, blended{};
};

}  // namespace tactus::render
