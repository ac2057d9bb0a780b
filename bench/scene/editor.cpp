#include "cubes.hpp"

#ifdef TACTUS_EDITOR
#include <filesystem>
#include <random>

#include <tactus/core/files.hpp>
#include <tactus/platform/headless_window.hpp>
#include <tactus/scene_files/scenes.hpp>

#include "common/dry_engine.hpp"
#include "editor/editor.hpp"
#include "editor/edits.hpp"

namespace tactus::bench {
namespace {

std::string field_of_crates(int count) {
    std::string bytes = R"({"format": "tactus scene", "version": 1, "entities": [{"id": "sun", "Sun": {}})";
    for (int crate = 1; crate <= count; ++crate) {
        bytes += text(R"(,{{"id": {0}, "name": "Crate {0}", "Transform": {{"position": [{1}, 0, {2}]}},)"
                      R"( "Model": {{"path": "shape:cube"}}, "Material": {{}}}})",
                      crate, crate % 316 * 2, crate / 316 * 2);
    }
    return bytes + "]}";
}

}  // namespace

// Each figure is one whole frame of the editor, panels and all, in which the user does that one thing.
void measure_editor(Suite& suite) {
    if (!suite.wants("edit 100,000: idle, drag, click, search, delete, undo, play, stop, save")) return;
    const auto folder = std::filesystem::temp_directory_path() / text("tactus-bench-{:x}", std::random_device()());
    std::filesystem::create_directory(folder);
    write_file(folder / "field.scene", field_of_crates(100'000)).value();
    Settings settings = dry_settings(1);
    settings.asset_root = settings.user_folder = folder;
    auto started = editor::Editor::start(settings, dry_recipe(), "field.scene");
    if (!started) throw std::runtime_error(started.error().message);
    editor::Editor& editor = **started;
    editor::Workspace& space = editor.workspace();
    auto& window = dynamic_cast<HeadlessWindow&>(editor.window());

    const auto send = [&](const InputEvent& event) {
        window.inject(event);
        editor.frame();
    };
    const auto measure = [&](const char* action, int rounds, const std::function<void()>& prepare,
                             const std::function<void()>& act) {
        const auto run = [&] {
            act();
            editor.frame();
        };
        const auto reset = [&] {
            prepare();
            editor.frame();
        };
        suite.add(
            {text("edit 100,000: {}", action), "ms", race(std::array{Contender{action, run, reset}}, rounds)[0] / 1e6});
    };
    const auto nothing = [] {};
    const auto select = [&] { space.document.selection.set({space.world.resource<Scenes>().find("50000")}); };
    const auto remove = [&] { editor::delete_selection(space.document).value(); };
    const auto undo = [&] { space.document.undo().value(); };

    measure("idle", 31, select, nothing);
    Transform moved;
    measure(
        "drag", 31, [&] { moved.position.y += 1; },
        [&] { editor::set_transforms(space.document, "Move", space.document.selection.all(), {&moved, 1}).value(); });
    send(InputEvent::mouse_move(space.layout.viewport.centre() + Vec2{30, 20}, {}));
    measure(
        "click", 9, [&] { window.inject(InputEvent::press(MouseButton::left)); },
        [&] { window.inject(InputEvent::release(MouseButton::left)); });
    const auto restore = [&] {
        if (space.document.undo_label() == "Delete") undo();
        select();
    };
    measure("delete", 9, restore, remove);
    measure("undo", 9, [&] { restore(), remove(); }, undo);
    measure("play", 3, [&] { space.play.stop(); }, [&] { space.play.play().value(); });
    measure("stop", 3, [&] { space.play.play().value(); }, [&] { space.play.stop(); });
    measure("save", 3, nothing, [&] { space.session.save(); });
    space.focus_search = true;
    editor.frame();
    measure("search", 5, nothing, [&] { window.inject(InputEvent::character('1')); });
    std::filesystem::remove_all(folder);
}

}  // namespace tactus::bench
#else
void tactus::bench::measure_editor(Suite& /*suite*/) {}
#endif
