#pragma once

#include <gmock/gmock.h>

#include <tactus/scene_files/scenes.hpp>

#include "editor/editor.hpp"
#include "editor/edits.hpp"
#include "support/misuse.hpp"
#include "support/scratch_folder.hpp"
#include "support/test_engine.hpp"

namespace tactus::tests {

struct Drift {
    Vec3 velocity{1, 0, 0};
    Entity towards;
    std::vector<float> stops;
    std::string note;
    TACTUS_REFLECT(Drift, velocity, towards, stops, note)
};

inline constexpr std::string_view sample_level = R"({"format": "tactus scene", "version": 1, "entities": [
  {"id": 1, "name": "Sun", "Sun": {}},
  {"id": "floor", "simulated": true, "Transform": {"position": [0, -0.5, 0], "scale": [12, 1, 12]},
   "Model": {"path": "shape:cube"}, "Collider": {}},
  {"id": "crate", "name": "Crate", "simulated": true, "Transform": {"position": [0, 2, 0]},
   "Model": {"path": "shape:cube"}, "Material": {"colour": [0.8, 0.3, 0.1]}, "Collider": {}, "Body": {}},
  {"id": "kite", "name": "Kite", "Transform": {"position": [-3, 1, 0], "scale": [2, 2, 2]},
   "Drift": {"towards": "crate", "colour": "red"}, "Mystery": {"x": [1, 2]}},
  {"id": "tail", "parent": "kite", "Transform": {"position": [0, 1, 0]}, "Model": {"path": "shape:cone"}},
  {"id": "lamp", "instance": "lamp.scene", "Transform": {"position": [3, 0, 0]}}]})";

inline constexpr std::string_view sample_lamp = R"({"format": "tactus scene", "version": 1, "entities": [
  {"id": 1, "Transform": {}, "Model": {"path": "shape:cylinder"}},
  {"id": 2, "parent": 1, "name": "Bulb", "Transform": {"position": [0, 1, 0]}, "PointLight": {}}]})";

/// A folder of assets, and a user's folder beside it.
struct Project : ScratchFolder {
    Project() {
        std::filesystem::create_directory(assets);
        write_file(level, sample_level);
        write_file(assets / "lamp.scene", sample_lamp);
    }

    Settings settings() const {
        Settings made = test_settings();
        made.window = {.title = "game", .width = 1000, .height = 700};
        made.asset_root = assets;
        made.user_folder = path / "user";
        return made;
    }

    const std::filesystem::path assets = path / "assets", level = assets / "level.scene";
};

/// A game that knows nothing of the editor.
struct DriftGame : App {
    void setup(World& world) override {
        world.resource<Schedule>().add("drift", [](Query<Transform, const Drift> all, const Time& time) {
            all.each(
                [&](Transform& transform, const Drift& drift) { transform.position += drift.velocity * time.delta; });
        });
        world.resource<Scenes>().open("level.scene").value();
    }
    void update(World& world) override {
        if (world.resource<Input>().pressed(Key::j)) world.spawn(Name{"Spark"}, Transform{});
        if (world.resource<Input>().pressed(Key::k)) throw std::runtime_error("bad update");
        if (world.resource<Input>().pressed(Key::escape)) quit(world);
    }
};

/// An editor on a game, with a user whose events are injected. Nothing is really drawn unless there is a real window.
class EditedGame {
public:
    explicit EditedGame(const Settings& settings, AppRecipe app = AppRecipe::of<DriftGame>(),
                        const std::string& scene = {})
        : editor(start(settings, std::move(app), scene)) {
        run(2);
    }

    void run(int frames = 1) const {
        for (int frame = 0; frame < frames; ++frame) editor->frame();
    }
    HeadlessWindow& window() const { return dynamic_cast<HeadlessWindow&>(editor->window()); }
    void send(const InputEvent& event) const {
        window().inject(event);
        run(2);
    }
    /// Holds them down in order, and lets go in reverse.
    void press(std::vector<Control> controls) const {
        for (const Control control : controls) send(InputEvent::press(control));
        for (; !controls.empty(); controls.pop_back()) send(InputEvent::release(controls.back()));
    }
    void point(Vec2 pixel) const { send(InputEvent::mouse_move(pixel, {})); }
    void click(Vec2 pixel) const {
        point(pixel);
        press({MouseButton::left});
    }
    void drag(Vec2 from, Vec2 to) const {
        point(from);
        send(InputEvent::press(MouseButton::left));
        point((from + to) / 2.0F);
        point(to);
        send(InputEvent::release(MouseButton::left));
    }
    void type(std::string_view letters) const {
        for (const char letter : letters) send(InputEvent::character(letter));
    }

    Entity operator[](std::string_view id) const { return scenes.find(id); }
    Vec3 position(std::string_view id) const { return world_transform(world, scenes.find(id)).position(); }
    Vec2 pixel_of(Vec3 place) const { return workspace.projector().pixel(place).value(); }
    std::string text() const { return scenes.text().value(); }
    /// One finished edit.
    void place(std::string_view id, Vec3 to) const {
        Transform moved = world.get<const Transform>(scenes.find(id));
        moved.position = to;
        editor::set_transforms(document, "Move", std::array{scenes.find(id)}, {&moved, 1}).value();
        document.end_gesture();
    }
    void erase(std::string_view id) const {
        document.selection.set({scenes.find(id)});
        editor::delete_selection(document).value();
    }
    std::string copy(std::string_view id) const {
        document.selection.set({scenes.find(id)});
        return editor::copy_selection(document);
    }
    /// Returns the new entity's id.
    std::string paste(const std::string& copied) const {
        editor::paste(document, copied).value();
        return std::string(scenes.id_of(document.selection.primary()));
    }
    std::string add() const {
        editor::add_entity(document, "New", [](World& all) { return all.spawn(Transform{}); }).value();
        return std::string(scenes.id_of(document.selection.primary()));
    }
    std::string question() const { return session.question ? session.question->title : ""; }

    std::vector<std::string> errors, warnings;
    std::unique_ptr<editor::Editor> editor;
    editor::Session& session = editor->session();
    editor::Workspace& workspace = editor->workspace();
    editor::Document& document = session.document;
    World& world = session.world();
    Scenes& scenes = world.resource<Scenes>();

private:
    std::unique_ptr<editor::Editor> start(const Settings& settings, AppRecipe app, const std::string& scene) {
        app.bootstrap = [this, own = app.bootstrap](Bootstrap& boot) {
            boot.services.provide<Log>([this](Severity severity, std::string_view words) {
                if (severity == Severity::error) errors.emplace_back(words);
                if (severity == Severity::warning && !is_about_speed(words)) warnings.emplace_back(words);
            });
            if (boot.settings.headless) provide_dry_gpu(boot.services);
            own(boot);
        };
        auto started = editor::Editor::start(settings, app, scene);
        if (!started) throw std::runtime_error(started.error().message);
        return std::move(*started);
    }
};

MATCHER_P(is_at, wanted, "") { return glm::distance(Vec3(arg), Vec3(wanted)) < 0.02F; }

}  // namespace tactus::tests
