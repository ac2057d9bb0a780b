#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>

#include <tactus/assets/importers.hpp>

namespace tactus::detail {

/// Enough about a file to tell that it has changed, appeared or gone.
struct FileStamp {
    std::filesystem::file_time_type written;
    std::uintmax_t size = 0;

    static FileStamp of(const std::filesystem::path& file);
    friend bool operator==(const FileStamp&, const FileStamp&) = default;
};

struct StampedFile {
    std::filesystem::path path;
    FileStamp stamp;
};

/// The folder that asset paths start at.
class AssetRoot {
public:
    AssetRoot(const std::filesystem::path& folder, bool confined);

    const std::filesystem::path& folder() const { return folder_; }
    /// The one spelling of a path, with links followed: from the root, or absolute if it is outside.
    Result<std::string> resolve(std::string_view path) const;

private:
    std::filesystem::path folder_;
    bool confined_;
};

/// The whole of a regular file. The error does not name it.
Result<Bytes> read_file(const std::filesystem::path& file);

}  // namespace tactus::detail
