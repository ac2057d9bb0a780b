#include <algorithm>
#include <cmath>
#include <string_view>

#include <SDL3/SDL_clipboard.h>
#include <SDL3/SDL_hints.h>
#include <SDL3/SDL_init.h>
#include <SDL3/SDL_keyboard.h>
#include <SDL3/SDL_metal.h>

#include <tactus/platform/detail/sdl_input.hpp>
#include <tactus/platform/platform.hpp>

namespace tactus {
namespace {

/// SDL counts the users of a subsystem, so each window can hold it for itself.
class Subsystem {
public:
    explicit Subsystem(SDL_InitFlags flags) : flags_(SDL_InitSubSystem(flags) ? flags : 0) {}
    Subsystem(Subsystem&& other) noexcept : flags_(std::exchange(other.flags_, 0)) {}
    ~Subsystem() { SDL_QuitSubSystem(flags_); }
    explicit operator bool() const { return flags_ != 0; }

private:
    SDL_InitFlags flags_;
};

using SdlWindow = std::unique_ptr<SDL_Window, decltype(&SDL_DestroyWindow)>;

class DesktopWindow final : public Window {
public:
    DesktopWindow(Subsystem video, SdlWindow window)
        : video_(std::move(video)), window_(std::move(window)), input_(window_.get()) {
        if (SDL_GetWindowFlags(window_.get()) & SDL_WINDOW_METAL) metal_.reset(SDL_Metal_CreateView(window_.get()));
        read_state();
    }

    void poll(FunctionRef<void(const InputEvent&)> receive) override {
        const detail::SdlInput::Changes changes = input_.poll(receive);
        if (changes.state) read_state();
        state_.close_requested = changes.close_requested;
    }

    const WindowState& state() const override { return state_; }

    SurfaceSource surface() const override {
        if (metal_) return MetalSurface{SDL_Metal_GetLayer(metal_.get())};
        const SDL_PropertiesID properties = SDL_GetWindowProperties(window_.get());
        const auto pointer = [&](const char* name) { return SDL_GetPointerProperty(properties, name, nullptr); };
        if (void* surface = pointer(SDL_PROP_WINDOW_WAYLAND_SURFACE_POINTER)) {
            return WaylandSurface{pointer(SDL_PROP_WINDOW_WAYLAND_DISPLAY_POINTER), surface};
        }
        if (void* display = pointer(SDL_PROP_WINDOW_X11_DISPLAY_POINTER)) {
            const Sint64 window = SDL_GetNumberProperty(properties, SDL_PROP_WINDOW_X11_WINDOW_NUMBER, 0);
            return X11Surface{display, static_cast<std::uint64_t>(window)};
        }
        if (void* window = pointer(SDL_PROP_WINDOW_WIN32_HWND_POINTER)) {
            return Win32Surface{pointer(SDL_PROP_WINDOW_WIN32_INSTANCE_POINTER), window};
        }
        return {};
    }

    void set_input_mode(InputMode mode) override {
        if (mode.relative_mouse != mode_.relative_mouse) {
            SDL_SetWindowRelativeMouseMode(window_.get(), mode.relative_mouse);
        }
        if (mode.text_entry != mode_.text_entry) {
            if (mode.text_entry) {
                SDL_StartTextInput(window_.get());
            } else {
                SDL_StopTextInput(window_.get());
            }
        }
        mode_ = mode;
    }

    void set_fullscreen(bool fullscreen) override { SDL_SetWindowFullscreen(window_.get(), fullscreen); }
    void set_title(const std::string& title) override { SDL_SetWindowTitle(window_.get(), title.c_str()); }

    void set_text_area(Vec2 corner, Vec2 size) override {
        const float density = SDL_GetWindowPixelDensity(window_.get());
        const auto points = [&](float pixels) { return static_cast<int>(std::lround(pixels / density)); };
        const SDL_Rect area{points(corner.x), points(corner.y), points(size.x), points(size.y)};
        if (!SDL_RectsEqual(&area, &text_area_)) SDL_SetTextInputArea(window_.get(), &(text_area_ = area), 0);
    }
    void rumble(int gamepad, float low, float high, Duration length) override {
        input_.rumble(gamepad, low, high, length);
    }

    Key by_letter(Key key) const override {
        const SDL_Keycode letter = SDL_GetKeyFromScancode(static_cast<SDL_Scancode>(key), SDL_KMOD_NONE, false);
        return letter >= SDLK_A && letter <= SDLK_Z ? static_cast<Key>(SDL_SCANCODE_A + (letter - SDLK_A)) : key;
    }

    std::optional<WindowPlacement> placement() const override {
        WindowPlacement place{.fullscreen = state_.fullscreen,
                              .focused = (SDL_GetWindowFlags(window_.get()) & SDL_WINDOW_INPUT_FOCUS) != 0};
        SDL_GetWindowPosition(window_.get(), &place.x, &place.y);
        SDL_GetWindowSize(window_.get(), &place.width, &place.height);
        return place;
    }

    std::string clipboard() const override {
        const std::unique_ptr<char, decltype(&SDL_free)> text(SDL_GetClipboardText(), SDL_free);
        return text ? text.get() : "";
    }
    void set_clipboard(const std::string& text) override { SDL_SetClipboardText(text.c_str()); }

private:
    void read_state() {
        int width = 0, height = 0;
        SDL_GetWindowSizeInPixels(window_.get(), &width, &height);
        const SDL_WindowFlags flags = SDL_GetWindowFlags(window_.get());
        const SDL_DisplayMode* display = SDL_GetCurrentDisplayMode(SDL_GetDisplayForWindow(window_.get()));
        const bool rate_known = display && display->refresh_rate_denominator > 0;
        state_ = {
            .width = static_cast<std::uint32_t>(width),
            .height = static_cast<std::uint32_t>(height),
            .scale = SDL_GetWindowDisplayScale(window_.get()),
            .refresh_hz = rate_known ? 1.0 * display->refresh_rate_numerator / display->refresh_rate_denominator : 0,
            .hidden = (flags & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN | SDL_WINDOW_OCCLUDED)) != 0,
            .fullscreen = (flags & SDL_WINDOW_FULLSCREEN) != 0,
            .safe_area = read_safe_area(),
        };
    }

    Insets read_safe_area() const {
        int width = 0, height = 0;
        SDL_Rect safe{};
        if (!SDL_GetWindowSize(window_.get(), &width, &height) || !SDL_GetWindowSafeArea(window_.get(), &safe) ||
            SDL_RectEmpty(&safe)) {
            return {};
        }
        const float density = SDL_GetWindowPixelDensity(window_.get());
        const auto pixels = [&](int points) {
            return static_cast<std::uint32_t>(std::lround(static_cast<float>(std::max(points, 0)) * density));
        };
        return {pixels(safe.x), pixels(safe.y), pixels(width - safe.x - safe.w), pixels(height - safe.y - safe.h)};
    }

    Subsystem video_;
    Subsystem gamepads_{SDL_INIT_GAMEPAD};  // a game runs without them if this fails
    SdlWindow window_;
    std::unique_ptr<void, decltype(&SDL_Metal_DestroyView)> metal_{nullptr, SDL_Metal_DestroyView};
    detail::SdlInput input_;
    WindowState state_;
    InputMode mode_;
    SDL_Rect text_area_{};
};

SDL_DisplayID chosen_display(unsigned index) {
    int count = 0;
    SDL_DisplayID* displays = SDL_GetDisplays(&count);
    const SDL_DisplayID display = index < static_cast<unsigned>(count) ? displays[index] : SDL_GetPrimaryDisplay();
    SDL_free(displays);
    return display;
}

SdlWindow create_window(const WindowSettings& settings) {
    const SDL_DisplayID display = chosen_display(settings.display);
    // X11 and Windows size windows in pixels and report a content scale; elsewhere that scale is 1.
    const float scale = SDL_GetDisplayContentScale(display);
    const auto scaled = [&](std::uint32_t size) { return static_cast<int>(static_cast<float>(size) * scale); };
    const auto centre = static_cast<int>(SDL_WINDOWPOS_CENTERED_DISPLAY(display));
    const WindowPlacement place = settings.placement.value_or(
        WindowPlacement{centre, centre, scaled(settings.width), scaled(settings.height), settings.fullscreen});
    SDL_SetHint(SDL_HINT_WINDOW_ACTIVATE_WHEN_SHOWN, place.focused ? "1" : "0");
    const bool metal = std::string_view(SDL_GetCurrentVideoDriver()) == "cocoa";

    const SDL_PropertiesID properties = SDL_CreateProperties();
    SDL_SetStringProperty(properties, SDL_PROP_WINDOW_CREATE_TITLE_STRING, settings.title.c_str());
    SDL_SetNumberProperty(properties, SDL_PROP_WINDOW_CREATE_X_NUMBER, place.x);
    SDL_SetNumberProperty(properties, SDL_PROP_WINDOW_CREATE_Y_NUMBER, place.y);
    SDL_SetNumberProperty(properties, SDL_PROP_WINDOW_CREATE_WIDTH_NUMBER, place.width);
    SDL_SetNumberProperty(properties, SDL_PROP_WINDOW_CREATE_HEIGHT_NUMBER, place.height);
    SDL_SetBooleanProperty(properties, SDL_PROP_WINDOW_CREATE_RESIZABLE_BOOLEAN, settings.resizable);
    SDL_SetBooleanProperty(properties, SDL_PROP_WINDOW_CREATE_FULLSCREEN_BOOLEAN, place.fullscreen);
    SDL_SetBooleanProperty(properties, SDL_PROP_WINDOW_CREATE_METAL_BOOLEAN, metal);
    SDL_SetBooleanProperty(properties, SDL_PROP_WINDOW_CREATE_HIGH_PIXEL_DENSITY_BOOLEAN, true);
    SDL_SetBooleanProperty(properties, SDL_PROP_WINDOW_CREATE_EXTERNAL_GRAPHICS_CONTEXT_BOOLEAN, true);
    SdlWindow window(SDL_CreateWindowWithProperties(properties), SDL_DestroyWindow);
    SDL_DestroyProperties(properties);
    return window;
}

}  // namespace

Result<std::unique_ptr<Window>> platform::open_window(const WindowSettings& settings) {
    const auto no_display = [] {
        return fail("there is no display to open a window on; pass --headless to run without one");
    };
    // Closing the last window would otherwise post a quit, which every engine in the process takes as its own.
    SDL_SetHint(SDL_HINT_QUIT_ON_LAST_WINDOW_CLOSE, "0");
    // Left to itself, SDL ends up with a driver whose windows nobody can see. SDL_VIDEO_DRIVER still overrides this.
    // XWayland comes before Wayland: every Vulkan driver draws there, and the window has a title bar on any desktop.
    SDL_SetHintWithPriority(SDL_HINT_VIDEO_DRIVER, SDL_getenv("WAYLAND_DISPLAY") ? "x11,wayland" : "x11,windows,cocoa",
                            SDL_HINT_DEFAULT);
    Subsystem video(SDL_INIT_VIDEO);
    if (!video) return no_display();
    SdlWindow created = create_window(settings);
    if (!created) return fail("cannot open a {}x{} window: {}", settings.width, settings.height, SDL_GetError());
    std::unique_ptr<Window> window = std::make_unique<DesktopWindow>(std::move(video), std::move(created));
    if (std::holds_alternative<std::monostate>(window->surface())) return no_display();
    return window;
}

}  // namespace tactus
