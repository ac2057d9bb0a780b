#include <random>

#include "studio.hpp"

namespace tactus::tests {
namespace {

struct Voices : testing::Test, Studio {
    /// Sounds that take voices and add nothing to the mix.
    std::vector<Entity> crowd(int count, int priority = 0) {
        assets.add("nothing", SoundData{.samples = std::vector<float>(1000)});
        std::vector<Entity> entities(count);
        for (Entity& entity : entities)
            entity = world.spawn(Sound{.path = "nothing", .loop = true, .priority = priority});
        return entities;
    }
    bool real(Entity entity) { return sound_state(world, entity).value().real; }
};

TEST_F(Voices, TheLeastAudibleGoSilentFirst) {
    for (int i = 0; i < 70; ++i) {
        const std::string name = text("tone {}", i);
        assets.add(name, tone(200 + 50 * i, 0.1));
        world.spawn(Sound{.path = name, .loop = true}, Transform::at({0, 0, -5 - i}));
    }
    for (const auto& [level, voices] : {std::pair{many, 64}, {few, 16}}) {
        set_level(level);
        listen();
        for (int i = 0; i < 70; ++i) EXPECT_EQ(amplitude_at(left, 200 + 50 * i) > 1e-3, i < voices) << i;
    }
}

TEST_F(Voices, PriorityBeatsLoudnessButNotSilence) {
    set_level(few);
    crowd(30);
    const Entity whisper = world.spawn(Sound{.path = "nothing", .loop = true, .volume = 0.01F, .priority = 1});
    const Entity far = world.spawn(Sound{.path = "nothing", .loop = true, .priority = 9}, Transform::at({500, 0, 0}));
    run(2);
    EXPECT_TRUE(real(whisper));
    EXPECT_FALSE(real(far));
}

TEST_F(Voices, TwoSoundsAboutAsLoudDoNotTradeTheLastVoice) {
    set_level(few);
    crowd(15, 1);
    const std::vector<Entity> rivals = crowd(2);
    for (int i = 0; i < 10; ++i) {
        world.get<Sound>(rivals[1]).volume = i % 2 == 0 ? 0.9F : 1.1F;
        run(1);
        ASSERT_TRUE(real(rivals[0]) && !real(rivals[1]));
    }
}

TEST_F(Voices, ASilencedVoiceComesBackAtTheRightSampleWhateverTheTiming) {
    constexpr std::size_t length = 10007;
    const auto sound = assets.add("noise", noise(length));
    world.spawn(Sound{.path = "noise", .loop = true});
    crowd(20, 1);
    run(1);
    std::minstd_rand random(1);
    for (int round = 0; round < 8; ++round) {
        set_level(few);
        // The frames and the device keep no step with each other.
        for (int i = 0; i < 6; ++i) {
            frame(std::chrono::milliseconds(random() % 40));
            record(500 + random() % 1500);
        }
        ASSERT_EQ(loudness(Samples(left).last(100)), 0);
        set_level(many);
        frame();
        record(2000);
        for (std::size_t i = left.size() - 1000; i < left.size(); ++i) {
            ASSERT_NEAR(left[i], sound->samples[i % length], 1e-6) << "round " << round;
        }
    }
}

TEST_F(Voices, ASilencedVoiceKeepsTimeAtItsOwnPitch) {
    Studio unbroken;
    for (Studio* studio : {static_cast<Studio*>(this), &unbroken}) {
        studio->assets.add("tone", tone(50, 2, 0.5, 44100));
        studio->world.spawn(Sound{.path = "tone", .pitch = 1.37F});
    }
    crowd(20, 1);
    set_level(few);
    run(30);
    unbroken.run(30);
    set_level(many);
    listen();
    unbroken.listen();
    // One sample of this tone is up to 0.0036.
    EXPECT_LT(largest_difference(left, unbroken.left), 0.003);
}

TEST_F(Voices, ASilencedOneShotEndsOnTime) {
    set_level(few);
    crowd(16, 1);
    assets.add("tone", tone(300, 0.24));
    const Entity entity = world.spawn(Sound{"tone"});
    run(15);
    EXPECT_TRUE(world.alive(entity));
    run(2);
    EXPECT_FALSE(world.alive(entity));
    EXPECT_EQ(loudness(left), 0);
}

TEST_F(Voices, LevelChangesDoNotClick) {
    audio().headphones = true;
    assets.add("hum", tone(70));
    world.spawn(Sound{.path = "hum", .loop = true}, Transform::at({1, 0, -2}));
    crowd(20, 1);
    listen();
    std::minstd_rand random(2);
    for (int i = 0; i < 40; ++i) {
        set_level(static_cast<int>(random() % 3));
        run(1 + static_cast<int>(random() % 4));
    }
    EXPECT_GT(loudness(right), 0.05);
    // Cutting this tone off would give about 0.2.
    EXPECT_LT(roughness(left), 0.002);
    EXPECT_LT(roughness(right), 0.002);
}

TEST_F(Voices, SwitchingHrtfLeavesNoGap) {
    audio().headphones = true;
    assets.add("noise", noise(rate));
    world.spawn(Sound{.path = "noise", .loop = true}, Transform::at({1, 0, -2}));
    for (const int level : {many, hrtf, many, hrtf}) {
        set_level(level);
        run(4);
    }
    const double usual = loudness(right);
    for (std::size_t i = 0; i + 100 <= right.size(); i += 100) {
        ASSERT_GT(loudness(Samples(right).subspan(i, 100)), usual / 3) << i;
    }
}

TEST_F(Voices, EveryVoiceCanBeReplacedInEveryFrame) {
    assets.add("steady", SoundData{.samples = {1.0F / 64}});
    std::vector<Entity> entities(64);
    for (Entity& entity : entities) entity = world.spawn(Sound{"steady"});
    for (int i = 0; i < 10; ++i) {
        for (const Entity entity : entities) world.add(entity, Sound{.path = "steady", .loop = true});
        run(1);
    }
    listen();
    EXPECT_NEAR(loudness(left), 1, 1e-4);
}

}  // namespace
}  // namespace tactus::tests
