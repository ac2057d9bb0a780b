#include <tactus/audio/audio_plugin.hpp>
#include <tactus/audio/detail/playbacks.hpp>
#include <tactus/audio/detail/voice_drain.hpp>
#include <tactus/core/workers.hpp>
#include <tactus/ecs/world.hpp>
#include <tactus/frame/quality.hpp>
#include <tactus/frame/telemetry.hpp>
#include <tactus/frame/time.hpp>

namespace tactus::audio {
namespace {

/// The mixer has a thread of its own, but not a core: it takes its time from the engine's threads, which have one each.
/// That time is in the frame's already. Putting it down to the agent tells the governor what a cheaper level would
/// save.
void charge_for_mixing(World& world, float load) {
    auto& quality = world.resource<Quality>();
    const double seconds = load * to_seconds(quality.frame_interval()) / world.resource<Workers>().threads();
    quality.charge(entries::audio, from_seconds(seconds));
}

}  // namespace

VoiceDrain::VoiceDrain(World& world)
    : sounds_(world.resource<Telemetry>().gauge("sounds")),
      voices_(world.resource<Telemetry>().gauge("real_voices")),
      load_(world.resource<Telemetry>().gauge("mixer_load")) {}

double VoiceDrain::seconds_since_last_mix(const Status& status, double frame_seconds) {
    constexpr double longest_wait_seconds = 0.5;
    if (status.state == Status::State::playing) return to_seconds(status.time - mix_.time);
    if (status.state != Status::State::opening) return frame_seconds;
    seconds_opening_ += frame_seconds;
    return seconds_opening_ < longest_wait_seconds ? 0 : frame_seconds;
}

void VoiceDrain::operator()(World& world, const RealVoices& real) {
    auto& playbacks = world.resource<Playbacks>();
    auto& device = world.resource<AudioDevice>();
    const Status status = device.poll();
    playbacks.advance(seconds_since_last_mix(status, world.resource<Time>().raw_delta));

    mix_.time = status.time;
    mix_.hrtf = real.hrtf && world.resource<Audio>().headphones.value_or(status.headphones);
    mix_.voices.clear();
    mix_.voices.reserve(most_voices);
    for (Playback& playback : playbacks.all()) playback.real = false;
    for (const Audible& sound : real.sounds) {
        Playback& playback = playbacks.all()[sound.playback];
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

}  // namespace tactus::audio
