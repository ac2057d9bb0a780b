#pragma once

#include <gmock/gmock.h>

#include "support/test_engine.hpp"

namespace tactus::ui {
inline void PrintTo(const Rect& rect, std::ostream* out) {  // NOLINT(readability-identifier-naming): GoogleTest's
    *out << text("({}, {}) to ({}, {})", rect.min.x, rect.min.y, rect.max.x, rect.max.y);
}
}  // namespace tactus::ui

namespace tactus::tests {

using ui::Rect;

/// An engine with a player in front of it. Each of the player's actions takes a frame.
struct Screen : TestEngine {
    static Settings sized(std::uint32_t width, std::uint32_t height) {
        Settings settings = test_settings();
        settings.window = {.width = width, .height = height};
        settings.quality = Quality::Preset::min;
        settings.threads = 1;
        return settings;
    }

    /// By default nothing is really drawn.
    explicit Screen(Script script = {provide_dry_gpu}, Settings settings = sized(800, 600))
        : TestEngine(std::move(script), std::move(settings)), all(world()), state(all.resource<Ui>()) {}

    void send(std::initializer_list<InputEvent> events) {
        for (const InputEvent& event : events) window().inject(event);
        run();
    }
    void tap(Control control) { send({InputEvent::press(control), InputEvent::release(control)}); }
    void chord(Key held, Key key) {
        send({InputEvent::press(held), InputEvent::press(key), InputEvent::release(key), InputEvent::release(held)});
    }
    void type(std::u32string_view letters) {
        for (const char32_t letter : letters) window().inject(InputEvent::character(letter));
        run();
    }
    void point(Vec2 at) { send({InputEvent::mouse_move(at, {1, 1})}); }
    void click(Vec2 at) {
        point(at);
        tap(MouseButton::left);
    }
    void click(Entity node) { click(at(node)); }
    /// A pixel of a node, in shares of its size.
    Vec2 at(Entity node, Vec2 share = {0.5F, 0.5F}) const {
        return state.rect(node).min + state.rect(node).size() * share;
    }

    World& all;
    Ui& state;
};

/// A frame from lavapipe.
struct Picture2D : Screenshot {
    explicit Picture2D(Screen& screen) {
        screen.run();
        static_cast<Screenshot&>(*this) = screen.all.resource<Gpu>().screenshot().value();
    }
    int red(int x, int y) const { return rgba[(std::size_t{size.width} * y + x) * 4]; }
    std::uint32_t hex(int x, int y) const {
        const std::uint8_t* pixel = &rgba[(std::size_t{size.width} * y + x) * 4];
        return pixel[0] << 16 | pixel[1] << 8 | pixel[2];
    }
    int count(std::uint32_t colour) const {
        int found = 0;
        for (std::uint32_t i = 0; i < size.width * size.height; ++i) found += hex(static_cast<int>(i), 0) == colour;
        return found;
    }
};

inline ui::Panel plain(std::uint32_t colour, float radius = 0) {
    return {.colour = ui::rgb(colour), .radius = radius, .border = 0, .shadow = 0};
}

/// A root that covers the scene.
inline ui::Element blackboard(World& world) {
    return ui::root(world, {.width = ui::percent(100), .height = ui::percent(100), .padding = 0, .gap = 0})
        .with(plain(0));
}

}  // namespace tactus::tests
