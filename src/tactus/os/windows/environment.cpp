#include <cstdlib>
#include <string>

#include <windows.h>
// After windows.h, which they need.
#include <objbase.h>
#include <shlobj.h>

#include <tactus/os/environment.hpp>

namespace tactus::os {
namespace {

std::filesystem::path known_folder(const KNOWNFOLDERID& id) {
    wchar_t* name = nullptr;
    std::filesystem::path folder;
    if (SUCCEEDED(SHGetKnownFolderPath(id, KF_FLAG_DONT_VERIFY, nullptr, &name))) folder = name;
    CoTaskMemFree(name);
    return folder;
}

}  // namespace

std::filesystem::path program_file() {
    constexpr DWORD longest_path = 32'768;
    std::wstring name(longest_path, L'\0');
    name.resize(GetModuleFileNameW(nullptr, name.data(), longest_path));
    std::error_code error;
    const std::filesystem::path followed = std::filesystem::canonical(name, error);
    return error ? std::filesystem::path(name) : followed;
}

std::string program_name(const std::filesystem::path& file) {
    return (_wcsicmp(file.extension().c_str(), L".exe") == 0 ? file.stem() : file.filename()).string();
}

UserFolders user_folders() {
    return {.data = known_folder(FOLDERID_RoamingAppData), .cache = known_folder(FOLDERID_LocalAppData)};
}

std::span<const char* const> certificate_stores() {
    static constexpr const char* stores[] = {"org.openssl.winstore:"};
    return stores;
}

// Sockets have no such limit here.
void allow_many_open_files() {}

void set_default_variable(const char* name, const char* value) {
    if (!std::getenv(name)) _putenv_s(name, value);
}

}  // namespace tactus::os
