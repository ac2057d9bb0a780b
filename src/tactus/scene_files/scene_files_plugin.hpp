#pragma once

#include <string_view>

#include <tactus/frame/plugin.hpp>

namespace tactus {

namespace entries {
/// In Finalize. It reports saves that have failed, and moves preloads on.
inline constexpr std::string_view scene_files = "scene_files";
}  // namespace entries

/// The Scenes resource. It needs the ScenePlugin, and comes before the plugins whose state saved games hold.
class SceneFilesPlugin final : public Plugin {
public:
    void install(World& world) override;
    void shutdown(World& world) override;
};

}  // namespace tactus
