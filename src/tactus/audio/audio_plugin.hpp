#pragma once

#include <string_view>

#include <tactus/audio/audio.hpp>
#include <tactus/audio/sound.hpp>
#include <tactus/frame/plugin.hpp>

namespace tactus {

namespace entries {
/// In Mutate, once the poses are known. It follows the Sounds and the listener, and removes those that have ended.
inline constexpr std::string_view track_sounds = "track_sounds";
/// In Output: the flow, the agent, and the drain that hands voices to the device.
inline constexpr std::string_view audio_view = "audio_view", audio = "audio", play_voices = "play_voices";
}  // namespace entries

/// Sounds, the listener and buses. It needs ScenePlugin and the Assets service. With no AudioDevice it is silent.
class AudioPlugin final : public Plugin {
public:
    void install(World& world) override;
    void shutdown(World& world) override;
};

}  // namespace tactus
