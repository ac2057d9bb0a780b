#include "icons.hpp"

#include <array>
#include <charconv>
#include <cstring>

#include <tactus/render/model.hpp>
#include <tactus/scene/camera.hpp>
#include <tactus/scene/lights.hpp>
#include <tactus/scene_files/scenes.hpp>
#include <tactus/ui/scene_widget.hpp>

namespace tactus::editor {
namespace {

/// In the order of Icon, on a square from -8 to 8. A letter ends each figure, and takes the numbers before it:
/// a Line, a closed Outline or a Filled one through points; a Circle or a Dot of x, y and radius; or an Arc, which
/// also has two angles in degrees.
constexpr std::array icon_drawings{
    "-4 -6 6 0 -4 6 F",
    "-5 -6 -1.5 -6 -1.5 6 -5 6 F 1.5 -6 5 -6 5 6 1.5 6 F",
    "-6 -6 3 0 -6 6 F 3.5 -6 6 -6 6 6 3.5 6 F",
    "-5 -5 5 -5 5 5 -5 5 F",
    "-6 0 6 0 L 0 -6 0 6 L 0 -8 3 -4.5 -3 -4.5 F 8 0 4.5 3 4.5 -3 F 0 8 -3 4.5 3 4.5 F -8 0 -4.5 -3 -4.5 3 F",
    "0 0 6 20 310 A 7 -7 7 -1 1 -1 F",
    "-6 0 0 0 0 6 -6 6 O 0 0 5 -5 L 7 -7 7 -1.5 1.5 -7 F",
    "0 0 6.5 C -6.5 0 6.5 0 L 5 0 8 128 232 A -5 0 8 -52 52 A",
    "-2 -7 -2 2 7 2 L -2 2 -7 7 L -2 2 2 D",
    "0 -1 4.5 180 360 A -4.5 -1 -4.5 3 L 4.5 -1 4.5 3 L -6.5 3.5 -2.5 3.5 -2.5 7 -6.5 7 F 2.5 3.5 6.5 3.5 6.5 7 2.5 7 "
    "F",
    "-3 -7 -3 7 L 3 -7 3 7 L -7 -3 7 -3 L -7 3 7 3 L",
    "0 -2.5 4.5 180 360 A 0 2.5 4.5 0 180 A -4.5 -2.5 -4.5 2.5 L 4.5 -2.5 4.5 2.5 L -4.5 0 4.5 0 L",
    "-6 6 -3 -2 3 2 6 -6 L -6 6 1.8 D 6 -6 1.8 D",
    "6.5 -6.5 -1 1 L -3 0 0 3 -2 6.5 -7 7 F",
    "0 4 8 210 330 A 0 -4 8 30 150 A -5 6 5 -6 L",
    "-5 -1 5 -1 5 6.5 -5 6.5 F 0 -3 3.2 180 360 A -3.2 -3 -3.2 -1 L 3.2 -3 3.2 -1 L",
    "-2.5 -6.5 -6 -3 -2.5 0.5 L -6 -3 2 -3 L 2 1.5 4.5 -90 90 A 2 6 -2 6 L",
    "2.5 -6.5 6 -3 2.5 0.5 L 6 -3 -2 -3 L -2 1.5 4.5 90 270 A -2 6 2 6 L",
    "-6 -6 3.5 -6 6 -3.5 6 6 -6 6 O -3 -6 2 -6 2 -2.5 -3 -2.5 F -3 6 -3 1.5 3 1.5 3 6 L",
    "-5 0 5 0 L 0 -5 0 5 L",
    "-4 -4 4 4 L 4 -4 -4 4 L",
    "-1.5 -1.5 4.5 C 2 2 6 6 L",
    "-2 -4 2 0 -2 4 L",
    "-4 -2 0 2 4 -2 L",
    "0 -7 6 -3.5 6 3.5 0 7 -6 3.5 -6 -3.5 O -6 -3.5 0 0 6 -3.5 L 0 0 0 7 L",
    "0 -7 7 -3 0 1 -7 -3 F -7 0.5 0 4.3 7 0.5 L -7 3.7 0 7.5 7 3.7 L",
    "0 -2.5 4.5 125 415 A -2.5 1 -2.5 4 2.5 4 2.5 1 L -1.5 6.5 1.5 6.5 L",
    "0 0 3 D 0 -7.5 0 -5 L 0 5 0 7.5 L -7.5 0 -5 0 L 5 0 7.5 0 L -5.3 -5.3 -3.5 -3.5 L 5.3 5.3 3.5 3.5 L 5.3 -5.3 3.5 "
    "-3.5 L -5.3 5.3 -3.5 3.5 L",
    "-7 -4.5 2.5 -4.5 2.5 4.5 -7 4.5 O 2.5 0 7.5 -4 7.5 4 F",
    "0 -5 5 0 0 5 -5 0 O",
    "-7 -2.5 -3 -2.5 -3 2.5 -7 2.5 F -5 0 0.5 -6 0.5 6 F 0 0 3.8 -45 45 A 0 0 7 -45 45 A",
    "-7 -5.5 7 -5.5 7 5.5 -7 5.5 O -7 4 -2 -1 4 5.5 L 3 -2 1.5 D",
    "-3 -4 -7 0 -3 4 L 3 -4 7 0 3 4 L 1.3 -6 -1.3 6 L",
    "0 0 6.5 C 0 -1 0 3.5 L 0 -3.3 1 D",
    "0 -6.5 7 6 -7 6 O 0 -2 0 2 L 0 3.9 0.9 D",
};
static_assert(icon_drawings.size() == static_cast<std::size_t>(Icon::warning) + 1);

}  // namespace

void draw_icon(Icon icon, Vec2 centre, ImU32 colour, float size) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float unit = px(size) / 16, thickness = px(1) * (0.9F + size / 32);
    std::array<float, 16> numbers{};
    std::size_t count = 0;
    const auto point = [&](std::size_t first) {
        return glm::round(centre) + Vec2{numbers[first], numbers[first + 1]} * unit;
    };
    for (const char* at = icon_drawings[static_cast<std::size_t>(icon)]; *at != 0;) {
        if (*at == ' ') ++at;
        if (*at < 'A') {
            at = std::from_chars(at, at + std::strlen(at), numbers[count++]).ptr;
            continue;
        }
        const char figure = *at++;
        if (figure == 'C') list.AddCircle(point(0), numbers[2] * unit, colour, 0, thickness);
        if (figure == 'D') list.AddCircleFilled(point(0), numbers[2] * unit, colour);
        if (figure == 'A')
            list.PathArcTo(point(0), numbers[2] * unit, glm::radians(numbers[3]), glm::radians(numbers[4]), 16);
        if (figure == 'L' || figure == 'O' || figure == 'F') {
            for (std::size_t first = 0; first < count; first += 2) list.PathLineTo(point(first));
        }
        if (figure == 'F') list.PathFillConvex(colour);
        if (figure != 'F') list.PathStroke(colour, thickness, figure == 'O' ? ImDrawFlags_Closed : 0);
        count = 0;
    }
}

Badge badge_of(const World& world, Entity entity) {
    if (!world.resource<Scenes>().instance_of(entity).empty()) return badge_of(Hint::Meaning::scene);
    if (world.has<ui::SceneWidget>(entity)) return {Icon::image, colours::violet};
    if (world.has<Camera>(entity)) return {Icon::camera, colours::violet};
    if (world.has<Model>(entity)) return badge_of(Hint::Meaning::model);
    if (world.has<Sun>(entity)) return {Icon::sun, colours::yellow};
    if (world.has<PointLight>(entity) || world.has<SpotLight>(entity)) return {Icon::light, colours::yellow};
    return {Icon::point, colours::dim};
}

Badge badge_of(Hint::Meaning asset_kind) {
    switch (asset_kind) {
        case Hint::Meaning::model: return {Icon::model, colours::teal};
        case Hint::Meaning::scene: return {Icon::instance, colours::blue};
        case Hint::Meaning::sound: return {Icon::sound, colours::green};
        case Hint::Meaning::image: return {Icon::image, colours::violet};
        default: return {Icon::code, colours::dim};
    }
}

}  // namespace tactus::editor
