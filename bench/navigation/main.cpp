#include <cstdio>
#include <thread>

#include <CLI/CLI.hpp>

#include "cases.hpp"

int main(int argc, char** argv) {
    using namespace tactus;
    using namespace tactus::bench;
    std::filesystem::path shared = TACTUS_SOURCES "/../shared";
    const auto measure = [&](Suite& suite) {
        std::vector<NavLevel> levels;
        if (std::filesystem::exists(shared)) {
            levels = {tests::level_of_model(shared / "art/levels/zdm2.glb"), tests::level_of_crypt(shared / "games")};
        } else {
            std::puts("there is no folder of public levels, so only generated ones are measured; see --levels");
        }
        levels.push_back(tests::generated_level(6, suite.seed()));
        const NavLevel tenfold = tests::generated_level(19, suite.seed());
        const unsigned cores = std::max(1U, std::thread::hardware_concurrency());

        for (const NavLevel& level : levels) measure_bake(suite, level);
        measure_bake(suite, tenfold);
        measure_door(suite, levels.back());
        measure_door(suite, tenfold);
        for (const NavLevel& level : levels) measure_paths(suite, level);
        for (const NavLevel& level : levels) measure_crowd_beside_detour(suite, level);
        measure_large_crowd(suite, levels.back(), 1000, 1);
        for (const unsigned threads : {1U, cores}) {
            measure_large_crowd(suite, tenfold, 10'000, threads);
            if (levels.size() > 1) measure_characters(suite, levels[1], threads);
        }
    };
    return Suite::main(
        argc, argv, "Navigation meshes, paths and crowds, beside Recast and Detour", measure, [&](CLI::App& command) {
            command.add_option("--levels", shared, "The folder that has art/levels/zdm2.glb and games/crypt");
        });
}
