#pragma once

#include <random>
#include <source_location>
#include <string>
#include <string_view>
#include <vector>

#include <tactus/core/error.hpp>
#include <tactus/core/function_ref.hpp>

namespace tactus::fuzz {

/// What a mutator draws on.
struct Dice {
    std::minstd_rand random;
    /// Changes bytes blindly. Under libFuzzer it knows the dictionary, and what the code has compared them with.
    FunctionRef<void(std::string&)> scramble;

    std::size_t below(std::size_t count) { return random() % count; }
    bool one_in(std::size_t count) { return below(count) == 0; }
};

/// A reader of one format. Inputs are whole files, so what a fuzzer finds can be given to the real program.
struct Target {
    /// Reads the file and uses the result as the engine would. A refusal is fine; an exception is a finding.
    Result<> (*read)(std::string_view file);
    /// Good files, which between them use every feature of the format.
    std::vector<std::string> (*seeds)();
    /// Changes a file, and mends its lengths and checksums so that the reader goes on past them.
    void (*mutate)(std::string& file, Dice& dice);
};

Target gltf();
Target image();
Target sound();
Target network();
Target pack();
Target profile();
Target replay();
Target scene();
Target state();
Target tiles();

/// For what a reader promises of every file that it accepts.
inline void require(bool holds, std::source_location place = std::source_location::current()) {
    if (!holds) misuse("{}:{}: an accepted file breaks this rule", place.file_name(), place.line());
}

/// For readers that take a path: that of a temporary file with this content, good until the next call.
std::string on_disk(std::string_view content);

/// Changes a few of some bytes and moves none, so that offsets into them still hold.
void scramble_in_place(std::string& bytes, Dice& dice);
/// For a format with no checksums: mostly changes bytes in place.
void mutate_bytes(std::string& bytes, Dice& dice);
/// Mostly changes one value, key or member, so that the text stays JSON.
void mutate_json(std::string& json, Dice& dice);

}  // namespace tactus::fuzz
