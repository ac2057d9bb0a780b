#include <cmath>

#include <gmock/gmock.h>

#include "game.hpp"

namespace tactus::control {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

struct Steering : testing::Test, Game {
    Steering() {
        add(ladder("shadows", 8, {0, 1.44}));
        add(ladder("post", 8, {0, 1.44}));
        play(3);
    }
    static constexpr int shadows = 0, post = 1;
};

TEST_F(Steering, APinHoldsAtOnceAndTheOthersMakeRoom) {
    EXPECT_TRUE(governor.pin(shadows, 7));
    EXPECT_EQ(play_frames(1).late, 0);
    EXPECT_THAT(governor.levels(), ElementsAre(7, 1));
    EXPECT_THAT(governor.explain(governor.journal(governor.decision_count() - 2)[0]), HasSubstr("set by the game"));
    governor.unpin(shadows);
    play(2);
    EXPECT_THAT(governor.levels(), ElementsAre(4, 4));
}

TEST_F(Steering, FloorsAndCeilingsHoldUnderAnyLoad) {
    governor.set_floor(shadows, 2);
    governor.set_ceiling(post, 5);
    slowdown.gpu_ms = 20;
    play(3);
    EXPECT_THAT(governor.levels(), ElementsAre(2, 0));
    slowdown.gpu_ms = 0.1;
    play(3);
    EXPECT_THAT(governor.levels(), ElementsAre(7, 5));
}

TEST_F(Steering, APresetStaysWithinTheLimitsAndLeavesThem) {
    governor.set_floor(shadows, 2);
    governor.set_ceiling(shadows, 3);
    governor.pin(post, 1);
    const auto levels_under = [&](Preset preset) {
        governor.set_preset(preset);
        play(1);
        return std::pair(level(shadows), level(post));
    };
    EXPECT_EQ(levels_under(Preset::min), std::pair(2, 1));
    EXPECT_EQ(levels_under(Preset::max), std::pair(3, 1));
    EXPECT_EQ(levels_under(Preset::automatic), std::pair(3, 1));
    governor.unpin(post);
    EXPECT_EQ(levels_under(Preset::min), std::pair(2, 0));
    slowdown.gpu_ms = 10;
    EXPECT_EQ(levels_under(Preset::max), std::pair(3, 7));
    EXPECT_EQ(governor.budget().rate_divisor, 1);
}

TEST_F(Steering, WeightsMoveTheTime) {
    governor.set_weight(post, 10);
    play(2);
    EXPECT_EQ(level(post), 7);
}

TEST_F(Steering, AnnouncedLoadIsMetForAsLongAsItWasAnnounced) {
    governor.announce(shadows, {4}, 30);
    play_frames(1);
    EXPECT_LE(level(shadows), 1);
    play_frames(29);
    EXPECT_LE(level(shadows), 1);
    play(2);
    EXPECT_THAT(governor.levels(), ElementsAre(4, 4));

    governor.reserve({0, 8});
    other.gpu_ms += 8;
    EXPECT_EQ(play_frames(1).late, 0);
}

TEST_F(Steering, RevisingLeavesSettledKnobsAlone) {
    governor.choose(workloads);
    governor.settle(shadows);
    workloads[post].first = 2;
    EXPECT_THAT(governor.revise(workloads), ElementsAre(4, 1));
    EXPECT_EQ(governor.journal().back().revision, 1);
}

TEST_F(Steering, TheFrameRateMayChangeWhileRunning) {
    governor.set_settings({.frame_rate = 30});
    play(1);
    EXPECT_THAT(governor.levels(), ElementsAre(7, 7));
    governor.set_settings({.frame_rate = 120});
    EXPECT_LE(play(1).late, 6);
    EXPECT_EQ(level(shadows) + level(post), 2);
}

TEST_F(Steering, AKnobMayJoinLater) {
    const int late = add(ladder("crowd", 10, {2, 0}));
    EXPECT_EQ(play(1).late, 0);
    EXPECT_EQ(level(late), 6);
}

TEST_F(Steering, BadArgumentsAreRefusedAndChangeNothing) {
    EXPECT_FALSE(governor.pin(2, 0) || governor.pin(0, 8) || governor.set_floor(-1, 0) || governor.set_ceiling(0, -1));
    EXPECT_FALSE(governor.set_weight(0, NAN) || governor.set_weight(0, -1) || governor.settle(2) || governor.unpin(2));
    EXPECT_FALSE(governor.announce(0, {NAN}) || governor.reserve({-1, 0}) || governor.set_settings({.frame_rate = 0}));
    EXPECT_EQ(play(1).changes, 0);
}

TEST(Knobs, AFaultIsNamed) {
    Governor governor;
    governor.add_knob(ladder("shadows", 32, {1, 1}));
    const auto refusal = [&](const Knob& knob) -> std::string {
        try {
            return std::to_string(governor.add_knob(knob));
        } catch (const std::invalid_argument& error) {
            return error.what();
        }
    };
    EXPECT_EQ(refusal(ladder("shadows", 2, {})), "the knob 'shadows' has been added already");
    EXPECT_THAT(refusal(ladder("post", 0, {})), HasSubstr("from 1 to 32 levels"));
    EXPECT_THAT(refusal(ladder("post", 33, {})), HasSubstr("from 1 to 32 levels"));
    EXPECT_THAT(refusal(ladder("post", 2, {NAN, 0})), HasSubstr("guess"));
    EXPECT_THAT(refusal({"post", {{.quality = INFINITY}}}), HasSubstr("quality"));
    EXPECT_THAT(refusal({"post", {{}}, {"post"}}), HasSubstr("itself"));
    while (governor.knob_count() < max_knobs) governor.add_knob(ladder(std::to_string(governor.knob_count()), 2, {}));
    EXPECT_THAT(refusal(ladder("post", 2, {})), HasSubstr("64"));
    EXPECT_THAT([] { Governor({.late_share = 2}); },
                testing::ThrowsMessage<std::invalid_argument>(HasSubstr("late_share")));
}

TEST(Knobs, TheMemoryLimitIsNeverPassed) {
    constexpr std::uint64_t mebibyte = 1 << 20;
    Game game({.gpu_bytes_limit = 500 * mebibyte});
    for (const char* name : {"shadows", "textures"}) {
        Knob knob = ladder(name, 4, {0, 0.1});
        for (int i = 0; i < 4; ++i) knob.levels[i].gpu_bytes = 100 * mebibyte * (i + 1);
        game.add(knob);
    }
    game.script = [&] { EXPECT_LE(game.level(0) + game.level(1), 3); };
    game.play(2);
    EXPECT_EQ(game.level(0) + game.level(1), 3);
    game.governor.set_settings({.gpu_bytes_limit = 400 * mebibyte});
    game.play_frames(4);
    EXPECT_THAT(game.governor.levels(), ElementsAre(1, 1));
    EXPECT_THAT(game.governor.explain(game.governor.journal().back()),
                HasSubstr("GPU memory predicted 500.0 MiB of 400.0"));
}

TEST(Knobs, ALastResortRunsOnlyWhileNothingElseFits) {
    Game game;
    Knob render = ladder("render", 3, {0, 3});
    render.levels[0].last_resort = true;
    game.add(render);
    game.add(ladder("post", 8, {0, 1}));
    game.governor.set_weight(1, 100);
    for (const double slower : {1.8, 2.8, 1.8}) {
        game.slowdown.gpu_ms = slower;
        game.play(3);
        EXPECT_EQ(game.play(2).late, 0);
        EXPECT_EQ(game.level(0), slower > 2 ? 0 : 1);
        EXPECT_EQ(game.governor.budget().rate_divisor, 1);
    }
}

TEST(Journal, ReplaysExactlyWhateverTheTimings) {
    const auto run = [](Game& game) {
        std::vector<int> history;
        game.add_usual_knobs();
        game.script = [&] {
            history.insert(history.end(), game.governor.levels().begin(), game.governor.levels().end());
            if (history.size() > 2) {
                game.workloads[crowd].first = 1 + double(game.random() % 1000 < 20) + std::sin(game.seconds) / 2;
                history.push_back(game.governor.revise(game.workloads)[crowd]);
            }
        };
        game.play_frames(1000);
        return history;
    };
    Game original, copy;
    const std::vector<int> history = run(original);
    ASSERT_THAT(original.governor.journal(), testing::Contains(testing::Field(&Decision::revision, 1)));
    copy.slowdown = {3, 0.2};
    copy.governor.replay(original.governor.journal());
    EXPECT_EQ(run(copy), history);
    EXPECT_EQ(copy.governor.journal(), original.governor.journal());
    EXPECT_THROW(copy.governor.replay({{.frame = 2}, {.frame = 1}}), std::invalid_argument);
    EXPECT_THROW(copy.governor.replay({{.to = 10}}), std::invalid_argument);
}

TEST(Journal, KeepsTheNewestDecisions) {
    Governor governor;
    governor.add_knob(ladder("shadows", 2, {}));
    for (int frame = 0; frame < 10'000; ++frame) {
        governor.pin(0, frame % 2);
        governor.choose({});
    }
    EXPECT_EQ(governor.decision_count(), 10'000);
    EXPECT_EQ(governor.journal().size(), Governor::journal_capacity);
    EXPECT_THAT(governor.journal(9'999), ElementsAre(Decision{9'999, 0, 0, 1, Cause::game}));
}

}  // namespace
}  // namespace tactus::control
