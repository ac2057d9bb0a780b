#include <cstdlib>

#include <tactus/app/detail/user_folders.hpp>
#include <tactus/core/error.hpp>
#include <tactus/ecs/state_hash.hpp>

namespace tactus::detail {
namespace {

std::filesystem::path path_in_variable(const char* name) {
    const char* value = std::getenv(name);
    return value ? value : "";
}

/// The XDG specification has a relative path ignored.
std::filesystem::path xdg_folder(const char* variable, std::string_view under_home) {
    const std::filesystem::path named = path_in_variable(variable);
    return named.is_absolute() ? named : path_in_variable("HOME") / under_home;
}

}  // namespace

std::string as_file_name(std::string_view name) {
    std::string cleaned(name.substr(0, 48));
    for (char& c : cleaned) {
        if (!((c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9'))) c = '_';
    }
    Hasher hasher;
    hasher.add(std::string(name));
    return text("{}-{:08x}", cleaned, hasher.digest() >> 32);
}

std::filesystem::path cache_folder(std::string_view game) {
    const std::filesystem::path cache = xdg_folder("XDG_CACHE_HOME", ".cache");
    if (game.empty() || !cache.is_absolute()) return {};
    return cache / "tactus" / as_file_name(game);
}

std::filesystem::path data_folder(std::string_view game) {
    return xdg_folder("XDG_DATA_HOME", ".local/share") / "tactus" / as_file_name(game);
}

}  // namespace tactus::detail
