#include <cstdlib>
#include <new>

#include <gtest/gtest.h>

#include <tactus/assets/shapes.hpp>

#include "asset_folder.hpp"

// The sanitizers bring allocators of their own.
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)

namespace {
thread_local std::size_t allocations = 0;
}

void* operator new(std::size_t size) {
    ++allocations;
    if (void* memory = std::malloc(size)) return memory;
    throw std::bad_alloc();
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }

namespace tactus::test {
namespace {

TEST(Assets, AskingAgainAndUpdatingAllocateNothing) {
    AssetFolder folder;
    folder.write("a shader with a long name.wgsl", "");
    const auto frame = [&] {
        const std::size_t before = allocations;
        folder.assets.text("./a shader with a long name.wgsl");
        folder.assets.image("an image that is missing.png");
        folder.assets.model(shapes::cube);
        folder.assets.wait_all();
        folder.assets.update();
        return allocations - before;
    };
    EXPECT_GT(frame(), 0);
    for (int i = 0; i < 1000; ++i) ASSERT_EQ(frame(), 0);
}

}  // namespace
}  // namespace tactus::test

#endif
