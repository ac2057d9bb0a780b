// Plays the rich game, and fails unless its hashes are those below. Every compiler, level of optimisation and platform
// runs this one file. A change to what a tick computes changes them, and raises `simulation_version`.
//
//     pinned_game ASSETS             checks them all
//     pinned_game ASSETS --write     prints the state of tick 1,777, in hexadecimal
//     pinned_game ASSETS --replay=F  goes on from such a state in the file F, which is the flag that makes a page fetch
//     it
#include <charconv>
#include <cstdio>

#include <tactus/core/exact.hpp>
#include <tactus/core/files.hpp>
#include <tactus/frame/random.hpp>

#include "rich_game.hpp"

namespace tactus::tests {
namespace {

constexpr std::uint64_t ticks_between_pins = 600, handover_tick = 1777;
using Pins = std::array<std::uint64_t, 6>;
constexpr Pins pins_with_physics{0xB574AFCC9E72BF20, 0xC444B491574D484C, 0xFE86CECD97B259C9,
                                 0x3D2A5A8F3F8FCDE4, 0x63E0FD5810E321FB, 0xF0EDCE84E29F9D2E};
constexpr Pins pins_without_physics{0x1B4087FFF3CF50DD, 0xBAA723EDA0FE5E5C, 0xED90859B53339891,
                                    0x1A39E4F9030882EC, 0x14A954AEAA9D8BA9, 0xA1ECA7530A908538};
constexpr std::uint64_t pin_of_maths = 0x96D30BD5A7E747FE;

#ifdef TACTUS_PHYSICS
constexpr bool has_physics = true;
#else
constexpr bool has_physics = false;
#endif

bool agrees(const std::string& what, std::uint64_t hash, std::uint64_t pinned) {
    std::puts(text("{}: 0x{:016X} {}", what, hash, hash == pinned ? "agrees" : "DIFFERS").c_str());
    return hash == pinned;
}

std::uint64_t hash_of_maths() {
    Hasher hasher;
    Random random(1);
    for (int i = 0; i < 20'000; ++i) {
        const int scale = i % 8 == 0 ? random.integer(-300, 300) : random.integer(-3, 5);
        const double x = std::ldexp(double{random.between(-1, 1)}, scale) / 3, y = double{random.between(-9, 9)} / 7;
        hasher.add(std::array{exact::sin(x), exact::cos(x), exact::tan(x), exact::asin(y), exact::acos(y),
                              exact::atan2(x, y), exact::exp(x), exact::exp2(x), exact::log(x), exact::log2(x),
                              exact::log10(x), exact::pow(x, y), exact::hypot(x, y)});
    }
    return hasher.digest();
}

bool plays_to_its_pins(RichGame& game, bool physics) {
    bool all = true;
    for (std::uint64_t tick = 0; const std::uint64_t pinned : physics ? pins_with_physics : pins_without_physics) {
        tick += ticks_between_pins;
        if (game.simulation->tick() > tick) continue;
        game.run_to(tick);
        all &= agrees(text("tick {} {} physics", tick, physics ? "with" : "without"), game.simulation->hash(), pinned);
    }
    for (const std::string& line : game.log) std::puts(line.c_str());
    return all;
}

bool print_state(RichGame& game) {
    game.run_to(handover_tick);
    std::string line = "bytes ";
    for (const char byte : game.simulation->write().value()) line += text("{:02x}", static_cast<std::uint8_t>(byte));
    return std::puts(line.c_str()) >= 0;
}

bool go_on_from(RichGame& game, const std::string& file) {
    const std::string digits = read_file(file, Simulation::most_bytes).value();
    std::string bytes;
    for (std::size_t i = 0; i + 2 <= digits.size(); i += 2) {
        std::uint8_t byte = 0;
        std::from_chars(digits.data() + i, digits.data() + i + 2, byte, 16);
        bytes += static_cast<char>(byte);
    }
    const Result<> read = game.simulation->read(bytes, file);
    if (!read) std::puts(read.error().message.c_str());
    return read && game.simulation->tick() == handover_tick && plays_to_its_pins(game, has_physics);
}

bool run_pinned(std::span<char* const> arguments) {
    // A page has its assets in a pack.
    const bool has_assets = !arguments.empty() && !std::string_view(arguments.front()).starts_with("--");
    const std::string assets = has_assets ? arguments.front() : "/assets.pack";
    const std::string_view flag = arguments.size() > (has_assets ? 1U : 0U) ? arguments.back() : "";
    RichGame game({.assets = assets, .physics = has_physics});
    if (flag == "--write") return print_state(game);
    if (flag.starts_with("--replay=")) return go_on_from(game, std::string(flag.substr(flag.find('=') + 1)));

    bool all = agrees("maths", hash_of_maths(), pin_of_maths);
    all &= plays_to_its_pins(game, has_physics);
    if (!has_physics) return all;
    RichGame plain({.assets = assets, .physics = false});
    return plays_to_its_pins(plain, false) && all;
}

}  // namespace
}  // namespace tactus::tests

int main(int argc, char** argv) {
    const bool passed = tactus::tests::run_pinned({argv + 1, argv + argc});
    std::puts(passed ? "result: passed" : "result: failed");
    return passed ? 0 : 1;
}
