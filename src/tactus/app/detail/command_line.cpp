#include <algorithm>
#include <charconv>
#include <sstream>

#include <CLI/CLI.hpp>

#include <tactus/app/detail/command_line.hpp>
#include <tactus/core/error.hpp>

namespace tactus::detail {
namespace {

/// Decimal and within range, which NaN is not.
template <class Number>
Number read_number(const std::string& flag, const std::string& word, Number lowest, Number highest) {
    Number number{};
    bool whole = false;
    if constexpr (std::is_integral_v<Number>) {
        const char* const end = word.data() + word.size();
        whole = std::from_chars(word.data(), end, number) == std::from_chars_result{end, std::errc{}};
    } else {
        // Emscripten's library has no from_chars for these.
        std::istringstream stream(word);
        stream.imbue(std::locale::classic());
        whole = stream >> std::noskipws >> number && stream.eof();
    }
    if (whole && number >= lowest && number <= highest) return number;
    throw CLI::ValidationError(flag, text("'{}' is not a {}number from {} to {}", word,
                                          std::is_integral_v<Number> ? "whole " : "", lowest, highest));
}

class Parser {
public:
    explicit Parser(const std::string& description) : command(description) {
        command.option_defaults()->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
    }

    /// A game's own flag wins over one of that name that the engine has gained since the first release.
    bool has(const std::string& flag) const { return command.get_option_no_throw(flag) != nullptr; }

    CLI::Option* add(const std::string& flag, const std::string& kind, const std::string& help,
                     const std::function<void(const std::string&)>& take) {
        return command.add_option_function<std::string>(flag, take, help)->type_name(kind);
    }

    template <class Target, class Number>
    CLI::Option* add_number(const std::string& flag, const std::string& help, Target& target, Number lowest,
                            Number highest) {
        return add(flag, "N", help,
                   [=, &target](const std::string& word) { target = read_number(flag, word, lowest, highest); });
    }

    CLI::Option* add_text(const std::string& flag, const std::string& kind, const std::string& help,
                          std::string& target) {
        return add(flag, kind, help, [&target](const std::string& word) { target = word; });
    }

    template <class Target, class Choice>
    void add_choice(const std::string& flag, const std::string& help, Target& target,
                    const std::vector<std::pair<std::string, Choice>>& choices) {
        std::string names;
        for (const auto& [name, choice] : choices) names += (names.empty() ? "" : "|") + name;
        add(flag, names, help, [=, &target](const std::string& word) {
            const auto found = std::ranges::find(choices, word, &std::pair<std::string, Choice>::first);
            if (found == choices.end()) throw CLI::ValidationError(flag, text("'{}' is none of {}", word, names));
            target = found->second;
        });
    }

    CLI::App command;
};

void add_engine_flags(Parser& parser, Settings& settings) {
    constexpr std::uint64_t most = std::uint64_t{1} << 53;
    parser.command.add_flag_callback("--headless", [&] { settings.headless = true; }, "Run without a window");
    parser.command.add_flag_callback("--fullscreen", [&] { settings.window.fullscreen = true; }, "Fill the display");
#ifdef TACTUS_UI
    parser.command.add_flag_callback(
        "--overlay", [&] { settings.overlay = true; }, "Show the performance overlay, as F3 does");
#endif
    parser.add_number("--display", "The display to open on, from 0", settings.window.display, 0U, 63U);
    parser.add("--size", "WxH", "The size of the window or the picture", [&](const std::string& size) {
        const std::size_t cross = size.find_first_of("xX");
        if (cross == std::string::npos) throw CLI::ValidationError("--size", text("'{}' is not like 1280x720", size));
        settings.window.width = read_number("--size", size.substr(0, cross), 1U, 8192U);
        settings.window.height = read_number("--size", size.substr(cross + 1), 1U, 8192U);
    });
    parser.add_number("--frames", "Stop after N frames", settings.frames, std::uint64_t{1}, most);
    parser.add_number("--ticks", "Stop after exactly N fixed ticks", settings.ticks, std::uint64_t{0}, most);
    parser.add_number("--target-fps", "The frame rate to hold", settings.frame_rate, 1.0, 10'000.0);
    using enum Quality::Preset;
    parser.add_choice<Quality::Preset, Quality::Preset>("--quality", "Adapt, or stay at one end", settings.quality,
                                                        {{"auto", automatic}, {"min", min}, {"max", max}});
    const auto add_pins = [&](const std::vector<std::string>& pins) {
        for (const std::string& pin : pins) {
            const std::size_t equals = pin.rfind('=');
            if (equals == std::string::npos)
                throw CLI::ValidationError("--pin", text("'{}' is not like shadows=2", pin));
            settings.pins.emplace_back(pin.substr(0, equals),
                                       read_number("--pin", pin.substr(equals + 1), 0, control::max_levels - 1));
        }
    };
    if (!parser.has("--pin"))
        parser.command
            .add_option_function<std::vector<std::string>>("--pin", add_pins,
                                                           "Hold an agent at a level; repeat it for others")
            ->type_name("NAME=N")
            ->allow_extra_args(false)
            ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
    using enum Pacing;
    parser.add_choice<std::optional<Pacing>, Pacing>(
        "--pacing", "What decides when a frame starts", settings.pacing,
        {{"vsync", vsync}, {"variable", variable_refresh}, {"capped", capped}, {"uncapped", uncapped}});
    parser.add_number("--threads", "How many threads share a frame's work; 0 is one for each core", settings.threads,
                      0U, 256U);
    parser.add_number("--virtual-fps", "Advance the clock by exactly 1/N a frame, with no waiting",
                      settings.virtual_fps, 0.01, 100'000.0);
    parser.add_text("--screenshot", "FILE", "Write the last frame as a PNG", settings.screenshot);
    parser.add_text("--report", "FILE", "Write what was measured and decided, as JSON", settings.report);
    parser.add_text("--trace", "FILE", "Write a trace that Perfetto opens", settings.trace);
    parser.add_text("--record", "FILE", "Store the input of each tick", settings.record);
    parser.add_text("--replay", "FILE", "Run a recording again, or name the first tick that differs", settings.replay);
#ifndef __EMSCRIPTEN__
    if (!parser.has("--run-twice"))
        parser.command.add_flag_callback(
            "--run-twice", [&] { settings.run_twice = true; },
            "Run every tick twice, and name the first thing that differs");
    if (!parser.has("--read-state"))
        parser.add_text("--read-state", "FILE", "Go on from this state of the simulation", settings.read_state);
    if (!parser.has("--write-state"))
        parser.add_text("--write-state", "FILE", "Write the simulation's last state", settings.write_state);
    if (!parser.has("--watch-folder"))
        parser.add_text("--watch-folder", "FOLDER", "For ./dev run --watch, which gives it", settings.watch_folder);
#endif
    if (!parser.has("--no-draw"))
        parser.command.add_flag_callback("--no-draw", [&] { settings.draws = false; }, "Give the GPU no work");
    if (!parser.has("--user-folder"))
        parser.add_text("--user-folder", "FOLDER", "Keep saved games and settings here", settings.user_folder);
    parser.add_number("--seed", "Seed the simulation's random numbers", settings.seed, std::uint64_t{0},
                      ~std::uint64_t{0});
}

void add_online_flags(Parser& parser, Settings::Online& online) {
    const auto add_text = [&](const char* flag, const char* kind, const char* help, std::string& target) {
        if (!parser.has(flag)) parser.add_text(flag, kind, help, target);
    };
    add_text("--relay", "ADDRESS", "The relay to play through", online.relay);
    add_text("--room", "CODE", "The room to join", online.room);
    if (!parser.has("--players"))
        parser.add_number("--players", "Make the room if need be, and start with N", online.players, 1, 16);
    if (!parser.has("--spectate"))
        parser.command.add_flag_callback("--spectate", [&] { online.watch = true; }, "Join without a player");
    if (!parser.has("--speed"))
        parser.add_number("--speed", "Play the match this many times as fast, for tests", online.speed, 0.1, 16.0);
    add_text("--name", "TEXT", "What the other players see", online.player_name);
    add_text("--host", "ADDRESS", "Run a relay in this process, as on 0.0.0.0:7777", online.host);
    add_text("--lag", "MS,MS,%", "Add a round trip, jitter and loss to the network's", online.lag);
}

void add_game_flag(Parser& parser, Flags::Flag& flag) {
    CLI::Option* option = nullptr;
    if (auto* on = std::get_if<bool>(&flag.value)) {
        option = parser.command.add_flag_callback(flag.name, [on] { *on = true; }, flag.help);
    } else if (auto* number = std::get_if<double>(&flag.value)) {
        option = parser.add_number(flag.name, flag.help, *number, flag.lowest, flag.highest);
    } else {
        option = parser.add_text(flag.name, "TEXT", flag.help, std::get<std::string>(flag.value));
    }
    if (!flag.name.starts_with('-')) {
        option->required(!flag.optional)->multi_option_policy(CLI::MultiOptionPolicy::Throw);
    } else if (flag.optional) {
        option->type_size(0, 1)->type_name("[TEXT]");
    }
}

}  // namespace

std::optional<int> read_command_line(int argc, const char* const* argv, Settings& settings) {
    Parser parser(settings.window.title);
    for (Flags::Flag& flag : settings.flags.all()) add_game_flag(parser, flag);
    add_engine_flags(parser, settings);
    if (settings.online.install) add_online_flags(parser, settings.online);
    try {
        parser.command.parse(argc, argv);
        for (Flags::Flag& flag : settings.flags.all())
            flag.given = parser.command.count(flag.name.substr(0, flag.name.find(','))) != 0;
        for (const CLI::Option* option : parser.command.parse_order())
            settings.given_flags.push_back(option->get_name());
        return std::nullopt;
    } catch (const CLI::ParseError& error) {
        return parser.command.exit(error) == 0 ? 0 : 2;
    }
}

}  // namespace tactus::detail
