#include <algorithm>

#include <tactus/platform/detail/sdl_input.hpp>

namespace tactus::detail {

// Input's enumerations are numbered like SDL's.
static_assert(static_cast<int>(Key::a) == SDL_SCANCODE_A && static_cast<int>(Key::up) == SDL_SCANCODE_UP &&
              static_cast<int>(Key::menu) == SDL_SCANCODE_APPLICATION &&
              static_cast<int>(Key::right_super) == SDL_SCANCODE_RGUI);
static_assert(static_cast<int>(MouseButton::right) == SDL_BUTTON_RIGHT - 1 &&
              static_cast<int>(MouseButton::forward) == SDL_BUTTON_X2 - 1);
static_assert(static_cast<int>(GamepadButton::right) == SDL_GAMEPAD_BUTTON_DPAD_RIGHT);
static_assert(static_cast<int>(GamepadAxis::right_trigger) == SDL_GAMEPAD_AXIS_RIGHT_TRIGGER);

SdlInput::SdlInput(SDL_Window* window) : window_(window) {
    arriving_.reserve(512);
    taken_.reserve(512);
    int count = 0;
    SDL_JoystickID* present = SDL_GetGamepads(&count);
    for (int i = 0; i < count; ++i) {
        arriving_.push_back({.gdevice = {.type = SDL_EVENT_GAMEPAD_ADDED, .which = present[i]}});
    }
    SDL_free(present);
    SDL_AddEventWatch(watch, this);
}

SdlInput::~SdlInput() {
    SDL_RemoveEventWatch(watch, this);
    for (const SDL_JoystickID id : gamepads_) {
        if (id != 0) SDL_CloseGamepad(SDL_GetGamepadFromID(id));
    }
}

bool SdlInput::watch(void* self, SDL_Event* event) {
    SdlInput& input = *static_cast<SdlInput*>(self);
    const SDL_Window* target_window = SDL_GetWindowFromEvent(event);
    if (target_window && target_window != input.window_) return true;
    const std::scoped_lock lock(input.mutex_);
    if (event->type != SDL_EVENT_TEXT_INPUT) {
        input.arriving_.push_back(*event);
        return true;
    }
    // SDL frees the text, so each code point is kept as an event of its own.
    const char* rest = event->text.text;
    while (const Uint32 code_point = SDL_StepUTF8(&rest, nullptr)) {
        input.arriving_.push_back({.user = {.type = SDL_EVENT_TEXT_INPUT, .code = static_cast<Sint32>(code_point)}});
    }
    return true;
}

SdlInput::Changes SdlInput::poll(Receiver receive) {
    SDL_PumpEvents();
    SDL_FlushEvents(SDL_EVENT_FIRST, SDL_EVENT_LAST);
    taken_.clear();
    {
        const std::scoped_lock lock(mutex_);
        taken_.swap(arriving_);
    }
    Changes changes;
    for (const SDL_Event& event : taken_) {
        changes.state |= event.type >= SDL_EVENT_DISPLAY_FIRST && event.type <= SDL_EVENT_WINDOW_LAST;
        changes.close_requested |= event.type == SDL_EVENT_QUIT || event.type == SDL_EVENT_WINDOW_CLOSE_REQUESTED;
        translate_keyboard(event, receive);
        translate_pointer(event, receive);
        translate_gamepad(event, receive);
    }
    return changes;
}

void SdlInput::translate_keyboard(const SDL_Event& event, Receiver receive) const {
    if (event.type == SDL_EVENT_WINDOW_FOCUS_LOST) return receive(InputEvent::focus_lost());
    if (event.type == SDL_EVENT_TEXT_INPUT) return receive(InputEvent::character(event.user.code));
    if (event.type != SDL_EVENT_KEY_DOWN && event.type != SDL_EVENT_KEY_UP) return;
    if (event.key.scancode == SDL_SCANCODE_UNKNOWN || event.key.scancode > 255) return;
    const auto key = static_cast<Key>(event.key.scancode);
    if (event.key.repeat) return receive(InputEvent::repeat(key));
    receive(event.key.down ? InputEvent::press(key) : InputEvent::release(key));
}

void SdlInput::translate_pointer(const SDL_Event& event, Receiver receive) const {
    const auto touch = [&](auto make) {
        int width = 0, height = 0;
        SDL_GetWindowSizeInPixels(window_, &width, &height);
        const Vec2 position = Vec2{event.tfinger.x, event.tfinger.y} * Vec2{width, height};
        receive(make(static_cast<std::uint32_t>(event.tfinger.fingerID), position));
    };
    const auto mouse = [&](InputEvent made, SDL_MouseID source) {
        if (source == SDL_TOUCH_MOUSEID) made.id = InputEvent::by_finger;
        receive(made);
    };
    switch (event.type) {
        case SDL_EVENT_MOUSE_MOTION: {
            const Vec2 position = Vec2{event.motion.x, event.motion.y} * SDL_GetWindowPixelDensity(window_);
            return mouse(InputEvent::mouse_move(position, {event.motion.xrel, event.motion.yrel}), event.motion.which);
        }
        case SDL_EVENT_MOUSE_BUTTON_DOWN:
        case SDL_EVENT_MOUSE_BUTTON_UP: {
            const Control button = static_cast<MouseButton>(event.button.button - 1);
            if (!button.valid()) return;
            return mouse(event.button.down ? InputEvent::press(button) : InputEvent::release(button),
                         event.button.which);
        }
        case SDL_EVENT_MOUSE_WHEEL: return receive(InputEvent::wheel({event.wheel.x, event.wheel.y}));
        case SDL_EVENT_FINGER_DOWN: return touch(InputEvent::touch_begin);
        case SDL_EVENT_FINGER_MOTION: return touch(InputEvent::touch_move);
        case SDL_EVENT_FINGER_UP:
        case SDL_EVENT_FINGER_CANCELED: return touch(InputEvent::touch_end);
        default: return;
    }
}

int SdlInput::gamepad_number(SDL_JoystickID id) const {
    const auto found = std::ranges::find(gamepads_, id);
    return found == gamepads_.end() ? -1 : static_cast<int>(found - gamepads_.begin());
}

void SdlInput::rumble(int gamepad, float low, float high, Duration length) const {
    const auto strength = [](float share) {
        return static_cast<Uint16>(share > 0 ? std::min(share, 1.0F) * 0xFFFF : 0);
    };
    // To SDL a length of 0 is for ever.
    const auto milliseconds = static_cast<Uint32>(std::clamp(to_milliseconds(length), 1.0, double{0xFFFF}));
    for (int number = 0; number < max_gamepads; ++number) {
        if (gamepads_[number] != 0 && (gamepad == any_gamepad || gamepad == number))
            SDL_RumbleGamepad(SDL_GetGamepadFromID(gamepads_[number]), strength(low), strength(high), milliseconds);
    }
}

void SdlInput::translate_gamepad(const SDL_Event& event, Receiver receive) {
    switch (event.type) {
        case SDL_EVENT_GAMEPAD_ADDED: {
            const SDL_JoystickID id = event.gdevice.which;
            const int number = gamepad_number(0);
            if (number < 0 || gamepad_number(id) >= 0 || !SDL_OpenGamepad(id)) return;
            gamepads_[number] = id;
            return receive(InputEvent::gamepad_connected(number));
        }
        case SDL_EVENT_GAMEPAD_REMOVED: {
            const int number = gamepad_number(event.gdevice.which);
            if (number < 0) return;
            SDL_CloseGamepad(SDL_GetGamepadFromID(event.gdevice.which));
            gamepads_[number] = 0;
            return receive(InputEvent::gamepad_disconnected(number));
        }
        case SDL_EVENT_GAMEPAD_BUTTON_DOWN:
        case SDL_EVENT_GAMEPAD_BUTTON_UP: {
            const int number = gamepad_number(event.gbutton.which);
            const Control button{static_cast<GamepadButton>(event.gbutton.button), number};
            if (number < 0 || !button.valid()) return;
            return receive(event.gbutton.down ? InputEvent::press(button) : InputEvent::release(button));
        }
        case SDL_EVENT_GAMEPAD_AXIS_MOTION: {
            const int number = gamepad_number(event.gaxis.which);
            if (number < 0) return;
            const auto axis = static_cast<GamepadAxis>(event.gaxis.axis);
            const float full = axis == GamepadAxis::left_y || axis == GamepadAxis::right_y ? -32767 : 32767;
            return receive(InputEvent::axis(axis, static_cast<float>(event.gaxis.value) / full, number));
        }
        default: return;
    }
}

}  // namespace tactus::detail
