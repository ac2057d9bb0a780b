#pragma once

#include "support/run_program.hpp"

namespace tactus::tests {

using tests::Outcome;

inline Outcome run_tactus(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), TACTUS_PROGRAMS "/tactus");
    return tests::run_program(std::move(arguments));
}

}  // namespace tactus::tests
