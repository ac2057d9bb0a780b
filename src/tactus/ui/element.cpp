#include <tactus/scene/camera.hpp>
#include <tactus/ui/detail/system.hpp>
#include <tactus/ui/element.hpp>

namespace tactus::ui {
namespace {

/// Writes to a member only if that changes it, since a write is what has a node looked at again.
template <class Component, class Member, class Value>
bool assign(World& world, Entity entity, Member Component::* member, const Value& value) {
    const auto* component = world.find<const Component>(entity);
    if (component && component->*member != value) world.get<Component>(entity).*member = value;
    return component != nullptr;
}

}  // namespace

World& Element::world() const {
    if (!world_) misuse("this ui::Element was never given a node");
    return *world_;
}

template <class... Parts>
Element Element::child(const Node& node, Parts... parts) const {
    return {world(), world().spawn(Place{entity_}, node, std::move(parts)...)};
}

Element Element::column(const Node& node) const { return child(node); }

Element Element::row(Node node) const {
    node.direction = Direction::row;
    return child(node);
}

Element Element::part(const ScreenArea& area) const {
    const float right = area.left + area.width, bottom = area.top + area.height;
    if (!(area.width > 0 && area.height > 0)) misuse("a part of a UI node needs a width and a height");
    return child({.anchor = Anchor::top_left, .width = percent(100 * right), .height = percent(100 * bottom)})
        .child({.anchor = Anchor::bottom_right,
                .width = percent(100 * area.width / right),
                .height = percent(100 * area.height / bottom)});
}

Element Element::panel(const Node& node, const Panel& panel) const { return child(node, panel); }
Element Element::list(const Node& node) const { return child(node, Scroll{}); }
Element Element::spacer() const { return child({.grow = 1}); }

Element Element::label(std::string text, TextStyle style, const Node& node) const {
    return child(node, Label{std::move(text), std::move(style)});
}

Element Element::prompt(std::string text, TextStyle style, const Node& node) const {
    return child(node, Label{std::move(text), std::move(style)}, Prompt{});
}

Element Element::heading(std::string text) const {
    const detail::Item* item = world().resource<const detail::System>().tree.find(entity_);
    const Theme* own = item ? world_->find<const Theme>(item->root().entity) : nullptr;
    const Theme& theme = own ? *own : world_->resource<const Theme>();
    return label(std::move(text), {.size = theme.heading_size, .bold = true, .align = Align::centre},
                 {.margin = {0, 0, 0, theme.gap}});
}

Element Element::button(std::string text, Handler<> on_click, const Node& node) const {
    return button(Button{std::move(text), std::move(on_click)}, node);
}

Element Element::image(std::string path, const Node& node) const { return child(node, Image{std::move(path)}); }
Element Element::progress_bar(ProgressBar bar, const Node& node) const { return child(node, bar); }
Element Element::button(Button button, const Node& node) const { return child(node, std::move(button)); }
Element Element::check_box(CheckBox box, const Node& node) const { return child(node, std::move(box)); }
Element Element::slider(Slider slider, const Node& node) const { return child(node, std::move(slider)); }
Element Element::drop_down(DropDown list, const Node& node) const { return child(node, std::move(list)); }
Element Element::text_field(TextField field, const Node& node) const { return child(node, std::move(field)); }
Element Element::drawing(Drawing drawing, const Node& node) const { return child(node, std::move(drawing)); }

void Element::require_action(std::string_view action) const {
    world().resource<const Input>().bindings().index_of(action);
}

Element Element::key_button(KeyButton button, const Node& node) const {
    require_action(button.action);
    return child(node, std::move(button));
}

Element Element::touch_stick(TouchStick stick, const Node& node) const {
    require_action(stick.x_action);
    if (!stick.y_action.empty()) require_action(stick.y_action);
    return child(node, std::move(stick));
}

Element Element::touch_button(TouchButton button, const Node& node) const {
    require_action(button.action);
    return child(node, std::move(button));
}

Element Element::touch_drag(TouchDrag drag, const Node& node) const {
    if (!drag.action.empty()) require_action(drag.action);
    return child(node, std::move(drag));
}

void Element::set_text(std::string_view text) const {
    if (!assign(world(), entity_, &Label::text, text) && !assign(world(), entity_, &Button::text, text) &&
        !assign(world(), entity_, &TextField::text, text)) {
        misuse("{} has no Label, Button or TextField to set the text of", to_string(entity_));
    }
}

void Element::set_value(float value) const {
    if (!assign(world(), entity_, &ProgressBar::value, value) && !assign(world(), entity_, &Slider::value, value))
        misuse("{} has no Slider or ProgressBar to set the value of", to_string(entity_));
}

void Element::show(bool shown) const {
    if (this->shown() != shown) get<Node>().hidden = !shown;
}

bool Element::shown() const { return *this && !get<const Node>().hidden; }

Element Element::focus() const {
    world().resource<Ui>().focus(entity_);
    return *this;
}

void Element::despawn() const {
    if (world_) world_->despawn(entity_);
}

void Element::clear() const {
    std::vector<Entity> children;
    if (const detail::Item* item = world().resource<const detail::System>().tree.find(entity_)) {
        for (const detail::Item* each : item->children) children.push_back(each->entity);
    }
    for (; !children.empty(); children.pop_back()) world_->despawn(children.back());
}

Element root(World& world, const Node& node) { return {world, world.spawn(node)}; }

Element menu(World& world, std::string title, Menu menu, Node node) {
    if (node.anchor == Anchor::none) node.anchor = Anchor::centre;
    if (node.layer == 0) node.layer = 1;
    if (node.margin == Edges()) node.margin = 12;
    const Element made(world, world.spawn(node, Panel{}, Scroll{}, std::move(menu)));
    if (!title.empty()) made.heading(std::move(title));
    return made;
}

Element above(World& world, const WorldAnchor& anchor, const Node& node) { return {world, world.spawn(node, anchor)}; }

}  // namespace tactus::ui
