// The other end of window.js.
#include <array>
#include <cstdlib>

#include <tactus/core/web/script.hpp>
#include <tactus/platform/platform.hpp>

TACTUS_SCRIPT(void, window, read_state, double* numbers)
TACTUS_SCRIPT(void, window, gather_events)
TACTUS_SCRIPT(bool, window, next_event, double* numbers)
TACTUS_SCRIPT(void, window, set_input_mode, bool relative_mouse, bool text_entry)
TACTUS_SCRIPT(void, window, set_fullscreen, bool fullscreen)
TACTUS_SCRIPT(void, window, set_title, const char* title)
TACTUS_SCRIPT(void, window, set_text_area, float x, float y, float width, float height)
TACTUS_SCRIPT(void, window, rumble, int gamepad, float low, float high, double milliseconds)
TACTUS_SCRIPT(char*, window, clipboard)
TACTUS_SCRIPT(void, window, set_clipboard, const char* text)

namespace tactus::platform {
namespace {

// input.js numbers these too.
static_assert(std::to_underlying(InputEvent::Kind::focus_lost) == 12 &&
              std::to_underlying(Control::Kind::gamepad_axis) == 3);

class CanvasWindow final : public Window {
public:
    explicit CanvasWindow(const WindowSettings& settings) {
        set_title(settings.title);
        if (settings.fullscreen) set_fullscreen(true);
        read_state();
    }

    void poll(FunctionRef<void(const InputEvent&)> receive) override {
        read_state();
        tactus_window_gather_events();
        for (std::array<double, 9> numbers{}; tactus_window_next_event(numbers.data());) {
            const auto [kind, control_kind, code, gamepad, id, x, y, value_x, value_y] = numbers;
            InputEvent event{.kind = static_cast<InputEvent::Kind>(kind),
                             .id = static_cast<std::uint32_t>(id),
                             .position = {x, y},
                             .value = {value_x, value_y}};
            event.control.kind = static_cast<Control::Kind>(control_kind);
            event.control.code = static_cast<std::uint8_t>(code);
            event.control.gamepad = static_cast<std::int8_t>(gamepad);
            receive(event);
        }
    }

    const WindowState& state() const override { return state_; }
    SurfaceSource surface() const override { return CanvasSurface{"#canvas"}; }

    void set_input_mode(InputMode mode) override {
        if (mode_ != mode) {
            mode_ = mode;
            tactus_window_set_input_mode(mode.relative_mouse, mode.text_entry);
        }
    }
    void set_fullscreen(bool fullscreen) override { tactus_window_set_fullscreen(fullscreen); }
    void set_title(const std::string& title) override { tactus_window_set_title(title.c_str()); }

    void set_text_area(Vec2 corner, Vec2 size) override {
        tactus_window_set_text_area(corner.x, corner.y, size.x, size.y);
    }
    void rumble(int gamepad, float low, float high, Duration length) override {
        tactus_window_rumble(gamepad, low, high, to_milliseconds(length));
    }

    bool in_browser() const override { return true; }

    std::string clipboard() const override {
        return std::unique_ptr<char, decltype(&std::free)>(tactus_window_clipboard(), std::free).get();
    }
    void set_clipboard(const std::string& text) override { tactus_window_set_clipboard(text.c_str()); }

private:
    void read_state() {
        std::array<double, 11> numbers{};
        tactus_window_read_state(numbers.data());
        const auto [width, height, scale, refresh_hz, hidden, fullscreen, closing, left, top, right, bottom] = numbers;
        const auto pixels = [](double length) { return static_cast<std::uint32_t>(length); };
        state_ = {.width = pixels(width),
                  .height = pixels(height),
                  .scale = static_cast<float>(scale),
                  .refresh_hz = refresh_hz,
                  .hidden = hidden != 0,
                  .fullscreen = fullscreen != 0,
                  .close_requested = closing != 0,
                  .safe_area = {pixels(left), pixels(top), pixels(right), pixels(bottom)}};
    }

    WindowState state_;
    InputMode mode_;
};

}  // namespace

Result<std::unique_ptr<Window>> open_window(const WindowSettings& settings) {
    return std::make_unique<CanvasWindow>(settings);
}

}  // namespace tactus::platform
