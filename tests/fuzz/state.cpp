#include <charconv>

#include <tactus/ecs/detail/bytes.hpp>
#include <tactus/simulation/detail/state_file.hpp>
#include <tactus/simulation/difference.hpp>

#include "simulation/pinned/rich_game.hpp"
#include "target.hpp"

namespace tactus::fuzz {
namespace {

constexpr std::size_t hash_at = 12, state_header_bytes = 20;

std::vector<std::string> states() {
    tests::RichGame game({RICH_GAME_ASSETS});
    std::vector<std::string> files;
    for (const std::uint64_t tick : {0, 45}) {
        game.run_to(tick);
        files.push_back(game.simulation->write().value());
    }
    return files;
}

Result<> play_state(std::string_view file) {
    static const std::string good = states().back();
    tests::RichGame game({RICH_GAME_ASSETS});
    std::ignore = state_difference(good, "good", file, "file");
    Result<> read = game.simulation->read(file, "file");
    // Whoever makes a file on purpose gives it the right hash.
    constexpr std::string_view before_hash = "its hash is ";
    if (const std::string message = read.error_or(Error{}).message; message.contains(before_hash)) {
        std::uint64_t hash = 0;
        std::from_chars(message.data() + message.find(before_hash) + before_hash.size(),
                        message.data() + message.size(), hash, 16);
        read = game.simulation->read(
            std::string(file).replace(hash_at, sizeof hash, reinterpret_cast<const char*>(&hash), sizeof hash), "file");
    }
    try {
        game.run_to(game.simulation->tick() + 3);
    } catch (const std::exception&) {
        // The game may refuse its own values, but a state that was refused has to leave it as it was.
        require(read.has_value());
    }
    return read;
}

/// Mostly within one column or part, whose length it mends.
void mutate_state(std::string& file, Dice& dice) {
    Result<detail::StateFile> state = detail::parse_state(file);
    if (!state || state->groups.empty() || state->parts.empty() || dice.one_in(8)) return dice.scramble(file);
    std::vector<detail::StateFile::Column>& columns = state->groups[dice.below(state->groups.size())].columns;
    std::string& values = columns.empty() || !dice.one_in(3) ? state->parts[dice.below(state->parts.size())].values
                                                             : columns[dice.below(columns.size())].values;
    mutate_bytes(values, dice);
    file.resize(state_header_bytes);
    file += detail::to_bytes(*state);
}

}  // namespace

Target state() { return {play_state, states, mutate_state}; }

}  // namespace tactus::fuzz
