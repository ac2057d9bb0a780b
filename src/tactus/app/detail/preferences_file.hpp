#pragma once

#include <tactus/app/preferences.hpp>

namespace tactus::detail {

/// What the file leaves out comes from `defaults`. The error names the file.
Result<Preferences> read_preferences(const std::filesystem::path& file, Preferences defaults);
Result<> write_preferences(const std::filesystem::path& file, const Preferences& preferences);

}  // namespace tactus::detail
