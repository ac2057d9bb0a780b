#pragma once

#include <tactus/assets/assets.hpp>
#include <tactus/assets/import/import.hpp>

/// The subcommands. Each takes the arguments from its own name on, and returns the exit code.
namespace tactus::tools {

inline constexpr int success = 0, failure = 1, wrong_usage = 2;

int inspect(int argc, char** argv);

/// For a model named on the command line, which may lie anywhere and refer to files anywhere.
inline AssetSettings unconfined_assets() { return {.root = ".", .importers = standard_importers(), .confined = false}; }

}  // namespace tactus::tools
