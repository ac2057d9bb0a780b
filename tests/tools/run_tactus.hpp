#pragma once

#include <string>
#include <vector>

namespace tactus::test {

struct Outcome {
    /// -1 if a signal ended it.
    int exit_code;
    std::string output, errors;
};

/// Runs the built `tactus` command, with no shell in between.
Outcome run_tactus(std::vector<std::string> arguments);

}  // namespace tactus::test
