#pragma once

#include <gmock/gmock.h>

#include "platformer/game.hpp"
#include "platformer/screens.hpp"
#include "support/scratch_folder.hpp"
#include "support/test_engine.hpp"

namespace platformer {

inline Settings session_settings(const tests::ScratchFolder& folder) {
    Settings settings = tests::test_settings();
    settings.window = {.width = 640, .height = 360};
    settings.threads = 1;
    settings.quality = Quality::Preset::min;
    settings.asset_root = PLATFORMER "/assets";
    settings.user_folder = folder / "player";
    return settings;
}

/// The real game, a tick to a frame.
struct Session : tests::TestEngine {
    explicit Session(const Settings& settings, std::function<void(Services&)> bootstrap = tests::provide_dry_gpu)
        : TestEngine({.bootstrap = std::move(bootstrap), .setup = [](World& all) { platformer::Game().setup(all); }},
                     settings) {}

    Entity hero() { return find_named(world(), "Fennel"); }
    const Quest& quest() { return world().get<const Quest>(hero()); }
    const Character& body() { return world().get<const Character>(hero()); }
    Vec3 place_of(Entity entity) { return world_transform(world(), entity).position(); }
    Vec3 place() { return place_of(hero()); }
    Screens::Page page() { return world().resource<Screens>().page; }

    void hold(Control control, bool down) {
        window().inject(down ? InputEvent::press(control) : InputEvent::release(control));
    }
    void tap(Control control) {
        hold(control, true);
        hold(control, false);
        run(3);
    }
    /// From the title, with a gamepad.
    void start() {
        run(3);
        tap(GamepadButton::south);
    }
};

}  // namespace platformer
