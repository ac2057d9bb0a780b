#include <gmock/gmock.h>

#include "support/run_program.hpp"

namespace tactus::tests {
namespace {

using testing::HasSubstr;

const std::string soak = TACTUS_PROGRAMS "/soak";

TEST(Soak, MainAndGpuMemoryStayFlat) {
    const Outcome outcome = run_program({soak, "--no-draw", "--length", "4096"});
    EXPECT_EQ(outcome.exit_code, 0) << outcome.output << outcome.errors;
    EXPECT_THAT(outcome.output, HasSubstr("16 reloads"));
}

TEST(Soak, FailsOnALeakOfEither) {
    for (const auto& [leak, verdict] : {std::pair{"main", "heap bytes grow"}, {"gpu", "GPU objects grow"}}) {
        const Outcome outcome = run_program({soak, "--no-draw", "--length", "1024", "--leak", leak});
        EXPECT_EQ(outcome.exit_code, 1) << outcome.errors;
        EXPECT_THAT(outcome.output, HasSubstr(verdict));
    }
}

}  // namespace
}  // namespace tactus::tests
