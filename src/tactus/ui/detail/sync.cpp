// From components to items, and on to the layout.
#include <algorithm>
#include <cmath>

#include <tactus/render/environment.hpp>
#include <tactus/scene/camera.hpp>
#include <tactus/ui/detail/parts.hpp>
#include <tactus/ui/detail/system.hpp>
#include <tactus/ui/detail/tree.hpp>

namespace tactus::ui::detail {
namespace {

/// Far beyond any screen, and small enough for sums to stay exact.
constexpr float longest_pixels = 1e5F;

/// NaN counts as the lower end.
float clamped(float value, float least, float most) { return value > least ? std::min(value, most) : least; }

Box box_of(const Node& node, const Item& item, const Theme& theme) {
    const auto pixels = [&](float units) { return clamped(item.pixels(units), 0, longest_pixels); };
    const auto length = [&](Length given) {
        return Length(given.kind == Length::Kind::units ? pixels(given.value) : clamped(given.value, 0, 1e4F),
                      given.kind);
    };
    Edges usual = 0;
    if (item.kind == Kind::button) {
        usual = {theme.control_height / 2, 0};
    } else if (item.panel) {
        usual = item.kind == Kind::box ? Edges(theme.padding) : Edges(theme.gap, theme.gap / 2);
    } else if (item.box.scrolls) {
        usual = {0, 0, scroll_bar_room, 0};
    }
    const auto padding = [&](float Edges::* side) {
        return pixels(node.padding.*side < 0 ? usual.*side : node.padding.*side);
    };
    const bool row = node.direction == Direction::row;
    return {.size = {length(node.width), length(node.height)},
            .min = {length(node.min_width), length(node.min_height)},
            .max = {length(node.max_width), length(node.max_height)},
            .margin_before = {pixels(node.margin.left), pixels(node.margin.top)},
            .margin_after = {pixels(node.margin.right), pixels(node.margin.bottom)},
            .padding_before = {padding(&Edges::left), padding(&Edges::top)},
            .padding_after = {padding(&Edges::right), padding(&Edges::bottom)},
            .gap = pixels(node.gap < 0 ? theme.gap : node.gap),
            .grow = clamped(node.grow, 0, 1e6F),
            .axis = row ? 0 : 1,
            .align = node.align.value_or(row ? Align::centre : Align::stretch),
            .align_self = node.align_self,
            .justify = node.justify,
            .anchor = node.anchor,
            .hidden = node.hidden,
            .scrolls = item.box.scrolls,
            .whole_screen = node.whole_screen};
}

Kind kind_of(const World& world, Entity entity) {
    if (world.has<Label>(entity)) return Kind::label;
    if (world.has<Button>(entity)) return Kind::button;
    if (world.has<Image>(entity)) return Kind::image;
    if (world.has<ProgressBar>(entity)) return Kind::progress_bar;
    if (world.has<Drawing>(entity)) return Kind::drawing;
    if (world.has<CheckBox>(entity)) return Kind::check_box;
    if (world.has<Slider>(entity)) return Kind::slider;
    if (world.has<DropDown>(entity)) return Kind::drop_down;
    if (world.has<TextField>(entity)) return Kind::text_field;
    if (world.has<TouchStick>(entity)) return Kind::touch_stick;
    if (world.has<TouchButton>(entity)) return Kind::touch_button;
    if (world.has<TouchDrag>(entity)) return Kind::touch_drag;
    return world.has<KeyButton>(entity) ? Kind::key_button : Kind::box;
}

bool is_in_menu(const World& world, const Item& item) {
    return world.has<Menu>(item.entity) || (item.parent && is_in_menu(world, *item.parent));
}

std::string value_text(const Slider& slider) {
    if (!slider.show_value) return {};
    if (slider.min == 0 && slider.max == 1) return text("{:.0f}%", slider.value * 100);
    return text("{:g}", std::round(slider.value * 100) / 100 + 0.0F);
}

template <class... Ts>
void watch_all(World& world, Tree& tree, std::vector<Watcher>& watchers) {
    const std::function<void(World&, Entity)> removing = [&tree](World&, Entity entity) {
        if (Item* item = tree.find(entity)) tree.mark_stale(*item);
    };
    const auto check = [](const World&, Entity entity, const auto&) { require_cosmetic(entity); };
    (world.add_hooks<Ts>({.check = check, .removing = removing}), ...);
    (watchers.push_back(world.watch<Ts>()), ...);
}

/// Changes when a camera's texture comes, goes or takes another size.
std::size_t camera_textures_digest(const World& world) {
    std::size_t digest = 0;
    world.each([&](const Camera& camera) {
        if (!camera.texture.empty())
            digest += std::hash<std::string>{}(camera.texture) *
                      (std::size_t{camera.texture_width} * 16411 + camera.texture_height);
    });
    return digest;
}

}  // namespace

System::System(World& all, UiPlugin::Host window)
    : world(all),
      host(std::move(window)),
      assets(all.resource<Assets>()),
      input(all.resource<Input>()),
      quality(all.resource<Quality>()),
      clock(all.resource<Clock>()),
      telemetry(all.resource<Telemetry>()),
      settings(all.add_resource<Ui>(*this)),
      tree(all),
      fonts(all.services().find<GlyphSource>(), assets, all.resource<Log>()) {
    watch_all<Node, WorldAnchor, Panel, Scroll, Menu, Label, Image, ProgressBar, Drawing, Button, CheckBox, Slider,
              DropDown, TextField, KeyButton, Prompt, TouchStick, TouchButton, TouchDrag, Theme>(all, tree, watchers_);
}

float System::pixels_per_unit() const {
    float base = host.display_scale();
    if (settings.reference_height > 0) {
        const Viewport& viewport = world.resource<const Viewport>();
        const float fitting = std::min(static_cast<float>(viewport.height) / settings.reference_height,
                                       static_cast<float>(viewport.width) / std::max(settings.least_width, 1.0F));
        const float legible = base * clamped(settings.least_text_size / world.resource<const Theme>().text_size, 0, 1);
        base = std::max(fitting, legible);
    }
    return clamped(base * settings.scale, 0.01F, 100);
}

void System::start_again() {
    tree.rebuild(world);
    for (std::vector<Entity>* list : {&menus, &drawings, &images, &input_followers}) list->clear();
    overlay.forget();
}

void System::follow_screen() {
    const Viewport& viewport = world.resource<const Viewport>();
    // A minimised window keeps the layout that it had.
    if (viewport.width == 0) return;
    const std::tuple sizes{pixels_per_unit(), clamped(host.display_scale() * settings.scale, 0.01F, 100),
                           clamped(settings.least_text_size, 0, longest_pixels)};
    if (auto known = std::tie(unit_, true_unit_, least_text_size_); known != sizes) {
        known = sizes;
        for (Item* root : tree.roots) tree.mark_stale(*root, true);
    }
    const Vec2 size(viewport.width, viewport.height);
    const Edges insets = host.safe_area();
    const Vec2 corner = glm::min(Vec2(insets.left, insets.top), size);
    const Rect safe{corner, glm::max(size - Vec2(insets.right, insets.bottom), corner)};
    if (size == screen && safe == safe_area) return;
    screen = size;
    safe_area = safe;
    for (Item* root : tree.roots) tree.mark_for_layout(*root);
    // Their backdrops cover the screen, wherever they are.
    for (const Entity menu : menus) tree.mark_for_paint(tree.find(menu));
}

void System::follow_settings() {
    follow_screen();
    bool restyle = fonts.update();
    // Its pictures may be of other fonts now. Painting deals with that as it does with a full one.
    if (restyle) atlas.overflowed = true;
    if (const Theme& wanted = world.resource<const Theme>(); wanted != shared_theme_) {
        shared_theme_ = wanted;
        restyle = true;
    }
    if (restyle) {
        for (Item* root : tree.roots) tree.mark_stale(*root, true);
    }
    const auto mark_all = [&](const std::vector<Entity>& list) {
        for (const Entity entity : list) {
            if (Item* item = tree.find(entity)) tree.mark_stale(*item);
        }
    };
    if (!images.empty()) {
        const std::pair versions(assets.version(), camera_textures_digest(world));
        if (versions != image_versions_) mark_all(images);
        image_versions_ = versions;
    }
    if (shown_device_ != input.last_device()) {
        shown_device_ = input.last_device();
        mark_all(input_followers);
    }
    if (!input_followers.empty() && shown_bindings_ != input.bindings()) {
        shown_bindings_ = input.bindings();
        mark_all(input_followers);
    }
}

bool System::due(const Item& root) const {
    return !root.box.in_world || root.drawn.revision == 0 ||
           (telemetry.frame + root.entity.slot()) % refresh_interval_ == 0;
}

void System::charged(const Item& root, FunctionRef<void()> work) {
    if (!root.box.in_world) return work();
    const Duration start = clock.now();
    work();
    world_time_ += clock.now() - start;
}

void System::despawn_orphans() {
    for (std::size_t i = tree.roots.size(); i-- > 0;) {
        const Entity entity = tree.roots[i]->entity;
        const WorldAnchor* anchor = world.find<const WorldAnchor>(entity);
        if (anchor && anchor->target && !world.alive(anchor->target)) world.despawn(entity);
        i = std::min(i, tree.roots.size());
    }
}

void System::sync() {
    despawn_orphans();
    stats = {.nodes = tree.size()};
    if (tree.size() == 0) return tree.stale.clear();
    fonts.wait = world.resource<const RenderSettings>().wait_for_models;
    refresh_interval_ = view.labels.empty() ? 1 : wanted_interval_;
    for (Watcher& watcher : watchers_) {
        watcher.drain([&](const PageView& page, const RowMask& changed) {
            changed.each([&](std::uint32_t row) {
                if (Item* item = tree.find(page.entities()[row])) tree.mark_stale(*item);
            });
        });
    }
    follow_settings();
    std::size_t waiting = 0;
    // NOLINTNEXTLINE(modernize-loop-convert): a root whose scale has changed appends all that is in it.
    for (std::size_t i = 0; i < tree.stale.size(); ++i) {
        Item* item = tree.find(tree.stale[i]);
        if (!item) continue;
        if (due(item->root())) {
            item->stale = false;
            charged(item->root(), [&] { refresh(*item); });
        } else {
            tree.stale[waiting++] = item->entity;
        }
    }
    if (!tree.stale.empty()) {
        for (std::vector<Entity>* list : {&menus, &drawings, &images, &input_followers})
            std::erase_if(*list, [&](Entity entity) { return !tree.find(entity); });
    }
    tree.stale.resize(waiting);
}

void System::layout() {
    tree.sort_roots();
    for (Item* root : tree.roots) {
        if (root->arranged || root->box.hidden || !due(*root)) continue;
        const Rect area = root->box.whole_screen || root->box.in_world ? Rect{{0, 0}, screen} : safe_area;
        charged(*root, [&] { stats.laid_out += lay_out(*root, area, fonts); });
    }
}

bool System::restyle_root(Item& root, float unit) {
    const Theme* own = world.find<const Theme>(root.entity);
    const bool same = own && root.own_theme ? *own == *root.own_theme : !own && !root.own_theme;
    if (!same) root.own_theme = own ? std::make_unique<Theme>(*own) : nullptr;
    return !same || root.unit != unit;
}

void System::refresh(Item& item) {
    const World& all = world;
    const Entity entity = item.entity;
    static const Node absent{.hidden = true};
    const auto node_of = [&](Entity owner) -> const Node& {
        return all.has<Node>(owner) ? all.get<Node>(owner) : absent;
    };
    const Node& node = node_of(entity);
    const Node& top = node_of(item.root().entity);
    const float unit = (top.true_size ? true_unit_ : unit_) * clamped(top.scale, 0.01F, 100);
    if (!item.parent && restyle_root(item, unit)) {
        for (Item* child : item.children) tree.mark_stale(*child, true);
    }
    item.unit = unit;

    const Kind kind = kind_of(all, entity), old_kind = std::exchange(item.kind, kind);
    const auto enlist = [&](std::vector<Entity>& list, bool was, bool is) {
        if (is && !was) list.push_back(entity);
        if (was && !is) std::erase(list, entity);
    };
    enlist(drawings, old_kind == Kind::drawing, kind == Kind::drawing);
    const std::optional<InputDevice> only_for = item.touch_control() ? InputDevice::touch : node.only_for;
    const bool follows_input = only_for || kind == Kind::key_button || all.has<Prompt>(entity);
    enlist(input_followers, std::exchange(item.follows_input, follows_input), follows_input);
    enlist(images, old_kind == Kind::image, kind == Kind::image);
    if (item.menu != all.has<Menu>(entity)) {
        item.menu = !item.menu;
        enlist(menus, !item.menu, item.menu);
        for (Item* child : item.children) tree.mark_stale(*child, true);
        tree.mark_for_layout(item);
    }

    const Panel* panel = all.find<Panel>(entity);
    const Scroll* scroll = all.find<Scroll>(entity);
    const Box before = item.box;
    item.panel = panel != nullptr;
    item.solid = item.interactive() || scroll || (panel && panel->solid);
    item.clips = node.clip || scroll;
    item.disabled = node.disabled;
    item.opacity = clamped(node.opacity, 0, 1);
    item.offset = std::isfinite(node.offset.x + node.offset.y) ? glm::round(node.offset * unit) : Vec2(0);
    item.scroll = scroll ? clamped(scroll->offset * unit, 0, 1e9F) : 0;
    item.box.scrolls = scroll != nullptr;
    if (item.layer != node.layer) {
        item.layer = node.layer;
        tree.roots_sorted = false;
    }

    Box box = box_of(node, item, theme_of(item));
    box.hidden = box.hidden || (only_for && only_for != shown_device_);
    box.reflows = !node.clip && is_in_menu(all, item);
    box.in_world = !item.parent && all.has<WorldAnchor>(entity);
    if (box.in_world && box.anchor == Anchor::none) box.anchor = Anchor::bottom;
    read_content(item, box);
    item.box = box;
    if (box != before || kind != old_kind) tree.mark_for_layout(item);
    tree.mark_for_paint(&item);
}

void System::set_text(TextBlock& block, std::string_view text, Item& item, const TextStyle* style) {
    const Theme& theme = theme_of(item);
    float size = style && style->size > 0 ? style->size : theme.text_size;
    // Text that the game has made small itself stays as small as it is at its true size.
    if (const Node* top = world.find<const Node>(item.root().entity); top && !top->true_size)
        size = std::max(size, std::min(size, least_text_size_) * true_unit_ / unit_);
    const bool bold = style ? style->bold : item.kind == Kind::button || item.kind == Kind::touch_button;
    const std::size_t lines = block.lines.size();
    const bool changed = block.set(fonts, text, fonts.list(theme, style ? std::string_view(style->font) : "", bold),
                                   clamped(size * item.unit, 1, longest_pixels), !style);
    // New text of the same size on one line, as a counter's usually is, needs no layout.
    if (changed && &block == &item.text && (lines != 1 || block.lines.size() != 1)) tree.mark_for_layout(item);
}

ImageSource System::source_of(std::string_view path) {
    ImageSource source;
    if (path.starts_with(ImageSource::camera_prefix)) {
        source.camera_texture = path.substr(ImageSource::camera_prefix.size());
        world.each([&](const Camera& camera) {
            if (camera.texture.empty() || camera.texture != source.camera_texture) return;
            const PixelArea pixels = pixels_of(camera, {});
            source.size = {pixels.width, pixels.height};
        });
    } else if (!path.empty()) {
        source.asset = assets.image(path).without_waiting();
        if (fonts.wait) assets.wait(source.asset);
        if (const ImageData* data = source.asset.get()) source.size = {data->width, data->height};
    }
    return source;
}

void System::read_content(Item& item, Box& box) {
    const World& all = world;
    const Entity entity = item.entity;
    const float height = clamped(item.pixels(theme_of(item).control_height), 0, longest_pixels);
    const auto captioned = [&](std::string_view caption, float control_width) {
        set_text(item.text, caption, item);
        item.control_width = control_width;
        box.least_content = control_width + (item.text.empty() ? 0 : item.text.width + item.pixels(caption_gap));
        box.content = {box.least_content, std::max(height, item.text.line_height)};
    };
    if (item.kind != Kind::image) item.image = {};
    switch (item.kind) {
        case Kind::box:
        case Kind::drawing:
        case Kind::touch_stick:
        case Kind::touch_drag: break;
        case Kind::label: {
            const Label& label = all.get<Label>(entity);
            const Prompt* prompt = all.find<Prompt>(entity);
            if (prompt) fill_prompt(*this, label.text, prompt->player, filled_prompt_);
            set_text(item.text, prompt ? filled_prompt_ : label.text, item, &label.style);
            box.wraps = label.style.wrap;
            box.content = {item.text.width, item.text.line_height};
            box.least_content = box.wraps ? item.text.word_width : item.text.width;
            break;
        }
        case Kind::image: {
            const Image& image = all.get<Image>(entity);
            item.image = source_of(image.path);
            const Vec2 size = item.image.size * glm::abs(image.region.size());
            if (!(size.x > 0 && size.y > 0)) break;
            box.aspect = clamped(size.y / size.x, 1e-4F, 1e4F);
            const bool by_height = box.size[1].kind == Length::Kind::units;
            box.least_content = box.content.x = clamped(
                by_height ? std::round(box.size[1].value / box.aspect) : item.pixels(size.x), 0, longest_pixels);
            break;
        }
        case Kind::progress_bar: box.content = {item.pixels(160), item.pixels(12)}; break;
        case Kind::button:
            set_text(item.text, all.get<Button>(entity).text, item);
            box.content = {item.text.width, std::max(height, item.text.line_height)};
            box.least_content = item.text.width;
            break;
        case Kind::touch_button: {
            set_text(item.text, all.get<TouchButton>(entity).text, item);
            // What a finger can hit, at any unit.
            constexpr float least_side = 44;
            const float side = std::max(height, std::round(least_side * true_unit_));
            box.content = {std::max(side, item.text.width + item.pixels(text_inset)), side};
            box.least_content = box.content.x;
            break;
        }
        case Kind::check_box: captioned(all.get<CheckBox>(entity).caption, item.pixels(check_side)); break;
        case Kind::slider:
            set_text(item.value, value_text(all.get<Slider>(entity)), item);
            captioned(all.get<Slider>(entity).caption, item.pixels(160));
            break;
        case Kind::drop_down: {
            const DropDown& list = all.get<DropDown>(entity);
            item.options.resize(list.options.size());
            float widest = 0;
            for (std::size_t i = 0; i < list.options.size(); ++i) {
                set_text(item.options[i], list.options[i], item);
                widest = std::max(widest, item.options[i].width);
            }
            captioned(list.caption, widest + item.pixels(text_inset + arrow_room));
            break;
        }
        case Kind::text_field: {
            const TextField& field = all.get<TextField>(entity);
            set_text(item.value, field.text, item);
            item.options.resize(1);
            set_text(item.options[0], field.placeholder, item);
            captioned(field.caption, item.pixels(160));
            break;
        }
        case Kind::key_button: {
            const KeyButton& button = all.get<KeyButton>(entity);
            const std::span<const Binding> bound = input.bindings().of(button.action);
            const Control* control = button.index < bound.size() ? &bound[button.index].control : nullptr;
            const char* prompt = control && control->on_gamepad() ? "Press a button…" : "Press a key…";
            if (interaction.binding_refused) prompt = "The browser uses that key";
            set_text(item.value,
                     interaction.binding == entity ? prompt
                     : control                     ? label_of(*this, *control)
                                                   : "–",
                     item);
            // Two that have no caption fit side by side on a phone.
            const float usual = item.pixels(button.caption.empty() ? 150 : 160);
            captioned(button.caption, std::max(usual, item.value.width + item.pixels(2 * text_inset)));
            break;
        }
    }
}

}  // namespace tactus::ui::detail
