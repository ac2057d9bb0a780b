#include "screen.hpp"

namespace tactus::tests {
namespace {

TEST(SceneWidgets, ComeAndGoWithTheirSceneFollowTheirComponentsAndSignalTheTick) {
    std::vector<float> volumes;
    int starts = 0;
    Screen screen({.bootstrap = provide_dry_gpu, .fixed_update = [&](World& world) {
                       starts += world.resource<Input>().signalled("start").has_value();
                       if (const auto volume = world.resource<Input>().signalled("volume")) volumes.push_back(*volume);
                   }});
    auto& scenes = screen.all.resource<Scenes>();
    ASSERT_TRUE(scenes.open_text(R"({"format": "tactus scene", "version": 1, "entities": [
      {"id": "panel", "SceneWidget": {"kind": "panel", "layout": {"anchor": "centre", "width": {"value": 400, "kind": "units"}}}},
      {"id": "start", "parent": "panel", "SceneWidget": {"kind": "button", "text": "Start", "signal": "start", "order": 1}},
      {"id": "title", "parent": "panel", "SceneWidget": {"text": "Привет"}},
      {"id": "volume", "parent": "panel", "SceneWidget": {"kind": "slider", "signal": "volume"}}]})",
                                 "menu.scene"));
    const std::string saved = scenes.text().value();
    screen.run();
    const auto node = [&](const char* id) { return ui::element_of(screen.all, scenes.find(id)); };
    EXPECT_EQ(screen.state.rect(node("panel")).size().x, 400);
    EXPECT_LT(screen.at(node("title")).y, screen.at(node("volume")).y);
    EXPECT_LT(screen.at(node("volume")).y, screen.at(node("start")).y);
    screen.click(node("start"));
    screen.click(node("volume"));
    screen.run(2);
    EXPECT_EQ(starts, 1);
    EXPECT_THAT(volumes, testing::ElementsAre(testing::FloatNear(0.6F, 0.2F)));
    EXPECT_EQ(scenes.text(), saved);

    const Entity title = node("title");
    screen.all.get<ui::SceneWidget>(scenes.find("title")).text = "Score";
    screen.run();
    EXPECT_EQ(screen.all.get<const ui::Label>(title).text, "Score");
    screen.all.despawn(scenes.find("volume"));
    screen.run();
    EXPECT_EQ(screen.all.count<ui::Node>(), 3U);
    scenes.close();
    screen.run();
    EXPECT_EQ(screen.all.count<ui::Node>(), 0U);
}

}  // namespace
}  // namespace tactus::tests
