#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>

#include <tactus/assets/assets.hpp>
#include <tactus/assets/pack.hpp>
#include <tactus/core/files.hpp>

namespace tactus::detail {

struct StampedFile {
    std::filesystem::path path;
    FileStamp stamp;
};

/// The folder that asset paths start at, or the pack that stands for it.
class AssetRoot {
public:
    AssetRoot(const std::filesystem::path& folder, bool confined, std::shared_ptr<const Pack> pack = nullptr);

    const std::filesystem::path& folder() const { return folder_; }
    bool is_pack() const { return !pack_ || *pack_; }
    /// Null for a folder.
    const Result<std::shared_ptr<const Pack>>& pack() const { return pack_; }
    /// The one spelling of a path, with links followed: from the root, or absolute if it is outside.
    Result<std::string> resolve(std::string_view path) const;
    /// The error does not name the file.
    Result<Bytes> read(std::string_view path) const;

    /// As `Assets::files` and `Assets::checksums`.
    std::vector<Assets::File> files(std::string_view folder, std::size_t most_looked_at) const;
    std::vector<std::pair<std::string, std::uint64_t>> checksums(std::size_t most) const;

private:
    std::filesystem::path folder_;
    bool confined_;
    Result<std::shared_ptr<const Pack>> pack_;
};

/// The whole of a regular file. The error does not name it.
Result<Bytes> read_asset_file(const std::filesystem::path& file);

}  // namespace tactus::detail
