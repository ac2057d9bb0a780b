#pragma once

#include <gmock/gmock.h>

#include "support/scratch_folder.hpp"
#include "support/test_engine.hpp"

namespace tactus::tests {

/// A sensor that keeps count of what is in it, as a game would.
struct Plate {
    std::set<Entity> inside;
    int begins = 0, mistakes = 0;
    TACTUS_REFLECT(Plate, inside, begins, mistakes)
};

inline void press_plates(World& world) {
    for (const Contact& contact : world.resource<Physics>().contacts()) {
        for (const Entity entity : {contact.first, contact.second}) {
            Plate* plate = world.find<Plate>(entity);
            if (!plate) continue;
            const Entity other = contact.other(entity);
            const bool expected = contact.began ? plate->inside.insert(other).second : plate->inside.erase(other) == 1;
            plate->begins += contact.began ? 1 : 0;
            plate->mistakes += expected ? 0 : 1;
        }
    }
}

/// One run of a game, whose assets and saved games lie in a folder that outlasts it.
struct GameRun : TestEngine {
    static Settings settings_for(const ScratchFolder& folder) {
        Settings settings = test_settings();
        settings.asset_root = settings.user_folder = folder.path;
        return settings;
    }
    explicit GameRun(const ScratchFolder& folder, std::function<void(World&)> setup = {},
                     std::function<void(World&)> fixed_update = press_plates)
        : TestEngine({.bootstrap = provide_dry_gpu, .setup = std::move(setup), .fixed_update = std::move(fixed_update)},
                     settings_for(folder)) {}

    Scenes& scenes() { return world().resource<Scenes>(); }
    void save() {
        or_throw(scenes().save_game("slot"));
        or_throw(scenes().wait_for_saves());
    }
    void load() { or_throw(scenes().load_game("slot")); }
    Entity named(std::string_view name) { return find_named(world(), name); }
    template <class T>
    T& get(std::string_view name) {
        return world().get<T>(named(name));
    }
};

}  // namespace tactus::tests
