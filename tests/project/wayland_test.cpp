// A game on a Wayland desktop: Weston, with no screen.
#include <cstdlib>

#include <gmock/gmock.h>

#include "support/run_program.hpp"
#include "support/scratch_folder.hpp"
#include "support/x_server.hpp"

namespace tactus::tests {
namespace {

using testing::HasSubstr;

class Wayland : public testing::Test {
protected:
    void SetUp() override {
        if (run_program({"sh", "-c", "command -v weston"}).exit_code != 0) GTEST_SKIP() << "Weston is not installed";
    }

    /// Runs a script beside a Weston that shows only its newest window. In it, `game FLAGS...` becomes `hello`.
    Outcome run_script(const std::string& script, const std::string& driver) const {
        const std::string whole = R"(
            export XDG_RUNTIME_DIR=$1 XDG_DATA_HOME=$1 XDG_CACHE_HOME=$1 WAYLAND_DISPLAY=test ASAN_OPTIONS=detect_leaks=0
            cd "$1" && chmod 700 . && program=$2 && export VK_DRIVER_FILES=$3
            timeout 200 weston --backend=headless-backend.so --shell=kiosk-shell.so --use-pixman --no-config \
                --width=160 --height=90 --socket=test >weston.log 2>&1 &
            weston=$!
            trap 'kill $weston; wait $weston' EXIT
            until [ -S test ]; do kill -0 $weston || exit 99; sleep 0.05; done
            game() { exec timeout --foreground --kill-after=20 150 "$program" --size 160x90 --quality min "$@"; }
            )" + script;
        return run_program({"sh", "-c", whole, "sh", folder.path, std::string(TACTUS_PROGRAMS) + "/hello", driver});
    }

    ScratchFolder folder;
};

TEST_F(Wayland, IsLeftToXWaylandWhereThereIsOne) {
    if (!XServer::installed()) GTEST_SKIP() << "Xvfb is not installed";
    const XServer server;
    const Outcome outcome = run_script("(game --frames 3)", TACTUS_LAVAPIPE);
    EXPECT_EQ(outcome.exit_code, 0) << outcome.errors;
}

TEST_F(Wayland, WithADriverThatCannotDrawThereIsAnErrorAndNoAbort) {
    const Outcome outcome = run_script("unset DISPLAY; (game --frames 3)", TACTUS_LAVAPIPE);
    EXPECT_EQ(outcome.exit_code, 1);
    EXPECT_THAT(outcome.errors, HasSubstr("no driver can draw in this window"));
}

TEST_F(Wayland, LetsAGameGoOnAndEndWhileItsWindowIsCovered) {
    const char* library = std::getenv("TACTUS_WAYLAND_DRIVER");
    if (!library) GTEST_SKIP() << "TACTUS_WAYLAND_DRIVER does not name a Vulkan driver that draws on Wayland";
    write_file(folder / "driver.json",
               text(R"({{"file_format_version": "1.0.0", "ICD": {{"api_version": "1.1.0", "library_path": "{}"}}}})",
                    library));
    // The recording grows with every tick.
    const Outcome outcome = run_script(R"(
        unset DISPLAY
        game --record run.rec & covered=$!
        wait_for_ticks() {
            wanted=$(($(cat run.rec 2>/dev/null | wc -c) + 13 * $1))
            until [ $(cat run.rec 2>/dev/null | wc -c) -gt $wanted ]; do kill -0 $covered || exit 98; sleep 0.05; done
        }
        wait_for_ticks 10
        timeout 190 weston-simple-shm & cover=$!
        wait_for_ticks 120
        kill $covered; wait $covered; code=$?
        kill $cover; exit $code)",
                                       folder / "driver.json");
    EXPECT_EQ(outcome.exit_code, 0) << outcome.errors;
    EXPECT_THAT(outcome.errors, HasSubstr("shutting down on SIGTERM"));
}

}  // namespace
}  // namespace tactus::tests
