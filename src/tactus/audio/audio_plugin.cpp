#include <tactus/audio/audio_plugin.hpp>
#include <tactus/audio/detail/playbacks.hpp>
#include <tactus/audio/detail/voice_drain.hpp>
#include <tactus/audio/sound.hpp>
#include <tactus/frame/schedule.hpp>
#include <tactus/scene/scene_plugin.hpp>

namespace tactus {
namespace {

const Enrolment<Sound, Listener> audio_components;

}  // namespace

void AudioPlugin::install(World& world) {
    world.services().provide_default<AudioDevice, SilentAudioDevice>();
    world.add_resource<Audio>();
    auto& playbacks = world.add_resource<audio::Playbacks>(world);

    auto& schedule = world.resource<Schedule>();
    schedule.add(std::string(entries::track_sounds), [&playbacks] { playbacks.track(); })
        .in(phases::mutate)
        .after(entries::propagate_transforms);
    schedule.add_flow<audio::AudioFlow>(std::string(entries::audio_view));
    schedule.add_agent<audio::AudioAgent>();
    schedule.add_drain<audio::RealVoices>(std::string(entries::play_voices), audio::VoiceDrain(world))
        .after(entries::audio)
        .priority(drain_priority);
}

void AudioPlugin::shutdown(World& world) {
    if (!world.resource<audio::Playbacks>().all().empty()) world.resource<AudioDevice>().play({});
}

}  // namespace tactus
