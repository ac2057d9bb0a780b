#include <gmock/gmock.h>

#include <tactus/assets/import/cook.hpp>

#include "support/misuse.hpp"
#include "support/scene_text.hpp"
#include "support/scratch_folder.hpp"
#include "support/test_engine.hpp"

namespace tactus::tests {
namespace {

using testing::HasSubstr;

const std::string version1 = TACTUS_SAMPLES "/version1";

class Sample : public testing::Test {
protected:
    Settings settings() const {
        Settings all = test_settings();
        all.asset_root = version1;
        all.user_folder = folder.path;
        return all;
    }
    void SetUp() override { ASSERT_EQ(error_of(scenes.open("level.scene")), ""); }
    template <class T>
    T& get(std::string_view id) {
        return world.get<T>(scenes.find(id));
    }

    ScratchFolder folder;
    TestEngine game{{.bootstrap = provide_dry_gpu}, settings()};
    World& world = game.world();
    Scenes& scenes = world.resource<Scenes>();
};

TEST_F(Sample, OfVersion1LoadsAndSavesAsItsOwnBytes) {
    EXPECT_EQ(scenes.text().value(), read_file(version1 + "/level.scene"));
    EXPECT_EQ(world.resource<Fog>().density, 0.02F);
    EXPECT_EQ(get<Collider>("floor").shape.parts.at(1).kind, Shape::Kind::sphere);
    EXPECT_EQ(get<Model>("4").path(), shapes::cube);
    EXPECT_EQ(get<Body>("4").mass, 5);
    EXPECT_EQ(get<Joint>("5").first, find_named(world, "Hanging crate"));
    EXPECT_TRUE(get<Animator>("6").playing("walk"));
    EXPECT_EQ(get<Camera>("7").projection, Camera::Projection::orthographic);
    EXPECT_EQ(get<Emitter>("3/2").style.glow, 1);
    EXPECT_EQ(world.count<Hidden>(), 1U);
}

TEST_F(Sample, PlaysAndGoesOnFromASavedGame) {
    game.run(90);
    EXPECT_NEAR(get<Transform>("3").position.y, 0.5F, 0.05F);
    EXPECT_NEAR(get<Transform>("4").position.y, 3, 0.05F);
    // The joint now refers to an entity that is gone, which physics allows, but not to null.
    world.despawn(scenes.find("4"));
    const float walked = get<Transform>("6").position.z;
    ASSERT_EQ(error_of(scenes.save_game("slot")), "");
    game.run(10);
    ASSERT_EQ(error_of(scenes.load_game("slot")), "");
    game.run(60);
    EXPECT_NEAR(get<Transform>("6").position.z, walked + 1, 0.05F);
    EXPECT_THAT(game.log, testing::Each(testing::Not(HasSubstr("is not saved"))));
}

TEST_F(Sample, TakesItsSkyWithItAndShowsChangesToIt) {
    get<Environment>("1").fog.density = 0.5F;
    game.run();
    EXPECT_EQ(world.resource<Fog>().density, 0.5F);
    world.despawn(world.spawn(Environment{}));
    EXPECT_EQ(world.resource<Fog>().density, 0.5F);
    world.run_tick([&] { scenes.close(); });
    EXPECT_EQ(world.resource<Sky>(), Sky{});
    EXPECT_THAT(game.log, testing::Each(testing::Not(HasSubstr("Environment"))));
}

TEST_F(Sample, IsSavedWithPathsFromTheAssetRoot) {
    world.add(scenes.find("floor"), Model{std::filesystem::canonical(version1).string() + "/models/floor.glb"});
    EXPECT_THAT(scenes.text().value(), HasSubstr(R"("Model": {"path": "models/floor.glb"})"));
}

TEST_F(Sample, StaysWhenAFileHoldsWhatTheEngineWouldRefuse) {
    const auto refusal_of = [&](std::string_view entity) {
        return error_of(scenes.open_text(scene_of(text(R"({{"id": 2, {}}})", entity)), "bad.scene"));
    };
    EXPECT_THAT(refusal_of(R"("Body": {"mass": -1})"), HasSubstr("bad.scene:2:11: the Body of entity 2 is unusable"));
    EXPECT_THAT(refusal_of(R"("Animator": {"layers": [{"tracks": [{}, {}, {}, {}, {}, {}, {}]}]})"),
                HasSubstr("more than 6 tracks"));
    EXPECT_EQ(scenes.text().value(), read_file(version1 + "/level.scene"));

    get<Body>("3").mass = -1;
    EXPECT_THAT(error_of(scenes.text()), HasSubstr("entity 3: the Body of"));
}

TEST_F(Sample, ComesFromAPackWithItsInstances) {
    Settings packed = settings();
    packed.asset_root = folder / "game.pack";
    ASSERT_TRUE(cook_pack(version1, packed.asset_root, world.resource<Workers>(), world.resource<Log>()));
    TestEngine shipped({.bootstrap = provide_dry_gpu}, packed);
    Scenes& its_scenes = shipped.world().resource<Scenes>();
    its_scenes.preload("level.scene");
    ASSERT_EQ(error_of(its_scenes.open("level.scene")), "");
    EXPECT_EQ(its_scenes.text().value(), read_file(version1 + "/level.scene"));
    EXPECT_TRUE(its_scenes.spawn("crate.scene"));
    EXPECT_TRUE(its_scenes.save_game("slot") && its_scenes.load_game("slot"));
    EXPECT_THAT(error_of(its_scenes.save("level.scene")), HasSubstr("the assets are a pack"));
}

/// JSON for a value of the type, with one awkward part in each.
std::vector<std::string> awkward_values(const Description& type, int lists = 0) {
    using Kind = Description::Kind;
    std::vector<std::string> all;
    switch (type.kind) {
        case Kind::boolean: return {"true", "false"};
        case Kind::signed_integer:
        case Kind::unsigned_integer: return {"-1", "0", "2", "3", "255", "4294967295", "9223372036854775807"};
        case Kind::real: return {"0", "-1", "1e-40", "3e38", R"("inf")", R"("nan")"};
        case Kind::string: return {R"("")", R"("shape:cube")"};
        case Kind::entity: return {"null", R"("gone")", R"("1/4")"};
        case Kind::optional:
        case Kind::converted: return awkward_values(type.element(), lists);
        case Kind::list:
            if (lists == 3 || (lists == 1 && type.element().name == "Shape")) break;
            for (const std::string& item : awkward_values(type.element(), lists + 1)) all.push_back('[' + item + ']');
            break;
        default:
            for (const Field& field : std::span(type.fields).first(type.positional ? 1 : type.fields.size())) {
                for (const std::string& value : awkward_values(field.type(), lists)) {
                    std::string vector = value;
                    for (std::size_t more = 1; more < type.fields.size(); ++more) vector += ',' + value;
                    all.push_back(type.positional ? '[' + vector + ']' : text(R"({{"{}": {}}})", field.name, value));
                }
            }
    }
    return all;
}

TEST_F(Sample, WithAnAwkwardValueInAnyFieldIsRefusedOrPlays) {
    std::vector<std::string> changes;
    for (const ComponentType* type : enrolled_components()) {
        const std::vector<Entity> all = scenes.entities();
        const auto owner = std::ranges::find_if(all, [&](Entity one) { return world.find_component(one, *type); });
        const Description& description = type->description();
        for (const std::string& value : awkward_values(description))
            changes.push_back(text(R"("{}": {{"{}": {}}})", owner == all.end() ? "3" : scenes.id_of(*owner),
                                   description.name, value));
    }
    std::size_t played = 0;
    for (const std::string& change : changes) {
        const std::string file = text(R"({{"format": "tactus scene", "version": 1, "entities": [
            {{"id": 1, "instance": "level.scene", "overrides": {{{}}}}}]}})",
                                      change);
        if (!scenes.open_text(file, "awkward.scene")) continue;
        ASSERT_NO_THROW(game.run(2)) << change;
        ++played;
    }
    EXPECT_GT(played, 500U);
    EXPECT_GT(changes.size() - played, 100U);
}

}  // namespace
}  // namespace tactus::tests
