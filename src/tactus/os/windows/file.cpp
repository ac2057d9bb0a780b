#include <algorithm>
#include <cstring>
#include <vector>

#include <windows.h>

#include <tactus/os/file.hpp>

namespace tactus::os {
namespace {

/// One call moves less than 4 GiB.
constexpr std::size_t most_bytes_a_call = std::size_t{1} << 30;
/// A lock also refuses reads, so a claim locks a byte that no file reaches.
constexpr std::uint64_t claimed_byte = std::uint64_t{1} << 62;

/// As the POSIX error where there is one, so that a message reads the same on every system.
std::error_code last_error() {
    const DWORD number = GetLastError();
    if (number == ERROR_FILE_EXISTS) return std::make_error_code(std::errc::file_exists);
    const std::error_code error(static_cast<int>(number), std::system_category());
    const std::error_condition usual = error.default_error_condition();
    return usual.category() == std::generic_category() ? std::error_code(usual.value(), usual.category()) : error;
}

HANDLE native(std::intptr_t handle) { return reinterpret_cast<HANDLE>(handle); }

/// Backup semantics let it open a folder too.
HANDLE open_shared(const std::filesystem::path& path, DWORD access, DWORD disposition) {
    return CreateFileW(path.c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                       disposition, FILE_FLAG_BACKUP_SEMANTICS, nullptr);
}

OVERLAPPED place_at(std::uint64_t offset) {
    OVERLAPPED place{};
    place.Offset = static_cast<DWORD>(offset);
    place.OffsetHigh = static_cast<DWORD>(offset >> 32);
    return place;
}

DWORD call_size(std::size_t bytes) { return static_cast<DWORD>(std::min(bytes, most_bytes_a_call)); }

/// MoveFileEx refuses a target that is open. This does not, but only NTFS has it.
bool replace_open_file(const std::filesystem::path& draft, const std::filesystem::path& target) {
    std::error_code ignored;
    const std::wstring name = std::filesystem::absolute(target, ignored).native();
    const std::size_t name_bytes = name.size() * sizeof(wchar_t);
    std::vector<std::byte> room(sizeof(FILE_RENAME_INFO) + name_bytes);
    auto* request = reinterpret_cast<FILE_RENAME_INFO*>(room.data());
    request->Flags = FILE_RENAME_FLAG_REPLACE_IF_EXISTS | FILE_RENAME_FLAG_POSIX_SEMANTICS;
    request->FileNameLength = static_cast<DWORD>(name_bytes);
    std::memcpy(room.data() + offsetof(FILE_RENAME_INFO, FileName), name.data(), name_bytes);

    const HANDLE file = open_shared(draft, DELETE, OPEN_EXISTING);
    if (file == INVALID_HANDLE_VALUE) return false;
    const bool renamed = SetFileInformationByHandle(file, FileRenameInfoEx, request, static_cast<DWORD>(room.size()));
    CloseHandle(file);
    return renamed;
}

}  // namespace

std::expected<File, std::error_code> File::open(const std::filesystem::path& path) {
    const HANDLE opened = open_shared(path, GENERIC_READ, OPEN_EXISTING);
    if (opened == INVALID_HANDLE_VALUE) return std::unexpected(last_error());
    return File(reinterpret_cast<std::intptr_t>(opened));
}

std::expected<File, std::error_code> File::create(const std::filesystem::path& path) {
    const HANDLE opened = open_shared(path, GENERIC_WRITE, CREATE_NEW);
    if (opened == INVALID_HANDLE_VALUE) return std::unexpected(last_error());
    return File(reinterpret_cast<std::intptr_t>(opened));
}

File::~File() {
    if (*this) CloseHandle(native(handle_));
}

bool File::is_regular() const {
    BY_HANDLE_FILE_INFORMATION status{};
    return GetFileType(native(handle_)) == FILE_TYPE_DISK && GetFileInformationByHandle(native(handle_), &status) &&
           (status.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) == 0;
}

std::expected<std::uint64_t, std::error_code> File::size() const {
    LARGE_INTEGER bytes{};
    if (!GetFileSizeEx(native(handle_), &bytes)) return std::unexpected(last_error());
    return bytes.QuadPart;
}

std::expected<std::size_t, std::error_code> File::read(std::uint64_t offset, std::span<std::byte> into) const {
    std::size_t done = 0;
    while (done < into.size()) {
        OVERLAPPED place = place_at(offset + done);
        DWORD count = 0;
        const bool worked = ReadFile(native(handle_), &into[done], call_size(into.size() - done), &count, &place);
        if (!worked && GetLastError() != ERROR_HANDLE_EOF) return std::unexpected(last_error());
        if (count == 0) break;
        done += count;
    }
    return done;
}

std::error_code File::write(std::uint64_t offset, std::span<const std::byte> bytes) const {
    for (std::size_t done = 0; done < bytes.size();) {
        OVERLAPPED place = place_at(offset + done);
        DWORD count = 0;
        if (!WriteFile(native(handle_), &bytes[done], call_size(bytes.size() - done), &count, &place))
            return last_error();
        if (count == 0) return std::make_error_code(std::errc::io_error);
        done += count;
    }
    return {};
}

std::error_code File::sync() const { return FlushFileBuffers(native(handle_)) ? std::error_code() : last_error(); }

void File::claim() const {
    OVERLAPPED place = place_at(claimed_byte);
    LockFileEx(native(handle_), LOCKFILE_EXCLUSIVE_LOCK, 0, 1, 0, &place);
}

bool File::is_claimed() const {
    OVERLAPPED place = place_at(claimed_byte);
    if (!LockFileEx(native(handle_), LOCKFILE_FAIL_IMMEDIATELY, 0, 1, 0, &place)) return true;
    UnlockFileEx(native(handle_), 0, 1, 0, &place);
    return false;
}

std::error_code replace_file(const std::filesystem::path& draft, const std::filesystem::path& target) {
    // A virus scanner or the search index holds a file for a moment after it is written.
    constexpr int most_tries = 10;
    constexpr DWORD pause_ms = 20;
    for (int tries = 1;; ++tries) {
        if (MoveFileExW(draft.c_str(), target.c_str(), MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH)) return {};
        const bool in_use = GetLastError() == ERROR_ACCESS_DENIED || GetLastError() == ERROR_SHARING_VIOLATION;
        const std::error_code error = last_error();
        if (in_use && replace_open_file(draft, target)) return {};
        if (!in_use || tries == most_tries) return error;
        Sleep(pause_ms);
    }
}

// NTFS journals its folders, and `replace_file` writes through.
std::error_code sync_folder(const std::filesystem::path& /*folder*/) { return {}; }

std::error_code check_write_access(const std::filesystem::path& path) {
    // For a folder, the same bit is the right to add a file.
    const HANDLE opened = open_shared(path, FILE_WRITE_DATA, OPEN_EXISTING);
    if (opened == INVALID_HANDLE_VALUE) return last_error();
    CloseHandle(opened);
    return {};
}

}  // namespace tactus::os
