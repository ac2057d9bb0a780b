#include <atomic>
#include <future>
#include <stdexcept>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include <tactus/core/workers.hpp>

namespace tactus {
namespace {

TEST(Workers, NestedLoopsVisitEveryIndexOnce) {
    for (const unsigned threads : {1U, 2U, 5U}) {
        Workers workers(threads);
        constexpr std::size_t side = 97;
        std::vector<int> visits(side * side);
        workers.parallel_for(side, [&](std::size_t row) {
            workers.parallel_for(side, [&](std::size_t column) { ++visits[row * side + column]; });
        });
        EXPECT_THAT(visits, testing::Each(1)) << threads << " threads";
    }
}

TEST(Workers, TheLowestFailingIndexIsRethrown) {
    Workers workers(4);
    const auto loop = [&] {
        workers.parallel_for(1000, [](std::size_t index) {
            if (index % 100 == 37) throw std::runtime_error(std::to_string(index));
        });
    };
    EXPECT_THAT(loop, testing::ThrowsMessage<std::runtime_error>(testing::StrEq("37")));
}

TEST(Workers, JobsRunWhileTheCallerHelps) {
    for (const unsigned threads : {1U, 3U}) {
        Workers workers(threads);
        std::atomic<std::size_t> sum{0};
        const auto add = [](void* total, std::size_t term) { *static_cast<std::atomic<std::size_t>*>(total) += term; };
        for (std::size_t term = 1; term <= 5000; ++term) workers.submit({add, &sum, term});
        workers.help_until([&] { return sum >= 12'502'500; });
        EXPECT_EQ(sum, 12'502'500U);
    }
}

TEST(Workers, ABlockedBackgroundTaskHoldsUpNoLoop) {
    std::promise<void> started, release;
    Workers workers(2);
    workers.background([&] {
        started.set_value();
        release.get_future().wait();
    });
    started.get_future().wait();
    std::atomic<int> visits{0};
    workers.parallel_for(100, [&](std::size_t) { ++visits; });
    EXPECT_EQ(visits, 100);
    release.set_value();
}

}  // namespace
}  // namespace tactus
