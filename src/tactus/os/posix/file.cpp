#include <cerrno>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <tactus/os/file.hpp>

namespace tactus::os {
namespace {

std::error_code last_error() { return {errno, std::generic_category()}; }

int descriptor(std::intptr_t handle) { return static_cast<int>(handle); }

}  // namespace

std::expected<File, std::error_code> File::open(const std::filesystem::path& path) {
    const int opened = ::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (opened < 0) return std::unexpected(last_error());
    return File(opened);
}

std::expected<File, std::error_code> File::create(const std::filesystem::path& path) {
    const int opened = ::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (opened < 0) return std::unexpected(last_error());
    return File(opened);
}

File::~File() {
    if (*this) close(descriptor(handle_));
}

bool File::is_regular() const {
    struct stat status{};
    return fstat(descriptor(handle_), &status) == 0 && S_ISREG(status.st_mode);
}

std::expected<std::uint64_t, std::error_code> File::size() const {
    struct stat status{};
    if (fstat(descriptor(handle_), &status) != 0) return std::unexpected(last_error());
    return status.st_size;
}

std::expected<std::size_t, std::error_code> File::read(std::uint64_t offset, std::span<std::byte> into) const {
    std::size_t done = 0;
    while (done < into.size()) {
        const ssize_t count =
            pread(descriptor(handle_), &into[done], into.size() - done, static_cast<off_t>(offset + done));
        if (count == 0) break;
        if (count < 0 && errno != EINTR) return std::unexpected(last_error());
        if (count > 0) done += count;
    }
    return done;
}

std::error_code File::write(std::uint64_t offset, std::span<const std::byte> bytes) const {
    for (std::size_t done = 0; done < bytes.size();) {
        const ssize_t count =
            pwrite(descriptor(handle_), &bytes[done], bytes.size() - done, static_cast<off_t>(offset + done));
        if (count == 0) return std::make_error_code(std::errc::io_error);
        if (count < 0 && errno != EINTR) return last_error();
        if (count > 0) done += count;
    }
    return {};
}

std::error_code File::sync() const { return fsync(descriptor(handle_)) == 0 ? std::error_code() : last_error(); }

void File::claim() const { flock(descriptor(handle_), LOCK_EX); }

bool File::is_claimed() const {
    if (flock(descriptor(handle_), LOCK_SH | LOCK_NB) != 0) return true;
    flock(descriptor(handle_), LOCK_UN);
    return false;
}

std::error_code replace_file(const std::filesystem::path& draft, const std::filesystem::path& target) {
    std::error_code error;
    std::filesystem::rename(draft, target, error);
    return error;
}

std::error_code sync_folder(const std::filesystem::path& folder) {
    // One that may be written and not read cannot be synced, and nor can those of some file systems.
    const auto opened = File::open(folder);
    const std::error_code error = opened ? opened->sync() : std::error_code();
    return error == std::errc::invalid_argument ? std::error_code() : error;
}

std::error_code check_write_access(const std::filesystem::path& path) {
    return access(path.c_str(), W_OK) == 0 ? std::error_code() : last_error();
}

}  // namespace tactus::os
