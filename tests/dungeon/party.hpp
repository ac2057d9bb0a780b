#pragma once

#include <gmock/gmock.h>

#include <tactus/app/simulation_host.hpp>

#include "dungeon/bot.hpp"
#include "dungeon/game.hpp"
#include "support/scratch_folder.hpp"
#include "support/test_engine.hpp"

namespace dungeon {

inline Settings dungeon_settings(const tests::ScratchFolder& folder) {
    Settings settings = tests::test_settings();
    Game::configure(settings);
    settings.threads = 1;
    settings.quality = Quality::Preset::min;
    settings.asset_root = DUNGEON "/assets";
    settings.user_folder = folder / "player";
    return settings;
}

inline Entity hero_of(const World& world, int player) {
    Entity found;
    world.each([&](Entity entity, const Hero& hero) { found = hero.player == player ? entity : found; });
    return found;
}

/// The game's simulation with no frames, and bots to play it.
class Party {
public:
    /// With `earlier`, it has that party's saved games.
    explicit Party(int players, std::uint64_t seed = 1, const Party* earlier = nullptr) : players_(players) {
        Settings settings = dungeon_settings(earlier ? earlier->folder_ : folder_);
        settings.seed = seed;
        AppRecipe recipe = AppRecipe::of<Game>();
        recipe.bootstrap = [this](Bootstrap& boot) {
            boot.services.provide<Log>([this](Severity, std::string_view message) { log.emplace_back(message); });
        };
        host_ = or_throw(SimulationHost::start(settings, recipe));
    }

    World& world() { return host_->world(); }
    Simulation& simulation() { return host_->simulation(); }
    const Quest& quest() { return world().single<const Quest>(); }

    /// With this input from the first player, and none from the others.
    void step(const Input::Sample& first = {}, int ticks = 1) {
        std::vector<Input::Sample> samples{first};
        for (int player = 1; player < players_; ++player) samples.push_back({.player = player});
        for (int tick = 0; tick < ticks; ++tick) simulation().step(samples);
    }

    /// Until the game is won, or for that long. The bots think once in `patience` ticks, as they do in slow frames.
    void play(int seconds, int patience = 1) {
        for (int tick = 0; tick < 60 * seconds && !quest().won(); tick += patience) {
            std::vector<Input::Sample> samples;
            for (int player = 0; player < players_; ++player) {
                const Entity hero = hero_of(world(), player);
                samples.push_back(hero ? bot_input(world(), hero, static_cast<float>(patience) / 60)
                                       : Input::Sample{.player = player});
            }
            for (int held = 0; held < patience; ++held) simulation().step(samples);
            most_monsters = std::max(most_monsters, world().count<Monster>());
        }
    }

    std::vector<std::string> log;
    std::size_t most_monsters = 0;

private:
    tests::ScratchFolder folder_;
    std::unique_ptr<SimulationHost> host_;
    int players_;
};

}  // namespace dungeon
