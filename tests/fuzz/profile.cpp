#include <array>
#include <cmath>
#include <cstring>

#include "control/game.hpp"
#include "support/scratch_folder.hpp"
#include "target.hpp"

namespace tactus::fuzz {
namespace {

void add_knobs(control::Game& game) {
    control::Knob resolution = control::ladder("resolution", 3, {0, 4}), lights = control::ladder("lights", 2, {1, 1});
    for (int index = 0; control::Level& level : resolution.levels) {
        level.name = std::to_string(++index);
        level.factor = index / 3.0;
    }
    for (control::Level& level : lights.levels) level.second_cost = level.fixed = {0.1, 0.2};
    lights.scaled_by.knob = "resolution";
    game.add(resolution);
    game.workloads[game.add(lights)] = {2, 3};
}

Result<> play_with_profile(std::string_view content) {
    const std::string file = on_disk(content);
    control::Game game;
    if (const auto loaded = game.governor.load_profile(file); !loaded) return fail("{}", loaded.error());
    add_knobs(game);
    game.script = [&] {
        const control::Budget budget = game.governor.budget();
        require(std::isfinite(budget.predicted.cpu_ms + budget.predicted.gpu_ms + budget.frame_ms));
        require(budget.rate_divisor >= 1);
    };
    game.play_frames(20);
    // What it has made of the profile must be a good one again.
    require(game.governor.save_profile(file) && game.governor.load_profile(file));
    return {};
}

std::vector<std::string> profiles() {
    std::vector<std::string> files;
    for (const int frames : {0, 200}) {
        control::Game game;
        if (frames > 0) add_knobs(game);
        game.play_frames(frames);
        const std::string file = on_disk("");
        game.governor.save_profile(file).value();
        files.push_back(tests::read_file(file));
    }
    return files;
}

void mutate_profile(std::string& file, Dice& dice) {
    constexpr std::array awkward{0.0, 5e-324, 1e-300, 1e-30, 1e-9, 1.0, 1e3, 1e9, 1e30, 9e59};
    if (file.size() < 16 || dice.one_in(2)) {
        dice.scramble(file);
    } else {
        // The numbers lie at any offset, so this looks for eight bytes that read as an ordinary one.
        for (std::size_t at = dice.below(file.size()); at + 8 <= file.size(); ++at) {
            double number = 0;
            std::memcpy(&number, &file[at], 8);
            if (!(number > 1e-12 && number < 1e12)) continue;
            std::memcpy(&file[at], &awkward[dice.below(awkward.size())], 8);
            break;
        }
    }
    if (file.size() < 8 || dice.one_in(100)) return;
    std::uint64_t checksum = 0xcbf29ce484222325;
    for (const char byte : std::string_view(file).substr(0, file.size() - 8)) {
        checksum = (checksum ^ static_cast<std::uint8_t>(byte)) * 0x100000001b3;
    }
    std::memcpy(&file[file.size() - 8], &checksum, 8);
}

}  // namespace

Target profile() { return {play_with_profile, profiles, mutate_profile}; }

}  // namespace tactus::fuzz
