#pragma once

#include <optional>
#include <string>

#include <tactus/scene/transform.hpp>

namespace tactus {

/// Plays from the moment that it is spawned or added, and again from the start whenever it is added anew. With a
/// Transform it comes from there, and without one it goes straight to the speakers. Its fields may change as it plays.
///
/// When it ends it is removed, and its entity too if that has nothing else but a Transform, a Parent and Unsaved.
/// A simulated entity is never touched: its Sound stays, in silence.
struct Sound {
    /// A file, or a name given to `Assets::add`. While it is empty, the Sound waits.
    std::string path;
    bool loop = false;
    /// Keeps the file compressed and decodes it as it plays: for music.
    bool stream = false;
    float volume = 1;
    /// 2 is an octave up and twice as fast. It is held between 0.1 and 8.
    float pitch = 1;
    /// The name of a Bus of the Audio resource.
    std::string bus = "effects";
    /// When real voices run short, a higher priority wins, however quiet it is.
    int priority = 0;
    bool paused = false;
    /// The fade out starts when the Sound is removed, replaced or despawned, and plays on without its entity.
    float fade_in_seconds = 0, fade_out_seconds = 0;
    /// How far into the file it starts.
    float start_seconds = 0;
    /// In metres. It has its full volume within `radius`, falls off as radius over distance, and dies out at `range`.
    float radius = 5, range = 100;
    /// Scales the Doppler shift. 0 turns it off.
    float doppler = 1;

    friend bool operator==(const Sound&, const Sound&) = default;
    TACTUS_FIELDS(Sound, path | hint::sound, loop, stream, volume, pitch, bus, priority, paused, fade_in_seconds,
                  fade_out_seconds, start_seconds, radius, range, doppler)
};

/// Makes its entity a player's ears, facing its -Z. Without any, the cameras that share the window listen.
struct Listener {
    using Needs = Components<Transform>;
    TACTUS_FIELDS(Listener)
};

struct SoundState {
    /// How far into the file it is.
    double seconds = 0;
    /// Whether it has a real voice. Otherwise it keeps time silently.
    bool real = false;
};

/// Empty if the entity has no sound, or it has ended. It depends on the device and the frame rate, so asking in a tick
/// is Misuse.
std::optional<SoundState> sound_state(const World& world, Entity entity);

}  // namespace tactus
