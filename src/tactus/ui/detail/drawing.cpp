// From items to layers of quads.
#include <tactus/scene/transform.hpp>
#include <tactus/ui/detail/system.hpp>

namespace tactus::ui::detail {

void System::paint_layers() {
    const auto fresh_pen = [&](Layer& layer, Rect clip) {
        layer.quads.clear();
        layer.images.clear();
        layer.revision = ++layer_revision_;
        return Pen{layer, atlas, fonts.source, clip};
    };
    for (Item* root : tree.roots) {
        if (root->painted || root->box.hidden || !root->arranged || !due(*root)) continue;
        root->earlier.swap(root->drawn.quads);
        const Rect clip{root->box.in_world ? -screen : Vec2(0), screen};
        charged(*root, [&] { stats.painted += draw_root(*this, *root, fresh_pen(root->drawn, clip)); });
    }
    if (const Item* open = tree.find(interaction.open)) draw_popup(*this, *open, fresh_pen(popup, {{0, 0}, screen}));
}

void System::make_room_in_atlas() {
    const std::uint32_t interval = std::exchange(refresh_interval_, 1);
    layout();
    // Dropping the glyphs that are no longer shown may be enough. If what is left is crowded, it would soon recur.
    std::uint32_t side = atlas.side;
    do {
        atlas.reset(side);
        for (Item* root : tree.roots) {
            root->painted = false;
            root->painting.reset();
        }
        paint_layers();
        side *= 2;
    } while ((atlas.overflowed || atlas.rows_used() > atlas.side / 2) && side <= Atlas::largest_side);
    refresh_interval_ = interval;
    const bool overflowed = std::exchange(atlas.overflowed, false);
    if (overflowed && !logged_full_atlas_) {
        logged_full_atlas_ = true;
        world.resource<Log>().warning(
            "the text on screen needs more than {0}x{0} pixels of glyphs, so some are left out", Atlas::largest_side);
    }
}

void System::paint() {
    view.layers.clear();
    view.labels.clear();
    tree.retired.clear();
    view.frame = telemetry.frame;
    view.atlas = &atlas;
    for (const Entity drawing : drawings) tree.mark_for_paint(tree.find(drawing));
    paint_layers();
    if (atlas.overflowed) make_room_in_atlas();

    const World& all = world;
    for (const Item* root : tree.roots) {
        if (root->box.hidden || root->drawn.quads.empty()) continue;
        if (!root->box.in_world) {
            view.layers.push_back(&root->drawn);
        } else if (const WorldAnchor* anchor = all.find<WorldAnchor>(root->entity)) {
            const Pose* pose = all.find<Pose>(anchor->target);
            view.labels.push_back({&root->drawn, anchor->offset + (pose ? pose->position() : Vec3(0)), anchor->range,
                                   anchor->behind_walls ? std::optional(anchor->clearance) : std::nullopt});
        }
    }
    if (tree.find(interaction.open)) view.layers.push_back(&popup);
    if (world_time_ != Duration{}) quality.charge(entries::ui, world_time_);
    world_time_ = {};
}

void System::drain(const UiOutput& output) {
    stats.quads = output.quads;
    stats.draws = output.draws;
    wanted_interval_ = output.refresh_interval;
}

}  // namespace tactus::ui::detail
