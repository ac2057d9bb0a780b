#include <algorithm>
#include <cmath>
#include <ctime>

#include <tactus/audio/detail/mixer.hpp>

namespace tactus::audio {
namespace {

constexpr std::size_t longest_block_frames = 1024;
/// 16 ms: too slow to click, and about a frame, so that a game's own fades have no steps.
constexpr int ramp_frames = 768;
/// The resampler reads ahead, and the HRTF rings on.
constexpr int tail_frames = 256;
/// All the voices can be fading out while as many others come in.
constexpr std::size_t channels_per_route = 2 * most_voices;
/// A block has about 10 ms, and starting decoders may take this much of it. The others wait for the next.
constexpr float decoders_ms_in_block = 4, opening_ms = 0.5F, seeking_ms = 2;
/// In metres. A sound that passes through the head spreads to both ears, and does not jump between them.
constexpr float source_radius = 0.2F;

std::unique_ptr<Context> open_stereo_loopback(ALCint mode) {
    return Context::open_loopback({ALC_FREQUENCY, mix_rate, ALC_FORMAT_CHANNELS_SOFT, ALC_STEREO_SOFT,
                                   ALC_FORMAT_TYPE_SOFT, ALC_FLOAT_SOFT, ALC_OUTPUT_MODE_SOFT, mode, ALC_MONO_SOURCES,
                                   ALCint{2 * channels_per_route}, 0});
}

template <std::size_t channels>
ALsizei pull_from_feed(void* feed, void* samples, ALsizei bytes) noexcept {
    static_cast<Feed*>(feed)->read({static_cast<float*>(samples), static_cast<std::size_t>(bytes) / sizeof(float)},
                                   channels);
    return bytes;
}

/// Unlike the wall's clock, it stands still while the thread is preempted.
double thread_seconds() {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) * 1e-9;
}

}  // namespace

Mixer::Mixer() {
    for (Mix& mix : mixes_.slots()) mix.voices.reserve(most_voices);
}

void Mixer::submit(const Mix& mix) {
    if (mix.voices.size() > most_voices) misuse("a mix has at most {} voices, not {}", most_voices, mix.voices.size());
    mixes_.post(mix);
}

Result<> Mixer::open() {
    plain_ = open_stereo_loopback(ALC_STEREO_BASIC_SOFT);
    if (!plain_) return fail("OpenAL cannot mix into memory");
    binaural_ = open_stereo_loopback(ALC_STEREO_HRTF_SOFT);
    if (binaural_ && binaural_->integer(ALC_HRTF_SOFT) == 0) binaural_ = nullptr;
    for (std::vector<Channel>& channels : channels_) channels.resize(channels_per_route);
    active_.reserve(routes * channels_per_route);
    return {};
}

void Mixer::render(std::span<float> samples) {
    const double started = thread_seconds(), covered = static_cast<double>(samples.size()) / 2 / mix_rate;
    if (samples.empty()) return;
    for (std::size_t done = 0; done < samples.size(); done += 2 * longest_block_frames) {
        render_block(samples.subspan(done, std::min(2 * longest_block_frames, samples.size() - done)));
    }
    constexpr double smoothing_seconds = 0.05;
    const double load = (thread_seconds() - started) / covered;
    load_ = static_cast<float>(std::lerp(double{load_}, load, std::min(1.0, covered / smoothing_seconds)));
}

void Mixer::render_block(std::span<float> samples) {
    const auto frames = static_cast<ALCsizei>(samples.size() / 2);
    // The mix is taken before the clock moves, so that it is never from the future.
    const Mix& mix = mixes_.latest();
    follow(mix, frames_.fetch_add(frames));

    alcRenderSamplesSOFT(plain_->device(), samples.data(), frames);
    if (!std::ranges::contains(active_, binaural, &Channel::route)) return;
    std::array<float, 2 * longest_block_frames> other;
    alcRenderSamplesSOFT(binaural_->device(), other.data(), frames);
    for (std::size_t i = 0; i < samples.size(); ++i) samples[i] += other[i];
}

void Mixer::follow(const Mix& mix, std::int64_t now) {
    using enum Channel::State;
    decoders_ms_left_ = decoders_ms_in_block;
    const double seconds_late = std::max(0.0, static_cast<double>(now) / mix_rate - to_seconds(mix.time));
    for (const Voice& voice : mix.voices) {
        const Route route = !voice.spatial ? flat : mix.hrtf && binaural_ ? binaural : panned;
        const auto found = std::ranges::find_if(
            active_, [&](const Channel* channel) { return channel->voice == voice.id && channel->state == playing; });
        Channel* channel = found != active_.end() ? *found : nullptr;
        if (!channel || channel->route != route) {
            if (Channel* started = start(voice, route, seconds_late)) channel = started;
        }
        if (channel) steer(*channel, voice);
    }
    std::erase_if(active_, [&](Channel* channel) {
        const bool dropped = !channel->wanted && channel->state == playing;
        channel->wanted = false;
        if (dropped) {
            channel->state = fading_out;
            channel->feed.ramp_to(0, ramp_frames * channel->speed);
            channel->silent_at = now + ramp_frames + tail_frames;
        }
        if (channel->state == fading_out && now >= channel->silent_at) stop(*channel);
        return channel->state == idle;
    });
}

Mixer::Channel* Mixer::start(const Voice& voice, Route route, double seconds_late) {
    const auto channel = std::ranges::find(channels_[route], Channel::State::idle, &Channel::state);
    if (channel == channels_[route].end()) return nullptr;
    const bool from_start = voice.from_start && !std::ranges::contains(active_, voice.id, &Channel::voice);
    if (voice.data->open_stream && (decoders_ms_left_ -= from_start ? opening_ms : seeking_ms) < 0) return nullptr;

    if (from_start) {
        channel->feed.start(voice.data, 0, voice.gain);
    } else {
        const double frame = voice.cursor + seconds_late * voice.pitch * voice.data->sample_rate;
        channel->feed.start(voice.data, static_cast<std::uint64_t>(std::llround(frame)), 0);
    }
    channel->state = Channel::State::playing;
    channel->route = route;
    channel->voice = voice.id;
    active_.push_back(&*channel);

    const Context::Use use(context_of(route));
    if (channel->source == 0) {
        // Every source has the mix's rate, and a sound's own goes into the pitch, so one source suits all sounds.
        channel->source = route == flat ? make_pulling_source(2, mix_rate, pull_from_feed<2>, &channel->feed)
                                        : make_pulling_source(1, mix_rate, pull_from_feed<1>, &channel->feed);
        if (route != flat) alSourcef(channel->source, AL_SOURCE_RADIUS, source_radius);
    }
    alSourcePlay(channel->source);
    return &*channel;
}

void Mixer::steer(Channel& channel, const Voice& voice) {
    const auto speed = static_cast<float>(double{voice.pitch} * voice.data->sample_rate / mix_rate);
    channel.wanted = true;
    channel.feed.loop = voice.loop;
    channel.feed.ramp_to(voice.gain, ramp_frames * speed);
    if (channel.speed == speed && channel.position == voice.position) return;
    channel.speed = speed;
    channel.position = voice.position;
    const Context::Use use(context_of(channel.route));
    alSourcef(channel.source, AL_PITCH, speed);
    alSource3f(channel.source, AL_POSITION, voice.position.x, voice.position.y, voice.position.z);
}

void Mixer::stop(Channel& channel) {
    const Context::Use use(context_of(channel.route));
    alSourceStop(channel.source);
    channel.feed.stop();
    channel.state = Channel::State::idle;
}

void Mixer::drop_voices() {
    for (Channel* channel : active_) stop(*channel);
    active_.clear();
    load_ = 0;
}

}  // namespace tactus::audio
