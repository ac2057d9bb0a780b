#include <cstdlib>

#include <sys/resource.h>

#include <tactus/os/environment.hpp>

namespace tactus::os {
namespace {

std::filesystem::path path_in_variable(const char* name) {
    const char* value = std::getenv(name);
    return value ? value : "";
}

}  // namespace

std::filesystem::path program_file() {
    std::error_code ignored;
    return std::filesystem::read_symlink("/proc/self/exe", ignored);
}

std::string program_name(const std::filesystem::path& file) { return file.filename().string(); }

UserFolders user_folders() {
    const std::filesystem::path home = path_in_variable("HOME");
    const std::filesystem::path data = path_in_variable("XDG_DATA_HOME"), cache = path_in_variable("XDG_CACHE_HOME");
    const std::string from_home = data.lexically_normal().lexically_relative(home).string();
    const bool hidden_in_home = from_home.starts_with('.') && !from_home.starts_with("..");
    // The XDG specification has a relative path ignored.
    return {.data = data.is_absolute() ? data : home / ".local/share",
            .cache = cache.is_absolute() ? cache : home / ".cache",
            .data_is_chosen = data.is_absolute() && !hidden_in_home};
}

std::span<const char* const> certificate_stores() {
    // Debian's and Arch's, and Fedora's.
    static constexpr const char* stores[] = {"/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt"};
    return stores;
}

void allow_many_open_files() {
    rlimit limit{};
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0) return;
    limit.rlim_cur = limit.rlim_max;
    setrlimit(RLIMIT_NOFILE, &limit);
}

void set_default_variable(const char* name, const char* value) { setenv(name, value, 0); }

}  // namespace tactus::os
