#pragma once

#include <map>
#include <optional>
#include <set>

#include <gmock/gmock.h>

#include <tactus/assets/assets.hpp>
#include <tactus/core/user_folder.hpp>
#include <tactus/frame/random.hpp>
#include <tactus/frame/timer.hpp>
#include <tactus/scene/parent.hpp>
#include <tactus/scene/scene_plugin.hpp>
#include <tactus/scene_files/scene_files_plugin.hpp>
#include <tactus/scene_files/scenes.hpp>

#include "support/misuse.hpp"
#include "support/scene_text.hpp"
#include "support/scheduled_world.hpp"
#include "support/scratch_folder.hpp"

namespace tactus::tests {

struct Door {
    enum class State { shut, open, jammed = 9 };
    State state = State::shut;
    float width = 2;
    Entity opener;
    std::vector<Vec3> path;
    TACTUS_REFLECT(Door, state, width, opener, path)
};

struct Shiny {
    static constexpr bool switchable = true;
    TACTUS_REFLECT(Shiny)
};

struct Heavy {
    float mass = 1;
    static constexpr bool simulated = true;
    using Needs = Components<Transform>;
    TACTUS_REFLECT(Heavy, mass)
};

struct Branch {
    int size = 5;
    std::vector<Branch> branches;
    TACTUS_REFLECT(Branch, size, branches)
};

/// A field of each kind.
struct Everything {
    bool flag = true;
    std::int8_t tiny = -1;
    std::uint64_t huge = 0;
    std::int64_t vast = 0;
    float single = 0.5F;
    double precise = 0;
    std::string words = "default";
    Quat turn{1, 0, 0, 0};
    Duration wait{};
    Timer timer = Timer::every(std::chrono::seconds(1));
    std::array<Branch, 2> pair{Branch{1}, Branch{2}};
    std::vector<Entity> friends;
    std::optional<Entity> rival;
    std::optional<std::optional<Branch>> maybe = Branch{7};
    std::variant<std::monostate, int, short, std::string, Door> choice;
    std::map<std::string, Entity> contacts;
    std::set<int> seen;
    TACTUS_REFLECT(Everything, flag, tiny, huge, vast, single, precise, words, turn, wait, timer, pair, friends, rival,
                   maybe, choice, contacts, seen)
};

/// The value, or else the test ends with the error.
template <class T>
T must(Result<T> result) {
    if (!result) throw std::runtime_error(result.error().message);
    if constexpr (!std::is_void_v<T>) return std::move(*result);
}

inline std::string squeezed(std::string json) {
    std::erase_if(json, [](char c) { return c == ' ' || c == '\n'; });
    return json;
}

/// As a first base, it outlives the world, which may still be writing a save.
struct WithFolder {
    ScratchFolder folder;
};

/// A world with Scenes, whose assets and saved games lie in a scratch folder.
struct SceneWorld : WithFolder, ScheduledWorld {
    explicit SceneWorld(unsigned threads = 1) : ScheduledWorld(threads) {}

    void write(const std::string& path, std::string_view entities) const {
        std::ofstream(folder / path, std::ios::binary) << scene_of(entities);
    }
    void open(std::string_view entities) { must(scenes.open_text(scene_of(entities), "level.scene")); }
    std::string saved() const { return must(scenes.text()); }
    /// Saves and opens the scene, and expects it to save as the same bytes again.
    std::string reopen() {
        std::string first = saved();
        must(scenes.open_text(first, "level.scene"));
        EXPECT_EQ(saved(), first);
        return first;
    }
    template <class T>
    T& get(std::string_view id) {
        return world.get<T>(scenes.find(id));
    }

    Assets& assets = services.provide<Assets>(services.get<Workers>(), services.get<Log>(),
                                              AssetSettings{.root = folder.path, .watch = false});
    UserFolder& user = services.provide<UserFolder>(folder.path / "user");
    Scenes& scenes =
        (schedule.add_plugin<ScenePlugin>(), schedule.add_plugin<SceneFilesPlugin>(), world.resource<Scenes>());
};

}  // namespace tactus::tests
