#include <tactus/ui/theme.hpp>

namespace tactus::ui {

Theme Theme::light() {
    return {.text = rgb(0x1b2130),
            .muted_text = rgb(0x626c80),
            .panel = rgb(0xf8f9fc, 0.97F),
            .border = rgb(0x000000, 0.14F),
            .shadow = rgb(0x101828, 0.3F),
            .control = rgb(0xe4e8f0),
            .control_lit = rgb(0xd2d9e6),
            .well = rgb(0xffffff),
            .accent = rgb(0x2563eb),
            .focus = rgb(0xd9480f),
            .backdrop = rgb(0x202838, 0.3F)};
}

}  // namespace tactus::ui
