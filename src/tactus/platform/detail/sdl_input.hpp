#pragma once

#include <array>
#include <mutex>
#include <vector>

#include <SDL3/SDL_events.h>

#include <tactus/core/clock.hpp>
#include <tactus/core/function_ref.hpp>
#include <tactus/input/event.hpp>

namespace tactus::detail {

/// One window's share of SDL's events, as InputEvents. SDL has one queue for the process, so each window
/// watches it and keeps its own copies: two engines then do not take each other's input.
class SdlInput {
public:
    explicit SdlInput(SDL_Window* window);
    SdlInput(const SdlInput&) = delete;
    SdlInput& operator=(const SdlInput&) = delete;
    ~SdlInput();

    /// What happened to the window itself.
    struct Changes {
        bool state = false, close_requested = false;
    };
    Changes poll(FunctionRef<void(const InputEvent&)> receive);
    /// As `Window::rumble`.
    void rumble(int gamepad, float low, float high, Duration length) const;

private:
    using Receiver = FunctionRef<void(const InputEvent&)>;

    static bool watch(void* self, SDL_Event* event);
    void translate_keyboard(const SDL_Event& event, Receiver receive) const;
    void translate_pointer(const SDL_Event& event, Receiver receive) const;
    void translate_gamepad(const SDL_Event& event, Receiver receive);
    /// The number of the gamepad with this id, the lowest free number for the id 0, or else -1.
    int gamepad_number(SDL_JoystickID id) const;

    SDL_Window* window_;
    std::mutex mutex_;  // SDL calls a watcher on whichever thread made the event
    std::vector<SDL_Event> arriving_, taken_;
    std::array<SDL_JoystickID, max_gamepads> gamepads_{};
};

}  // namespace tactus::detail
