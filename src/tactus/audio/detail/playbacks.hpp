#pragma once

#include <array>
#include <deque>
#include <span>
#include <vector>

#include <tactus/assets/asset.hpp>
#include <tactus/assets/sound_data.hpp>
#include <tactus/audio/audio.hpp>
#include <tactus/audio/detail/listeners.hpp>
#include <tactus/audio/sound.hpp>

namespace tactus::audio {

/// One playing of a Sound. It is kept apart from the entities, so that nothing here ever writes to one.
struct Playback {
    /// Null once the Sound is gone, while it fades out.
    Entity entity;
    /// As it was last seen.
    Sound sound;
    const Bus* bus = nullptr;
    Asset<SoundData> asset;
    /// Of the data that it plays, and its id with the device. Both are 0 until that has loaded.
    std::uint64_t version = 0, voice = 0;

    Motion motion;
    bool spatial = false;
    /// With the Doppler shift.
    float pitch = 1;
    float fade = 1;

    /// In the data's frames, at the time of the last mix.
    double cursor = 0;
    /// How fast the cursor has moved since that mix.
    double frames_a_second = 0;
    /// Whether it was in that mix, and whether nothing of its start has been missed.
    bool real = false, from_start = false;
    bool warned = false;

    bool running() const { return voice != 0 && !sound.paused && !bus->paused; }
    bool past_end() const { return !sound.loop && cursor >= static_cast<double>(asset->frames()); }
    /// Whether it has ended or faded out.
    bool over() const;
};

/// The resource that keeps the place and the time of every sound, real or not.
class Playbacks {
public:
    /// Adds the hooks that start and stop them.
    explicit Playbacks(World& world);
    Playbacks(Playbacks&&) = delete;

    /// Catches up with the Sounds, their poses and their data.
    void track();
    /// Lets this much time pass.
    void advance(double seconds);
    /// Drops those that are over. Their Sounds go in the next `track`, when no view is borrowing their pages.
    void retire();

    std::span<Playback> all() { return all_; }
    std::span<const Playback> all() const { return all_; }
    std::size_t capacity() const { return all_.capacity(); }
    const Playback* find(Entity entity) const;
    const Listeners& listeners() const { return listeners_; }

    /// As `Status::load`, at the last mix.
    float mixer_load = 0;

private:
    void begin(Entity entity);
    void release(Entity entity);
    void release(Playback& playback);
    /// Ends the sounds of what is gone, and starts the loops of what has come back.
    void follow_rollback();
    /// Goes back to a snapshot's sounds. Those that are playing now as well, such as music, are not interrupted.
    void return_to(std::vector<Playback> earlier);
    void adopt(Playback& playback, const Sound& sound);
    void bind_data(Playback& playback);
    void keep_loaded(const Asset<SoundData>& asset);
    void remove_ended_sounds();
    /// The playback's index plus one, or 0.
    std::uint32_t& place_of(Entity entity);

    World& world_;
    Audio& audio_;
    std::vector<Playback> all_;
    /// By slot, for cosmetic and for simulated entities.
    std::array<std::vector<std::uint32_t>, 2> places_;
    std::vector<Entity> ended_;
    Listeners listeners_;
    std::uint64_t voices_made_ = 0, rollbacks_seen_ = 0;
    std::deque<Asset<SoundData>> kept_;
};

}  // namespace tactus::audio
