#include <gmock/gmock.h>

#include <tactus/input/input.hpp>
#include <tactus/input/recording.hpp>

#include "support/scratch_folder.hpp"

namespace tactus {
namespace {

TEST(Signals, ExactlyOneTickSeesASignalAndARecordingKeepsIt) {
    const tests::ScratchFolder folder;
    Recorder recorder = Recorder::open(folder / "run", {}).value();
    Input input;
    input.signal("difficulty", 2);
    input.end_frame();
    for (const std::optional<float> expected : {std::optional(2.0F), std::optional<float>()}) {
        input.begin_tick();
        EXPECT_EQ(input.signalled("difficulty"), expected);
        EXPECT_FALSE(input.signalled("start"));
        EXPECT_THROW(input.signal("start"), Misuse);
        recorder.add_tick(input.events(), input.bindings(), 0);
        input.end_tick();
    }
    ASSERT_TRUE(recorder.close());

    input.signal("start");
    input.begin_tick(Recording::load(folder / "run").value().next().events);
    EXPECT_EQ(input.signalled("difficulty"), 2);
    EXPECT_FALSE(input.signalled("start"));
}

}  // namespace
}  // namespace tactus
