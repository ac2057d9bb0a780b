#include <gtest/gtest.h>

#include <tactus/assets/shapes.hpp>

#include "asset_folder.hpp"
#include "support/allocations.hpp"

namespace tactus::tests {
namespace {

TEST(Assets, AskingAgainAndUpdatingAllocateNothing) {
    if (!tests::allocations_are_counted) GTEST_SKIP() << "a sanitizer has replaced the allocator";
    AssetFolder folder;
    folder.write("a shader with a long name.wgsl", "");
    const auto frame = [&] {
        const std::size_t before = tests::allocations_here();
        folder.assets.text("./a shader with a long name.wgsl");
        folder.assets.image("an image that is missing.png");
        folder.assets.model(shapes::cube);
        folder.assets.wait_all();
        folder.assets.update();
        return tests::allocations_here() - before;
    };
    EXPECT_GT(frame(), 0);
    for (int i = 0; i < 1000; ++i) ASSERT_EQ(frame(), 0);
}

}  // namespace
}  // namespace tactus::tests
