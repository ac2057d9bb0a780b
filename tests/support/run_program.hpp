#pragma once

#include <string>
#include <vector>

namespace tactus::tests {

struct Outcome {
    /// -1 if a signal ended it.
    int exit_code;
    std::string output, errors;
};

/// Runs the first of `arguments`, with no shell in between.
Outcome run_program(std::vector<std::string> arguments);

}  // namespace tactus::tests
