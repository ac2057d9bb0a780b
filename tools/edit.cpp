#include <cstdio>
#include <vector>

#include "commands.hpp"

#ifdef TACTUS_EDITOR
#include <tactus/app/launch.hpp>

#include "editor/editor.hpp"

namespace tactus::tools {
namespace {

/// The nearest folder called `assets` that the scene is in, or else its own. With none or a new one, the project's.
std::filesystem::path assets_around(const std::filesystem::path& scene) {
    std::error_code ignored;
    const bool in_project = std::filesystem::is_directory("assets", ignored);
    if (scene.empty()) return in_project ? "assets" : ".";
    const bool is_file = std::filesystem::exists(scene, ignored);
    if (!is_file && std::filesystem::exists("assets" / scene, ignored)) return "assets";
    const std::filesystem::path own = std::filesystem::absolute(scene).lexically_normal().parent_path();
    for (std::filesystem::path folder = own; folder.has_relative_path(); folder = folder.parent_path()) {
        if (folder.filename() == "assets") return folder;
    }
    const bool leads_down = scene.is_relative() && *scene.lexically_normal().begin() != "..";
    return in_project && !is_file && leads_down ? "assets" : own;
}

class EditCommand final : public Host {
public:
    void configure(Settings& settings) override {
        settings.window.title = "Tactus editor";
        std::tie(settings.window.width, settings.window.height) = editor::usual_window_size;
        settings.flags.add_optional_text("SCENE", "A .scene file, which need not exist yet");
        settings.flags.add_text("--assets", "Where asset paths start, if not at the 'assets' folder around the scene");
    }

    std::optional<int> run(const Settings& given, const AppRecipe& app) override {
        Settings settings = given;
        const std::string& scene = settings.flags.text("SCENE");
        settings.asset_root = settings.flags.text("--assets");
        if (settings.asset_root.empty()) settings.asset_root = assets_around(scene).string();
        return editor::edit(settings, app, scene);
    }
};

}  // namespace

int edit(int argc, char** argv) {
    std::vector<const char*> arguments(argv, argv + argc);
    arguments[0] = "tactus edit";
    return launch(argc, arguments.data(), App::configure, AppRecipe::of<App>(), std::make_unique<EditCommand>());
}

}  // namespace tactus::tools
#else
int tactus::tools::edit(int /*argc*/, char** /*argv*/) {
    std::fputs("tactus: this build has no editor; configure it with TACTUS_EDITOR\n", stderr);
    return failure;
}
#endif
