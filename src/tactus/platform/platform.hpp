#pragma once

#include <memory>

#include <tactus/core/clock.hpp>
#include <tactus/core/error.hpp>
#include <tactus/platform/window.hpp>
#include <tactus/platform/window_settings.hpp>

/// What a desktop and a page in a browser each do in their own way.
namespace tactus::platform {

/// A page has none but its own.
bool has_threads();
/// A page's is its canvas. With no display, the error says so and points to `--headless`.
Result<std::unique_ptr<Window>> open_window(const WindowSettings& settings);
/// A page's never waits, and stands still while the page is hidden.
std::unique_ptr<Clock> make_clock();

struct FrameLoop {
    /// Runs a frame, and says whether there is to be another.
    FunctionRef<bool()> frame;
    /// Returns the exit code.
    FunctionRef<int()> finish;
    /// Where a frame cannot wait for its turn, the loop keeps to these for it.
    FunctionRef<Duration()> interval;
    unsigned frames_in_flight;
    /// Whether the last frame was a loading frame. A page keeps its own loading screen up until one is not.
    FunctionRef<bool()> is_loading;
};

/// Runs frames to the end, and returns the exit code. A page runs them from the browser's own loop, so there it never
/// returns, and everything on the stack lives on.
int run(const FrameLoop& loop);

}  // namespace tactus::platform
