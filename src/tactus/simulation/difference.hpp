#pragma once

#include <optional>
#include <string>

#include <tactus/core/error.hpp>

namespace tactus {

/// Where two states of `Simulation::write` first differ, down to the entity, the component and the field, or nothing if
/// they are the same. It needs none of the game's types. The names are for errors.
Result<std::optional<std::string>> state_difference(std::string_view one, std::string_view one_name,
                                                    std::string_view other, std::string_view other_name);

/// The same for two files, which may also both be recordings. Of those it names the first tick that differs, and
/// whether the input does or only the outcome.
Result<std::optional<std::string>> file_difference(const std::string& one, const std::string& other);

}  // namespace tactus
