// The effects and the tune.
#include "art.hpp"
#include "art/tape.hpp"

namespace art {
namespace {

constexpr Voice marimba{}, bell{5, 3, 0.3F}, bass{5, 2, 0.6F}, whistle{3.2F, 2, 0.2F, 0, 0, 0.12F};
constexpr Voice kick{22, 2, 0, -160}, shaker{55, 1, 0, 0, 1};

SoundData tune() {
    constexpr float eighth = 0.225F;
    // A bar a row, in eighths, where 0 is a rest. The chords are F, D minor, B flat, C, and their neighbours.
    struct Bar {
        int root, third;
        std::array<int, 8> melody;
    };
    constexpr Bar bars[] = {
        {41, 4, {72, 0, 77, 0, 81, 79, 77, 0}}, {38, 3, {74, 0, 77, 0, 81, 0, 0, 0}},
        {46, 4, {82, 0, 81, 79, 0, 77, 74, 0}}, {36, 4, {76, 0, 79, 0, 72, 0, 0, 0}},
        {41, 4, {72, 0, 77, 0, 81, 79, 77, 0}}, {45, 3, {76, 0, 81, 0, 84, 0, 0, 81}},
        {46, 4, {82, 81, 79, 0, 74, 0, 76, 0}}, {41, 4, {77, 0, 0, 0, 0, 0, 77, 81}},
        {46, 4, {86, 0, 0, 82, 0, 77, 82, 0}},  {41, 4, {84, 0, 0, 81, 0, 77, 81, 0}},
        {43, 3, {82, 0, 79, 0, 74, 77, 79, 0}}, {38, 3, {81, 0, 0, 77, 74, 0, 77, 81}},
        {46, 4, {86, 0, 0, 82, 0, 77, 82, 86}}, {45, 3, {84, 0, 81, 0, 76, 0, 81, 0}},
        {43, 3, {79, 0, 82, 81, 79, 0, 77, 0}}, {36, 4, {79, 0, 0, 0, 76, 0, 74, 0}},
    };
    Tape tape(eighth * 8 * std::size(bars));
    float start = 0;
    for (const auto& [root, third, melody] : bars) {
        for (int beat = 0; beat < 8; ++beat, start += eighth) {
            const float swung = start + (beat % 2 == 1 ? 0.03F : 0);
            if (melody[beat] != 0) {
                tape.note(swung, melody[beat], 0.17F, whistle).note(swung + 3 * eighth, melody[beat], 0.04F, whistle);
            }
            if (beat == 0 || beat == 3 || beat == 4) tape.note(swung, root + (beat == 4 ? 7 : 0), 0.2F, bass);
            if (beat % 4 == 0) tape.note(swung, 50, 0.18F, kick);
            if (beat % 4 == 2) {
                for (const int step : {0, third, 7}) tape.note(swung, root + 24 + step, 0.06F, marimba);
            }
            tape.note(swung, 115, beat % 2 == 1 ? 0.025F : 0.012F, shaker);
        }
    }
    return tape.sound();
}

}  // namespace

Named<SoundData> sounds() {
    const Voice knock{30, 3, 0.6F, -20, 0.35F};
    return {
        {"tune", tune()},
        {"jump", Tape(0.45F).note(0, 64, 0.35F, {16, 2, 0.4F, 110}).sound()},
        {"step", Tape(0.15F).note(0, 72, 0.16F, {50, 1, 0, -60, 0.85F}).sound()},
        {"land", Tape(0.3F).note(0, 52, 0.5F, {26, 2, 0.2F, -90, 0.5F}).sound()},
        {"spin", Tape(0.65F).note(0, 76, 0.4F, {11, 1, 0, 90, 1}).sound()},
        {"star", Tape(0.9F).run({88, 95}, 0.07F, 0.24F, {9, 2, 0.4F}).sound()},
        {"smash", Tape(0.6F).note(0, 84, 0.4F, {14, 1, 0, -60, 1}).run({55, 62, 51, 58}, 0.045F, 0.3F, knock).sound()},
        {"squish", Tape(0.6F).run({70, 77}, 0.07F, 0.35F, {15, 2, 0.5F, -120}).sound()},
        {"hurt", Tape(0.8F).run({69, 63}, 0.11F, 0.3F, {11, 3, 0.9F, -30}).sound()},
        {"fall", Tape(1.5F).note(0, 84, 0.3F, {5, 2, 0.2F, -36}).sound()},
        {"spring", Tape(1.2F).note(0, 50, 0.45F, {6, 2, 0.7F, 45, 0, 2.5F}).sound()},
        {"crumble", Tape(0.7F).run({60, 66, 57, 64, 55, 61}, 0.07F, 0.3F, {28, 1, 0, 0, 0.9F}).sound()},
        {"checkpoint", Tape(1.7F).run({77, 81, 84, 89}, 0.08F, 0.2F, bell).sound()},
        {"victory", Tape(3.3F).run({72, 77, 81, 84, 81, 84, 89, 93}, 0.13F, 0.19F, {3, 3, 0.3F}).sound()},
    };
}

}  // namespace art
