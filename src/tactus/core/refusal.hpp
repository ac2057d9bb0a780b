#pragma once

#include <tactus/core/error.hpp>

namespace tactus::detail {

/// An Error on its way out of a reader or a writer in which nearly every step can fail. The module's public function
/// catches it, and returns a Result.
struct Refusal : Error {
    explicit Refusal(Error cause) : Error(std::move(cause)) {}
    explicit Refusal(std::string cause) : Error{std::move(cause)} {}
};

}  // namespace tactus::detail
