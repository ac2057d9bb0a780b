#pragma once

#include <filesystem>
#include <span>
#include <string>

namespace tactus::os {

/// The running program's file, with links followed. Empty if the system does not say.
std::filesystem::path program_file();

/// What a user calls the program at this path: the name of its file, on Windows without ".exe".
std::string program_name(const std::filesystem::path& file);

/// Where this user's programs keep their files. For a user with no home, they are relative paths.
struct UserFolders {
    /// $XDG_DATA_HOME or ~/.local/share; on Windows, AppData\Roaming.
    std::filesystem::path data;
    /// $XDG_CACHE_HOME or ~/.cache; on Windows, AppData\Local.
    std::filesystem::path cache;
    /// Whether a variable has named `data` for this run. A hidden folder of the home, which desktops name, is not that.
    bool data_is_chosen = false;
};
UserFolders user_folders();

/// Where the system keeps the certificates that it trusts, as OpenSSL names stores. Some may not exist.
std::span<const char* const> certificate_stores();

/// Raises the process's limit on open files and sockets as far as the system lets it.
void allow_many_open_files();

/// Sets a variable of the environment, unless the user has. No other thread may be reading the environment.
void set_default_variable(const char* name, const char* value);

}  // namespace tactus::os
