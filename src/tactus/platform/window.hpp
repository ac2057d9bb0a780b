#pragma once

#include <cstdint>
#include <string>

#include <tactus/core/clock.hpp>
#include <tactus/core/function_ref.hpp>
#include <tactus/gpu/surface_source.hpp>
#include <tactus/input/event.hpp>
#include <tactus/platform/window_settings.hpp>

namespace tactus {

/// In pixels from each edge of the window.
struct Insets {
    std::uint32_t left = 0, top = 0, right = 0, bottom = 0;
};

struct WindowState {
    /// In pixels.
    std::uint32_t width = 0, height = 0;
    /// How much larger than usual the player wants text and UI: 1, 1.5, 2.
    float scale = 1;
    /// Of the display that the window is on, or 0 when unknown.
    double refresh_hz = 0;
    /// Minimised, hidden or wholly covered.
    bool hidden = false;
    bool fullscreen = false;
    /// By the close button or a signal, during the last `poll`.
    bool close_requested = false;
    /// What a notch, round corners or the system's bars may cover. The UI keeps out of it.
    Insets safe_area;

    bool drawable() const { return !hidden && width > 0 && height > 0; }
};

/// The service that frames are shown in and input comes from. It belongs to the main thread.
class Window {
public:
    static constexpr bool main_thread = true;

    virtual ~Window() = default;

    /// Hands over the input since the last call and brings `state` up to date. It never waits.
    virtual void poll(FunctionRef<void(const InputEvent&)> receive) = 0;
    virtual const WindowState& state() const = 0;
    virtual SurfaceSource surface() const = 0;

    /// Costs nothing when the mode is the same as before.
    virtual void set_input_mode(InputMode mode) = 0;
    /// A request: `state` follows when the desktop has granted it.
    virtual void set_fullscreen(bool fullscreen) = 0;
    virtual void set_title(const std::string& title) = 0;

    /// Where text is being typed, in pixels, so that an input method puts its candidates beside it.
    virtual void set_text_area(Vec2 /*corner*/, Vec2 /*size*/) {}
    /// Runs a gamepad's heavy and light motors, each from 0 to 1, in place of what they were doing. With `any_gamepad`
    /// it runs them all. It does nothing to one that has none.
    virtual void rumble(int /*gamepad*/, float /*low*/, float /*high*/, Duration /*length*/) {}

    /// For shortcuts, which go by letter: `Key::z` for whichever key has Z in the player's layout. A key that has no
    /// Latin letter there gives itself.
    virtual Key by_letter(Key key) const { return key; }

    /// Only a desktop's window has one.
    virtual std::optional<WindowPlacement> placement() const { return {}; }

    /// A browser keeps some keys for its shortcuts, so a player cannot bind those.
    virtual bool in_browser() const { return false; }

    /// UTF-8. A window that has no desktop's clipboard to use keeps one of its own.
    virtual std::string clipboard() const { return clipboard_; }
    virtual void set_clipboard(const std::string& text) { clipboard_ = text; }

private:
    std::string clipboard_;
};

}  // namespace tactus
