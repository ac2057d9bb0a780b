// The real relay and the real arena, on loopback.
#include <csignal>

#include <gmock/gmock.h>

#include "support/run_program.hpp"
#include "support/scratch_folder.hpp"

namespace tactus::tests {
namespace {

struct ArenaPrograms : testing::Test {
    std::vector<std::string> arena(const std::string& name, std::initializer_list<std::string> flags) const {
        std::vector<std::string> words{std::string(TACTUS_PROGRAMS) + "/arena",
                                       "--headless",
                                       "--no-draw",
                                       "--quality=min",
                                       "--bot",
                                       "--crates=6",
                                       "--threads=1",
                                       "--report=" + folder / name};
        words.append_range(flags);
        return words;
    }
    std::string hash_in(const std::string& report) const {
        const std::string all = read_file(folder / report);
        return all.substr(all.find("\"state_hash\""), 32);
    }

    ScratchFolder folder;
};

TEST_F(ArenaPrograms, OneHostsAnotherJoinsAndBothReportOneHash) {
    RunningProgram host(arena("host", {"--host=127.0.0.1:0", "--players=2", "--ticks=240", "--speed=2"}));
    const std::string invitation = host.line_after("in the room ");
    const std::size_t at = invitation.find('@');
    ASSERT_NE(at, std::string::npos);
    const Outcome guest =
        run_program(arena("guest", {"--relay", invitation.substr(at + 1), "--room", invitation.substr(0, at),
                                    "--ticks=240", "--speed=2", "--lag=50,10,5"}));
    EXPECT_EQ(guest.exit_code, 0) << guest.errors;
    ASSERT_EQ(host.wait().exit_code, 0);
    EXPECT_EQ(hash_in("guest"), hash_in("host"));
}

TEST_F(ArenaPrograms, ARelayRefusesAnUnknownRoomAndShutsDownInOrder) {
    RunningProgram relay({TACTUS_PROGRAMS "/tactus", "relay", "--port", "0"});
    const std::string address = relay.line_after("listening on ");
    ASSERT_THAT(address, testing::StartsWith("ws://127.0.0.1:"));
    RunningProgram lost(arena("lost", {"--relay", address, "--room", "nowhere"}));
    RunningProgram waiting(arena("waiting", {"--relay", address, "--room", "r", "--players=2"}));
    EXPECT_EQ(lost.line_after("cannot be joined: "), "there is no room NOWHERE");
    EXPECT_EQ(lost.wait().exit_code, 1);

    waiting.line_after("in the room");
    relay.signal(SIGTERM);
    EXPECT_EQ(relay.wait().exit_code, 0);
    EXPECT_EQ(waiting.line_after("cannot be joined: "), "the relay has been shut down");
    EXPECT_EQ(run_program({TACTUS_PROGRAMS "/tactus", "relay", "--port", "70000"}).exit_code, 2);
}

}  // namespace
}  // namespace tactus::tests
