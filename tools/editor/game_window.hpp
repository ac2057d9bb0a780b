#pragma once

#include <memory>
#include <span>
#include <vector>

#include <tactus/platform/window.hpp>
#include <tactus/ui/geometry.hpp>

namespace tactus::editor {

/// The viewport panel, as the Window that the engine and the game have. The real one is the editor's.
class GameWindow final : public Window {
public:
    explicit GameWindow(std::unique_ptr<Window> real) : real_(std::move(real)), state_(real_->state()) {}

    Window& real() const { return *real_; }
    /// All that the last `poll` brought, less the keys that went to the game alone.
    std::span<const InputEvent> editor_events() const { return events_; }

    /// Where the game is in the real window.
    void set_area(ui::Rect area);
    /// While it has the focus, the game gets the keyboard, the gamepads, and the mouse over its area.
    void set_focus(bool focused) { focus_wanted_ = focused; }
    bool editor_wants_text = false;

    void poll(FunctionRef<void(const InputEvent&)> receive) override;
    const WindowState& state() const override { return state_; }
    SurfaceSource surface() const override { return real_->surface(); }
    void set_input_mode(InputMode mode) override;
    void set_fullscreen(bool /*fullscreen*/) override {}
    void set_title(const std::string& /*title*/) override {}
    void set_text_area(Vec2 corner, Vec2 size) override { real_->set_text_area(area_.min + corner, size); }
    void rumble(int gamepad, float low, float high, Duration length) override {
        real_->rumble(gamepad, low, high, length);
    }
    Key by_letter(Key key) const override { return real_->by_letter(key); }
    std::optional<WindowPlacement> placement() const override { return real_->placement(); }
    std::string clipboard() const override { return real_->clipboard(); }
    void set_clipboard(const std::string& text) override { real_->set_clipboard(text); }

private:
    void route(InputEvent event, FunctionRef<void(const InputEvent&)> receive);

    std::unique_ptr<Window> real_;
    WindowState state_;
    ui::Rect area_;
    Vec2 pointer_{-1};
    bool focused_ = false, focus_wanted_ = false, captured_ = false, control_down_ = false;
    std::vector<InputEvent> events_;
};

}  // namespace tactus::editor
