#include <cstdio>
#include <string_view>

#include <tactus/simulation/difference.hpp>

#include "commands.hpp"

namespace tactus::tools {
namespace {

constexpr const char* diff_usage = R"(usage: tactus diff FILE FILE
Says where two states of --write-state, or two recordings of --record, first differ. It exits with 0 if they do not.
)";

}  // namespace

int diff(int argc, char** argv) {
    if (argc > 1 && asks_for_help(argv[1])) return print(diff_usage);
    if (argc != 3) return misused("diff", "name two files", diff_usage);
    const Result<std::optional<std::string>> difference = file_difference(argv[1], argv[2]);
    if (!difference) {
        std::fprintf(stderr, "tactus diff: %s\n", difference.error().message.c_str());
        return failure;
    }
    std::puts(difference->value_or("they are the same").c_str());
    return *difference ? failure : success;
}

}  // namespace tactus::tools
