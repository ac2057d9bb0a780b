// Linking this file is what gives a game `--edit`.
#include <algorithm>

#include "editor/editor.hpp"

namespace tactus {
namespace {

class EditFlag final : public Host {
public:
    void configure(Settings& settings) override {
        settings.flags.add_optional_text("--edit", "Open the editor, on this scene or else the game's own");
    }

    std::optional<int> run(const Settings& settings, const AppRecipe& app) override {
        if (!settings.flags.is_given("--edit")) return std::nullopt;
        // The game's choice of window is for playing in, but the command line's holds.
        Settings adjusted = settings;
        WindowSettings& window = adjusted.window;
        window.fullscreen = std::ranges::contains(settings.given_flags, "--fullscreen");
        if (!std::ranges::contains(settings.given_flags, "--size"))
            std::tie(window.width, window.height) = editor::usual_window_size;
        return editor::edit(adjusted, app, settings.flags.text("--edit"));
    }
};

}  // namespace

std::unique_ptr<Host> linked_host() { return std::make_unique<EditFlag>(); }

}  // namespace tactus

/// The linker is told to look for this, since nothing else would make it prefer this file's `linked_host`.
extern "C" void tactus_edit_flag() {}
