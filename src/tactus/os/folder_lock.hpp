#pragma once

#include <cstdint>
#include <filesystem>

namespace tactus::os {

/// Makes programs take turns to read, change and write a folder's files. Where the file system has no locks, it does
/// nothing. The thread that made it must destroy it.
class FolderLock {
public:
    /// It waits for its turn.
    explicit FolderLock(const std::filesystem::path& folder);
    FolderLock(const FolderLock&) = delete;
    ~FolderLock();

private:
    std::intptr_t handle_ = 0;
};

}  // namespace tactus::os
