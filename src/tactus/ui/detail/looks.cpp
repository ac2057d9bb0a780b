// How each kind of node looks.
#include <algorithm>
#include <cmath>

#include <tactus/ui/detail/parts.hpp>
#include <tactus/ui/detail/system.hpp>

namespace tactus::ui::detail {
namespace {

Colour blend(Colour from, Colour to, float share) {
    const auto channel = [&](std::uint8_t Colour::* part) {
        return static_cast<std::uint8_t>(std::lerp<float>(from.*part, to.*part, share));
    };
    return {channel(&Colour::r), channel(&Colour::g), channel(&Colour::b), from.a};
}

float unit_share(float value) { return value > 0 ? std::min(value, 1.0F) : 0; }

class PenBrush final : public Brush {
public:
    PenBrush(const Pen& pen, Rect area, float unit) : pen_(pen.within(area)), area_(area), unit_(unit) {}
    Vec2 size() const override { return area_.size() / unit_; }
    void fill(Rect area, Colour colour, float radius) override {
        pen_.box(Rect{area.min * unit_, area.max * unit_}.moved(area_.min), colour, radius * unit_);
    }

private:
    Pen pen_;
    Rect area_;
    float unit_;
};

/// One item as it is drawn.
struct Painter {
    const System& system;
    const Item& item;
    const Pen& pen;
    Rect rect;

    const World& world = system.world;
    const Theme& theme = system.theme_of(item);
    const Interaction& state = system.interaction;
    float unit = item.unit, radius = theme.control_radius * unit;
    bool focused = item.interactive() && state.shows_focus(item);
    bool pressed = item.interactive() && state.presses(item);
    bool lit = focused || state.hovered == item.entity;

    /// A label in the world may be drawn a few frames after its components have gone.
    template <class T>
    void with(void (Painter::*draw)(const T&) const) const {
        if (const T* component = world.find<T>(item.entity)) (this->*draw)(*component);
    }

    void panel(const Panel& panel) const {
        const float corners = (panel.radius < 0 ? theme.panel_radius : panel.radius) * unit;
        const Colour colour = panel.colour.value_or(theme.panel);
        pen.shadow(rect, theme.shadow.faded(static_cast<float>(colour.a) / 255), corners, panel.shadow * unit);
        pen.box(rect, colour, corners, panel.border * unit, panel.border_colour.value_or(theme.border));
    }

    void label(const Label& label) const {
        const TextStyle& style = label.style;
        const Rect area = inner_rect(item, rect);
        const float outline = style.outline * unit;
        if (style.shadow) {
            const Vec2 drop{0, std::max(1.0F, std::round(item.text.size / 14))};
            pen.text(item.text, area.moved(drop), style.align, style.outline_colour.faded(0.6F), outline);
        }
        if (outline > 0) pen.text(item.text, area, style.align, style.outline_colour, outline);
        const Colour rim = style.outline_colour;
        const Colour usual = !(outline > 0) ? theme.text : 2 * rim.r + 5 * rim.g + rim.b < 8 * 128 ? white : black;
        pen.text(item.text, area, style.align, style.colour.value_or(usual));
    }

    void image(const Image& image) const { pen.image(inner_rect(item, rect), item.image, image, image.radius * unit); }

    void drawing(const Drawing& drawing) const {
        PenBrush brush(pen, inner_rect(item, rect), unit);
        if (drawing.draw) drawing.draw(world, brush);
    }

    /// Cutting a whole bar off, rather than shortening it, keeps a nearly empty one inside the well's round end.
    void bar(Rect area, float until, Colour colour) const {
        pen.box(area, theme.well, area.size().y, unit, theme.border);
        pen.within({area.min, {std::round(until), area.max.y}}).box(area, colour, area.size().y);
    }

    void progress_bar(const ProgressBar& progress) const {
        const Rect area = inner_rect(item, rect);
        bar(area, area.min.x + area.size().x * unit_share(progress.value), progress.colour.value_or(theme.accent));
    }

    void face(Rect area, Colour colour, float corners) const {
        pen.box(area, pressed ? blend(colour, black, 0.2F) : colour, corners, (focused ? 2.4F : 1) * unit,
                focused ? theme.focus : theme.border);
    }
    Colour control_colour() const { return lit ? theme.control_lit : theme.control; }
    Colour accent_colour() const { return lit ? blend(theme.accent, white, 0.15F) : theme.accent; }

    void button(const Button& button) const {
        // A Panel on a button is its face.
        const Panel* own = world.find<Panel>(item.entity);
        Colour colour = button.primary ? accent_colour() : control_colour();
        if (own && own->colour) colour = lit ? blend(*own->colour, white, 0.15F) : *own->colour;
        face(rect, colour, own && own->radius >= 0 ? own->radius * unit : radius);
        pen.within(rect).line(item.text, rect.moved({0, pressed ? item.pixels(1) : 0}), Align::centre,
                              button.primary ? theme.on_accent : theme.text);
    }

    /// Draws the caption, and returns the control's place.
    Rect caption() const {
        const Rect control = control_rect(item, rect), inner = inner_rect(item, rect);
        if (item.text.empty()) return control;
        const Rect area{inner.min, item.stacked ? Vec2(inner.max.x, control.min.y) : Vec2(control.min.x, inner.max.y)};
        pen.within(area).line(item.text, area, item.text.lines[0].right_to_left ? Align::end : Align::start,
                              focused ? theme.focus : theme.text);
        return control;
    }

    void check_box(const CheckBox& check) const {
        const Rect box = caption();
        face(box, check.checked ? accent_colour() : lit ? theme.control_lit : theme.well, radius * 0.75F);
        const auto at = [&](float x, float y) { return box.min + box.size() * Vec2(x, y); };
        if (check.checked)
            pen.angle(at(0.28F, 0.52F), at(0.44F, 0.68F), at(0.73F, 0.34F), 2.6F * unit, theme.on_accent);
    }

    void slider(const Slider& slider) const {
        const Rect control = caption(), track = slider_track(item, rect);
        const float share = unit_share((slider.value - slider.min) / (slider.max - slider.min));
        const Vec2 knob = glm::round(Vec2(track.min.x + track.size().x * share, track.centre().y));
        const float reach = item.pixels(knob_radius), half = std::max(1.0F, item.pixels(4));
        bar({{track.min.x - reach, knob.y - half}, {track.max.x + reach, knob.y + half}}, knob.x, accent_colour());
        const Rect disc = Rect{knob, knob}.grown(reach);
        pen.shadow(disc, theme.shadow, reach, 4 * unit);
        if (focused) pen.box(disc.grown(item.pixels(3)), theme.focus, 2 * reach);
        pen.box(disc, theme.on_accent, reach, unit, theme.border);
        pen.line(item.value, control, Align::end, lit ? theme.text : theme.muted_text);
    }

    void drop_down(const DropDown& list) const {
        const Rect control = caption();
        face(control, control_colour(), radius);
        const Vec2 middle{control.max.x - item.pixels(arrow_room / 2), control.centre().y};
        const float down = (state.open == item.entity ? -2.5F : 2.5F) * unit;
        pen.angle(middle + Vec2(-5 * unit, -down), middle + Vec2(0, down), middle + Vec2(5 * unit, -down), 2 * unit,
                  theme.muted_text);
        if (list.selected < 0 || list.selected >= std::ssize(item.options)) return;
        const Rect area{control.min + Vec2(item.pixels(text_inset), 0), control.max - Vec2(item.pixels(arrow_room), 0)};
        pen.within(area).line(item.options[list.selected], area, Align::start, theme.text);
    }

    void text_field(const TextField&) const {
        const Rect control = caption();
        const bool editing = state.edits(item);
        pen.box(control, theme.well, radius, (focused || editing ? 2.4F : 1) * unit,
                focused   ? theme.focus
                : editing ? theme.accent
                          : theme.border);
        const Vec2 inset{item.pixels(text_inset), 0};
        const Rect area{control.min + inset, control.max - inset};
        const Pen inside = pen.within(area.grown(item.pixels(2)));
        const TextBlock& text = item.value;
        if (text.empty()) inside.line(item.options[0], area, Align::start, theme.muted_text);
        const float left = area.min.x - (editing ? state.editor.shift : 0);
        const float top = std::floor(area.centre().y - text.line_height / 2), bottom = top + text.line_height;
        const auto [first, end] = state.editor.selection();
        for (const TextBlock::Glyph& glyph : text.glyphs) {
            if (!editing || glyph.byte < first || glyph.byte >= end) continue;
            inside.box({{std::round(left + glyph.x), top}, {std::round(left + glyph.x + glyph.advance), bottom}},
                       theme.accent.faded(0.55F));
        }
        inside.line(text, {{left, top}, {left + text.lines[0].width, bottom}}, Align::start, theme.text);
        if (!editing || !state.editor.caret_shows()) return;
        const float x = std::round(left + text.caret_x(state.editor.caret));
        inside.box({{x, top}, {x + std::max(1.0F, item.pixels(1.5F)), bottom}}, theme.text);
    }

    void key_button(const KeyButton&) const {
        const Rect control = caption();
        const bool waiting = state.binding == item.entity;
        face(control, waiting ? theme.accent : control_colour(), radius);
        pen.within(control).line(item.value, control, Align::centre, waiting ? theme.on_accent : theme.text);
    }

    /// Dark with a light rim, so that it shows over any picture.
    void disc(Rect area, float opacity) const {
        pen.box(area, black.faded(opacity), area.size().y, 2 * unit, white.faded(0.7F));
    }

    void touch_stick(const TouchStick& stick) const {
        const Thumbs::Thumb* thumb = system.thumbs.on(item.entity);
        const float reach = item.pixels(stick.radius);
        const Rect inner = inner_rect(item, rect);
        const Vec2 centre = thumb ? thumb->centre : Vec2(inner.min.x + reach, inner.max.y - reach);
        const Vec2 knob = thumb ? thumb->at : centre;
        disc(Rect{centre, centre}.grown(reach), 0.2F);
        pen.box(Rect{knob, knob}.grown(0.45F * reach), white.faded(thumb ? 0.85F : 0.55F), reach);
    }

    void touch_button(const TouchButton&) const {
        disc(rect, system.thumbs.on(item.entity) ? 0.65F : 0.35F);
        pen.line(item.text, rect, Align::centre, white);
    }

    void backdrop(const Menu& menu) const {
        Pen whole{pen.layer, pen.atlas, pen.glyphs, {{0, 0}, system.screen}, pen.opacity};
        whole.box(whole.clip, menu.backdrop.value_or(theme.backdrop));
    }

    void draw() const {
        if (item.menu) with(&Painter::backdrop);
        if (item.panel && item.kind != Kind::button) with(&Painter::panel);
        switch (item.kind) {
            case Kind::box:
            case Kind::touch_drag: return;
            case Kind::label: return with(&Painter::label);
            case Kind::image: return with(&Painter::image);
            case Kind::progress_bar: return with(&Painter::progress_bar);
            case Kind::drawing: return with(&Painter::drawing);
            case Kind::button: return with(&Painter::button);
            case Kind::check_box: return with(&Painter::check_box);
            case Kind::slider: return with(&Painter::slider);
            case Kind::drop_down: return with(&Painter::drop_down);
            case Kind::text_field: return with(&Painter::text_field);
            case Kind::key_button: return with(&Painter::key_button);
            case Kind::touch_stick: return with(&Painter::touch_stick);
            case Kind::touch_button: return with(&Painter::touch_button);
        }
    }
};

/// What an item takes from its parent.
struct Inherited {
    Vec2 origin{0};
    /// The index of the parent's first quad, and the quads that it had before, if those can still be used.
    std::size_t first = 0;
    std::optional<std::span<const Quad>> earlier;
};

std::uint32_t draw_item(const System& system, Item& item, const Inherited& parent, Pen pen) {
    constexpr float disabled_opacity = 0.4F;
    pen.opacity *= item.opacity * (item.disabled ? disabled_opacity : 1);
    const bool unchanged = std::exchange(item.painted, true);
    const std::optional<Painting> before = std::exchange(item.painting, std::nullopt);
    if (item.box.hidden || pen.opacity <= 0) return 0;

    std::vector<Quad>& quads = pen.layer.quads;
    const Rect rect = item.rect_from(parent.origin);
    Inherited own{item.origin_in(rect), quads.size()};
    if (before && parent.earlier) own.earlier = parent.earlier->subspan(before->first, before->count);
    Painting now{own.first - parent.first, 0, rect, pen.clip, pen.opacity, item.kind == Kind::image};
    std::uint32_t count = 0;
    if (unchanged && own.earlier && !before->has_images && before->rect == rect && before->clip == pen.clip &&
        before->opacity == pen.opacity) {
        quads.insert(quads.end(), own.earlier->begin(), own.earlier->end());
    } else {
        ++count;
        Painter{system, item, pen, rect}.draw();
        const Pen inside = item.clips ? pen.within(rect) : pen;
        for (Item* child : item.children) {
            if (item.clips && child->rect_from(own.origin).grown(item.pixels(32)).within(inside.clip).empty()) {
                child->painting.reset();
                continue;
            }
            count += draw_item(system, *child, own, inside);
            now.has_images = now.has_images || (child->painting && child->painting->has_images);
        }
        if (item.scroll_range > 0)
            pen.box(scroll_thumb(item, rect), system.theme_of(item).muted_text.faded(0.55F), item.pixels(3));
    }
    now.count = quads.size() - own.first;
    item.painting = now;
    return count;
}

}  // namespace

std::uint32_t draw_root(const System& system, Item& root, const Pen& pen) {
    return draw_item(system, root, {.earlier = root.earlier}, pen);
}

void draw_popup(const System& system, const Item& item, const Pen& pen) {
    const Theme& theme = system.theme_of(item);
    const Interaction& state = system.interaction;
    const Popup popup(item, system.safe_area);
    const float radius = theme.control_radius * item.unit;
    pen.shadow(popup.rect, theme.shadow, radius, 16 * item.unit);
    pen.box(popup.rect, {theme.control.r, theme.control.g, theme.control.b, 255}, radius, item.unit, theme.border);
    const Pen inside = pen.within(popup.rows);
    const Vec2 inset{item.pixels(text_inset - popup_padding), 0};
    Rect row{popup.rows.min, {popup.rows.max.x, popup.rows.min.y + popup.row_height}};
    row = row.moved({0, -std::round(state.popup_scroll)});
    for (int i = 0; i < std::ssize(item.options); ++i, row = row.moved({0, popup.row_height})) {
        if (i == state.option) inside.box(row, theme.accent, radius * 0.7F);
        inside.line(item.options[i], {row.min + inset, row.max - inset}, Align::start,
                    i == state.option ? theme.on_accent : theme.text);
    }
}

}  // namespace tactus::ui::detail
