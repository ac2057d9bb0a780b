#include "saved_game.hpp"

namespace tactus::tests {
namespace {

using testing::IsEmpty;

class SavedPhysics : public testing::Test {
protected:
    static void lay_floor(World& world) { world.spawn(Transform::at({0, -0.5F, 0}), Collider::box({100, 1, 100})); }

    /// Saves the first run, and checks it, a load into it, and a load into another run.
    void check_each(const std::function<void(GameRun&)>& check) {
        first.save();
        check(first);
        first.load();
        check(first);
        GameRun second(folder);
        second.load();
        check(second);
        EXPECT_THAT(first.log, IsEmpty());
        EXPECT_THAT(second.log, IsEmpty());
    }

    ScratchFolder folder;
    GameRun first{folder, lay_floor};
    World& world = first.world();
};

TEST_F(SavedPhysics, AHingeAndASliderKeepTheirLimits) {
    const Entity door = world.spawn(Name{"Door"}, Transform::at({0.5F, 2, 0}), Collider::box({1, 2, 0.1F}), Body{}),
                 drawer = world.spawn(Name{"Drawer"}, Transform::at({9, 2, 0}), Collider::box({1, 1, 1}), Body{});
    Joint hinge = Joint::hinge(door, {}, {-0.5F, 0, 0}, {0, 1, 0}), slider = Joint::slider(drawer, {}, {1, 0, 0});
    hinge.min = slider.min = 0;
    hinge.max = slider.max = glm::radians(90.0F);
    world.spawn(hinge);
    world.spawn(slider);
    const auto drive = [](GameRun& game, float speed) {
        game.world().each([&](Joint& joint) {
            joint.motor_speed = speed;
            joint.motor_strength = 100;
        });
        game.run(120);
        return std::pair(glm::angle(game.get<Transform>("Door").rotation),
                         game.get<Transform>("Drawer").position.x - 9);
    };
    const auto are_at = [](float wanted) {
        return testing::Pair(testing::FloatNear(wanted, 0.03F), testing::FloatNear(wanted, 0.03F));
    };
    ASSERT_THAT(drive(first, 2), are_at(hinge.max));
    check_each([&](GameRun& game) {
        EXPECT_THAT(drive(game, 2), are_at(hinge.max));
        EXPECT_THAT(drive(game, -2), are_at(0));
    });
}

TEST_F(SavedPhysics, APlateStaysPressedByASleepingCrateUntilThatGoes) {
    world.spawn(Name{"Plate"}, Transform{}, Collider{.shape = Shape::box({3, 1, 3}), .sensor = true}, Plate{});
    const Entity crate = world.spawn(Name{"Crate"}, Transform::at({0, 0.6F, 0}), Collider::box({1, 1, 1}), Body{});
    world.spawn(Joint::distance(crate, {}, 0, 50));
    first.run(120);
    check_each([](GameRun& game) {
        game.run(5);
        EXPECT_TRUE(game.get<Body>("Crate").asleep);
        EXPECT_THAT(game.get<Plate>("Plate").inside, testing::ElementsAre(game.named("Crate")));
        game.get<Body>("Crate").velocity = {20, 0, 0};
        game.run(30);
        const Plate& plate = game.get<Plate>("Plate");
        EXPECT_THAT(plate.inside, IsEmpty());
        EXPECT_EQ(std::pair(plate.begins, plate.mistakes), std::pair(1, 0));
    });
}

TEST_F(SavedPhysics, AContactEndsIfItsBodyWentJustBeforeTheSave) {
    world.spawn(Name{"Plate"}, Transform{}, Collider{.shape = Shape::box({3, 1, 3}), .sensor = true}, Plate{});
    const Entity crate = world.spawn(Transform::at({0, 0.6F, 0}), Collider::box({1, 1, 1}), Body{});
    first.run(10);
    world.despawn(crate);
    check_each([](GameRun& game) {
        EXPECT_EQ(game.get<Plate>("Plate").inside.size(), 1U);
        game.run(2);
        EXPECT_THAT(game.get<Plate>("Plate").inside, IsEmpty());
        EXPECT_EQ(game.get<Plate>("Plate").mistakes, 0);
    });
}

TEST_F(SavedPhysics, GravityAndWaitingImpulsesComeBack) {
    const Entity ball = world.spawn(Name{"Ball"}, Transform::at({0, 9, 0}), Collider::sphere(1), Body{.damping = 0});
    world.resource<Physics>().set_gravity({0, 0, 6});
    world.resource<Physics>().add_impulse(ball, {3, 0, 0});
    check_each([](GameRun& game) {
        game.run(60);
        EXPECT_NEAR(glm::distance(game.get<Body>("Ball").velocity, Vec3(3, 0, 6)), 0, 0.01F);
        game.world().resource<Physics>().set_gravity({0, -1, 0});
    });
}

TEST_F(SavedPhysics, AJumpFromAMovingPlatformKeepsItsSpeed) {
    world.spawn(Transform::at({0, 2, 0}), Collider::box({9, 1, 9}),
                Body{.motion = Motion::kinematic, .velocity = {4, 0, 0}});
    world.spawn(Name{"Hero"}, Transform::at({0, 2.5F, 0}), Character{});
    first.run(10);
    first.get<Character>("Hero").jump = 5;
    first.run(5);
    check_each([](GameRun& game) {
        game.run(5);
        EXPECT_NEAR(game.get<Character>("Hero").velocity.x, 4, 0.01F);
    });
}

TEST_F(SavedPhysics, AnUnsavedHeroKeepsItsJointsAndContactsAndItsCameraFollows) {
    world.spawn(Name{"Plate"}, Transform{}, Collider{.shape = Shape::box({3, 1, 3}), .sensor = true}, Plate{});
    const Entity hero = world.spawn(Unsaved{}, Transform{}, Character{}),
                 pet = world.spawn(Name{"Pet"}, Transform::at({5, 0, 0}), Character{}),
                 camera = world.spawn(Unsaved{}, FollowCamera{pet});
    first.run(10);
    first.save();
    first.load();
    first.run(10);
    EXPECT_EQ(world.get<FollowCamera>(camera).target, first.named("Pet"));
    EXPECT_THAT(first.get<Plate>("Plate").inside, testing::ElementsAre(hero));
    teleport(world, hero, Transform::at({0, 0, 9}));
    first.run(10);
    first.load();
    first.run(3);
    EXPECT_THAT(first.get<Plate>("Plate").inside, IsEmpty());
    EXPECT_EQ(first.get<Plate>("Plate").mistakes, 0);
}

TEST_F(SavedPhysics, ASleeperFallsIfAPatchTakesItsShelfAway) {
    const auto write_level = [&](std::string_view shelf) {
        write_file(folder / "level.scene", text(R"({{"format": "tactus scene", "version": 1, "entities": [{}
            {{"id": 2, "name": "Crate", "Transform": {{"position": [0, 4.1, 0]}}, "Body": {{}}}}]}})",
                                                shelf));
    };
    write_level(R"({"id": 1, "Transform": {"position": [0, 3, 0]}, "Collider": {}},)");
    or_throw(first.scenes().open("level.scene"));
    first.run(120);
    ASSERT_TRUE(first.get<Body>("Crate").asleep);
    first.save();
    write_level("");
    first.load();
    first.run(120);
    EXPECT_NEAR(first.get<Transform>("Crate").position.y, 0.5F, 0.02F);
}

TEST_F(SavedPhysics, AGameWithNoBodiesLoadsIntoOneThatHasSome) {
    GameRun menu(folder);
    menu.save();
    first.run(2);
    first.load();
    first.run(2);
    EXPECT_EQ(world.count<Collider>(), 0U);
}

TEST_F(SavedPhysics, AContactIsSeenOnceWhereverInATickTheGameIsSavedOrLoaded) {
    for (const Saving saving : {Saving::background, Saving::blocking}) {
        for (const bool loads_first : {false, true}) {
            bool loads = false;
            const auto tick = [&](World& all) {
                auto& scenes = all.resource<Scenes>();
                const bool loading = std::exchange(loads, false);
                if (loading) all.commands().spawn(Name{"Stale"}, Simulated{});
                if (loading && loads_first) or_throw(scenes.load_game("slot"));
                press_plates(all);
                if (loading && !loads_first) or_throw(scenes.load_game("slot"));
                // The contact begins in the first tick, and is read in the second.
                if (all.resource<Time>().ticks_run() == (saving == Saving::blocking ? 1 : 0))
                    or_throw(scenes.save_game("slot", saving));
            };
            GameRun game(folder, {}, tick);
            game.world().spawn(Name{"Plate"}, Collider{.sensor = true}, Plate{});
            game.world().spawn(Collider{}, Body{.gravity_scale = 0});
            game.run(5);
            loads = true;
            game.run(3);
            const Plate& plate = game.get<Plate>("Plate");
            EXPECT_EQ(std::pair(plate.begins, plate.mistakes), std::pair(1, 0));
            EXPECT_EQ(game.world().resource<Time>().tick, 3U);
            EXPECT_FALSE(game.named("Stale"));
        }
    }
}

TEST_F(SavedPhysics, AnUnsavedSleeperFindsOutWhatTheLoadHasChanged) {
    first.save();
    world.spawn(Transform::at({0, 3, 0}), Collider{});
    const Entity crate = world.spawn(Unsaved{}, Transform::at({0, 4, 0}), Body{});
    first.run(90);
    ASSERT_TRUE(world.get<Body>(crate).asleep);
    first.load();
    first.run(90);
    EXPECT_NEAR(world.get<Transform>(crate).position.y, 0.5F, 0.02F);
}

TEST_F(SavedPhysics, AWheelThatAPatchMovesTakesItsAxleWithIt) {
    const auto write_level = [&](int x) {
        write_file(folder / "level.scene", text(R"({{"format": "tactus scene", "version": 1, "entities": [
            {{"id": 1, "name": "Wheel", "Transform": {{"position": [{}, 4, 0]}}, "Joint": {{"kind": "hinge", "first": 1}},
              "Body": {{"gravity_scale": 0, "angular_velocity": [0, 1, 0]}}}}]}})",
                                                x));
    };
    write_level(0);
    or_throw(first.scenes().open("level.scene"));
    first.run(30);
    first.save();
    write_level(10);
    first.load();
    first.run(30);
    EXPECT_NEAR(first.get<Transform>("Wheel").position.x, 10, 0.01F);
}

TEST_F(SavedPhysics, ATickThatFailsAfterAskingForASaveLeavesTheSlotAlone) {
    first.save();
    const std::string good = read_file(folder / "saves/slot.scene");
    {
        GameRun game(folder, {}, [](World& all) {
            or_throw(all.resource<Scenes>().save_game("slot"));
            throw std::runtime_error("half way");
        });
        EXPECT_THROW(game.run(), std::runtime_error);
    }
    EXPECT_EQ(read_file(folder / "saves/slot.scene"), good);
}

}  // namespace
}  // namespace tactus::tests
