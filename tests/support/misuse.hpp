#pragma once

#include <gmock/gmock.h>

#include <tactus/core/error.hpp>

namespace tactus::tests {

/// The message of the Misuse that `action` throws, or "nothing was refused".
template <class Action>
std::string refusal(Action action) {
    try {
        action();
    } catch (const Misuse& misuse) {
        return misuse.what();
    }
    return "nothing was refused";
}

/// Empty if there is none.
template <class T>
std::string error_of(const Result<T>& result) {
    return result ? "" : result.error().message;
}

}  // namespace tactus::tests
