#pragma once

#include <tactus/ui/geometry.hpp>

#define IM_VEC2_CLASS_EXTRA                                     \
    constexpr ImVec2(const tactus::Vec2& v) : x(v.x), y(v.y) {} \
    operator tactus::Vec2() const { return {x, y}; }
#include <imgui.h>
#include <imgui_stdlib.h>

namespace tactus::editor {

namespace colours {
constexpr ImU32 hex(std::uint32_t rgb, std::uint32_t alpha = 255) {
    return IM_COL32(rgb >> 16, rgb >> 8 & 255, rgb & 255, alpha);
}
constexpr ImU32 faded(ImU32 colour, std::uint32_t alpha) {
    return (colour & ~IM_COL32_A_MASK) | alpha << IM_COL32_A_SHIFT;
}

inline constexpr ImU32 gap = hex(0x0e1014), bar = hex(0x171a20), panel = hex(0x1d2129), field = hex(0x13161b),
                       raised = hex(0x2a303b), hover = hex(0x363e4c), glass = hex(0x14171d, 225);
inline constexpr ImU32 ink = hex(0xe2e6ed), dim = hex(0x8d96a6), faint = hex(0x5c6575);
inline constexpr ImU32 accent = hex(0xffa833), red = hex(0xf2615f), green = hex(0x7fd165), blue = hex(0x569dff),
                       yellow = hex(0xffd84d), violet = hex(0xb690ff), teal = hex(0x4fd0c5);
inline constexpr ImU32 axes[] = {red, green, blue};
}  // namespace colours

/// Loads the fonts into the current context.
void add_fonts();
/// Sets its style, for a display of this scale.
void apply_theme(float scale);
ImFont* bold_font();

/// Points as pixels.
inline float px(float points) { return points * ImGui::GetStyle().FontScaleDpi; }
inline Vec2 px(float x, float y) { return {px(x), px(y)}; }

}  // namespace tactus::editor
