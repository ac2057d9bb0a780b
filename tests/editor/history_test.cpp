// Undo, paste, recovery and ids, across saves, play, kills and changes to an instanced scene.
#include <csignal>
#include <set>

#include "random_edits.hpp"

namespace tactus::tests {
namespace {

/// The sample lamp, with more children and a bulb of another size.
void revise_lamp(const Project& project, int revision) {
    std::string lamp(sample_lamp);
    lamp.resize(lamp.size() - 2);
    lamp.replace(lamp.rfind("{}"), 2, text(R"({{"range": {}}})", 20 + revision));
    for (int shade = 0; shade < revision; ++shade)
        lamp += text(R"(, {{"id": "shade{}", "parent": 1, "Transform": {{}}}})", shade);
    write_file(project.assets / "lamp.scene", lamp + "]}");
}

/// The scene's text, less the one line that depends on when it was saved.
std::string content_of(const EditedGame& game) {
    std::string all = game.text();
    if (const std::size_t start = all.find("  \"next_id\""); start != std::string::npos)
        all.erase(start, all.find('\n', start) + 1 - start);
    return all;
}

/// A user who does anything, and what the scene must be after each thing.
class RandomUser {
public:
    RandomUser(const Project& project, EditedGame& game, unsigned seed)
        : project_(project), game_(game), random_(seed) {}

    void act() {
        switch (random_() % 20) {
            case 0:
            case 1:
            case 2:
            case 3: return check(document_.undo());
            case 4:
            case 5: return check(document_.redo());
            case 6:
            case 7: return save(document_.file());
            case 8: return save(project_.assets / text("other{}.scene", random_() % 2));
            case 9: return play();
            case 10: return document_.modified() ? kill() : reopen();
            case 11: copied_ = editor::copy_selection(document_); return;
            case 12: return edited([&] { return editor::paste(document_, copied_); });
            default: return edited([&] { return edit_at_random(game_, random_); });
        }
    }

    int kills = 0;

private:
    void check(const Result<>& result) {
        ASSERT_TRUE(result) << result.error().message;
        ASSERT_EQ(content_of(game_), states_.at(document_.steps_done()));
    }

    std::set<std::string> own_ids() const {
        std::set<std::string> ids;
        for (const Entity entity : game_.scenes.entities()) {
            if (const std::string_view id = game_.scenes.id_of(entity); !id.contains('/')) ids.emplace(id);
        }
        return ids;
    }

    void edited(FunctionRef<Result<>()> edit) {
        const std::size_t steps = document_.steps_done();
        const std::set<std::string> before = own_ids();
        std::ignore = edit();
        document_.end_gesture();
        for (const std::string& id : own_ids()) EXPECT_TRUE(before.contains(id) || !saved_ids_.contains(id)) << id;
        if (document_.steps_done() > steps) {
            states_.resize(steps + 1);
            states_.push_back(content_of(game_));
        }
        check({});
    }

    void save(const std::filesystem::path& file) {
        saved_ids_.merge(own_ids());
        check(document_.save(file));
    }

    void play() {
        const std::set<std::string> ids = own_ids();
        ASSERT_TRUE(game_.session.play.play());
        game_.run(2);
        if (random_() % 2 == 0) {
            ASSERT_TRUE(document_.save(document_.file()));
            saved_ids_.insert(ids.begin(), ids.end());
        }
        game_.session.play.stop();
        check({});
    }

    void reopen() {
        revise_lamp(project_, ++revision_);
        ASSERT_TRUE(document_.open(document_.file()));
        states_ = {content_of(game_)};
    }

    /// What is recovered must be what saving and opening would have given, even if the lamp has changed meanwhile.
    void kill() {
        ++kills;
        const std::filesystem::path left = journal_left(project_);
        const std::string unsaved = game_.text();
        if (random_() % 2 == 0) revise_lamp(project_, ++revision_);
        ASSERT_TRUE(document_.create({}, unsaved));
        const std::string expected = content_of(game_);
        const Result<> recovered = document_.recover(left);
        ASSERT_TRUE(recovered) << recovered.error().message;
        ASSERT_EQ(content_of(game_), expected);

        const std::size_t steps = document_.steps_done();
        while (document_.steps_done() > 0) ASSERT_TRUE(document_.undo());
        states_ = {content_of(game_)};
        while (document_.steps_done() < steps) {
            ASSERT_TRUE(document_.redo());
            states_.push_back(content_of(game_));
        }
        ASSERT_EQ(states_.back(), expected);
    }

    const Project& project_;
    EditedGame& game_;
    editor::Document& document_ = game_.document;
    std::mt19937 random_;
    /// By the number of steps done.
    std::vector<std::string> states_{content_of(game_)};
    std::set<std::string> saved_ids_ = own_ids();
    std::string copied_;
    int revision_ = 0;
};

TEST(History, StaysRightAtRandomAcrossSavesPlayKillsAndChangesToAPrefab) {
    const Project project;
    EditedGame game(project.settings());
    int kills = 0;
    for (unsigned seed = 0; seed < 30; ++seed) {
        write_file(project.level, sample_level);
        revise_lamp(project, 0);
        ASSERT_TRUE(game.document.open(project.level));
        RandomUser user(project, game, seed);
        for (int turn = 0; turn < 80; ++turn) {
            SCOPED_TRACE(text("seed {}, turn {}", seed, turn));
            ASSERT_NO_FATAL_FAILURE(user.act());
        }
        kills += user.kills;
    }
    EXPECT_GT(kills, 50);
}

TEST(History, RecoversReferencesToWhatWasDeletedSavedAndBroughtBack) {
    const Project project;
    const auto edit_and_die = [&] {
        const EditedGame game(project.settings());
        game.erase("crate");
        game.session.save();
        game.document.undo().value();
        std::raise(SIGKILL);
    };
    EXPECT_EXIT(edit_and_die(), testing::KilledBySignal(SIGKILL), "");
    const EditedGame game(project.settings());
    game.session.answer("Recover");
    ASSERT_TRUE(game["crate"]);
    EXPECT_EQ(game.world.get<Drift>(game["kite"]).towards, game["crate"]);
    EXPECT_EQ(game.scenes.entities()[2], game["crate"]);
}

TEST(History, RecoversOnlyTheFieldsThatWereEditedInAnInstance) {
    const Project project;
    const EditedGame game(project.settings());
    PointLight red = game.world.get<const PointLight>(game["lamp/2"]);
    red.colour = {1, 0, 0};
    ASSERT_TRUE(editor::set_value(game.document, game["lamp/2"], component_type<PointLight>(), &red));
    game.place("lamp/2", {0, 5, 0});
    ASSERT_TRUE(editor::rename(game.document, game["lamp/2"], "Mistake"));
    ASSERT_TRUE(game.document.undo());
    const std::filesystem::path left = journal_left(project);

    write_file(project.assets / "lamp.scene", R"({"format": "tactus scene", "version": 1, "entities": [{"id": 1},
      {"id": 2, "parent": 1, "name": "Flame", "Transform": {"scale": [3, 3, 3]}, "PointLight": {"range": 77}}]})");
    ASSERT_TRUE(game.document.recover(left));
    EXPECT_EQ(game.world.get<PointLight>(game["lamp/2"]).colour, Vec3(1, 0, 0));
    EXPECT_EQ(game.world.get<PointLight>(game["lamp/2"]).range, 77);
    EXPECT_EQ(game.world.get<Transform>(game["lamp/2"]), (Transform{.position = {0, 5, 0}, .scale = Vec3{3}}));
    EXPECT_EQ(game.world.get<Name>(game["lamp/2"]).text, "Flame");
}

TEST(History, RecoversAJournalOfVersion1) {
    const Project project;
    const EditedGame game(project.settings());
    std::filesystem::copy_file(EDITOR_SAMPLES "/version_1.journal", project.path / "old.journal");
    const Result<> recovered = game.document.recover(project.path / "old.journal");
    ASSERT_TRUE(recovered) << recovered.error().message;
    EXPECT_EQ(game.text(), read_file(std::filesystem::path(EDITOR_SAMPLES "/version_1.scene")));
}

TEST(History, RecoversWhatTheGamesSetupMadeAndTheUserKept) {
    struct Adopter : DriftGame {
        void setup(World& world) override {
            DriftGame::setup(world);
            world.resource<Scenes>().adopt(world.spawn(Transform{}));
        }
    };
    const Project project;
    const EditedGame game(project.settings(), AppRecipe::of<Adopter>());
    game.session.answer("Keep it");
    game.place("2", {1, 2, 3});
    const std::string edited = game.text();
    ASSERT_TRUE(game.document.recover(journal_left(project)));
    EXPECT_EQ(game.text(), edited);
}

TEST(History, KeepsRedoThroughADragThatComesToNothing) {
    const Project project;
    const EditedGame game(project.settings());
    game.place("crate", {1, 2, 3});
    ASSERT_TRUE(game.document.undo());
    const auto drag_to = [&](const Transform& to) {
        editor::set_transforms(game.document, "Drag", std::array{game["kite"]}, {&to, 1}).value();
    };
    const Transform start = game.world.get<const Transform>(game["kite"]);
    drag_to({});
    game.document.cancel_gesture();
    EXPECT_EQ(game.document.redo_label(), "Move");
    drag_to({});
    drag_to(start);
    ASSERT_TRUE(game.document.redo());
    EXPECT_EQ(game.position("crate"), Vec3(1, 2, 3));
}

TEST(Pasting, AnInstanceFollowsItsPrefabAndKeepsItsOverrides) {
    const Project project;
    const EditedGame game(project.settings());
    game.place("lamp/2", {0, 5, 0});
    const std::string copied = game.copy("lamp");
    revise_lamp(project, 1);
    ASSERT_TRUE(game.document.open(project.level));
    const std::string id = game.paste(copied);
    EXPECT_TRUE(game[id + "/shade0"]);
    EXPECT_EQ(game.world.get<PointLight>(game[id + "/2"]).range, 21);
    EXPECT_EQ(game.world.get<Transform>(game[id + "/2"]).position, Vec3(0, 5, 0));
}

TEST(Pasting, IsTheSameAfterSaveAsButNotBetweenScenesThatHaveSinceDiverged) {
    const Project project;
    const EditedGame game(project.settings());
    const auto parent_of_pasted = [&](const std::string& copied) {
        return editor::parent_of(game.world, game[game.paste(copied)]);
    };
    const std::string tail = game.copy("tail"), kite = game.copy("kite");
    const std::filesystem::path other = project.assets / "other.scene";
    ASSERT_TRUE(game.document.save(other));
    EXPECT_EQ(parent_of_pasted(tail), game["kite"]);
    EXPECT_EQ(game.world.get<Drift>(game[game.paste(kite)]).towards, game["crate"]);
    const std::string later = game.copy("tail");
    ASSERT_TRUE(game.document.open(project.level));
    EXPECT_FALSE(parent_of_pasted(later));
    ASSERT_TRUE(game.document.open(other));
    EXPECT_TRUE(parent_of_pasted(tail));

    // Two scenes with no file have nothing to do with each other.
    ASSERT_TRUE(game.document.create({}, sample_level));
    const std::string untitled = game.copy("tail");
    EXPECT_TRUE(parent_of_pasted(untitled));
    ASSERT_TRUE(game.document.create({}, sample_level));
    EXPECT_FALSE(parent_of_pasted(untitled));
}

TEST(Pasting, NamesWhatIsUnknownAndMayReferToTheOriginal) {
    const Project project;
    EditedGame game(project.settings());
    game.warnings.clear();
    game.paste(game.copy("kite"));
    EXPECT_THAT(game.warnings, testing::IsEmpty());
    ASSERT_TRUE(game.scenes.set_component(game["kite"], "Leash", R"({"ends": ["tail"]})"));
    game.paste(game.copy("kite"));
    EXPECT_THAT(game.warnings,
                testing::ElementsAre(testing::AllOf(testing::HasSubstr("Leash"), testing::HasSubstr("\"tail\""))));
}

TEST(Saving, DuringPlayKeepsItsIdsFromBeingUsedAgain) {
    const Project project;
    const EditedGame game(project.settings());
    ASSERT_EQ(game.add(), "2");
    ASSERT_TRUE(game.session.play.play());
    game.session.save();
    game.session.play.stop();
    game.erase("2");
    game.session.save();
    game.session.open(project.level);
    EXPECT_EQ(game.add(), "3");
}

TEST(Saving, AsksBeforeReplacingAReadOnlyFile) {
    const Project project;
    const EditedGame game(project.settings());
    std::filesystem::permissions(project.level, std::filesystem::perms::owner_read);
    game.erase("kite");
    game.session.save();
    ASSERT_EQ(game.question(), "level.scene is read-only");
    game.session.answer("Cancel");
    EXPECT_EQ(read_file(project.level), sample_level);
    game.session.save();
    game.session.answer("Replace");
    EXPECT_EQ(read_file(project.level), game.text());
}

}  // namespace
}  // namespace tactus::tests
