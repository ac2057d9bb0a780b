#pragma once

#include <optional>
#include <vector>

#include <tactus/input/event.hpp>
#include <tactus/ui/detail/text_editor.hpp>
#include <tactus/ui/detail/tree.hpp>
#include <tactus/ui/widgets.hpp>

namespace tactus::ui::detail {

struct System;

/// What the player does to the UI. It sees each event as it arrives, before the game can, and judges it against the
/// layout that the player was looking at. Widgets change at once; their handlers wait for `dispatch`.
class Interaction {
public:
    explicit Interaction(System& system) : system_(system) {}

    /// Returns whether the UI has consumed the event.
    bool filter(const InputEvent& event);
    /// The entry `ui_input`: moves on whatever runs on time, and calls the handlers.
    void dispatch();
    /// The entry `ui_picking`: finds the menu, the focus and what is under the pointer in the new layout.
    void settle();

    Item* pick(Vec2 pixel) const;
    bool shows_focus(const Item& item) const { return focus == item.entity && focus_shows_; }
    bool presses(const Item& target) const;
    bool edits(const Item& item) const { return editing_ && focus == item.entity; }

    Entity hovered, focus, menu;
    /// From `Ui::focus`, until the next layout.
    std::optional<Entity> wanted_focus;
    /// The KeyButton that waits for a key, and whether it has turned one of the browser's away.
    Entity binding;
    bool binding_refused = false;
    /// The drop-down that is open, its lit option, and how far its list is scrolled, in pixels.
    Entity open;
    int option = 0;
    float popup_scroll = 0;
    TextEditor editor;

private:
    /// In the order of the d-pad's buttons, and then the rest.
    enum class Command : std::uint8_t { up, down, left, right, next, previous, page_up, page_down, accept, back, none };
    /// A mouse button or a finger that went down on the UI.
    struct Grab {
        enum class Mode : std::uint8_t { idle, press, drag, scroll, thumb, popup };
        std::uint64_t pointer;
        Mode mode = Mode::idle;
        Entity target, scroller;
        Vec2 start{0}, last{0};
    };
    /// A control that a Button holds down for the game, for as long as a pointer or a key holds the button.
    struct Sent {
        std::uint64_t holder;
        Control control;
    };
    static constexpr std::uint64_t mouse = 1ULL << 32, keys = 2ULL << 32;

    // interaction.cpp
    Item* item(Entity entity) const;
    bool listening() const;
    /// Ends all that is in progress.
    void cancel_all();
    /// Null if none is being edited. It is read afresh, since the game may have changed it since the last frame.
    Item* edited_field();
    void repaint(Entity entity);
    void emit(Event::Kind kind, Entity entity);
    void call_handler(Event event);
    void set_focus(Item* target);
    void activate(Item& target);
    void hold(const Item& target, std::uint64_t holder);
    void release_held(std::uint64_t holder);
    void slide(Item& target, float value);
    void choose(Item& target, int index);
    void close_popup();
    void light_option(int index);
    void scroll_popup(float by);
    /// Returns whether it moved.
    bool scroll(Item& list, float by);
    void reveal(Item& target);
    void edited(Item& field);
    void follow_caret(const Item& field);
    void follow_menus();

    // rebinding.cpp
    bool rebind(const InputEvent& event);
    bool cancels_binding(Control control) const;
    void stop_binding();

    // pointer.cpp
    bool pointer_down(std::uint64_t pointer, Vec2 at);
    bool pointer_move(std::uint64_t pointer, Vec2 at);
    bool pointer_up(std::uint64_t pointer, Vec2 at);
    void drag(Item& target, Vec2 at, bool starting);
    int option_at(Vec2 at) const;
    bool on_wheel(float notches);
    bool on_emulated_mouse(const InputEvent& event);
    bool keep_motion(InputEvent move, bool dragging);
    bool pointer_is_free() const;
    bool shift_held() const { return (modifiers_ & 0x22) != 0; }

    // navigation.cpp
    bool on_press(const InputEvent& event);
    bool on_stick(const InputEvent& event);
    bool type(Item& field, const InputEvent& event, Command command);
    bool run_command(Command command);
    bool adjust(Item& target, int direction);
    void move_focus(Command command);
    void withhold(const InputEvent& event);
    void hand_back_withheld();
    void step_held();
    void repeat_held(float seconds);
    Item* scope() const;
    Item* list_in_scope() const;

    System& system_;
    std::uint64_t listened_frame_ = 0;
    std::vector<Event> events_, due_;
    /// Controls whose press was consumed, as their repeats and their release will be.
    std::vector<Control> consumed_;
    /// The presses and the sticks' positions that a menu has kept from the game, and that still hold.
    std::vector<InputEvent> withheld_;
    std::vector<Grab> grabs_;
    std::vector<Sent> sent_;
    std::vector<Item*> candidates_;

    float binding_seconds_ = 0;
    Entity searched_;

    std::optional<Vec2> mouse_, picked_at_;
    /// Where the first finger has put the mouse, and whether its press was consumed.
    Vec2 emulated_mouse_{0};
    bool emulated_press_taken_ = false;
    /// A list that is still moving after a swipe, and its speed in pixels a second.
    Entity flung_;
    float fling_speed_ = 0, swiped_ = 0;

    bool focus_shows_ = true, on_gamepad_ = false, editing_ = false, accepting_ = false;
    /// Bits for the eight modifier keys, in the order of `Key`.
    unsigned modifiers_ = 0;
    /// The direction that a gamepad holds, which the system does not repeat as it does keys.
    Command held_ = Command::none, stick_command_ = Command::none;
    Control held_by_;
    float until_repeat_ = 0, scroll_stick_ = 0;
    Vec2 stick_{0};
};

}  // namespace tactus::ui::detail
