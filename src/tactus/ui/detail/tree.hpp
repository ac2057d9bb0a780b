#pragma once

#include <memory>
#include <optional>
#include <vector>

#include <tactus/ecs/world.hpp>
#include <tactus/ui/detail/layer.hpp>
#include <tactus/ui/detail/text_block.hpp>
#include <tactus/ui/node.hpp>
#include <tactus/ui/theme.hpp>

namespace tactus::ui::detail {

/// From `button` on they take input, and from `touch_stick` on only that of fingers.
enum class Kind : std::uint8_t {
    box,
    label,
    image,
    progress_bar,
    drawing,
    button,
    check_box,
    slider,
    drop_down,
    text_field,
    key_button,
    touch_stick,
    touch_button,
    touch_drag
};

/// All that a node's layout depends on, bar its children and its wrapped text. It is in whole pixels, and x and y are
/// indexed so that one piece of code serves rows and columns.
struct Box {
    std::array<Length, 2> size, min, max;
    Vec2 margin_before{0}, margin_after{0}, padding_before{0}, padding_after{0};
    /// What it shows itself: its size, and the least width that it can do with.
    Vec2 content{0};
    float least_content = 0;
    /// Height over width, for an image.
    float aspect = 0;
    float gap = 0, grow = 0;
    /// The axis that its children follow.
    int axis = 1;
    Align align = Align::stretch;
    std::optional<Align> align_self;
    Justify justify = Justify::start;
    Anchor anchor = Anchor::none;
    bool hidden = true, scrolls = false, wraps = false, in_world = false, whole_screen = false;
    /// Its children are no wider than it is, and as a row it becomes a column when they need more room.
    bool reflows = false;

    Vec2 margins() const { return margin_before + margin_after; }
    Vec2 paddings() const { return padding_before + padding_after; }
    friend bool operator==(const Box&, const Box&) = default;
};

/// The quads that an item and all in it have in their root's layer. They hold for as long as it is `painted`, and has
/// the same place, clip and opacity.
struct Painting {
    /// From its parent's first.
    std::size_t first = 0, count = 0;
    Rect rect, clip;
    float opacity = 0;
    /// Their numbers in the layer change with each painting, so such quads cannot be copied.
    bool has_images = false;
};

/// What is derived from one node's components. It can be rebuilt from them at any time.
struct Item {
    Entity entity;
    /// Null for a root.
    Item* parent = nullptr;
    std::vector<Item*> children;
    std::uint32_t order = 0;

    Box box;
    Kind kind = Kind::box;
    bool panel = false, solid = false, menu = false, clips = false, disabled = false;
    /// It changes with the bindings, or with the device last used.
    bool follows_input = false;
    int layer = 0;
    /// Pixels to a unit.
    float unit = 1, opacity = 1;
    Vec2 offset{0};
    /// A label or a caption; what a control shows; and a drop-down's options.
    TextBlock text, value;
    std::vector<TextBlock> options;
    ImageSource image;
    /// The narrowest that the control beside a caption gets.
    float control_width = 0;

    /// Without margins. `given` is what the parent has settled on, and becomes `size` once the children have followed.
    Vec2 preferred{0}, least{0}, given{0}, size{0};
    /// The width that its children need between them.
    float least_inside = 0;
    /// It has had too little room, so its children or its caption and its control stand one above the other.
    bool stacked = false;
    /// From the parent's corner, before scrolling.
    Vec2 position{0};
    /// How far it is scrolled, and how far it can be.
    float scroll = 0, scroll_range = 0;
    bool stale = false, measured = false, fitted = false, arranged = false, painted = false;
    /// Empty if it was left out when its parent was last painted.
    std::optional<Painting> painting;

    /// For a root. `earlier` is what it drew before.
    Layer drawn;
    std::vector<Quad> earlier;
    std::unique_ptr<Theme> own_theme;
    /// For a Menu: where the focus was.
    Entity last_focus;

    bool interactive() const { return kind >= Kind::button; }
    bool touch_control() const { return kind >= Kind::touch_stick; }
    bool captioned() const { return kind >= Kind::check_box && !touch_control() && !text.empty(); }
    /// The axis that its children follow, once its width is settled.
    int axis() const { return stacked ? 1 : box.axis; }
    float pixels(float units) const { return std::round(units * unit); }
    float scrolled() const { return std::round(std::clamp(scroll, 0.0F, scroll_range)); }
    Item& root();
    const Item& root() const { return parent ? parent->root() : *this; }
    /// It is this item, or somewhere inside it.
    bool holds(const Item* other) const;
    bool shown() const;
    /// Shown, and not disabled.
    bool usable() const;
    /// On the screen, given the corner that its parent's children are placed from.
    Rect rect_from(Vec2 origin) const { return Rect{Vec2(0), size}.moved(origin + position + offset); }
    Rect rect() const;
    /// The corner that its children are placed from, given its own rectangle.
    Vec2 origin_in(Rect own) const { return own.min - Vec2(0, scrolled()); }
};

/// Refuses a simulated entity.
void require_cosmetic(Entity entity);

/// The nodes' items, linked as their Places say.
class Tree {
public:
    /// Adds the hooks that keep it in step.
    explicit Tree(World& world);
    Tree(const Tree&) = delete;

    /// Starts again from the components, as after a snapshot is restored.
    void rebuild(const World& world);
    /// Null unless it is a living node.
    Item* find(Entity entity) const;
    std::uint32_t size() const { return size_; }

    /// Its components must be read again; with `deep`, those of all that is in it too.
    void mark_stale(Item& item, bool deep = false);
    void mark_for_layout(Item& item);
    void mark_for_paint(Item* item);

    /// By layer and order once `sort_roots` has run.
    std::vector<Item*> roots;
    bool roots_sorted = true;
    void sort_roots();
    std::vector<Entity> stale;
    /// Roots that have gone since the last painting. The frame that they were painted for still draws their layers.
    std::vector<std::unique_ptr<Item>> retired;

private:
    void check(const World& world, Entity entity, const Place& place) const;
    Item& provide(Entity entity);
    void link(Item& item, const Place& place);
    void unlink(Item& item);
    void retire(std::unique_ptr<Item> item);

    /// By the entity's slot.
    std::vector<std::unique_ptr<Item>> items_;
    std::uint32_t size_ = 0, last_order_ = 0;
};

/// Sizes and places a root in `area`, or around the origin if it is in the world, and all in it that has changed.
/// Returns how many nodes that was.
std::uint32_t lay_out(Item& root, Rect area, Fonts& fonts);

}  // namespace tactus::ui::detail
