#include <gmock/gmock.h>

#include "run_tactus.hpp"

namespace tactus::tests {
namespace {

using testing::ContainsRegex;

Outcome doctor_with(const std::string& setting) {
    return run_program({"env", "-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", "ALSOFT_DRIVERS=null", setting,
                        std::string(TACTUS_PROGRAMS) + "/tactus", "doctor"});
}

TEST(Doctor, ReportsOnEachSubjectAndAdvisesOnWhatIsMissing) {
    const Outcome outcome = doctor_with("LANG=C");
    EXPECT_EQ(outcome.exit_code, 0);
    for (const char* subject : {"adapter", "GPU timers", "CPU timers", "sound", "gamepads", "heat", "power", "load"})
        EXPECT_THAT(outcome.output, ContainsRegex(std::string("(ok|missing) +") + subject));
    EXPECT_THAT(outcome.output, ContainsRegex("missing +display[^\n]*\n +Set DISPLAY"));
}

TEST(Doctor, WithNoDriverItSaysWhatToInstallAndFails) {
    const Outcome outcome = doctor_with("VK_DRIVER_FILES=/nonexistent.json");
    EXPECT_EQ(outcome.exit_code, 1);
    EXPECT_THAT(outcome.output, ContainsRegex("missing +adapter[^\n]*\n +Install your GPU's Vulkan driver"));
}

}  // namespace
}  // namespace tactus::tests
