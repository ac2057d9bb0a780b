// What the frames make of a device, on one that does as a test says.
#include <atomic>
#include <thread>

#include "studio.hpp"
#include "support/test_engine.hpp"

namespace tactus::tests {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using State = audio::Status::State;

struct ScriptedDevice final : AudioDevice {
    audio::Status poll() override {
        ++calls;
        return status;
    }
    void play(const audio::Mix& given) override {
        ++calls;
        mix = given;
    }

    audio::Status status;
    audio::Mix mix;
    int calls = 0;
};

struct SoundDevice : testing::Test, Studio {
    SoundDevice() : Studio(std::make_unique<ScriptedDevice>()) { assets.add("tone", tone(300, 2)); }
    double seconds_into(Entity entity) { return sound_state(world, entity).value().seconds; }
    ScriptedDevice& device = dynamic_cast<ScriptedDevice&>(services.get<AudioDevice>());
};

TEST_F(SoundDevice, IsLeftAloneWhileTheGameHasNoSound) {
    run(5);
    EXPECT_EQ(device.calls, 0);
    const Entity entity = world.spawn(Sound{"tone"});
    run(1);
    EXPECT_EQ(device.mix.voices.size(), 1);
    world.despawn(entity);
    run(1);
    EXPECT_EQ(device.mix.voices.size(), 0);
}

TEST_F(SoundDevice, TheFirstSoundWaitsForItToOpenButNotForLong) {
    device.status.state = State::opening;
    const Entity entity = world.spawn(Sound{"tone"});
    run(20);
    EXPECT_EQ(seconds_into(entity), 0);
    EXPECT_TRUE(device.mix.voices.at(0).from_start);
    run(40);
    EXPECT_NEAR(seconds_into(entity), 0.5, 0.04);
}

TEST_F(SoundDevice, SoundsKeepItsTimeOrTheFramesWhileItIsGone) {
    device.status = {.state = State::playing, .time = std::chrono::hours(24 * 365)};
    const Entity entity = world.spawn(Sound{"tone"});
    run(1);
    device.status.time += std::chrono::milliseconds(300);
    run(3);
    EXPECT_NEAR(seconds_into(entity), 0.3, 1e-6);
    device.status.state = State::silent;
    run(30);
    device.status.state = State::playing;
    run(1);
    EXPECT_NEAR(device.mix.voices.at(0).cursor, 0.8 * rate, 0.1);
}

TEST_F(SoundDevice, HrtfFollowsItsHeadphones) {
    set_level(hrtf);
    world.spawn(Sound{"tone"});
    for (const bool headphones : {true, false}) {
        device.status.headphones = headphones;
        run(1);
        EXPECT_EQ(device.mix.hrtf, headphones);
    }
}

TEST_F(SoundDevice, TheGovernorIsToldWhatMixingCosts) {
    device.status.load = 0.3F;
    for (int i = 0; i < 20; ++i) world.spawn(Sound{"tone"});
    run(1);
    const control::Sample& sample = quality.samples()[0];
    EXPECT_NEAR(sample.cost.cpu_ms, 0.3 * 1000 / 60, 1e-3);
    EXPECT_EQ(sample.workload.first + sample.workload.second, 20);
}

TEST_F(SoundDevice, AMixerThatCannotKeepUpGetsFewerVoices) {
    device.status.load = 0.9F;
    for (int i = 0; i < 20; ++i) world.spawn(Sound{"tone"});
    run(5);
    EXPECT_EQ(device.mix.voices.size(), 16);
    EXPECT_THAT(log, ElementsAre(HasSubstr("90% of a core")));
}

TEST(SoundInAnEngine, AHeadlessRunOpensNoDeviceAndItsSoundsEndOnTime) {
    TestEngine game({.bootstrap = provide_dry_gpu});
    World& world = game.world();
    EXPECT_TRUE(dynamic_cast<SilentAudioDevice*>(&world.resource<AudioDevice>()));
    world.resource<Assets>().add("tone", tone(300, 0.2));
    const Entity entity = world.spawn(Sound{"tone"});
    game.run(12);
    EXPECT_TRUE(world.alive(entity));
    game.run(6);
    EXPECT_FALSE(world.alive(entity));
}

TEST(SoundInAnEngine, TwoEnginesMixOnTheirOwnThreadsAndHearOnlyThemselves) {
    const auto bootstrap = [](Services& services) {
        provide_dry_gpu(services);
        services.adopt<AudioDevice>(LoopbackAudioDevice::open().value());
    };
    TestEngine low({.bootstrap = bootstrap}), high({.bootstrap = bootstrap});
    std::atomic<int> mixing = 2;
    std::vector<std::jthread> mixers;
    for (const auto& [game, hertz] : {std::pair{&low, 300.0}, {&high, 700.0}}) {
        World& world = game->world();
        world.resource<Assets>().add("tone", tone(hertz));
        world.spawn(Sound{.path = "tone", .loop = true}, Transform::at({0, 0, -1}));
        game->run();
        mixers.emplace_back(
            [&device = dynamic_cast<LoopbackAudioDevice&>(world.resource<AudioDevice>()), &mixing, hertz] {
                std::vector<float> samples(std::size_t{2} * rate / 10), left;
                for (int i = 0; i < 100; ++i) device.render(samples);
                for (std::size_t i = 0; i < samples.size(); i += 2) left.push_back(samples[i]);
                EXPECT_GT(amplitude_at(left, hertz), 0.2);
                EXPECT_LT(amplitude_at(left, 1000 - hertz), 1e-4);
                --mixing;
            });
    }
    while (mixing != 0) {
        low.run();
        high.run();
    }
}

}  // namespace
}  // namespace tactus::tests
