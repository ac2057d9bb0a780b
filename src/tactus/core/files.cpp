#include <cerrno>
#include <chrono>
#include <cstdio>
#include <memory>
#include <random>
#include <system_error>

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <tactus/core/files.hpp>

namespace tactus {
namespace {

using OpenFile = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

OpenFile open_file(const std::filesystem::path& file, const char* mode) {
    return {std::fopen(file.c_str(), mode), std::fclose};
}

std::error_code last_error() { return {errno, std::generic_category()}; }

std::error_code write_to_disk(const std::filesystem::path& file, std::string_view bytes) {
    const OpenFile stream = open_file(file, "wbx");
    if (!stream) return last_error();
    const bool written = bytes.empty() || std::fwrite(bytes.data(), bytes.size(), 1, stream.get()) == 1;
    if (!written || std::fflush(stream.get()) != 0 || fsync(fileno(stream.get())) != 0) return last_error();
    return {};
}

/// A rename is a change to the folder, which a power cut may otherwise undo.
std::error_code sync_folder(const std::filesystem::path& folder) {
    const int descriptor = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    // One that may be written and not read cannot be synced, and nor can those of some file systems.
    if (descriptor < 0) return {};
    const std::error_code error = fsync(descriptor) != 0 && errno != EINVAL ? last_error() : std::error_code();
    close(descriptor);
    return error;
}

constexpr std::string_view draft_prefix = ".saving-";

/// Those of programs that were killed as they saved. A recent one may be a running program's.
void remove_old_drafts(const std::filesystem::path& folder) {
    const auto long_ago = std::filesystem::file_time_type::clock::now() - std::chrono::hours(1);
    std::error_code error;
    for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end;
         entry.increment(error)) {
        const std::string name = entry->path().filename().string();
        const bool draft = name.starts_with(draft_prefix) && name.size() == draft_prefix.size() + 8 &&
                           name.find_first_not_of("0123456789abcdef", draft_prefix.size()) == std::string::npos;
        std::error_code gone;
        if (draft && entry->last_write_time(gone) < long_ago && !gone) std::filesystem::remove(*entry, gone);
    }
}

}  // namespace

Result<std::string> read_file(const std::filesystem::path& file, std::size_t most_bytes) {
    std::error_code error;
    const std::filesystem::file_status status = std::filesystem::status(file, error);
    if (error) return fail("{}: {}", file.string(), error.message());
    // A pipe or a device could block for ever.
    if (!std::filesystem::is_regular_file(status)) return fail("{}: it is not a regular file", file.string());
    const std::uintmax_t size = std::filesystem::file_size(file, error);
    if (error) return fail("{}: {}", file.string(), error.message());
    if (size > most_bytes) return fail("{}: its {} bytes are over the limit of {}", file.string(), size, most_bytes);
    const OpenFile stream = open_file(file, "rb");
    if (!stream) return fail("{}: {}", file.string(), last_error().message());
    std::string bytes(static_cast<std::size_t>(size), '\0');
    if (const std::size_t read = std::fread(bytes.data(), 1, bytes.size(), stream.get()); read != size) {
        return fail("{}: only {} of its {} bytes could be read", file.string(), read, size);
    }
    return bytes;
}

Result<> write_file(const std::filesystem::path& file, std::string_view bytes) {
    std::error_code error, ignored;
    const std::filesystem::path target = std::filesystem::weakly_canonical(file, error);
    if (error) return fail("{}: {}", file.string(), error.message());
    const std::filesystem::file_status old = std::filesystem::status(target, ignored);
    if (std::filesystem::exists(old) && !std::filesystem::is_regular_file(old)) {
        return fail("{}: it is not a regular file", file.string());
    }
    const std::filesystem::path folder = std::filesystem::absolute(target, ignored).parent_path();
    remove_old_drafts(folder);
    // Two programs that save at once each have a draft of their own.
    const std::filesystem::path draft = folder / text("{}{:08x}", draft_prefix, std::random_device()());
    error = write_to_disk(draft, bytes);
    if (!error && std::filesystem::exists(old)) std::filesystem::permissions(draft, old.permissions(), ignored);
    if (!error) std::filesystem::rename(draft, target, error);
    if (!error) error = sync_folder(folder);
    if (!error) return {};
    std::filesystem::remove(draft, ignored);
    return fail("{}: {}", file.string(), error.message());
}

std::error_code make_folders(const std::filesystem::path& folder) {
    std::error_code error;
    if (folder.empty() || std::filesystem::is_directory(folder, error)) return {};
    const std::filesystem::path parent = std::filesystem::absolute(folder, error).parent_path();
    if (!error) error = make_folders(parent);
    if (!error) std::filesystem::create_directory(folder, error);
    return error ? error : sync_folder(parent);
}

FolderLock::FolderLock(const std::filesystem::path& folder)
    : descriptor_(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {
    while (descriptor_ >= 0 && flock(descriptor_, LOCK_EX) != 0 && errno == EINTR) {
    }
}

FolderLock::~FolderLock() {
    if (descriptor_ >= 0) close(descriptor_);
}

Result<> check_writable(const std::filesystem::path& file) {
    std::error_code error, ignored;
    const std::filesystem::path target = std::filesystem::weakly_canonical(file, error);
    if (error) return fail("{}: {}", file.string(), error.message());
    if (const auto old = std::filesystem::status(target, ignored); exists(old) && !is_regular_file(old))
        return fail("{}: it is not a regular file", file.string());
    const std::filesystem::path folder = std::filesystem::absolute(target, ignored).parent_path() / ".";
    if (access(folder.c_str(), W_OK) == 0) return {};
    error = last_error();
    return fail("{}: {}", file.string(), error.message());
}

}  // namespace tactus
