#pragma once

#include <cstdint>
#include <expected>
#include <filesystem>
#include <span>
#include <system_error>
#include <utility>

namespace tactus::os {

/// An open file, with no buffer and no position, so any thread may use it. Programs that this one starts do not
/// inherit it, and it keeps nobody from writing, renaming or removing the file.
class File {
public:
    /// For reading. It does not wait for a pipe's writer.
    static std::expected<File, std::error_code> open(const std::filesystem::path& path);
    /// For writing. It fails if the path exists.
    static std::expected<File, std::error_code> create(const std::filesystem::path& path);

    /// One that is not open.
    File() = default;
    File(File&& other) noexcept : handle_(std::exchange(other.handle_, none)) {}
    File& operator=(File other) noexcept {
        std::swap(handle_, other.handle_);
        return *this;
    }
    ~File();
    explicit operator bool() const { return handle_ != none; }

    /// False for a folder, a pipe or a device.
    bool is_regular() const;
    std::expected<std::uint64_t, std::error_code> size() const;
    /// Returns how much it read, which is less than `into` holds only at the file's end.
    std::expected<std::size_t, std::error_code> read(std::uint64_t offset, std::span<std::byte> into) const;
    std::error_code write(std::uint64_t offset, std::span<const std::byte> bytes) const;
    /// Returns once what was written is on the disk.
    std::error_code sync() const;

    /// Marks the file as in use until it is closed, or its program dies. Others may still read it.
    void claim() const;
    /// Whether another File, of any program, has claimed it.
    bool is_claimed() const;

private:
    static constexpr std::intptr_t none = -1;
    explicit File(std::intptr_t handle) : handle_(handle) {}

    std::intptr_t handle_ = none;
};

/// Renames `draft` to `target` in one step, even while a File has the old target open.
std::error_code replace_file(const std::filesystem::path& draft, const std::filesystem::path& target);

/// A rename or a new entry is a change to the folder, which a power cut may undo until this has returned.
std::error_code sync_folder(const std::filesystem::path& folder);

/// Why this user may not write to the file, or make files in the folder.
std::error_code check_write_access(const std::filesystem::path& path);

}  // namespace tactus::os
