#include <algorithm>
#include <cmath>
#include <utility>

#include <tactus/assets/assets.hpp>
#include <tactus/audio/detail/playbacks.hpp>
#include <tactus/core/log.hpp>
#include <tactus/ecs/world.hpp>
#include <tactus/frame/time.hpp>
#include <tactus/scene/camera.hpp>
#include <tactus/scene/parent.hpp>
#include <tactus/scene/unsaved.hpp>

namespace tactus::audio {
namespace {

/// A device starts a voice up to one of its blocks late. A sound lasts this much past its end, so that it is not cut.
constexpr double lateness_seconds = 0.05;
constexpr float lowest_pitch = 0.1F, highest_pitch = 8;
/// OpenAL steps through at most ten frames for each that it mixes.
constexpr float most_frames_a_second = 480'000;
constexpr std::size_t most_kept_samples = 8 << 20;

/// The name of a field that is negative or not a number, or null.
const char* bad_field(const Sound& sound) {
    for (const auto& [name, value] : {std::pair{"volume", sound.volume},
                                      {"pitch", sound.pitch},
                                      {"fade_in_seconds", sound.fade_in_seconds},
                                      {"fade_out_seconds", sound.fade_out_seconds},
                                      {"start_seconds", sound.start_seconds},
                                      {"radius", sound.radius},
                                      {"range", sound.range},
                                      {"doppler", sound.doppler}}) {
        if (!(value >= 0)) return name;
    }
    return nullptr;
}

template <class... Ts>
std::size_t count_of(const PageView& page) {
    return (std::size_t{page.has<Ts>()} + ...);
}

}  // namespace

bool Playback::over() const {
    if (!entity && (fade <= 0 || !running())) return true;
    if (voice == 0 || !past_end()) return false;
    return !real || cursor - static_cast<double>(asset->frames()) >= lateness_seconds * frames_a_second;
}

Playbacks::Playbacks(World& world) : world_(world), audio_(world.resource<Audio>()) {
    // A tick that is run again starts no sound twice, and `track` sees which are left at the end.
    const auto added = [this](World& all, Entity entity) {
        if (all.is_new_effect(entity, all.get<const Sound>(entity).path)) begin(entity);
    };
    const auto removing = [this](World& all, Entity entity) {
        if (!all.repeating_tick()) release(entity);
    };
    world.add_hooks<Sound>({.added = added, .removing = removing});
    world.add_to_snapshots([this]() -> Restorer {
        return [this, earlier = all_, ended = ended_] {
            return_to(earlier);
            ended_ = ended;
        };
    });
}

void Playbacks::return_to(std::vector<Playback> earlier) {
    std::erase_if(earlier, [](const Playback& playback) { return !playback.entity; });
    for (Playback& playback : earlier) {
        if (const Playback* now = find(playback.entity); now && now->sound.path == playback.sound.path) {
            playback = *now;
        } else {
            playback.version = 0;  // as after a reload, it gets a new voice and goes on from its cursor
            playback.real = playback.from_start = false;
        }
    }
    all_ = std::move(earlier);
    ended_.reserve(all_.capacity());
    places_ = {};
    for (std::uint32_t place = 0; place < all_.size(); ++place) place_of(all_[place].entity) = place + 1;
}

std::uint32_t& Playbacks::place_of(Entity entity) {
    std::vector<std::uint32_t>& places = places_[entity.simulated()];
    if (entity.slot() >= places.size()) places.resize(entity.slot() + 1);
    return places[entity.slot()];
}

const Playback* Playbacks::find(Entity entity) const {
    const std::vector<std::uint32_t>& places = places_[entity.simulated()];
    if (entity.slot() >= places.size() || places[entity.slot()] == 0) return nullptr;
    const Playback& playback = all_[places[entity.slot()] - 1];
    return playback.entity == entity ? &playback : nullptr;
}

void Playbacks::begin(Entity entity) {
    release(entity);
    adopt(all_.emplace_back(Playback{.entity = entity}), std::as_const(world_).get<Sound>(entity));
    ended_.reserve(all_.capacity());
    place_of(entity) = static_cast<std::uint32_t>(all_.size());
}

void Playbacks::release(Entity entity) {
    if (find(entity)) release(all_[place_of(entity) - 1]);
}

void Playbacks::release(Playback& playback) {
    if (find(playback.entity) == &playback) place_of(playback.entity) = 0;
    playback.entity = {};
    if (playback.sound.fade_out_seconds == 0) playback.fade = 0;
}

void Playbacks::follow_rollback() {
    for (std::uint32_t place = 0; place < all_.size(); ++place) {
        Playback& playback = all_[place];
        if (!playback.entity.simulated()) continue;
        const Playback* newest = find(playback.entity);
        if (!world_.has<Sound>(playback.entity) || (newest && newest != &playback)) {
            release(playback);
        } else {
            place_of(playback.entity) = place + 1;
        }
    }
    world_.each([&](Entity entity, const Sound& sound, With<Simulated>) {
        if (sound.loop && !find(entity)) begin(entity);
    });
}

void Playbacks::adopt(Playback& playback, const Sound& sound) {
    if (sound.path != playback.sound.path || sound.stream != playback.sound.stream) {
        playback.asset = {};
        if (!sound.path.empty())
            playback.asset = world_.resource<Assets>().sound(sound.path, sound.stream).without_waiting();
        playback.version = playback.voice = 0;
    }
    playback.bus = &audio_.bus(sound.bus);
    playback.sound = sound;
    const char* bad = bad_field(sound);
    if (!bad) return;
    playback.sound = {.path = sound.path, .loop = sound.loop, .stream = sound.stream, .volume = 0};
    if (playback.warned) return;
    playback.warned = true;
    world_.resource<Log>().warning("the sound '{}' of {} is silent, because its {} is negative or not a number",
                                   sound.path, to_string(playback.entity), bad);
}

void Playbacks::bind_data(Playback& playback) {
    const SoundData& data = *playback.asset;
    if (data.is_decoding && data.is_decoding()) return;
    // After a reload it goes on from where it was.
    if (playback.voice == 0) {
        const double start = std::min<double>(playback.sound.start_seconds, 1e9) * data.sample_rate;
        playback.cursor = std::round(start);
        playback.frames_a_second = 0;
        playback.from_start = start == 0;
        playback.fade = playback.sound.fade_in_seconds > 0 ? 0 : 1;
    }
    playback.version = playback.asset.version();
    playback.voice = ++voices_made_;
    keep_loaded(playback.asset);
}

/// A game holds no handle between two jumps, yet the second should not wait for a load, nor repeat a load's error.
void Playbacks::keep_loaded(const Asset<SoundData>& asset) {
    if (asset->open_stream || std::ranges::contains(kept_, asset)) return;
    kept_.push_back(asset);
    std::size_t samples = 0;
    for (const Asset<SoundData>& kept : kept_) samples += kept->samples.size();
    for (; samples > most_kept_samples; kept_.pop_front()) samples -= kept_.front()->samples.size();
}

void Playbacks::track() {
    if (rollbacks_seen_ != world_.rollbacks()) {
        rollbacks_seen_ = world_.rollbacks();
        follow_rollback();
    }
    remove_ended_sounds();
    if (all_.empty()) {
        listeners_.clear();
        return;
    }
    const World& world = world_;
    const float seconds = world.resource<Time>().raw_delta;
    listeners_.follow(world, seconds);

    for (Playback& playback : all_) {
        const Pose* pose = nullptr;
        if (playback.entity && !world.has<Sound>(playback.entity)) release(playback);
        if (playback.entity) {
            if (const Sound& sound = world.get<Sound>(playback.entity); sound != playback.sound) adopt(playback, sound);
            pose = world.find<Pose>(playback.entity);
            playback.spatial = pose != nullptr;
        }
        if (playback.spatial) playback.motion.follow(pose ? pose->position() : playback.motion.position(), seconds);
        const bool new_data = playback.asset && playback.asset.version() != playback.version;
        if (new_data && (playback.entity || playback.voice != 0)) bind_data(playback);
        if (playback.voice == 0) continue;

        const Sound& sound = playback.sound;
        const float shift = playback.spatial
                                ? doppler_shift(playback.motion, listeners_.nearest(playback.motion.position()).motion,
                                                sound.doppler, audio_.speed_of_sound)
                                : 1;
        const float highest = most_frames_a_second / static_cast<float>(playback.asset->sample_rate);
        playback.pitch = std::clamp(sound.pitch * shift, lowest_pitch, std::min(highest_pitch, highest));
    }
}

void Playbacks::advance(double seconds) {
    for (Playback& playback : all_) {
        if (playback.voice == 0) continue;
        const SoundData& data = *playback.asset;
        const Sound& sound = playback.sound;
        const double played = playback.frames_a_second > 0 ? seconds : 0;
        playback.cursor += played * playback.frames_a_second;
        playback.frames_a_second = playback.running() ? double{playback.pitch} * data.sample_rate : 0;
        if (playback.cursor > 0 && (!playback.real || playback.cursor > lateness_seconds * playback.frames_a_second)) {
            playback.from_start = false;
        }
        if (sound.loop) playback.cursor = data.looped(playback.cursor);
        if (played == 0) continue;
        const float fade_seconds = playback.entity ? sound.fade_in_seconds : sound.fade_out_seconds;
        const float faded = fade_seconds > 0 ? static_cast<float>(played) / fade_seconds : 1;
        playback.fade = std::clamp(playback.fade + (playback.entity ? faded : -faded), 0.0F, 1.0F);
    }
}

void Playbacks::retire() {
    for (std::size_t i = all_.size(); i-- > 0;) {
        Playback& playback = all_[i];
        if (!playback.over()) continue;
        if (playback.entity) {
            place_of(playback.entity) = 0;
            if (!playback.entity.simulated()) ended_.push_back(playback.entity);
        }
        if (&playback != &all_.back()) {
            playback = std::move(all_.back());
            if (playback.entity) place_of(playback.entity) = static_cast<std::uint32_t>(i + 1);
        }
        all_.pop_back();
    }
}

void Playbacks::remove_ended_sounds() {
    for (const Entity entity : ended_) {
        if (!world_.has<Sound>(entity) || find(entity)) continue;
        const PageView page = world_.page(world_.locate(entity)->page());
        const bool bare =
            page.components() == count_of<Sound, Unsaved, Parent, Transform, Pose, detail::HierarchyLink>(page);
        if (bare && children(world_, entity).empty()) {
            world_.despawn(entity);
        } else {
            world_.remove<Sound>(entity);
        }
    }
    ended_.clear();
}

}  // namespace tactus::audio

std::optional<tactus::SoundState> tactus::sound_state(const World& world, Entity entity) {
    if (world.in_tick())
        misuse("a tick asked for the sound_state of {}, which differs from run to run", to_string(entity));
    const audio::Playback* playback = world.resource<audio::Playbacks>().find(entity);
    if (!playback) return std::nullopt;
    if (playback->voice == 0) return SoundState{.seconds = playback->sound.start_seconds};
    const SoundData& data = *playback->asset;
    return SoundState{std::min(playback->cursor / data.sample_rate, data.seconds()), playback->real};
}
