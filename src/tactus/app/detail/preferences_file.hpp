#pragma once

#include <tactus/app/preferences.hpp>

namespace tactus::detail {

/// What the file leaves out stays as it is, and so does everything after an error, which names the file.
Result<> read_preferences(const std::filesystem::path& file, Preferences& preferences);
/// Writes the fields that differ between the two. The rest of the file, if there is one, stays.
Result<> change_preferences(const std::filesystem::path& file, const Preferences& old, const Preferences& wanted);

}  // namespace tactus::detail
