#include <iterator>

#include <tactus/core/error.hpp>
#include <tactus/input/controls.hpp>

namespace tactus {
namespace {

// clang-format off
constexpr std::string_view key_names[] = {
    "a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "m", "n", "o", "p", "q", "r", "s", "t", "u", "v", "w",
    "x", "y", "z", "digit_1", "digit_2", "digit_3", "digit_4", "digit_5", "digit_6", "digit_7", "digit_8", "digit_9",
    "digit_0", "enter", "escape", "backspace", "tab", "space", "minus", "equals", "left_bracket", "right_bracket",
    "backslash", "non_us_hash", "semicolon", "apostrophe", "grave", "comma", "period", "slash", "caps_lock", "f1", "f2",
    "f3", "f4", "f5", "f6", "f7", "f8", "f9", "f10", "f11", "f12", "print_screen", "scroll_lock", "pause", "insert",
    "home", "page_up", "delete_forward", "end", "page_down", "right", "left", "down", "up", "num_lock", "keypad_divide",
    "keypad_multiply", "keypad_minus", "keypad_plus", "keypad_enter", "keypad_1", "keypad_2", "keypad_3", "keypad_4",
    "keypad_5", "keypad_6", "keypad_7", "keypad_8", "keypad_9", "keypad_0", "keypad_period", "non_us_backslash", "menu",
};
constexpr std::string_view modifier_names[] = {
    "left_control", "left_shift", "left_alt", "left_super", "right_control", "right_shift", "right_alt", "right_super",
};
constexpr std::string_view mouse_button_names[] = {
    "left", "middle", "right", "back", "forward",
};
constexpr std::string_view gamepad_button_names[] = {
    "south", "east", "west", "north", "back", "guide", "start", "left_stick", "right_stick", "left_shoulder",
    "right_shoulder", "up", "down", "left", "right",
};
constexpr std::string_view gamepad_axis_names[] = {
    "left_x", "left_y", "right_x", "right_y", "left_trigger", "right_trigger",
};
// clang-format on

std::string key_name(std::size_t code) {
    const std::size_t plain = code - static_cast<std::size_t>(Key::a);
    if (plain < std::size(key_names)) return std::string(key_names[plain]);
    const std::size_t modifier = code - static_cast<std::size_t>(Key::left_control);
    if (modifier < std::size(modifier_names)) return std::string(modifier_names[modifier]);
    return text("key_{}", code);
}

}  // namespace

bool Control::valid() const {
    if (gamepad < any_gamepad || gamepad >= max_gamepads) return false;
    switch (kind) {
        case Kind::key: return true;
        case Kind::mouse_button: return code < std::size(mouse_button_names);
        case Kind::gamepad_button: return code < std::size(gamepad_button_names);
        case Kind::gamepad_axis: return code < std::size(gamepad_axis_names);
    }
    return false;
}

std::string Control::name() const {
    if (!valid()) return "invalid";
    if (kind == Kind::key) return key_name(code);
    if (kind == Kind::mouse_button) return text("mouse_{}", mouse_button_names[code]);
    return text("gamepad_{}", kind == Kind::gamepad_button ? gamepad_button_names[code] : gamepad_axis_names[code]);
}

std::string Control::label() const {
    std::string words = name();
    if (words.starts_with("digit_")) words.erase(0, words.size() - 1);
    if (words.starts_with("gamepad_")) words.erase(0, words.find("pad"));
    bool starts_word = true;
    for (char& letter : words) {
        if (starts_word && letter >= 'a') letter = static_cast<char>(letter - 'a' + 'A');
        starts_word = letter == '_';
        if (starts_word) letter = ' ';
    }
    return words;
}

std::optional<Control> Control::from_name(std::string_view name) {
    Control control;
    for (const Kind kind : {Kind::gamepad_axis, Kind::gamepad_button, Kind::mouse_button, Kind::key}) {
        control.kind = kind;
        for (int code = 0; code < 256; ++code) {
            control.code = static_cast<std::uint8_t>(code);
            if (control.valid() && control.name() == name) return control;
        }
    }
    return std::nullopt;
}

}  // namespace tactus
