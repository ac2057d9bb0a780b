#include "scene_files/scene_world.hpp"
#include "target.hpp"

namespace tactus::fuzz {
namespace {

using tests::must;

struct Tally {
    int points = 0;
    Entity last_door;
    TACTUS_REFLECT(Tally, points, last_door)
};

/// With scenes for the input to have instances of, and with migrations.
struct FurnishedWorld : tests::SceneWorld {
    FurnishedWorld() {
        write("gate.scene", R"({"id": 1, "name": "Gate", "Door": {"width": 3, "opener": 2}},
            {"id": 2, "parent": 1, "Door": {"opener": 1}, "Shiny": {}, "Rust": {"depth": 1}},
            {"id": 3, "parent": 2, "Branch": {"branches": [{"leaf": 1}], "bark": true}})");
        write("yard.scene", R"({"id": "gate", "instance": "gate.scene", "overrides": {"3": null}},
            {"id": "rock", "Heavy": {}, "Everything": {"friends": ["gate/2"]}})");
        scenes.save_resource<Tally>();
        scenes.rename_component<tests::Door>("Hatch");
        scenes.rename_field<tests::Branch>("girth", "size");
        scenes.migrate_field<tests::Door, float>("width_cm",
                                                 [](tests::Door& door, float cm) { door.width = cm / 100; });
    }

    std::vector<Entity> everyone() const {
        std::vector<Entity> all;
        world.each_entity([&](Entity entity) { all.push_back(entity); });
        return all;
    }
};

Result<> open_scene(std::string_view file) {
    static FurnishedWorld scene;
    Scenes& scenes = scene.scenes;
    scene.log.clear();
    for (const Entity entity : scene.everyone()) scene.world.despawn(entity);
    scene.open(R"({"id": 1, "Heavy": {}})");
    const std::vector<Entity> before = scene.everyone();

    const bool game = file.contains("saved_from");
    if (game) tests::write_file(scene.user.file("saves/input.scene"), file);
    if (Result<> opened = game ? scenes.load_game("input") : scenes.open_text(file, "input.scene"); !opened) {
        require(scene.everyone() == before && scenes.entities() == before);
        return opened;
    }
    scene.frame();
    // The saved game may say that it came from one of its own instances.
    Result<std::string> saved = scenes.text();
    if (!saved && saved.error().message.contains("cannot contain itself")) return {};
    if (game) {
        must(scenes.save_game("output"));
        must(scenes.load_game("output"));
        // It may also call any entity an instance, whose file is only read now.
        if (!saved) return {};
        must(scenes.open_text(*saved, "input.scene"));
        saved = scenes.text();
    }
    must(scenes.open_text(must(saved), "input.scene"));
    require(scene.saved() == *saved);
    must(scenes.restore(scenes.capture(scenes.entities())));
    require(scene.saved() == *saved);
    return {};
}

std::vector<std::string> scene_seeds() {
    return {
        tests::scene_of(R"({"id": 1, "name": "d\u00e9\n\ud83d\udeaa 門", "simulated": true,
            "Transform": {"position": [1, -2.5, 3e2], "rotation": [0, 0, 0, 1]}, "Camera": {"projection": "orthographic"}},
        {"id": "b", "parent": 1, "Hatch": {"state": "jammed", "width_cm": 90, "opener": "gone", "path": [[0, "inf", 1]]},
            "Branch": {"girth": 2, "branches": [{"branches": [{"leaf": "oak"}]}]}, "Alien": {"list": [1e400, null]}},
        {"id": 3, "Everything": {"flag": false, "tiny": -8, "huge": 18446744073709551615, "precise": 0.1, "wait": 5,
            "timer": {"length": 9, "repeats": false}, "pair": [{}, {"size": 3}], "friends": [1, null], "rival": "b",
            "maybe": [null], "choice": {"Door": {"opener": 3}}, "contacts": [["a", 1], ["b", 3]], "seen": [2, 1]}})"),
        tests::scene_of(R"({"id": 1, "instance": "gate.scene", "name": null, "Door": {"opener": "2/gate/2"},
            "overrides": {"2": {"Shiny": null, "Rust": null, "Door": {"hinges": 2}}, "3": {"parent": 4}, "9": {}}},
        {"id": 2, "instance": "yard.scene", "overrides": {"gate/2": {"Heavy": {"mass": 2}}, "rock": null}},
        {"id": 4, "parent": "1/2", "PointLight": {"range": 3}, "Interpolated": {}})"),
        R"({"format": "tactus scene", "version": 1, "saved_from": "level.scene", "next_id": 20, "note": [1],
        "resources": {"Random": {"state": 7}, "Tally": {"points": 3, "last_door": 2, "old": 1}, "Weather": {}},
        "entities": [{"id": 1, "instance": "gate.scene"}, {"id": 2, "Door": {"opener": 3}},
            {"id": 3, "parent": 2, "spawned": true, "Heavy": {}, "UntilNextScene": {}}]})",
        R"({"format": "tactus saved game", "version": 2, "saved_from": "yard.scene", "level": {"digest": "0", "next_id": 3},
        "resources": {"Tally": {"points": 3, "last_door": "s1"}}, "state": {"SavedTime": {"ticks": 9, "tick_rate": 30}, "Tide": 1},
        "changes": {"gate/2": {"parent": "s1", "Door": {"opener": "gone 1"}, "+Heavy": {"mass": 2}, "Shiny": null}, "rock": null, "7": {}},
        "entities": [{"id": "s1", "spawned": true, "parent": "unsaved 1", "Door": {"opener": "gate"}}, {"id": 4, "instance": "gate.scene"}],
        "events": [["doors", 0, "Knock", {}]],
        "hierarchy": {"siblings": [["gate/2", "s1"]], "in_world": [["s1", {"position": [1, 2, 3]}]]},
        "unsaved": [{"id": "unsaved 1", "likeness": {"components": ["Unsaved"]}, "links": [["Door.opener", 4]]}]})"};
}

}  // namespace

Target scene() { return {open_scene, scene_seeds, mutate_json}; }

}  // namespace tactus::fuzz
