#pragma once

/// The subcommands. Each takes the arguments from its own name on, and returns the exit code.
namespace tactus::tools {

inline constexpr int success = 0, failure = 1, wrong_usage = 2;

int diff(int argc, char** argv);
int doctor(int argc, char** argv);
int edit(int argc, char** argv);
int inspect(int argc, char** argv);
int new_game(int argc, char** argv);
int pack(int argc, char** argv);
int relay(int argc, char** argv);
int view(int argc, char** argv);

}  // namespace tactus::tools
