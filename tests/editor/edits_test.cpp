#include <random>

#include "edited_game.hpp"
#include "editor/outline.hpp"
#include "random_edits.hpp"

namespace tactus::tests {
namespace {

TEST(Edits, AtRandomAreUndoneToTheStartRedoneAndRecovered) {
    const Project project;
    EditedGame game(project.settings());
    editor::Document& document = game.document;
    std::size_t made = 0, refused = 0;
    for (unsigned seed = 0; seed < 30; ++seed) {
        SCOPED_TRACE(text("seed {}", seed));
        ASSERT_TRUE(document.open(project.level));
        std::mt19937 random(seed);
        std::vector<std::string> states{game.text()};
        for (int turn = 0; turn < 40; ++turn) {
            if (random() % 8 == 0 && states.size() > 1) {
                ASSERT_TRUE(document.undo());
                states.pop_back();
                ASSERT_EQ(game.text(), states.back()) << "after undoing " << document.redo_label();
                continue;
            }
            const std::size_t steps = document.steps_done();
            const Result<> result = edit_at_random(game, random);
            document.end_gesture();
            ++(result ? made : refused);
            if (document.steps_done() > steps) states.push_back(game.text());
            ASSERT_EQ(game.text(), states.back()) << (result ? "an edit left no step" : result.error().message);
            if (turn % 20 == 0) game.run();
        }
        for (std::size_t step = states.size() - 1; step-- > 0;) {
            ASSERT_TRUE(document.undo());
            ASSERT_EQ(game.text(), states[step]) << "after undoing " << document.redo_label();
        }
        EXPECT_FALSE(document.modified());
        for (std::size_t step = 1; step < states.size(); ++step) {
            ASSERT_TRUE(document.redo());
            ASSERT_EQ(game.text(), states[step]) << "after redoing " << document.undo_label();
        }

        const std::filesystem::path left = journal_left(project);
        ASSERT_TRUE(document.create({}, states.back()));
        ASSERT_EQ(game.text(), states.back());
        const Result<> recovered = document.recover(left);
        ASSERT_TRUE(recovered) << recovered.error().message;
        ASSERT_EQ(game.text(), states.back());
    }
    EXPECT_GT(made, 700U);
    EXPECT_GT(refused, 10U);
}

TEST(Edits, ByRandomClicksDragsAndKeysAreUndoneToTheStart) {
    const Project project;
    EditedGame game(project.settings());
    const editor::Layout& layout = game.workspace.layout;
    const std::string start = game.text();
    std::mt19937 random(1);
    const auto any = [&](const auto& choices) { return choices[random() % choices.size()]; };
    const auto somewhere = [&] {
        const ui::Rect rows{layout.hierarchy.min, layout.hierarchy.min + Vec2{240, 240}};
        const ui::Rect area = any(std::array{layout.window, rows, layout.viewport, layout.inspector, layout.inspector});
        const Vec2 share{random() % 1000, random() % 1000};
        return area.min + area.size() * share / 1000.0F;
    };
    for (int turn = 0; turn < 400; ++turn) {
        // So that nothing opens another scene without asking.
        game.document.mark_modified();
        switch (random() % 10) {
            case 0:
                game.press({any(std::array{Key::e, Key::r, Key::w, Key::f2, Key::f5, Key::f7, Key::escape, Key::enter,
                                           Key::delete_forward})});
                break;
            case 1: game.press({Key::left_control, any(std::array{Key::c, Key::v, Key::d, Key::z, Key::y})}); break;
            case 2: game.type(any(std::array{"0", "-2", "1e39", "%s"})); break;
            case 3:
            case 4:
            case 5: {
                const Vec2 from = somewhere();
                game.drag(from, somewhere());
                break;
            }
            default: game.click(somewhere());
        }
        game.session.question.reset();
        game.session.file_request.reset();
        if (turn % 20 == 19) game.session.play.stop();
    }
    game.press({Key::escape});
    EXPECT_GT(game.document.steps_done(), 5U);
    while (game.document.steps_done() > 0) ASSERT_TRUE(game.document.undo());
    EXPECT_EQ(game.text(), start);
}

TEST(Edits, PasteNothingThatLeadsToAStrangerOrToTheDead) {
    const Project project;
    const EditedGame game(project.settings());
    const auto pasted = [&](const std::string& copy) { return game[game.paste(copy)]; };
    const std::string tail = game.copy("tail"), kite = game.copy("kite");
    EXPECT_EQ(editor::parent_of(game.world, pasted(tail)), game["kite"]);
    EXPECT_EQ(game.world.get<Drift>(pasted(kite)).towards, game["crate"]);
    game.world.despawn(game["kite"]);
    EXPECT_FALSE(editor::parent_of(game.world, pasted(tail)));

    // The same ids are other entities there.
    ASSERT_TRUE(game.document.create(project.assets / "other.scene", sample_level));
    EXPECT_FALSE(editor::parent_of(game.world, pasted(tail)));
    EXPECT_FALSE(game.world.alive(game.world.get<Drift>(pasted(kite)).towards));
}

TEST(Edits, KeepThingsInPlaceAndRefuseWhatMakesNoSense) {
    const Project project;
    EditedGame game(project.settings());
    editor::Document& document = game.document;
    EXPECT_THAT(error_of(editor::reparent(document, std::array{game["kite"]}, game["tail"])),
                testing::HasSubstr("Kite cannot be put under itself"));
    EXPECT_THAT(error_of(editor::reparent(document, std::array{game["lamp/2"]}, {})),
                testing::HasSubstr("Bulb is part of an instance"));
    EXPECT_THAT(error_of(editor::add_asset(document, "level.scene", {})), testing::HasSubstr("itself"));
    EXPECT_THAT(error_of(editor::add_asset(document, "gone.glb", {})), testing::HasSubstr("gone.glb"));
    EXPECT_THAT(error_of(editor::rename(document, game.world.spawn(Camera{}), "x")),
                testing::HasSubstr("no part of the scene"));
    EXPECT_FALSE(document.modified());

    // The kite is twice the size, and cosmetic.
    ASSERT_TRUE(editor::reparent(document, std::array{game["crate"]}, game["kite"]));
    EXPECT_EQ(editor::parent_of(game.world, game["crate"]), game["kite"]);
    EXPECT_THAT(game.position("crate"), is_at(Vec3{0, 2, 0}));
    EXPECT_THAT(world_transform(game.world, game["crate"]).axis(0), is_at(Vec3{1, 0, 0}));
    ASSERT_TRUE(document.undo());
    EXPECT_FALSE(game["kite"].simulated());

    document.selection.set({game["crate"]});
    ASSERT_TRUE(editor::delete_selection(document));
    EXPECT_FALSE(game["crate"]);
    ASSERT_TRUE(document.undo());
    EXPECT_EQ(game.world.get<Drift>(game["kite"]).towards, game["crate"]);
    EXPECT_EQ(document.selection.primary(), game["crate"]);

    editor::Outline outline(document);
    EXPECT_EQ(outline.rows().size(), 6U);
    EXPECT_EQ(outline.rows()[outline.reveal(game["lamp/2"]).value()].depth, 1U);
    outline.search("CONE");
    ASSERT_EQ(outline.rows().size(), 1U);
    EXPECT_EQ(outline.rows()[0].entity, game["tail"]);
}

}  // namespace
}  // namespace tactus::tests
