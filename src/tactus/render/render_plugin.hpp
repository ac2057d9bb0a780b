#pragma once

#include <string_view>

#include <tactus/frame/plugin.hpp>

namespace tactus {

namespace entries {
/// In Mutate, after the poses are final. It sends what changed to the GPU.
inline constexpr std::string_view cache_instances = "cache_instances";
/// In Output: the flow that publishes the RenderView, the five agents, and the drain that updates the RenderStats.
inline constexpr std::string_view render_view = "render_view";
inline constexpr std::string_view textures = "texture_pool";
inline constexpr std::string_view shadows = "shadows";
inline constexpr std::string_view bounce = "bounce_light";
inline constexpr std::string_view render = "render";
inline constexpr std::string_view post = "post";
inline constexpr std::string_view render_stats = "render_stats";
}  // namespace entries

/// Draws the world. It needs the ScenePlugin and the services Gpu and Assets, and adds the resources Sky, Fog, Picture
/// and RenderSettings and the services RenderStats and ShaderFiles.
class RenderPlugin final : public Plugin {
public:
    void install(World& world) override;
};

}  // namespace tactus
