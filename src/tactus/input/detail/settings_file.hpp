// What the JSON files of a player's bindings and preferences have in common.
#pragma once

#include <filesystem>

#include <nlohmann/json.hpp>

#include <tactus/core/error.hpp>
#include <tactus/core/function_ref.hpp>

namespace tactus::detail {

/// Returns all that the file holds, if it is an object with this `"version"` and `read_fields` accepts it. That may
/// throw the library's exceptions. The error names the file.
Result<nlohmann::json> read_settings_file(const std::filesystem::path& file, std::size_t most_bytes, int version,
                                          FunctionRef<Result<>(const nlohmann::json&)> read_fields);
Result<> write_settings_file(const std::filesystem::path& file, const nlohmann::json& document);
/// Renames a file that cannot be read to end in ".unread-N", since saving would lose what it holds. Gives the new path.
Result<std::filesystem::path> set_aside(const std::filesystem::path& file);

/// So that 0.15F is written as 0.15.
nlohmann::json fewest_digits(float number);
/// Without the library's own code for the error.
std::string_view cause_of(const nlohmann::json::exception& exception);

}  // namespace tactus::detail
