#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include <tactus/core/error.hpp>
#include <tactus/core/function_ref.hpp>
#include <tactus/os/folder_lock.hpp>

namespace tactus {

/// The whole of a regular file of at most `most_bytes`. The error names the file.
Result<std::string> read_file(const std::filesystem::path& file, std::size_t most_bytes);

/// Replaces a file, or makes it. Whatever happens on the way, a kill, a full disk or a power cut, the file is either
/// the old one or the new one, whole. A link is written through, and permissions are kept. The error names the file.
Result<> write_file(const std::filesystem::path& file, std::string_view bytes);

/// The error that `write_file` would give, as far as that can be told without writing.
Result<> check_writable(const std::filesystem::path& file);

/// Makes it and its parents, so that they outlast a power cut.
std::error_code make_folders(const std::filesystem::path& folder);

using os::FolderLock;

namespace detail {

/// Enough about a file to tell that it has changed, appeared or gone.
struct FileStamp {
    std::filesystem::file_time_type written;
    std::uintmax_t size = 0;

    static FileStamp of(const std::filesystem::path& file);
    friend bool operator==(const FileStamp&, const FileStamp&) = default;
};

/// With forward slashes, and no `.` or `..` that can be left out. It does not look at the disk.
std::string normal_path(std::string_view path);

/// The system's reason for not opening or reading a file, as `missing` or `unreadable`. It does not name the file.
Error read_error(std::error_code cause);

/// As `read_file`, into the memory that `allocate` gives for the file's size. The error does not name the file.
Result<> read_file_into(const std::filesystem::path& file, std::size_t most_bytes,
                        FunctionRef<void*(std::size_t size)> allocate);

}  // namespace detail

}  // namespace tactus
