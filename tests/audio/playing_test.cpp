#include <cmath>
#include <limits>

#include <tactus/scene/unsaved.hpp>

#include "studio.hpp"
#include "support/misuse.hpp"

namespace tactus::tests {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

struct Playing : testing::Test, Studio {};

struct Score {
    int points = 0;
};

TEST_F(Playing, AOneShotIsHeardWholeFromItsFirstSampleAndRemovesItself) {
    const auto sound = assets.add("noise", noise(2000));
    const Entity entity = world.spawn(Sound{"noise"});
    run(10);
    EXPECT_LT(largest_difference(Samples(left).first(2000), sound->samples), 1e-6);
    EXPECT_EQ(left, right);
    EXPECT_EQ(loudness(Samples(left).subspan(2000)), 0);
    EXPECT_FALSE(world.alive(entity));
    EXPECT_THAT(log, ElementsAre());
}

TEST_F(Playing, AnEntityThatIsMoreThanASoundOutlivesIt) {
    assets.add("blip", tone(400, 0.01));
    const Entity player = world.spawn(Sound{"blip"}, Transform{}, Score{});
    const Entity pivot = world.spawn(Sound{"blip"}, Transform{}), unsaved = world.spawn(Sound{"blip"}, Unsaved{});
    const Entity arm = world.spawn(Parent{pivot}), step = world.spawn(Sound{"blip"}, Parent{player});
    run(8);
    EXPECT_TRUE(world.alive(player) && world.alive(pivot) && world.alive(arm));
    EXPECT_FALSE(world.alive(step) || world.alive(unsaved));
    EXPECT_EQ(world.count<Sound>(), 0);
}

TEST_F(Playing, ASoundAddedAgainStartsAgainEvenJustAsItEnds) {
    assets.add("blip", tone(400, 0.1));
    const Entity entity = world.spawn(Sound{"blip"});
    while (sound_state(world, entity)) run(1);
    world.add(entity, Sound{"blip"});
    run(4);
    EXPECT_NEAR(sound_state(world, entity).value().seconds, 3.0 / 60, 1e-6);
    world.add(entity, Sound{"blip"});
    run(1);
    EXPECT_EQ(sound_state(world, entity).value().seconds, 0);
}

TEST_F(Playing, StereoKeepsItsSidesAndALoopHasNoSeam) {
    const auto sound = assets.add("noise", noise(777, 2));
    world.spawn(Sound{.path = "noise", .loop = true, .volume = 0.5F});
    run(8);
    for (std::size_t i = 0; i < left.size(); ++i) {
        ASSERT_NEAR(left[i], sound->samples[i % 777 * 2] / 2, 1e-6) << i;
        ASSERT_NEAR(right[i], sound->samples[i % 777 * 2 + 1] / 2, 1e-6) << i;
    }
}

TEST_F(Playing, PitchSetsTheFrequencyAndTheLengthAtAnySampleRate) {
    for (const std::uint32_t sample_rate : {8000, 44100, 192'000}) {
        assets.add("tone", tone(400, 0.5, 0.5, sample_rate));
        const Entity entity = world.spawn(Sound{.path = "tone", .pitch = 1.5F});
        listen();
        EXPECT_NEAR(frequency(left), 600, 0.1) << sample_rate;
        run(9);
        EXPECT_TRUE(world.alive(entity));
        run(7);
        EXPECT_FALSE(world.alive(entity));
    }
}

TEST_F(Playing, BusesAndTheMasterVolumeMultiplyAndABusPausesItsSounds) {
    assets.add("low", tone(200));
    assets.add("high", tone(900));
    world.spawn(Sound{.path = "low", .loop = true, .bus = "music"});
    const Entity effect = world.spawn(Sound{.path = "high", .loop = true, .volume = 0.8F});
    audio().bus("music").volume = 0.25F;
    audio().volume = 0.5F;
    listen();
    EXPECT_NEAR(amplitude_at(left, 200), 0.5 * 0.25 * 0.5, 1e-4);
    EXPECT_NEAR(amplitude_at(left, 900), 0.5 * 0.8 * 0.5, 1e-4);

    audio().bus("effects").paused = true;
    listen();
    EXPECT_NEAR(amplitude_at(left, 200), 0.5 * 0.25 * 0.5, 1e-4);
    EXPECT_NEAR(amplitude_at(left, 900), 0, 1e-4);
    EXPECT_NEAR(sound_state(world, effect).value().seconds, 10.0 / 60, 1e-6);
}

TEST_F(Playing, APausedSoundGoesOnFromWhereItStopped) {
    const auto sound = assets.add("noise", noise(rate));
    const Entity entity = world.spawn(Sound{.path = "noise", .start_seconds = 0.25F});
    run(3);
    world.get<Sound>(entity).paused = true;
    listen();
    EXPECT_EQ(loudness(left), 0);
    world.get<Sound>(entity).paused = false;
    listen();
    EXPECT_LT(largest_difference(left, Samples(sound->samples).subspan(rate / 4 + 7 * block, left.size())), 1e-6);
}

TEST_F(Playing, ASoundFadesInAndFadesOutAfterItsEntityIsGone) {
    assets.add("steady", SoundData{.samples = {1}});
    const Entity entity =
        world.spawn(Sound{.path = "steady", .loop = true, .fade_in_seconds = 0.5F, .fade_out_seconds = 1});
    run(60);
    world.despawn(entity);
    run(70);
    const auto at = [&](double seconds) { return left[static_cast<std::size_t>(seconds * rate)]; };
    EXPECT_NEAR(at(0.25), 0.5, 0.08);
    EXPECT_EQ(at(0.9), 1);
    EXPECT_NEAR(at(1.5), 0.5, 0.04);
    EXPECT_EQ(at(2.1), 0);
    EXPECT_LT(roughness(left), 1e-4);
}

TEST_F(Playing, NoChangeToASoundClicks) {
    assets.add("hum", tone(70));
    assets.add("other", tone(90));
    const Entity entity = world.spawn(Sound{.path = "hum", .loop = true});
    const auto change = [&](auto Sound::* field, auto value) {
        run(4);
        world.get<Sound>(entity).*field = value;
    };
    change(&Sound::volume, 0.1F);
    change(&Sound::volume, 1.0F);
    change(&Sound::paused, true);
    change(&Sound::paused, false);
    change(&Sound::pitch, 1.3F);
    change(&Sound::path, "other");
    run(4);
    EXPECT_LT(roughness(left), 0.01);
    listen();
    EXPECT_NEAR(frequency(left), 90 * 1.3, 0.1);
}

TEST_F(Playing, AMissingFileIsReportedOnceHoweverOftenItIsPlayed) {
    for (int i = 0; i < 3; ++i) {
        const Entity entity = world.spawn(Sound{"nowhere.ogg"});
        run(20);
        EXPECT_FALSE(world.alive(entity));
    }
    EXPECT_THAT(log, ElementsAre(AllOf(HasSubstr("nowhere.ogg"), HasSubstr("no such file"))));
    EXPECT_EQ(loudness(left), 0);
}

TEST_F(Playing, ALoopPlaysTheNewDataAfterAReload) {
    world.spawn(Sound{.path = "late", .loop = true});
    run(3);
    for (const double hertz : {300, 500}) {
        assets.add("late", tone(hertz, 30 / hertz));
        listen();
        EXPECT_NEAR(frequency(left), hertz, 0.1);
    }
}

TEST_F(Playing, ASoundWithABadNumberIsNamedOnceAndTheOthersPlayOn) {
    assets.add("tone", tone(300));
    assets.add("bad", tone(700));
    world.spawn(Sound{"tone"});
    const Entity bad = world.spawn(Sound{.path = "bad", .pitch = std::nanf("")}, Transform{});
    listen();
    EXPECT_NEAR(loudness(left), 0.5 / std::sqrt(2), 1e-4);
    EXPECT_THAT(log, ElementsAre(AllOf(HasSubstr(to_string(bad)), HasSubstr("pitch"))));
}

TEST_F(Playing, ExtremeNumbersNeverSpoilTheMix) {
    assets.add("tone", tone(300));
    const Entity entity = world.spawn(Sound{}, Transform::at({1, 0, 0}));
    run(2);
    for (const auto field : {&Sound::volume, &Sound::pitch, &Sound::fade_in_seconds, &Sound::fade_out_seconds,
                             &Sound::start_seconds, &Sound::radius, &Sound::range, &Sound::doppler}) {
        for (const float value : {0.0F, 1e-40F, 1e38F, std::numeric_limits<float>::infinity()}) {
            Sound sound{.path = "tone", .loop = true};
            sound.*field = value;
            world.add(entity, sound);
            run(3);
        }
    }
    EXPECT_TRUE(std::isfinite(loudness(left)));
    EXPECT_THAT(log, ElementsAre());
}

TEST(SoundAndTheSimulation, SoundsStartedInTicksLeaveItAsItWouldBeWithoutThem) {
    const auto play = [](bool with_sound, int level) {
        Studio studio;
        World& world = studio.world;
        studio.assets.add("blip", tone(400, 0.02));
        studio.set_level(level);
        studio.audio().volume = with_sound ? 1 : 0;
        const Entity first = world.spawn(Simulated{}, Transform{}, Sound{"blip"});
        world.spawn(Simulated{}, Transform{}, Sound{.path = "blip", .loop = true});
        std::vector<Entity> order;
        studio.schedule
            .add("game",
                 [&](World& all) {
                     if (with_sound) all.spawn(Sound{"blip"}, Parent{first});
                     all.spawn(Simulated{}, Transform{});
                     all.each([&](Entity entity, const Transform&) { order.push_back(entity); });
                 })
            .in(phases::tick);
        const Location before = world.locate(first).value();
        studio.run(20);
        EXPECT_EQ(world.locate(first).value().bits, before.bits);
        EXPECT_FALSE(sound_state(world, first));
        EXPECT_EQ(loudness(studio.left) > 0, with_sound);
        return std::pair{world.state_hash(), order};
    };
    EXPECT_EQ(play(false, Studio::few), play(true, Studio::many));
}

TEST_F(Playing, ATickMayNotAskHowFarASoundIs) {
    const Entity entity = world.spawn(Sound{"any"});
    EXPECT_THAT(refusal([&] { world.run_tick([&] { sound_state(world, entity); }); }), HasSubstr(to_string(entity)));
}

}  // namespace
}  // namespace tactus::tests
