#pragma once

#include <cstdio>
#include <string>
#include <string_view>

#include <tactus/core/error.hpp>

/// The subcommands. Each takes the arguments from its own name on, and returns the exit code.
namespace tactus::tools {

inline constexpr int success = 0, failure = 1, wrong_usage = 2;

inline bool asks_for_help(std::string_view argument) { return argument == "--help" || argument == "-h"; }

/// Writes to standard output, and returns the exit code.
inline int print(const std::string& output) {
    if (std::fputs(output.c_str(), stdout) >= 0 && std::fflush(stdout) == 0) return success;
    std::perror("tactus: cannot write the output");
    return failure;
}

inline int misused(std::string_view command, std::string_view cause, std::string_view help) {
    std::fputs(text("tactus {}: {}\n{}", command, cause, help).c_str(), stderr);
    return wrong_usage;
}

int diff(int argc, char** argv);
int doctor(int argc, char** argv);
int edit(int argc, char** argv);
int inspect(int argc, char** argv);
int new_game(int argc, char** argv);
int pack(int argc, char** argv);
int relay(int argc, char** argv);
int view(int argc, char** argv);

}  // namespace tactus::tools
