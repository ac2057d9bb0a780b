#include "games.hpp"

#include <cstdio>
#include <fstream>

#include <nlohmann/json.hpp>

#include <tactus/core/error.hpp>

#include "support/run_program.hpp"
#include "support/scratch_folder.hpp"

namespace tactus::bench {
namespace {

using Json = nlohmann::json;

struct Case {
    const char *name, *program;
    std::vector<std::string> flags;
};

/// Runs a program whose last word is a flag that takes a file, and reads that.
Json json_from(std::vector<std::string> words) {
    const tests::ScratchFolder scratch;
    const std::string file = (scratch.path / "result.json").string();
    words.push_back(file);
    const tests::Outcome outcome = tests::run_program(words);
    if (outcome.exit_code != 0)
        throw std::runtime_error(text("{} ended with code {}:\n{}", words[0], outcome.exit_code, outcome.errors));
    return Json::parse(std::ifstream(file));
}

double gpu_ms_of(const Case& game, const std::filesystem::path& folder, const GameSetup& setup) {
    std::vector<std::string> words{(folder / game.program).string()};
    words.append_range(game.flags);
    words.insert(words.end(), {"--headless", "--size", text("{}x{}", setup.size.width, setup.size.height), "--quality",
                               "max", "--virtual-fps", "60", "--frames", text("{}", setup.frames), "--report"});
    const Json report = json_from(words);
    std::string line = text("  {}:", words[0]);
    for (const char* count : {"objects_drawn", "triangles_drawn", "shadow_triangles_drawn", "pixels_shaded"}) {
        if (report.contains(count)) line += text(" {} {},", count, report.at(count).get<std::uint64_t>());
    }
    line.pop_back();
    std::puts(line.c_str());
    return report.at("gpu_ms").at("p50");
}

}  // namespace

void measure_games(Suite& suite, const GameSetup& setup) {
    const std::array cases{Case{"the showcase", "release/bin/showcase", {}},
                           Case{"the town's crowded street", "town/town", {"--view", "0"}},
                           Case{"the town's side street", "town/town", {"--view", "1"}},
                           Case{"the town from above", "town/town", {"--view", "2"}},
                           Case{"the town's sky", "town/town", {"--view", "3"}},
                           Case{"the crypt", "crypt/crypt", {"--bot"}}};
    for (const Case& game : cases) {
        Row row{text("play {}", game.name), "GPU ms"};
        if (!suite.wants(row.name) || !std::filesystem::exists(setup.build_folder / game.program)) continue;
        row.tactus = gpu_ms_of(game, setup.build_folder, setup);
        if (!setup.peer_folder.empty()) {
            row.peer_name = "peer";
            row.peer = gpu_ms_of(game, setup.peer_folder, setup);
        }
        suite.add(row);
    }
}

double peers_figure(const GameSetup& setup, const std::string& filter, const std::string& name) {
    if (setup.peer_folder.empty()) return 0;
    for (const Json& row :
         json_from({(setup.peer_folder / "release/bin/bench_render").string(), "--filter", filter, "--json"})) {
        if (row.at("case") == name) return row.at("tactus");
    }
    throw std::runtime_error(text("the peer's benchmark has no case '{}'", name));
}

}  // namespace tactus::bench
