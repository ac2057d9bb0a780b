#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include <tactus/frame/plugin.hpp>
#include <tactus/ui/element.hpp>
#include <tactus/ui/theme.hpp>
#include <tactus/ui/touch_controls.hpp>

namespace tactus {

namespace entries {
/// In Mutate, in this order. `ui_input` comes before the commands and calls the widgets' handlers. While it does not
/// run, the UI takes no input, and while `ui_paint` does not, it is not drawn.
inline constexpr std::string_view ui_input = "ui_input";
inline constexpr std::string_view ui_overlay = "ui_overlay";
inline constexpr std::string_view ui_sync = "ui_sync";
inline constexpr std::string_view ui_layout = "ui_layout";
inline constexpr std::string_view ui_picking = "ui_picking";
inline constexpr std::string_view ui_paint = "ui_paint";
/// In Output: the flow, the agent that draws, and its drain.
inline constexpr std::string_view ui_view = "ui_view";
inline constexpr std::string_view ui = "ui";
inline constexpr std::string_view ui_stats = "ui_stats";
}  // namespace entries

namespace ui::detail {
struct System;
}

/// The resource for what concerns the whole UI.
class Ui {
public:
    explicit Ui(ui::detail::System& system) : system_(system) {}
    Ui(const Ui&) = delete;

    /// The player's preference. It multiplies the display's own scale.
    float scale = 1;
    /// Above 0, the screen is this many units high whatever its pixels and its display: 720 suits most games.
    float reference_height = 0;
    /// With a `reference_height`, units shrink until a narrow screen is this many wide.
    float least_width = 420;
    /// With a `reference_height`, no text shrinks below this many pixels times the display's scale, and units stop
    /// shrinking when the Theme's text gets there. It wins over the other two.
    float least_text_size = 14;
    float pixels_per_unit() const;

    /// The performance overlay, and the key that shows and hides it. With null, no key does.
    bool overlay = false;
    std::optional<Key> overlay_key = Key::f3;
    /// More for the overlay to say, under its graph. A match online sets it.
    std::string overlay_note;

    /// In the window's pixels, as of the last layout. It is empty for a node that is not shown.
    ui::Rect rect(Entity node) const;
    /// The uppermost widget or solid panel at a pixel of the window, or null.
    Entity pick(Vec2 pixel) const;
    Entity hovered() const;
    Entity focused() const;
    /// Holds from the next layout. Null takes the focus away.
    void focus(Entity widget);
    /// The Menu that has the input, or null.
    Entity menu() const;

    /// The work of the latest frame.
    struct Stats {
        std::uint32_t nodes = 0, laid_out = 0, painted = 0, quads = 0, draws = 0;
    };
    Stats stats() const;

private:
    ui::detail::System& system_;
};

/// Adds the resources Ui and ui::Theme. It needs the RenderPlugin and the resource Input.
/// Text needs the service ui::GlyphSource.
class UiPlugin final : public Plugin {
public:
    /// What it needs of the window.
    struct Host {
        std::function<float()> display_scale;
        std::function<std::string()> read_clipboard;
        std::function<void(const std::string&)> write_clipboard;
        /// As `Window::by_letter`.
        std::function<Key(Key)> by_letter;
        /// As `WindowState::safe_area`, in pixels.
        std::function<ui::Edges()> safe_area = [] { return ui::Edges(); };
        std::function<bool()> in_browser = [] { return false; };
        /// As `Window::set_text_area`. It is called in each frame while a field is edited.
        std::function<void(ui::Rect)> set_text_area = [](ui::Rect) {};
    };

    explicit UiPlugin(Host host) : host_(std::move(host)) {}
    void install(World& world) override;

private:
    Host host_;
};

}  // namespace tactus
