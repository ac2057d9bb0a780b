#include <cstdlib>

#include <gmock/gmock.h>

#include <tactus/os/environment.hpp>
#include <tactus/os/machine.hpp>
#include <tactus/os/memory.hpp>

namespace tactus::tests {
namespace {

TEST(Environment, NamesTheRunningProgram) {
    EXPECT_TRUE(std::filesystem::is_regular_file(os::program_file()));
    EXPECT_EQ(os::program_name(os::program_file()), "os_tests");
}

TEST(Environment, ADefaultYieldsToAVariableThatIsSet) {
    os::set_default_variable("TACTUS_TEST_VARIABLE", "first");
    os::set_default_variable("TACTUS_TEST_VARIABLE", "second");
    EXPECT_STREQ(std::getenv("TACTUS_TEST_VARIABLE"), "first");
}

TEST(Machine, ReportsItsMemoryAndItsProcessorsTime) {
    const os::MachineState state = os::read_machine_state("/");
    EXPECT_GT(state.conditions.memory_load, 0);
    EXPECT_LT(state.conditions.memory_load, 1);
    EXPECT_GT(state.process_memory_bytes, 100'000U);
    ASSERT_TRUE(state.cpu_times);
    EXPECT_GT(state.cpu_times->total, state.cpu_times->idle);
    EXPECT_TRUE(state.cpu_times->process);
}

TEST(Memory, DiscardingPagesSparesTheBytesAroundThem) {
    constexpr std::byte mark{7};
    constexpr std::size_t edge = 100;
    std::vector<std::byte> memory(1 << 20, mark);
    os::discard_pages(std::span(memory).subspan(edge, memory.size() - 2 * edge));
    EXPECT_THAT(std::span(memory).first(edge), testing::Each(mark));
    EXPECT_THAT(std::span(memory).last(edge), testing::Each(mark));
}

}  // namespace
}  // namespace tactus::tests
