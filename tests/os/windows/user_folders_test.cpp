#include <cstdlib>

#include <gmock/gmock.h>

#include <tactus/os/environment.hpp>

namespace tactus::tests {
namespace {

TEST(UserFolders, AreThoseOfAppData) {
    const os::UserFolders folders = os::user_folders();
    EXPECT_EQ(folders.data, std::getenv("APPDATA"));
    EXPECT_EQ(folders.cache, std::getenv("LOCALAPPDATA"));
}

}  // namespace
}  // namespace tactus::tests
