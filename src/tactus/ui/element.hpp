#pragma once

#include <string_view>

#include <tactus/ecs/world.hpp>
#include <tactus/ui/widgets.hpp>

namespace tactus {
struct ScreenArea;
}

namespace tactus::ui {

/// A node's entity with its world: a short way to build UI and to change it. It owns nothing, and is free to copy.
class Element {
public:
    Element() = default;
    Element(World& world, Entity entity) : world_(&world), entity_(entity) {}

    Entity entity() const { return entity_; }
    operator Entity() const { return entity_; }
    /// False for a default one, and once it is despawned.
    explicit operator bool() const { return world_ && world_->alive(entity_); }

    // Each of these spawns a last child, and returns it.

    Element column(const Node& node = {}) const;
    Element row(Node node = {}) const;
    Element panel(const Node& node = {}, const Panel& panel = {}) const;
    /// A column that scrolls. Give it a `height` or a `max_height`.
    Element list(const Node& node) const;
    /// Covers that share of this node, as a player's HUD covers their part of a split screen.
    Element part(const ScreenArea& area) const;
    /// Takes up the space that is left.
    Element spacer() const;

    Element label(std::string text, TextStyle style = {}, const Node& node = {}) const;
    /// A label with a Prompt: `prompt("Press {jump}")`.
    Element prompt(std::string text, TextStyle style = {}, const Node& node = {}) const;
    /// Large, bold and centred.
    Element heading(std::string text) const;
    Element image(std::string path, const Node& node = {}) const;
    Element progress_bar(ProgressBar bar, const Node& node = {}) const;
    Element button(std::string text, Handler<> on_click, const Node& node = {}) const;
    Element button(Button button, const Node& node = {}) const;
    Element check_box(CheckBox box, const Node& node = {}) const;
    Element slider(Slider slider, const Node& node = {}) const;
    Element drop_down(DropDown list, const Node& node = {}) const;
    Element text_field(TextField field, const Node& node = {}) const;
    Element key_button(KeyButton button, const Node& node = {}) const;
    Element drawing(Drawing drawing, const Node& node) const;
    Element touch_stick(TouchStick stick, const Node& node) const;
    Element touch_button(TouchButton button, const Node& node = {}) const;
    Element touch_drag(TouchDrag drag, const Node& node) const;

    // Setting what is already so costs nothing, so these can be called in every frame. They call no handler.

    /// Of a Label, a Button or a TextField.
    void set_text(std::string_view text) const;
    /// Of a Slider or a ProgressBar.
    void set_value(float value) const;
    void show(bool shown = true) const;
    bool shown() const;

    /// A Menu otherwise starts at its first widget.
    Element focus() const;
    /// With all that is in it. Does nothing if it is gone, or a default one.
    void despawn() const;
    /// Despawns its children.
    void clear() const;

    template <class Component>
    Component& get() const {
        return world().template get<Component>(entity_);
    }
    template <class Component>
    Element with(Component component) const {
        world().add(entity_, std::move(component));
        return *this;
    }

private:
    World& world() const;
    /// An action that was never bound is refused where the mistake is, and not when its widget is used.
    void require_action(std::string_view action) const;
    template <class... Parts>
    Element child(const Node& node, Parts... parts) const;

    World* world_ = nullptr;
    Entity entity_;
};

/// A root with no background, for a HUD: `ui::root(world, {.anchor = ui::Anchor::top_left, .margin = 16})`.
Element root(World& world, const Node& node = {});
/// A root with a Panel and a Menu, which scrolls if the screen is too low for it. Unless `node` says otherwise it is
/// centred, and on layer 1. With an empty title it has no heading.
Element menu(World& world, std::string title, Menu menu = {}, Node node = {.width = 460});
/// A root that follows a point in the world.
Element above(World& world, const WorldAnchor& anchor, const Node& node = {});

}  // namespace tactus::ui
