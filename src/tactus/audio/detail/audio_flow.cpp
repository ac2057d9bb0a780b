#include <algorithm>

#include <tactus/audio/detail/audio_flow.hpp>
#include <tactus/audio/detail/playbacks.hpp>
#include <tactus/ecs/world.hpp>

namespace tactus::audio {

const AudioView& AudioFlow::project(const World& world) {
    // From -80 dB to +24 dB.
    constexpr float faintest_gain = 1e-4F, loudest_gain = 16;
    const auto& playbacks = world.resource<Playbacks>();
    const float volume = world.resource<Audio>().volume;

    audible_.clear();
    audible_.reserve(playbacks.capacity());
    for (std::uint32_t index = 0; index < playbacks.all().size(); ++index) {
        const Playback& playback = playbacks.all()[index];
        if (!playback.running() || playback.asset->frames() == 0 || (playback.past_end() && !playback.real)) continue;
        const Sound& sound = playback.sound;
        float gain = volume * playback.bus->volume * sound.volume * playback.fade;
        Vec3 position{0};
        if (playback.spatial) {
            position = playbacks.listeners().relative(playback.motion.position());
            gain *= fall_off(glm::length(position), sound.radius, sound.range);
        }
        if (gain > faintest_gain) {
            audible_.push_back({index, sound.priority, std::min(gain, loudest_gain), position, playback.real});
        }
    }
    return view_ = {audible_, playbacks.all().size(), playbacks.mixer_load};
}

}  // namespace tactus::audio
