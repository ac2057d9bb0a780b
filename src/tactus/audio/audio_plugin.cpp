#include <tactus/audio/audio_plugin.hpp>
#include <tactus/audio/detail/audio_agent.hpp>
#include <tactus/audio/detail/playbacks.hpp>
#include <tactus/audio/sound.hpp>
#include <tactus/core/workers.hpp>
#include <tactus/frame/quality.hpp>
#include <tactus/frame/schedule.hpp>
#include <tactus/frame/telemetry.hpp>
#include <tactus/frame/time.hpp>
#include <tactus/scene/scene_plugin.hpp>

namespace tactus {
namespace {

const Enrolment<Sound, Listener> audio_components;

/// The mixer has a thread of its own, but not a core: it takes its time from the engine's threads, which have one each.
/// That time is in the frame's already. Putting it down to the agent tells the governor what a cheaper level would
/// save.
void charge_for_mixing(World& world, float load) {
    auto& quality = world.resource<Quality>();
    const double seconds = load * to_seconds(quality.frame_interval()) / world.resource<Workers>().threads();
    quality.charge(entries::audio, from_seconds(seconds));
}

/// Moves every sound on by the device's clock, and hands the real voices to the device. The two happen together so that
/// the cursors are fresh, however long the rest of the frame takes.
class VoiceDrain {
public:
    explicit VoiceDrain(World& world)
        : sounds_(world.resource<Telemetry>().gauge("sounds")),
          voices_(world.resource<Telemetry>().gauge("real_voices")),
          load_(world.resource<Telemetry>().gauge("mixer_load")) {}

    void operator()(World& world, const audio::RealVoices& real) {
        auto& playbacks = world.resource<audio::Playbacks>();
        auto& device = world.resource<AudioDevice>();
        const audio::Status status = device.poll();
        playbacks.advance(seconds_since_last_mix(status, world.resource<Time>().raw_delta));

        mix_.time = status.time;
        mix_.hrtf = real.hrtf && world.resource<Audio>().headphones.value_or(status.headphones);
        mix_.voices.clear();
        mix_.voices.reserve(audio::most_voices);
        for (audio::Playback& playback : playbacks.all()) playback.real = false;
        for (const audio::Audible& sound : real.sounds) {
            audio::Playback& playback = playbacks.all()[sound.playback];
            playback.real = true;
            if (playback.over()) continue;
            mix_.voices.push_back({.id = playback.voice,
                                   .data = playback.asset.share(),
                                   .cursor = playback.cursor,
                                   .gain = sound.gain,
                                   .pitch = playback.pitch,
                                   .loop = playback.sound.loop,
                                   .from_start = playback.from_start,
                                   .spatial = playback.spatial,
                                   .position = sound.position});
        }
        device.play(mix_);
        playbacks.retire();
        playbacks.mixer_load = status.load;

        charge_for_mixing(world, status.load);
        sounds_.set(static_cast<double>(playbacks.all().size()));
        voices_.set(static_cast<double>(mix_.voices.size()));
        load_.set(status.load);
    }

private:
    double seconds_since_last_mix(const audio::Status& status, double frame_seconds) {
        constexpr double longest_wait_seconds = 0.5;
        if (status.state == audio::Status::State::playing) return to_seconds(status.time - mix_.time);
        if (status.state != audio::Status::State::opening) return frame_seconds;
        seconds_opening_ += frame_seconds;
        return seconds_opening_ < longest_wait_seconds ? 0 : frame_seconds;
    }

    audio::Mix mix_;
    double seconds_opening_ = 0;
    Gauge &sounds_, &voices_, &load_;
};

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
    schedule.add_drain<audio::RealVoices>(std::string(entries::play_voices), VoiceDrain(world))
        .after(entries::audio)
        .priority(drain_priority);
}

void AudioPlugin::shutdown(World& world) {
    if (!world.resource<audio::Playbacks>().all().empty()) world.resource<AudioDevice>().play({});
}

}  // namespace tactus
