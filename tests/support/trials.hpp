#pragma once

#include <cstdlib>
#include <string>

namespace tactus::tests {

/// TACTUS_TRIALS multiplies the number of trials, for a longer search.
inline int trials(int usual) {
    const char* factor = std::getenv("TACTUS_TRIALS");
    return factor ? usual * std::stoi(factor) : usual;
}

}  // namespace tactus::tests
