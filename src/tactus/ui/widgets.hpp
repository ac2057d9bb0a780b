/// The components that make a Node show something. A node may have a Panel, a Scroll, a Menu and one of the others.
/// Handlers run in the entry `ui_input`, outside ticks, and may spawn and despawn anything.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <tactus/input/controls.hpp>
#include <tactus/ui/node.hpp>

namespace tactus {
class World;
}

namespace tactus::ui {

template <class... Values>
using Handler = std::function<void(World&, Values...)>;

/// A rounded background. What is left out is the Theme's.
struct Panel {
    std::optional<Colour> colour;
    float radius = themed;
    float border = 1;
    std::optional<Colour> border_colour;
    /// How far its shadow reaches.
    float shadow = 24;
    /// Whether clicks, touches and the wheel stop at it.
    bool solid = true;

    using Needs = Components<Node>;
};

struct TextStyle {
    float size = themed;
    /// By default the Theme's, or with an outline whichever of white and black stands out from that.
    std::optional<Colour> colour;
    bool bold = false;
    /// `start` is the left, or the right for a paragraph that runs from right to left.
    Align align = Align::start;
    bool wrap = true;
    /// The width of a rim that keeps it legible over any picture. 2 suits a HUD.
    float outline = 0;
    Colour outline_colour = rgb(0x10131c);
    bool shadow = false;
    /// An asset that is used instead of the Theme's font.
    std::string font;

    friend bool operator==(const TextStyle&, const TextStyle&) = default;
    TACTUS_FIELDS(TextStyle, size, colour, bold, align, wrap, outline, outline_colour, shadow, font)
};

struct Label {
    /// UTF-8. Bytes that are not show as U+FFFD.
    std::string text;
    TextStyle style;

    using Needs = Components<Node>;
};

/// Makes each `{action}` in a Label's text name that action's control, on the device that the player last used.
/// For touch that is the text of the action's TouchButton. `{-action}` is the control that pushes it the other way.
/// Braces around anything else stay.
struct Prompt {
    /// On a split screen: which of this machine's players it is for.
    std::optional<int> player;

    using Needs = Components<Label>;
};

/// An image asset or, as "camera:NAME", a Camera's texture. A pixel of it is a unit unless the Node has a size; given
/// one side, it keeps its shape.
struct Image {
    std::string path;
    Colour tint = white;
    float radius = 0;
    /// The part that is shown, from 0 to 1.
    Rect region{{0, 0}, {1, 1}};

    using Needs = Components<Node>;
};

struct Button {
    std::string text;
    Handler<> on_click;
    /// In the accent colour.
    bool primary = false;
    /// The game sees this control held for as long as the button is, in ticks and recordings too. It makes touch
    /// controls, and buttons that act on the simulation without spoiling a replay.
    std::optional<Control> sends;

    using Needs = Components<Node>;
};

// A caption stands on the left of its control, or above it if there is no room. It may be empty.

struct CheckBox {
    std::string caption;
    bool checked = false;
    Handler<bool> on_change;

    using Needs = Components<Node>;
};

struct Slider {
    std::string caption;
    float value = 0;
    Handler<float> on_change;
    float min = 0, max = 1;
    /// Values are `min` plus multiples of this. With 0 the pointer sets any value, and a key moves by a twentieth.
    float step = 0;
    /// Beside the track. From 0 to 1 it is a percentage.
    bool show_value = true;

    using Needs = Components<Node>;
};

struct ProgressBar {
    /// From 0 to 1.
    float value = 0;
    std::optional<Colour> colour;

    using Needs = Components<Node>;
};

struct DropDown {
    std::string caption;
    std::vector<std::string> options;
    int selected = 0;
    Handler<int> on_change;

    using Needs = Components<Node>;
};

/// One line of text to edit.
struct TextField {
    std::string caption;
    std::string text;
    Handler<const std::string&> on_change;
    /// On Enter.
    Handler<const std::string&> on_submit;
    std::string placeholder;
    /// In code points.
    std::uint32_t max_length = 256;

    using Needs = Components<Node>;
};

/// Shows one binding of an action of the Input. Once clicked, it replaces that with the next control pressed on the
/// same kind of device: keyboard and mouse, or gamepad. A binding that had that control gets the old one in exchange.
/// Escape, Start, the other kind of device, a touch, a click elsewhere, a double click or five seconds cancel.
/// In a browser it refuses the keys that make the browser's shortcuts, and says so.
struct KeyButton {
    std::string caption;
    std::string action;
    /// Among the action's bindings. Past the last, it adds one.
    std::size_t index = 0;
    Handler<> on_change;

    using Needs = Components<Node>;
};

// These three take fingers only, and are shown only while the device last used is the touch screen. What they do
// reaches ticks and recordings as input. `ui::touch_controls` lays them out in the usual way.

/// An area in which a stick appears under the finger, and drives two actions from -1 to 1, with right and up positive.
/// It rests at the bottom left.
struct TouchStick {
    /// The second may be empty.
    std::string x_action, y_action;
    /// How far the finger goes for the full value.
    float radius = 52;

    using Needs = Components<Node>;
};

/// A round button that holds an action down.
struct TouchButton {
    std::string text, action;

    using Needs = Components<Node>;
};

/// An area in which a finger's motion is `Input::mouse_motion`, whatever other fingers are doing: for a camera.
struct TouchDrag {
    /// Held down meanwhile, for a game whose camera turns only while a mouse button is. It may be empty.
    std::string action;
    float sensitivity = 1.5F;

    using Needs = Components<Node>;
};

/// Scrolls children that do not fit its height.
struct Scroll {
    /// In units from the top. It is held within the content.
    float offset = 0;

    using Needs = Components<Node>;
};

/// The uppermost Menu that is shown has the focus, and takes the pointer and the keys and buttons that work a menu:
/// arrows, Tab, Enter, Space, the d-pad, the sticks and the south button. It also frees a relative mouse.
/// Nothing in it is wider than its parent, and a row that has no room becomes a column, unless that parent clips.
struct Menu {
    /// On Escape or the east button. Without it those reach the game.
    Handler<> on_back;
    /// Over the whole screen, behind the menu.
    std::optional<Colour> backdrop;
    /// Keeps all other keys and buttons from the game too, but for F1 to F12 and the gamepad's start.
    bool exclusive = false;

    using Needs = Components<Node>;
};

/// Draws inside a Drawing, in units from its top left corner.
class Brush {
public:
    virtual Vec2 size() const = 0;
    virtual void fill(Rect area, Colour colour, float radius = 0) = 0;

protected:
    ~Brush() = default;
};

/// A node that the game draws itself, in every frame: a graph, a radar, a crosshair. Give its Node a size.
struct Drawing {
    std::function<void(const World&, Brush&)> draw;

    using Needs = Components<Node>;
};

/// Sent to the World for whatever the player does, beside the handlers: one subscriber can give all widgets a sound.
struct Event {
    enum class Kind : std::uint8_t { focused, clicked, changed, submitted, back };

    Kind kind;
    Entity node;

    bool cosmetic() const { return true; }
};

}  // namespace tactus::ui
