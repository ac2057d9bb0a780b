#pragma once

#include <filesystem>
#include <string_view>

namespace tactus {

/// Where a game keeps what belongs to its player, such as settings and saved games. It is a service. In a
/// replay or a test run it is a copy of the player's.
class UserFolder {
public:
    explicit UserFolder(std::filesystem::path folder) : folder_(std::move(folder)) {}

    const std::filesystem::path& path() const { return folder_; }
    /// The path of a file in it, such as "settings.json" or "saves/1.scene", whose folder then exists.
    std::filesystem::path file(std::string_view name) const;

private:
    std::filesystem::path folder_;
};

}  // namespace tactus
