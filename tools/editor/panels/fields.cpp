#include "fields.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

#include <glm/gtc/color_space.hpp>

#include <tactus/scene_files/scenes.hpp>
#include <tactus/ui/scene_widget.hpp>
#ifdef TACTUS_PHYSICS
#include <tactus/physics/shape.hpp>
#endif

#include "../labels.hpp"
#include "widgets.hpp"

namespace tactus::editor {
namespace {

using FieldKind = Description::Kind;
constexpr ImGuiSliderFlags exact = ImGuiSliderFlags_NoRoundToFormat;

/// Writes the label, and leaves the cursor in the column of the values.
void begin_row(std::string_view label) {
    const float column = std::round(std::max(ImGui::GetWindowWidth() * 0.36F, ImGui::GetCursorPosX() + px(90)));
    const Vec2 start = cursor();
    ImGui::PushClipRect(start, {ImGui::GetWindowPos().x + column - px(4), start.y + ImGui::GetFrameHeight()}, true);
    write_at(start + Vec2{px(4), ImGui::GetFrameHeight() / 2}, label, colours::dim);
    ImGui::PopClipRect();
    const ui::Rect area{start, {ImGui::GetWindowPos().x + column, start.y + ImGui::GetFrameHeight()}};
    if (text_size(label).x > area.size().x - px(8) && ImGui::IsWindowHovered() && area.contains(mouse()))
        ImGui::SetTooltip("%s", std::string(label).c_str());
    ImGui::SetCursorPosX(column);
    ImGui::SetNextItemWidth(-1);
}

/// A line that folds what follows it. It returns whether that shows.
bool begin_fold(std::string_view label, bool open_at_first) {
    bool& open = *ImGui::GetStateStorage()->GetBoolRef(ImGui::GetID("fold"), open_at_first);
    const bool shows = open =
        open != ImGui::InvisibleButton("fold", {std::max(room().x - px(52), 1.0F), ImGui::GetFrameHeight()});
    const Vec2 left{last_item().min.x, last_item().centre().y};
    draw_icon(shows ? Icon::unfolded : Icon::folded, left + px(8, 0), colours::dim, 12);
    write_at(left + px(18, 0), label, colours::dim);
    return shows;
}

bool indented(FunctionRef<bool()> contents) {
    ImGui::Indent();
    const bool changed = contents();
    ImGui::Unindent();
    return changed;
}

/// As few decimals as it needs, up to three. Typing starts from this text, and changes nothing until a key does.
const char* format_for(double value) {
    static constexpr std::array formats{"%.0f", "%.1f", "%.2f", "%.3f"};
    if (value != 0 && !(std::abs(value) >= 0.001 && std::abs(value) <= 1e7)) return "%.3g";
    std::size_t decimals = 3;
    for (long long digits = std::llround(value * 1000); decimals > 0 && digits % 10 == 0; digits /= 10) --decimals;
    return formats[decimals];
}

bool edit_number(double& value, Hint hint, float speed = 0.02F) {
    const bool angle = hint.meaning == Hint::Meaning::angle;
    const double unit = angle ? glm::degrees(1.0) : 1, least = hint.least * unit, most = hint.most * unit;
    double shown = value * unit;
    const std::string format = std::string(format_for(shown)) + (angle ? "°" : "");
    const bool changed =
        least < most && std::isfinite(most - least)
            ? ImGui::SliderScalar("##number", ImGuiDataType_Double, &shown, &least, &most, "%.2f", exact)
            : ImGui::DragScalar("##number", ImGuiDataType_Double, &shown, angle ? 0.5F : speed, nullptr, nullptr,
                                format.c_str(), exact);
    if (!changed || !std::isfinite(shown)) return false;
    value = shown / unit;
    return true;
}

bool edit_real(float& value, Hint hint, float speed = 0.02F) {
    double wide = value;
    if (!edit_number(wide, hint, speed) || !std::isfinite(static_cast<float>(wide))) return false;
    value = static_cast<float>(wide);
    return true;
}

bool edit_vector(std::span<float> values, Hint hint, float speed = 0.02F) {
    const auto count = static_cast<float>(values.size());
    const float width = std::floor((room().x - 1 - px(3) * (count - 1)) / count);
    bool changed = false;
    for (std::size_t axis = 0; axis < values.size(); ++axis) {
        if (axis > 0) ImGui::SameLine(0, px(3));
        ImGui::PushID(static_cast<int>(axis));
        ImGui::SetNextItemWidth(std::max(width, 1.0F));
        changed |= edit_real(values[axis], {hint.meaning}, speed);
        ImGui::PopID();
        const ui::Rect area = last_item();
        ImGui::GetWindowDrawList()->AddRectFilled(
            area.min, {area.min.x + px(3), area.max.y},
            ImGui::GetColorU32(axis < 3 ? colours::axes[axis] : colours::dim, 0.85F), px(4),
            ImDrawFlags_RoundCornersLeft);
    }
    return changed;
}

/// The numbers are linear, as in code and files. The swatch and the picker are as the screen shows them.
bool edit_colour(std::span<float> channels) {
    const Vec3 linear = glm::max(Vec3{channels[0], channels[1], channels[2]}, Vec3{0});
    const float brightness = std::max({1.0F, linear.r, linear.g, linear.b});
    Vec3 shown = glm::convertLinearToSRGB(linear / brightness);
    bool changed =
        ImGui::ColorEdit3("##swatch", &shown.x, ImGuiColorEditFlags_NoInputs | ImGuiColorEditFlags_NoTooltip);
    for (int channel = 0; changed && channel < 3; ++channel)
        channels[channel] = glm::convertSRGBToLinear(shown)[channel] * brightness;
    ImGui::SameLine(0, px(3));
    changed |= edit_vector(channels, {}, 0.005F);
    return changed;
}

bool edit_integer(const Description& type, void* value, Hint hint) {
    std::int64_t number = type.integer(value);
    bool changed = false;
    if (!type.enumerators.empty()) {
        const auto current = std::ranges::find(type.enumerators, number, &Enumerator::value);
        const std::string shown =
            current == type.enumerators.end() ? std::to_string(number) : spelled_out(current->name);
        if (!begin_choice("##choice", shown)) return false;
        for (const Enumerator& choice : type.enumerators) {
            if (!ImGui::Selectable(spelled_out(choice.name).c_str(), choice.value == number)) continue;
            number = choice.value;
            changed = true;
        }
        ImGui::EndCombo();
    } else if (type.unit_seconds > 0) {
        double seconds = static_cast<double>(number) * type.unit_seconds;
        changed = ImGui::DragScalar("##seconds", ImGuiDataType_Double, &seconds, 0.01F, nullptr, nullptr, "%.3f s");
        number = std::llround(std::clamp(seconds / type.unit_seconds, -9e18, 9e18));
    } else {
        // ImGui's types run signed, then unsigned, for each size in turn.
        const int data_type =
            ImGuiDataType_S8 + 2 * std::countr_zero(type.size) + (type.kind == FieldKind::unsigned_integer);
        if (hint.meaning != Hint::Meaning::bits) return ImGui::DragScalar("##integer", data_type, value, 0.1F);
        return ImGui::InputScalar("##bits", data_type, value, nullptr, nullptr, type.size == 8 ? "%llX" : "%X");
    }
    if (changed) type.set_integer(value, number);
    return changed;
}

bool edit_ui_colour(ui::Colour& colour) {
    Vec4 shown = Vec4(colour.r, colour.g, colour.b, colour.a) / 255.0F;
    if (!ImGui::ColorEdit4("##colour", &shown.x, ImGuiColorEditFlags_DisplayHex | ImGuiColorEditFlags_AlphaBar))
        return false;
    const glm::vec<4, std::uint8_t> bytes(glm::round(glm::clamp(shown, 0.0F, 1.0F) * 255.0F));
    colour = {bytes.r, bytes.g, bytes.b, bytes.a};
    return true;
}

bool edit_length(ui::Length& length) {
    const bool has_number = length.kind != ui::Length::Kind::automatic;
    if (has_number) ImGui::SetNextItemWidth(room().x / 2);
    const bool changed = edit_integer(describe<ui::Length::Kind>(), &length.kind, {});
    if (!has_number) return changed;
    ImGui::SameLine(0, px(3));
    ImGui::SetNextItemWidth(-1);
    return edit_real(length.value, {}, 0.5F) || changed;
}

bool applies(const ui::SceneWidget& widget, std::string_view field) {
    using enum ui::SceneWidget::Kind;
    const auto is = [&](auto... kinds) { return ((widget.kind == kinds) || ...); };
    if (field == "text") return is(label, button, check_box, slider);
    if (field == "value") return is(progress_bar, check_box, slider);
    if (field == "signal") return is(menu, button, check_box, slider);
    if (field == "colour") return is(panel, menu, image, progress_bar);
    return (field != "image" || is(image)) && (field != "style" || is(label));
}

/// A Shape or a SceneWidget has the fields of all its kinds, and each kind reads only some.
bool applies(const Description& type, const void* value, std::string_view field) {
    if (&type == &describe<ui::SceneWidget>()) return applies(*static_cast<const ui::SceneWidget*>(value), field);
#ifdef TACTUS_PHYSICS
    if (&type != &describe<Shape>()) return true;
    using enum Shape::Kind;
    const Shape::Kind kind = static_cast<const Shape*>(value)->kind;
    if (field == "size") return kind == box || kind == sphere || kind == capsule;
    if (field == "points" || field == "model") return kind == convex || kind == mesh;
    if (field == "indices") return kind == mesh;
    if (field == "parts") return kind == compound;
#endif
    return true;
}

/// Whether it is a row of floats.
bool is_vector(const Description& type) {
    return type.positional &&
           std::ranges::all_of(type.fields, [](const Field& field) { return &field.type() == &describe<float>(); });
}

}  // namespace

bool FieldEditor::edit_fields(const Description& type, void* value) {
    bool changed = false;
    if (type.kind == FieldKind::converted) {
        type.convert(value, true, [&](void* plain) { changed = edit_fields(type.element(), plain); });
        return changed;
    }
    for (const Field& field : type.fields) {
        if (!applies(type, value, field.name)) continue;
        ImGui::PushID(&field);
        changed |= edit(spelled_out(field.name), field.type(), field.in(value), field.hint);
        ImGui::PopID();
    }
    return changed;
}

bool FieldEditor::edit(std::string_view label, const Description& type, void* value, Hint hint) {
    const bool is_layers =
        hint.meaning == Hint::Meaning::collision_layers || hint.meaning == Hint::Meaning::render_layers;
    if (is_layers && &type == &describe<std::uint32_t>()) {
        begin_row(label);
        return edit_layers(*static_cast<std::uint32_t*>(value), hint.meaning);
    }
    if (&type == &describe<ui::Colour>()) {
        begin_row(label);
        return edit_ui_colour(*static_cast<ui::Colour*>(value));
    }
    if (&type == &describe<ui::Edges>()) {
        begin_row(label);
        return edit_vector({static_cast<float*>(value), 4}, {}, 0.2F);
    }
    if (&type == &describe<ui::Length>()) {
        begin_row(label);
        return edit_length(*static_cast<ui::Length*>(value));
    }
    bool changed = false;
    switch (type.kind) {
        case FieldKind::list:
        case FieldKind::optional: return edit_list(label, type, value, hint);
        case FieldKind::variant: return edit_variant(label, type, value, hint);
        case FieldKind::converted:
            type.convert(value, true, [&](void* plain) { changed = edit(label, type.element(), plain, hint); });
            return changed;
        case FieldKind::record:
            if (is_vector(type)) break;
            return begin_fold(label, true) && indented([&] { return edit_fields(type, value); });
        default: break;
    }
    begin_row(label);
    switch (type.kind) {
        case FieldKind::boolean: return ImGui::Checkbox("##flag", static_cast<bool*>(value));
        case FieldKind::real:
            return type.size == sizeof(float) ? edit_real(*static_cast<float*>(value), hint)
                                              : edit_number(*static_cast<double*>(value), hint);
        case FieldKind::string:
            return hint.path() ? edit_path(*static_cast<std::string*>(value), hint.meaning)
                               : ImGui::InputText("##text", static_cast<std::string*>(value));
        case FieldKind::entity: return edit_entity(*static_cast<Entity*>(value));
        case FieldKind::record: {
            if (&type == &describe<Quat>()) return edit_rotation(*static_cast<Quat*>(value));
            const std::span numbers(static_cast<float*>(value), type.fields.size());
            return hint.meaning == Hint::Meaning::colour && numbers.size() >= 3 ? edit_colour(numbers)
                                                                                : edit_vector(numbers, hint);
        }
        default: return edit_integer(type, value, hint);
    }
}

bool FieldEditor::edit_list(std::string_view label, const Description& type, void* value, Hint hint) {
    const auto [first, count] = type.elements(value);
    std::size_t wanted = count;
    bool shows = count > 0;
    if (type.kind == FieldKind::optional) {
        begin_row(label);
        if (ImGui::Checkbox("##present", &shows)) wanted = shows ? 1 : 0;
    } else {
        shows = begin_fold(text("{}  ({})", label, count), count <= 4 && type.element().kind != FieldKind::record);
        ImGui::SameLine(0, px(2));
        ImGui::BeginDisabled(!type.resize);
        if (icon_button(Icon::plus, "Add one", false, 0, 23)) ++wanted;
        ImGui::SameLine(0, px(2));
        if (icon_button(Icon::cross, "Remove the last", false, 0, 23) && count > 0) --wanted;
        ImGui::EndDisabled();
    }
    if (wanted != count && type.resize) {
        type.resize(value, wanted);
        return true;
    }
    if (!shows) return false;
    return indented([&] {
        constexpr std::size_t most_shown = 256;
        bool changed = false;
        for (std::size_t index = 0; index < std::min(count, most_shown); ++index) {
            ImGui::PushID(static_cast<int>(index));
            changed |= edit(type.kind == FieldKind::optional ? "Value" : std::to_string(index), type.element(),
                            static_cast<std::byte*>(first) + index * type.element().size, hint);
            ImGui::PopID();
        }
        if (count > most_shown) write(text("and {} more", count - most_shown), colours::dim);
        return changed;
    });
}

bool FieldEditor::edit_variant(std::string_view label, const Description& type, void* value, Hint hint) {
    const auto [held, number] = type.elements(value);
    const auto name = [&](std::size_t index) {
        return type.alternatives[index]().name.empty() ? text("Kind {}", index)
                                                       : spelled_out(type.alternatives[index]().name);
    };
    std::size_t chosen = number;
    begin_row(label);
    if (begin_choice("##kind", name(number))) {
        for (std::size_t index = 0; index < type.alternatives.size(); ++index) {
            if (ImGui::Selectable(text("{}##{}", name(index), index).c_str(), index == number)) chosen = index;
        }
        ImGui::EndCombo();
    }
    if (chosen != number && type.resize) {
        type.resize(value, chosen);
        return true;
    }
    const Description& inner = type.alternatives[number]();
    return indented([&] {
        return inner.kind == FieldKind::record && !inner.positional ? edit_fields(inner, held)
                                                                    : edit("Value", inner, held, hint);
    });
}

// Roll about Z, then pitch about X, then yaw about Y, so that turning an upright thing changes one number.
bool FieldEditor::edit_rotation(Quat& rotation) {
    Vec3 degrees = degrees_;
    if (rotation != rotation_) {
        const Vec3 right = rotation * Vec3{1, 0, 0}, up = rotation * Vec3{0, 1, 0}, back = rotation * Vec3{0, 0, 1};
        const bool vertical = std::abs(back.y) > 0.99999F;
        const Vec3 radians{std::atan2(-back.y, std::hypot(back.x, back.z)),
                           vertical ? std::atan2(-right.z, right.x) : std::atan2(back.x, back.z),
                           vertical ? 0 : std::atan2(right.y, up.y)};
        degrees = glm::round(glm::degrees(radians) * 100.0F) / 100.0F + 0.0F;
    }
    if (!edit_vector({&degrees.x, 3}, {}, 0.5F)) return false;
    const Vec3 radians = glm::radians(degrees_ = degrees);
    rotation = rotation_ = glm::angleAxis(radians.y, Vec3{0, 1, 0}) * glm::angleAxis(radians.x, Vec3{1, 0, 0}) *
                           glm::angleAxis(radians.z, Vec3{0, 0, 1});
    return true;
}

bool FieldEditor::edit_path(std::string& path, Hint::Meaning kind) {
    const std::string before = path;
    if (begin_choice("##path", path.empty() ? "None" : path.substr(path.rfind('/') + 1))) {
        popup_search_box(wanted_, px(240));
        if (ImGui::Selectable("None", path.empty())) path.clear();
        for (const AssetFile& asset : space_.assets) {
            if (asset.kind == kind && matches(asset.path, wanted_) &&
                badge_row(badge_of(kind), asset.path, asset.path == before))
                path = asset.path;
        }
        ImGui::EndCombo();
    } else if (ImGui::BeginDragDropTarget()) {
        const auto* dragged = static_cast<const char*>(ImGui::GetDragDropPayload()->Data);
        const auto fits = [&](const AssetFile& asset) { return asset.kind == kind && asset.path == dragged; };
        if (ImGui::GetDragDropPayload()->IsDataType(asset_payload) && std::ranges::any_of(space_.assets, fits) &&
            ImGui::AcceptDragDropPayload(asset_payload))
            path = dragged;
        ImGui::EndDragDropTarget();
    }
    return path != before;
}

bool FieldEditor::edit_layers(std::uint32_t& bits, Hint::Meaning kind) {
    const std::uint32_t before = bits;
    if (!begin_choice("##layers", space_.layer_names.summary(kind, bits))) return false;
    const std::span<const std::string> names = space_.layer_names.of(kind);
    if (ImGui::Button("All", px(100, 0))) bits = ~0U >> (32 - names.size());
    ImGui::SameLine(0, px(3));
    if (ImGui::Button("None", px(100, 0))) bits = 0;
    for (std::size_t bit = 0; bit < names.size(); ++bit) {
        ImGui::PushID(static_cast<int>(bit));
        ImGui::CheckboxFlags("##on", &bits, 1U << bit);
        ImGui::SameLine(0, px(4));
        ImGui::SetNextItemWidth(px(175));
        std::string name = names[bit];
        if (ImGui::InputTextWithHint("##name", text("Layer {}", bit).c_str(), &name)) wanted_ = name;
        if (ImGui::IsItemDeactivatedAfterEdit())
            space_.later([&document = space_.document, kind, bit, typed = wanted_] {
                return name_layer(document, kind, bit, typed);
            });
        ImGui::PopID();
    }
    ImGui::EndCombo();
    return bits != before;
}

bool FieldEditor::edit_entity(Entity& entity) {
    const World& world = space_.world;
    const Entity before = entity;
    if (begin_choice("##entity", world.alive(entity) ? label_of(world, entity) : "None")) {
        popup_search_box(wanted_, px(240));
        if (ImGui::Selectable("None", !entity)) entity = {};
        int listed = 0;
        for (const Entity other : world.resource<Scenes>().entities()) {
            const std::string label = label_of(world, other);
            if (!matches(label, wanted_)) continue;
            ImGui::PushID(listed);
            if (badge_row(badge_of(world, other), label, other == before)) entity = other;
            ImGui::PopID();
            if (++listed == 200) break;
        }
        ImGui::EndCombo();
    } else if (ImGui::BeginDragDropTarget()) {
        if (const ImGuiPayload* payload = ImGui::AcceptDragDropPayload(entity_payload))
            std::memcpy(static_cast<void*>(&entity), payload->Data, sizeof entity);
        ImGui::EndDragDropTarget();
    }
    return entity != before;
}

}  // namespace tactus::editor
