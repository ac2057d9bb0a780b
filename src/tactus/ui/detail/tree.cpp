#include <algorithm>

#include <tactus/ui/detail/tree.hpp>

namespace tactus::ui::detail {
namespace {

int levels_in(const Item& item) {
    int below = 0;
    for (const Item* child : item.children) below = std::max(below, levels_in(*child));
    return below + 1;
}

}  // namespace

Item& Item::root() { return parent ? parent->root() : *this; }

bool Item::holds(const Item* other) const { return other && (other == this || holds(other->parent)); }

bool Item::shown() const { return !box.hidden && (!parent || parent->shown()); }

bool Item::usable() const { return !box.hidden && !box.in_world && !disabled && (!parent || parent->usable()); }

Rect Item::rect() const { return rect_from(parent ? parent->origin_in(parent->rect()) : Vec2(0)); }

Tree::Tree(World& world) {
    const auto added = [this](World& all, Entity entity) {
        // No check sees a Node that a game's own component brings along.
        require_cosmetic(entity);
        // Only the order is filled in, which no other hook depends on.
        auto& place = const_cast<Place&>(all.get<const Place>(entity));
        if (place.order == 0) place.order = last_order_ + 1;
        if (place.parent && !find(place.parent)) return all.despawn(entity);
        if (Item* known = find(entity)) unlink(*known);
        link(provide(entity), place);
    };
    const auto removing = [this](World& all, Entity entity) {
        Item* item = find(entity);
        if (!item) return;
        // There are some left only when the Place alone is removed.
        while (!item->children.empty()) {
            Item& child = *item->children.back();
            unlink(child);
            link(child, {{}, child.order});
            all.despawn(child.entity);
        }
        unlink(*item);
        retire(std::move(items_[entity.slot()]));
        --size_;
    };
    const auto dependents = [this](const World&, Entity entity, std::vector<Entity>& doomed) {
        if (const Item* item = find(entity)) {
            for (const Item* child : item->children) doomed.push_back(child->entity);
        }
    };
    world.add_hooks<Place>({[this](const World& all, Entity entity, const Place& place) { check(all, entity, place); },
                            added, removing, dependents});
}

void require_cosmetic(Entity entity) {
    if (entity.simulated()) misuse("{} cannot be UI; give a cosmetic entity a WorldAnchor to it", to_string(entity));
}

void Tree::check(const World& world, Entity entity, const Place& place) const {
    require_cosmetic(entity);
    const Item *item = find(entity), *parent = find(place.parent);
    if (!parent && world.alive(place.parent))
        misuse("{} cannot be placed in {}, which is no UI node", to_string(entity), to_string(place.parent));
    if (!parent) return;
    if (item && item->holds(parent))
        misuse("{} cannot be placed in {}, which is inside it", to_string(entity), to_string(place.parent));
    int levels = item ? levels_in(*item) : 1;
    for (; parent; parent = parent->parent) ++levels;
    if (levels > Place::deepest) misuse("{} would nest the UI more than {} deep", to_string(entity), Place::deepest);
}

void Tree::rebuild(const World& world) {
    for (std::unique_ptr<Item>& item : items_) retire(std::move(item));
    roots.clear();
    stale.clear();
    size_ = 0;
    world.each([&](Entity entity, const Place& place) {
        if (place.parent) provide(place.parent);
        link(provide(entity), place);
    });
}

Item* Tree::find(Entity entity) const {
    Item* item = entity.slot() < items_.size() ? items_[entity.slot()].get() : nullptr;
    return item && item->entity == entity ? item : nullptr;
}

Item& Tree::provide(Entity entity) {
    if (Item* known = find(entity)) return *known;
    if (entity.slot() >= items_.size()) items_.resize(entity.slot() + 1);
    ++size_;
    return *(items_[entity.slot()] = std::make_unique<Item>(entity));
}

void Tree::link(Item& item, const Place& place) {
    item.parent = find(place.parent);
    item.order = place.order;
    item.painting.reset();
    last_order_ = std::max(last_order_, place.order);
    if (item.parent) {
        std::vector<Item*>& siblings = item.parent->children;
        const auto rank = [](const Item* one) { return std::pair(one->order, one->entity.index); };
        siblings.insert(std::ranges::upper_bound(siblings, rank(&item), {}, rank), &item);
    } else {
        roots.push_back(&item);
        roots_sorted = false;
    }
    mark_stale(item, true);
    mark_for_layout(item);
}

void Tree::unlink(Item& item) {
    mark_for_layout(item);
    std::vector<Item*>& siblings = item.parent ? item.parent->children : roots;
    // From the back, since that is the order in which children are despawned.
    siblings.erase(std::find(siblings.rbegin(), siblings.rend(), &item).base() - 1);
    item.parent = nullptr;
}

void Tree::retire(std::unique_ptr<Item> item) {
    if (item && !item->drawn.quads.empty()) retired.push_back(std::move(item));
}

void Tree::mark_stale(Item& item, bool deep) {
    if (!item.stale) {
        item.stale = true;
        stale.push_back(item.entity);
    }
    if (!deep) return;
    for (Item* child : item.children) mark_stale(*child, true);
}

void Tree::mark_for_layout(Item& item) {
    for (Item* above = &item; above; above = above->parent) {
        above->measured = above->fitted = above->arranged = above->painted = false;
        if (above != &item && above->box.hidden) break;
    }
}

void Tree::mark_for_paint(Item* item) {
    for (; item; item = item->box.hidden ? nullptr : item->parent) item->painted = false;
}

void Tree::sort_roots() {
    if (roots_sorted) return;
    roots_sorted = true;
    std::ranges::sort(roots, {},
                      [](const Item* root) { return std::tuple(root->layer, root->order, root->entity.index); });
}

}  // namespace tactus::ui::detail
