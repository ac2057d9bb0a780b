// Three passes, each of which skips a subtree that is unchanged: `measure` finds the widths that nodes would like,
// `fit` settles the widths and so finds the heights that they would like, and `arrange` settles heights and positions.
#include <algorithm>
#include <cmath>

#include <tactus/ui/detail/parts.hpp>
#include <tactus/ui/detail/tree.hpp>

namespace tactus::ui::detail {
namespace {

constexpr float unknown = -1, unbounded = 1e9F;

bool in_flow(const Item& item) { return !item.box.hidden && item.box.anchor == Anchor::none; }

float resolve(Length length, float space, float otherwise) {
    if (length.kind == Length::Kind::units) return length.value;
    if (length.kind != Length::Kind::percent || space < 0) return otherwise;
    // A third of 450 is 150, though in floats it falls just short.
    return std::floor(space * length.value / 100 + 0.01F);
}

/// As in CSS, the minimum wins over the maximum.
float limited(const Box& box, int axis, float size, float space) {
    return std::max(std::min(size, resolve(box.max[axis], space, unbounded)), resolve(box.min[axis], space, 0));
}

float room_for(const Item& item, int axis, float inner) { return std::max(0.0F, inner - item.box.margins()[axis]); }

/// Sets what an item would like and can do with, from its content and its children.
void gather(Item& item, int axis, float content, float least_content) {
    const Box& box = item.box;
    float preferred = 0, least = 0, gap = 0;
    for (const Item* child : item.children) {
        if (!in_flow(*child)) continue;
        const float margins = child->box.margins()[axis];
        if (axis == (axis == 0 ? box.axis : item.axis())) {
            preferred += gap + margins + child->preferred[axis];
            least += gap + margins + child->least[axis];
            gap = box.gap;
        } else {
            preferred = std::max(preferred, margins + child->preferred[axis]);
            least = std::max(least, margins + child->least[axis]);
        }
    }
    if (axis == 0) item.least_inside = least;
    const bool yields = box.size[axis].kind == Length::Kind::percent || (axis == 1 && box.scrolls);
    const auto outer = [&](float inner) {
        return limited(box, axis, resolve(box.size[axis], unknown, inner + box.paddings()[axis]), unknown);
    };
    item.preferred[axis] = outer(std::max(preferred, content));
    item.least[axis] = outer(yields ? 0 : std::max(least, least_content));
}

/// The size of a child that has `inner` to itself.
float size_alone(const Item& item, int axis, float inner, bool stretch) {
    const float room = room_for(item, axis, inner);
    const float wanted = stretch ? room : std::min(item.preferred[axis], std::max(room, item.least[axis]));
    return limited(item.box, axis, resolve(item.box.size[axis], room, wanted), room);
}

/// The width of a child of a column that reflows, given what it would have had in any other.
float reflowed_width(const Item& child, float inner, float usual) {
    const float room = room_for(child, 0, inner);
    // What would have grown along the row fills the column.
    const bool fills = child.parent->stacked && child.box.grow > 0;
    return std::min(fills ? limited(child.box, 0, room, room) : usual, room);
}

Align alignment(const Item& child) {
    if (child.parent->stacked) {
        const bool sized = child.box.aspect > 0 || child.box.size[0].kind != Length::Kind::automatic;
        return sized ? Align::centre : Align::stretch;
    }
    const Align inherited = child.parent->box.align;
    // Stretching would blow an image up.
    return child.box.align_self.value_or(inherited == Align::stretch && child.box.aspect > 0 ? Align::centre
                                                                                             : inherited);
}

/// Adds `amount` to the children in proportion to `weight`, in whole pixels, and returns what their limits refused.
float share_out(Item& item, float inner, float amount, FunctionRef<float(const Item&)> weight) {
    const int axis = item.axis();
    double total = 0, so_far = 0;
    for (const Item* child : item.children) total += in_flow(*child) ? weight(*child) : 0;
    if (total <= 0) return amount;
    float offered = 0, taken = 0;
    for (Item* child : item.children) {
        if (!in_flow(*child)) continue;
        so_far += weight(*child);
        const float share = static_cast<float>(std::round(amount * so_far / total)) - offered;
        offered += share;
        const float before = child->given[axis];
        const float after = std::max(before + share, std::min(before, child->least[axis]));
        child->given[axis] = limited(child->box, axis, after, room_for(*child, axis, inner));
        taken += child->given[axis] - before;
    }
    return amount - taken;
}

/// Sets every child's `given` along one axis.
void size_children(Item& item, int axis, float inner) {
    const Box& box = item.box;
    float free = inner + box.gap;
    for (Item* child : item.children) {
        if (child->box.hidden) continue;
        if (axis != item.axis() || !in_flow(*child)) {
            child->given[axis] =
                size_alone(*child, axis, inner, in_flow(*child) && alignment(*child) == Align::stretch);
            if (axis == 0 && box.reflows && in_flow(*child))
                child->given.x = reflowed_width(*child, inner, child->given.x);
            continue;
        }
        const float room = room_for(*child, axis, inner);
        child->given[axis] =
            limited(child->box, axis, resolve(child->box.size[axis], room, child->preferred[axis]), room);
        free -= child->given[axis] + child->box.margins()[axis] + box.gap;
    }
    if (axis != item.axis()) return;
    if (free < 0 && !(axis == 1 && box.scrolls)) {
        share_out(item, inner, free,
                  [&](const Item& child) { return std::max(0.0F, child.given[axis] - child.least[axis]); });
    }
    // What one child's maximum refuses goes to the others.
    for (float before = unbounded; free > 0 && free < before;) {
        before = std::exchange(free, share_out(item, inner, free, [&](const Item& child) {
                                   const float most =
                                       resolve(child.box.max[axis], room_for(child, axis, inner), unbounded);
                                   return child.given[axis] < most ? child.box.grow : 0;
                               }));
    }
}

Vec2 anchor_shares(Anchor anchor) {
    const int index = std::max(0, static_cast<int>(anchor) - 1);
    return Vec2(index % 3, index / 3) * 0.5F;
}

Vec2 anchored(const Item& item, Vec2 inner) {
    return item.box.margin_before +
           glm::floor((inner - item.box.margins() - item.size) * anchor_shares(item.box.anchor));
}

void place_children(Item& item, Vec2 inner) {
    const Box& box = item.box;
    const int along = item.axis(), across = 1 - along;
    float free = inner[along] + box.gap, count = 0;
    for (const Item* child : item.children) {
        if (!in_flow(*child)) continue;
        free -= child->size[along] + child->box.margins()[along] + box.gap;
        ++count;
    }
    free = std::max(free, 0.0F);
    const float spread = box.justify == Justify::space_between && count > 1 ? free / (count - 1) : 0;
    float pen = box.justify == Justify::end ? free : box.justify == Justify::centre ? std::floor(free / 2) : 0;
    float bottom = 0, placed = 0;
    for (Item* child : item.children) {
        if (child->box.hidden) continue;
        Vec2 at = anchored(*child, inner);
        if (in_flow(*child)) {
            const Vec2 outer = child->size + child->box.margins();
            const Align align = alignment(*child);
            const float spare = std::max(0.0F, inner[across] - outer[across]);
            at[along] += pen + std::round(spread * placed++);
            at[across] += align == Align::end ? spare : align == Align::centre ? std::floor(spare / 2) : 0;
            pen += outer[along] + box.gap;
            bottom = std::max(bottom, at.y + child->size.y + child->box.margin_after.y);
        }
        child->position = box.padding_before + at;
    }
    item.scroll_range = box.scrolls ? std::max(0.0F, bottom - inner.y) : 0;
}

void measure(Item& item) {
    if (item.box.hidden || item.measured) return;
    item.measured = true;
    for (Item* child : item.children) measure(*child);
    gather(item, 0, item.box.content.x, item.box.least_content);
}

/// Wraps what an item shows itself to the width `inner`, and returns its height.
float fit_content(Item& item, float inner, Fonts& fonts) {
    const Box& box = item.box;
    if (box.aspect > 0) return std::round(inner * box.aspect);
    if (item.kind == Kind::label) {
        item.text.wrap(fonts, box.wraps ? inner : unbounded);
        return item.text.height();
    }
    if (item.kind != Kind::button && !item.captioned()) return box.content.y;
    const bool narrow = inner < box.content.x && box.size[1].kind == Length::Kind::automatic;
    const float beside = item.kind == Kind::check_box ? item.control_width + item.pixels(caption_gap) : 0;
    // No word is cut: it spills into the padding instead.
    item.text.wrap(fonts, narrow ? std::max(inner - beside, item.text.word_width) : unbounded);
    if (item.captioned() && item.kind != Kind::check_box) item.stacked = narrow;
    return box.content.y + item.text.height() - (item.stacked ? 0 : item.text.line_height);
}

void fit(Item& item, Fonts& fonts) {
    if (item.box.hidden || (item.fitted && item.size.x == item.given.x)) return;
    item.fitted = true;
    item.size.x = item.given.x;
    item.arranged = false;
    const float inner = std::max(0.0F, item.size.x - item.box.paddings().x);
    item.stacked = item.kind == Kind::box && item.box.reflows && item.box.axis == 0 && inner < item.least_inside;
    size_children(item, 0, inner);
    for (Item* child : item.children) fit(*child, fonts);
    const float content = fit_content(item, inner, fonts);
    gather(item, 1, content, content);
}

std::uint32_t arrange(Item& item) {
    if (item.box.hidden || (item.arranged && item.size.y == item.given.y)) return 0;
    item.arranged = true;
    item.size.y = item.given.y;
    item.painted = false;
    const Vec2 inner = glm::max(item.size - item.box.paddings(), 0.0F);
    size_children(item, 1, inner.y);
    std::uint32_t count = 1;
    for (Item* child : item.children) count += arrange(*child);
    place_children(item, inner);
    return count;
}

}  // namespace

std::uint32_t lay_out(Item& root, Rect area, Fonts& fonts) {
    const Vec2 screen = area.size();
    const float margins = root.box.margins().x, least_margins = std::min(margins, root.pixels(24));
    measure(root);
    root.given.x = size_alone(root, 0, screen.x, false);
    // A menu gives up its margins before its width.
    if (root.menu) root.given.x = std::min(root.given.x, std::max(0.0F, screen.x - least_margins));
    fit(root, fonts);
    root.given.y = size_alone(root, 1, screen.y, false);
    const std::uint32_t count = arrange(root);
    root.position = anchored(root, root.box.in_world ? Vec2(0) : screen);
    if (root.menu && root.size.x + margins > screen.x) root.position.x = std::floor((screen.x - root.size.x) / 2);
    if (!root.box.in_world) root.position += area.min;
    return count;
}

}  // namespace tactus::ui::detail
