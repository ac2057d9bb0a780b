#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include <tactus/app/settings.hpp>
#include <tactus/core/services.hpp>

namespace tactus::detail {

/// Any text as one harmless part of a path. A hash keeps apart names that look the same after cleaning.
std::string as_file_name(std::string_view name);

/// A game's folder in the user's cache. Empty when the game has no name or the user no home.
std::filesystem::path cache_folder(std::string_view game);

/// Adds the UserFolder service, unless the game has. For a run that is no player's, it then points at a copy.
Result<> provide_user_folder(Services& services, const Settings& settings);

}  // namespace tactus::detail
