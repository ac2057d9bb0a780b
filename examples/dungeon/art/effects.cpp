// The sound effects, each layered from a few instruments and set in a stone room.
#include "art.hpp"
#include "art/tape.hpp"

namespace art {
namespace {

constexpr Voice thump{18, 2, 0.5F, -70}, boom{6, 1.5F, 0.6F, -22, 0.25F}, knock{42, 2.7F, 0.7F, -15, 0.25F};
constexpr Voice chime{6, 2.76F, 0.35F}, clink{16, 2.4F, 0.6F}, clank{15, 2.83F, 1, 0, 0.2F}, bubble{28, 2, 0.1F, 130};
constexpr Drone horn{0.04F, 0.25F, 0.62F, 0.06F, 0.05F};

/// Long enough that nothing comes round to the start.
Tape blank() { return Tape(4); }

/// A recording, with the length and the loudness that it is to have.
struct Take {
    Tape tape;
    float seconds, peak;
};

/// Strikes at uneven times, which grow quieter.
Tape clatter(int strikes, float seconds, int lowest_pitch, const Voice& voice) {
    Tape tape = blank();
    for (int i = 0; i < strikes; ++i) {
        const float part = (static_cast<float>(i) + 0.7F * hashed(i, lowest_pitch)) / static_cast<float>(strikes);
        tape.note(part * seconds, lowest_pitch + static_cast<int>(14 * hashed(i, strikes)), 0.5F - 0.35F * part, voice);
    }
    return tape;
}

Tape fanfare() {
    Tape tape = blank();
    float start = 0;
    for (const int pitch : {57, 62, 66, 69, 66}) {
        tape.hold(start, 0.08F, pitch, 0.3F, horn);
        start += pitch == 69 ? 0.3F : 0.15F;
    }
    for (const int pitch : {50, 62, 66, 69, 74}) tape.hold(start, 0.8F, pitch, 0.17F, horn);
    return tape.note(0, 43, 0.4F, boom)
        .note(start, 43, 0.6F, boom)
        .note(start, 86, 0.2F, chime)
        .rush(start, 1, 0.1F, {6000, 4000});
}

Tape dirge() {
    constexpr Drone low_horn{0.1F, 0.45F, 0.5F, 0.08F, 0.08F};
    return blank()
        .hold(0, 0.25F, 57, 0.3F, low_horn)
        .hold(0.35F, 0.25F, 53, 0.3F, low_horn)
        .hold(0.7F, 0.25F, 52, 0.3F, low_horn)
        .hold(1.05F, 0.6F, 50, 0.3F, low_horn)
        .hold(1.05F, 0.6F, 38, 0.3F, low_horn)
        .note(1.05F, 50, 0.4F, {3, 2.4F, 0.8F});
}

}  // namespace

Named<SoundData> effects() {
    constexpr Drone growl{0.12F, 0.5F, 0.82F, 0.5F, 0.4F, -4, 0.7F}, squeal{0.01F, 0.04F, 0.3F, 0.1F, 1.2F, 30};
    constexpr Drone grunt{0.012F, 0.12F, 0.68F, 0.2F, 0, -28, 0.3F}, creak{0.06F, 0.08F, 0.8F, 0.02F, 0.3F, 18, 0.9F};
    Named<Take> takes;
    const auto record = [&](const char* name, float seconds, float peak, Tape tape = blank()) -> Tape& {
        return takes.emplace(name, Take{std::move(tape), seconds, peak}).first->second.tape;
    };
    record("swing", 0.3F, 0.5F)
        .rush(0, 0.24F, 1, {500, 2400, 0.4F, 2.5F})
        .rush(0.03F, 0.22F, 0.5F, {900, 250, 0.3F, 2});
    record("hit", 0.28F, 0.8F).note(0, 54, 0.8F, thump).rush(0, 0.13F, 0.8F, {2600, 600}).note(0, 69, 0.3F, knock);
    record("bones", 0.52F, 0.65F, clatter(10, 0.36F, 72, knock)).rush(0, 0.08F, 0.4F, {3200, 1500});
    record("squeak", 0.3F, 0.4F).hold(0, 0.05F, 95, 0.4F, squeal).hold(0.1F, 0.08F, 98, 0.3F, squeal);
    record("hurt", 0.35F, 0.75F)
        .note(0, 50, 0.7F, thump)
        .hold(0.01F, 0.11F, 57, 0.5F, grunt)
        .rush(0, 0.16F, 0.4F, {1300, 600});
    record("shoot", 0.3F, 0.6F)
        .note(0, 76, 0.5F, knock)
        .note(0.005F, 55, 0.6F, {20, 3, 1.2F, -14})
        .rush(0.01F, 0.22F, 0.35F, {4200, 1400, 0.1F, 3});
    record("fire", 0.55F, 0.6F, clatter(7, 0.35F, 100, {150, 1, 0, 0, 1}))
        .rush(0, 0.5F, 1, {250, 900, 0.18F})
        .rush(0, 0.4F, 0.3F, {1500, 3500, 0.2F})
        .note(0, 45, 0.3F, boom);
    record("blast", 0.9F, 0.85F)
        .note(0, 43, 0.9F, boom)
        .rush(0, 0.9F, 1, {900, 70, 0.008F, 0.7F})
        .rush(0, 0.3F, 0.6F, {3500, 700});
    record("slam", 0.8F, 0.85F, clatter(8, 0.5F, 58, knock))
        .note(0, 40, 1.6F, boom)
        .note(0, 52, 1, thump)
        .rush(0, 0.6F, 1, {500, 60, 0.01F});
    record("dash", 0.34F, 0.5F).rush(0, 0.32F, 1, {1500, 350, 0.25F, 1.4F}).rush(0, 0.2F, 0.2F, {5000, 2500, 0.3F});
    record("coin", 0.36F, 0.4F).run({95, 100}, 0.06F, 0.4F, clink);
    record("pickup", 0.55F, 0.55F)
        .run({74, 81, 86}, 0.065F, 0.4F, {10, 2, 0.5F})
        .rush(0, 0.12F, 0.12F, {1500, 4000, 0.3F});
    record("chest", 1, 0.65F)
        .note(0, 62, 0.5F, clank)
        .hold(0.05F, 0.22F, 52, 0.2F, creak)
        .note(0.36F, 55, 0.5F, knock)
        .note(0.38F, 81, 0.25F, chime)
        .note(0.46F, 86, 0.25F, chime)
        .note(0.54F, 90, 0.25F, chime);
    record("gate", 1.2F, 0.75F, clatter(14, 0.8F, 58, clank))
        .rush(0, 1, 0.7F, {160, 260, 0.4F, 2})
        .note(0.85F, 47, 1, thump)
        .note(0.85F, 53, 0.6F, clank);
    record("drink", 0.75F, 0.55F)
        .run({58, 61, 65}, 0.13F, 0.6F, bubble)
        .note(0.38F, 81, 0.15F, chime)
        .note(0.44F, 86, 0.15F, chime);
    record("smash", 0.5F, 0.8F, clatter(8, 0.3F, 55, knock)).rush(0, 0.25F, 0.6F, {2800, 700}).note(0, 50, 0.6F, thump);
    record("roar", 1.35F, 0.85F)
        .hold(0, 0.75F, 40, 0.6F, growl)
        .hold(0.03F, 0.7F, 47, 0.35F, growl)
        .rush(0, 1.3F, 0.6F, {800, 380, 0.25F, 3})
        .rush(0, 1.2F, 0.25F, {1700, 1000, 0.2F, 4});
    record("shrine", 1.3F, 0.6F)
        .run({74, 78, 81, 86, 88}, 0.1F, 0.3F, chime)
        .hold(0, 0.6F, 62, 0.16F, {})
        .hold(0, 0.6F, 69, 0.12F, {});
    record("victory", 2.3F, 0.8F, fanfare());
    record("defeat", 2.2F, 0.7F, dirge());
    record("click", 0.09F, 0.35F).note(0, 81, 0.5F, {70, 2.7F, 0.5F, 0, 0.2F});

    Named<SoundData> sounds;
    for (auto& [name, take] : takes)
        sounds[name] = take.tape.reverberate(0.22F, 0.7F).cut(take.seconds).normalise(take.peak).sound();
    return sounds;
}

}  // namespace art
