#include <algorithm>

#include <tactus/input/input.hpp>
#include <tactus/scene/parent.hpp>
#include <tactus/ui/scene_widget.hpp>

namespace tactus::ui {
namespace {

const Enrolment<SceneWidget> scene_widget_component;

/// On the node that shows a SceneWidget.
struct WidgetMirror {
    Entity source, parent;
    SceneWidget shown;

    static constexpr bool transient = true;
};

/// Null for a root.
Entity widget_around(const World& world, Entity entity) {
    const Parent* parent = world.find<Parent>(entity);
    return parent && world.has<SceneWidget>(parent->entity) ? parent->entity : Entity{};
}

void apply_widget(const Element& node, const SceneWidget& widget) {
    const auto send = [signal = widget.signal](World& world, float value = 1) {
        if (!signal.empty()) world.resource<Input>().signal(signal, value);
    };
    node.with(widget.layout);
    using enum SceneWidget::Kind;
    switch (widget.kind) {
        case box: break;
        case panel: node.with(Panel{widget.colour}); break;
        case list: node.with(Scroll{}); break;
        case menu: node.with(Panel{widget.colour}).with(Menu{widget.signal.empty() ? Handler<>() : send}); break;
        case label: node.with(Label{widget.text, widget.style}).with(Prompt{}); break;
        case image: node.with(Image{widget.image, widget.colour.value_or(white)}); break;
        case button: node.with(Button{widget.text, send}); break;
        case progress_bar: node.with(ProgressBar{widget.value, widget.colour}); break;
        case check_box: node.with(CheckBox{widget.text, widget.value > 0, send}); break;
        case slider: node.with(Slider{widget.text, widget.value, send}); break;
    }
}

/// The `family` comes oldest first. What lies too deep for the UI is left out.
void build(World& world, std::vector<Entity> family, Entity parent_node, int depth) {
    std::erase_if(family, [&](Entity one) { return !world.has<SceneWidget>(one); });
    std::ranges::stable_sort(family, {}, [&](Entity one) { return world.get<const SceneWidget>(one).order; });
    for (const Entity source : family) {
        const SceneWidget widget = world.get<const SceneWidget>(source);
        const Element node(world,
                           world.spawn(Place{parent_node}, WidgetMirror{source, widget_around(world, source), widget}));
        apply_widget(node, widget);
        std::vector<Entity> inner = children(world, source);
        std::ranges::reverse(inner);
        if (depth < Place::deepest) build(world, std::move(inner), node, depth + 1);
    }
}

}  // namespace

Element element_of(World& world, Entity widget) {
    Element found;
    world.each([&](Entity node, const WidgetMirror& mirror) {
        if (mirror.source == widget) found = {world, node};
    });
    return found;
}

void detail::show_scene_widgets(World& world) {
    const World& all = world;
    bool reshaped = all.count<SceneWidget>() != all.count<WidgetMirror>();
    all.each([&](Entity node, const WidgetMirror& mirror) {
        const SceneWidget* widget = all.find<SceneWidget>(mirror.source);
        reshaped = reshaped || !widget || widget->kind != mirror.shown.kind || widget->order != mirror.shown.order ||
                   widget_around(all, mirror.source) != mirror.parent;
        if (reshaped || *widget == mirror.shown) return;
        world.get<WidgetMirror>(node).shown = *widget;
        apply_widget({world, node}, *widget);
    });
    if (!reshaped) return;
    all.each([&](Entity node, With<WidgetMirror>) { world.despawn(node); });
    std::vector<Entity> roots;
    all.each([&](Entity entity, With<SceneWidget>) {
        if (!widget_around(all, entity)) roots.push_back(entity);
    });
    std::ranges::sort(roots);
    build(world, std::move(roots), {}, 1);
}

}  // namespace tactus::ui
