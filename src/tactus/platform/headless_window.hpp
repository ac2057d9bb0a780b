#pragma once

#include <utility>
#include <vector>

#include <tactus/platform/window.hpp>
#include <tactus/platform/window_settings.hpp>

namespace tactus {

/// A window with no display. A test plays the player and the desktop, and what it does shows after the next `poll`.
class HeadlessWindow : public Window {
public:
    explicit HeadlessWindow(const WindowSettings& settings = {});

    void inject(const InputEvent& event) { events_.push_back(event); }
    void resize(std::uint32_t width, std::uint32_t height);
    /// Minimising loses the focus too, as on a desktop.
    void set_minimised(bool minimised);
    void set_display(double refresh_hz, float scale = 1);
    void set_safe_area(Insets insets) { next_.safe_area = insets; }
    void set_in_browser(bool in_browser) { in_browser_ = in_browser; }
    void request_close() { next_.close_requested = true; }

    InputMode input_mode() const { return mode_; }
    const std::string& title() const { return title_; }
    /// Its corner and its size.
    std::pair<Vec2, Vec2> text_area() const { return text_area_; }

    void poll(FunctionRef<void(const InputEvent&)> receive) override;
    const WindowState& state() const override { return state_; }
    SurfaceSource surface() const override { return {}; }
    void set_input_mode(InputMode mode) override { mode_ = mode; }
    void set_fullscreen(bool fullscreen) override { next_.fullscreen = fullscreen; }
    void set_title(const std::string& title) override { title_ = title; }
    void set_text_area(Vec2 corner, Vec2 size) override { text_area_ = {corner, size}; }
    bool in_browser() const override { return in_browser_; }

private:
    WindowState state_, next_;
    InputMode mode_;
    std::string title_;
    std::pair<Vec2, Vec2> text_area_{};
    std::vector<InputEvent> events_;
    bool in_browser_ = false;
};

}  // namespace tactus
