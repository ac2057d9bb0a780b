#include <cmath>
#include <future>
#include <memory>

#include <gmock/gmock.h>

#include <tactus/control/governor.h>

namespace {

using testing::HasSubstr;

struct CInterface : testing::Test {
    std::unique_ptr<tactus_governor, decltype(&tactus_governor_destroy)> owner{tactus_governor_create(16, 0.003),
                                                                               tactus_governor_destroy};
    tactus_governor* governor = owner.get();
};

TEST_F(CInterface, TheShortWayAdapts) {
    const tactus_level levels[] = {{0, 0, 1}, {1, 0, 2}, {2, 0, 4}};
    ASSERT_EQ(tactus_governor_add_knob(governor, "post", levels, 3), 0);
    int level = -1;
    for (int frame = 0; frame < 60; ++frame) {
        const double workload = 1;
        tactus_governor_think(governor, frame / 60.0);
        tactus_governor_choose(governor, &workload, &level);
        const tactus_knob_sample sample{level, workload, 0, 5 * levels[level].gpu_ms};
        tactus_governor_report(governor, &sample, 1, 1);
    }
    EXPECT_EQ(level, 1);
    EXPECT_NEAR(tactus_governor_budget(governor).predicted.gpu_ms, 11, 0.2);
}

TEST_F(CInterface, TheWholeInterfaceSteersExplainsAndReplays) {
    const tactus_full_level levels[] = {{"low", 0, {}, {0, 1}}, {"high", 1, {}, {0, 4}}};
    const tactus_knob knob{"lights", levels, 2};
    ASSERT_EQ(tactus_governor_add_full_knob(governor, &knob), 0);
    tactus_full_level kept{};
    ASSERT_TRUE(tactus_governor_get_level(governor, 0, 1, &kept));
    EXPECT_STREQ(kept.name, "high");

    int level = -1;
    tactus_workload workload{0, 1};
    for (int frame = 0; frame < 30; ++frame) {
        tactus_governor_think(governor, frame / 60.0);
        tactus_governor_choose_full(governor, &workload, &level);
        const tactus_sample sample{level, workload};
        const tactus_frame_report report{&sample, {1, 1 + levels[level].second_cost.gpu_ms}, TACTUS_GPU_TOTAL};
        tactus_governor_report_full(governor, &report);
    }
    EXPECT_EQ(level, 1);
    workload.second = 8;
    tactus_governor_revise(governor, &workload, &level);
    EXPECT_EQ(level, 0);

    tactus_decision journal[4];
    ASSERT_EQ(tactus_governor_journal(governor, 0, journal, 4), 2);
    char text[28];
    EXPECT_GT(tactus_governor_explain(governor, &journal[1], text, sizeof text), sizeof text);
    EXPECT_STREQ(text, "lights high → low: GPU pr");

    ASSERT_TRUE(tactus_governor_pin(governor, 0, 0) && tactus_governor_replay(governor, journal, 1));
    tactus_governor_choose_full(governor, nullptr, &level);
    EXPECT_EQ(level, 1);
}

TEST_F(CInterface, APresetStaysWithinTheLimits) {
    const tactus_level levels[] = {{0, 0, 1}, {1, 0, 2}, {2, 0, 400}};
    tactus_governor_add_knob(governor, "post", levels, 3);
    tactus_governor_set_floor(governor, 0, 1);
    const double workload = 1;
    int level = -1;
    for (const auto& [preset, expected] : {std::pair(TACTUS_PRESET_MAX, 2), {TACTUS_PRESET_MIN, 1}}) {
        ASSERT_TRUE(tactus_governor_set_preset(governor, preset));
        tactus_governor_choose(governor, &workload, &level);
        EXPECT_EQ(level, expected);
    }
    EXPECT_FALSE(tactus_governor_set_preset(governor, 3));
}

TEST_F(CInterface, RunRatesAndTheGpusHeatLeaveLessRoom) {
    const tactus_level levels[] = {{0, 0, 1}, {1, 0, 6}, {2, 0, 13}};
    tactus_governor_add_knob(governor, "post", levels, 3);
    int frame = 0;
    const auto settled_level = [&] {
        int level = -1;
        for (const int end = frame + 600; frame < end; ++frame) {
            const double workload = 1;
            tactus_governor_think(governor, frame / 60.0);
            tactus_governor_choose(governor, &workload, &level);
            const tactus_knob_sample sample{level, workload, 0, levels[level].gpu_ms};
            tactus_governor_report(governor, &sample, 1, 0);
        }
        return level;
    };
    EXPECT_EQ(settled_level(), 2);

    const tactus_conditions conditions = tactus_governor_no_conditions();
    tactus_governor_set_gpu_temperature(governor, 89, 90);
    tactus_governor_set_conditions(governor, &conditions);
    EXPECT_EQ(settled_level(), 1);

    ASSERT_TRUE(tactus_governor_set_run_rate(governor, 0, 180));
    EXPECT_EQ(settled_level(), 0);
    EXPECT_FALSE(tactus_governor_set_run_rate(governor, 0, -1));
}

TEST_F(CInterface, ItsOwnThreadCallsTheHook) {
    struct Context {
        std::promise<void> called;
        int calls = 0;
    } context;
    const auto hook = [](void* pointer) {
        if (auto& seen = *static_cast<Context*>(pointer); ++seen.calls == 2) seen.called.set_value();
    };
    const std::future<void> called = context.called.get_future();
    tactus_conditions conditions = tactus_governor_no_conditions();
    conditions.on_battery = 1;
    tactus_governor_set_conditions(governor, &conditions);
    ASSERT_TRUE(tactus_governor_start_thread(governor, hook, &context));
    EXPECT_FALSE(tactus_governor_start_thread(governor, nullptr, nullptr));
    called.wait();
    tactus_governor_stop_thread(governor);
    EXPECT_DOUBLE_EQ(tactus_governor_think_interval_seconds(governor), 0.1);
}

TEST_F(CInterface, BadArgumentsAreRefusedWithAReason) {
    for (const double frame_ms : {0.0, -1.0, double(NAN)}) EXPECT_EQ(tactus_governor_create(frame_ms, 0.01), nullptr);
    EXPECT_THAT(tactus_governor_last_error(), HasSubstr("frame_rate"));
    const tactus_level level{0, -1, 0};
    EXPECT_EQ(tactus_governor_add_knob(governor, nullptr, &level, 1), -1);
    EXPECT_EQ(tactus_governor_add_knob(governor, "post", nullptr, 1), -1);
    EXPECT_EQ(tactus_governor_add_knob(governor, "post", &level, -1), -1);
    EXPECT_EQ(tactus_governor_add_knob(governor, "post", &level, 1'000'000), -1);
    EXPECT_EQ(tactus_governor_add_knob(governor, "post", &level, 1), -1);
    EXPECT_THAT(tactus_governor_last_error(), HasSubstr("'post' has a guess"));
    EXPECT_FALSE(tactus_governor_load_profile(governor, "/"));
    EXPECT_THAT(tactus_governor_last_error(), HasSubstr("cannot be read"));
    const tactus_decision stranger{.knob = 5};
    EXPECT_EQ(tactus_governor_explain(governor, &stranger, nullptr, 0), 0);

    tactus_governor_choose(nullptr, nullptr, nullptr);
    tactus_governor_report(governor, nullptr, NAN, -1);
    tactus_governor_think(nullptr, 0);
    tactus_governor_think(governor, 0);
    EXPECT_FALSE(tactus_governor_pin(nullptr, 0, 0) || tactus_governor_set_settings(governor, nullptr));
}

}  // namespace
