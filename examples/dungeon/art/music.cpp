// Two loops in D minor. The battle goes at twice the pace.
#include "art.hpp"
#include "art/tape.hpp"

namespace art {
namespace {

constexpr Voice harp{3.6F, 2, 0.55F}, toll{1.1F, 2.4F, 0.6F}, war_drum{9, 1.6F, 0.7F, -30, 0.2F};
constexpr Voice tom{16, 1.6F, 0.6F, -35, 0.25F}, rattle{45, 1, 0, 0, 1};
constexpr Drone strings{0.9F, 1.2F, 0.5F, 0.1F}, flute{0.09F, 0.3F, 0.28F, 0.02F, 0.12F};
constexpr Drone cello{0.015F, 0.08F, 0.7F, 0.08F}, brass{0.06F, 0.15F, 0.64F, 0.07F, 0.06F};

/// The melody is in eighths, where 0 holds the note before.
struct Bar {
    int root, third;
    std::array<int, 8> melody;
};

void play_melody(Tape& tape, const Bar& bar, float start, float eighth, float volume, const Drone& instrument) {
    for (int step = 0, end = 0; step < 8; step = end) {
        for (end = step + 1; end < 8 && bar.melody[end] == 0;) ++end;
        tape.hold(start + eighth * static_cast<float>(step), eighth * (static_cast<float>(end - step) - 0.3F),
                  bar.melody[step], volume, instrument);
    }
}

SoundData brooding() {
    constexpr float eighth = 0.46F;
    constexpr Bar bars[] = {
        {38, 3, {69, 0, 0, 74, 77, 0, 76, 74}},  {34, 4, {74, 0, 0, 0, 70, 0, 69, 70}},
        {43, 3, {67, 0, 0, 70, 74, 0, 72, 70}},  {33, 4, {69, 0, 0, 0, 0, 0, 64, 67}},
        {38, 3, {65, 0, 69, 74, 77, 0, 79, 81}}, {34, 4, {82, 0, 0, 81, 77, 0, 74, 0}},
        {39, 4, {75, 0, 0, 79, 75, 0, 74, 70}},  {33, 4, {73, 0, 0, 76, 69, 0, 0, 0}},
    };
    Tape tape(eighth * 8 * std::size(bars));
    float start = 0;
    for (const Bar& bar : bars) {
        play_melody(tape, bar, start, eighth, 0.13F, flute);
        for (const int interval : {0, 12, 19, 24 + bar.third})
            tape.hold(start, 7.5F * eighth, bar.root + interval, interval == 0 ? 0.1F : 0.045F, strings);
        if (bar.root == 38) tape.note(start, 50, 0.16F, toll);
        tape.note(start, 41, 0.22F, war_drum).note(start + 0.7F * eighth, 40, 0.12F, war_drum);
        for (const int interval : {12, 19, 24, 24 + bar.third, 31, 24 + bar.third, 24, 19}) {
            tape.note(start, bar.root + interval, 0.085F, harp);
            start += eighth;
        }
    }
    return tape.reverberate(0.45F, 2.6F).normalise(0.7F).sound();
}

SoundData battle() {
    constexpr float eighth = 0.23F;
    constexpr Bar bars[] = {
        {38, 3, {62, 0, 0, 62, 65, 0, 69, 0}}, {38, 3, {67, 0, 0, 65, 64, 0, 65, 0}},
        {34, 4, {62, 0, 0, 62, 65, 0, 70, 0}}, {33, 4, {69, 0, 0, 0, 0, 0, 64, 0}},
        {38, 3, {74, 0, 0, 69, 65, 0, 69, 0}}, {39, 4, {75, 0, 0, 70, 67, 0, 70, 0}},
        {34, 4, {74, 0, 0, 72, 70, 0, 65, 0}}, {33, 4, {69, 0, 0, 73, 76, 0, 73, 0}},
    };
    Tape tape(eighth * 8 * std::size(bars));
    float start = 0;
    for (const Bar& bar : bars) {
        play_melody(tape, bar, start, eighth, 0.15F, brass);
        tape.hold(start, 6 * eighth, bar.root + 24 + bar.third, 0.05F, strings);
        if (bar.root == 38) tape.rush(start, 1.2F, 0.07F, {6500, 3500, 0.005F});
        for (int step = 0; step < 8; ++step, start += eighth) {
            const bool accent = step % 3 == 0, fill = bar.root == 33 && step >= 4;
            tape.hold(start, 0.55F * eighth, bar.root + (accent ? 0 : 12), accent ? 0.17F : 0.1F, cello);
            tape.note(start, accent ? 43 : 55, accent ? 0.55F : 0.18F, accent ? war_drum : tom);
            if (step == 4) tape.rush(start, 0.2F, 0.25F, {2200, 1200});
            if (fill) tape.note(start + eighth / 2, 66 - 2 * step, 0.3F, tom);
            tape.note(start + eighth / 2, 112, 0.025F, rattle).note(start, 110, 0.04F, rattle);
        }
    }
    return tape.reverberate(0.22F, 1.4F).normalise(0.85F).sound();
}

}  // namespace

Named<SoundData> music() { return {{"music", brooding()}, {"battle", battle()}}; }

}  // namespace art
