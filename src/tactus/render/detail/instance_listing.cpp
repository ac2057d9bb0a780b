// The InstanceCache's lists for the lanes. A system may have despawned entities since its update.
#include <tactus/render/detail/instance_cache.hpp>
#include <tactus/render/detail/view_state.hpp>

namespace tactus::render {

void InstanceCache::list(InstanceLists& lists) const {
    list_blended_and_lights(lists);
    lists.still_changes = movers_.changes();
    lists.revision = updates_;

    std::size_t rows = 0, movers = 0;
    bool intact = true;
    for (const std::unique_ptr<Page>& mirror : pages_) {
        if (!mirror) continue;
        intact = intact && world_.page(mirror->index).size() == mirror->size;
        rows += mirror->size;
        movers += movers_.movers(mirror->slot).count();
    }
    lists.lists_moving = intact && movers <= InstanceLists::most_placed;
    lists.lists_still = intact && rows - movers <= InstanceLists::most_placed;
    for (std::vector<PlacedInstance>* list : {&lists.animated, &lists.moving, &lists.still}) list->clear();
    // Entities pass from one to the other.
    lists.moving.reserve(std::min(rows, InstanceLists::most_placed));
    lists.still.reserve(std::min(rows, InstanceLists::most_placed));
    for (const std::unique_ptr<Page>& mirror : pages_) {
        if (!mirror) continue;
        const RowMask& moving = movers_.movers(mirror->slot);
        if (world_.page(mirror->index).has<Deformation>()) {
            list_placed(*mirror, moving, lists.animated);
            continue;
        }
        if (lists.lists_moving) list_placed(*mirror, moving, lists.moving);
        if (!lists.lists_still) continue;
        RowMask still = RowMask::first(mirror->size);
        still.exclude(moving);
        list_placed(*mirror, still, lists.still);
    }
    if (lists.lists_moving) lists.moving.append_range(lists.animated);
}

double InstanceCache::share_drawn(std::size_t slot) const {
    return gpu_.device().resident<ViewStates>().share_drawn(slot);
}

void InstanceCache::list_blended_and_lights(InstanceLists& lists) const {
    lists.blended.clear();
    lists.lights.lamps.clear();
    lists.lights.suns.clear();
    for (const Page* mirror : listed_pages_) {
        const PageView page = world_.page(mirror->index);
        if (page.has<Hidden>()) continue;
        const std::span<const Pose> poses = page.column<Pose>();
        const std::span<const Deformation> shapes = page.column<Deformation>();
        mirror->blended.each([&](std::uint32_t row) {
            if (row >= poses.size()) return;
            lists.blended.push_back({&poses[row], mirror->slot * page_rows + row, mirror->models_and_flags[row],
                                     shapes.empty() ? nullptr : &shapes[row]});
        });
        mirror->glowing.each([&](std::uint32_t row) {
            const ModelTable::Row& model = models().row(mirror->model(row));
            if (row >= poses.size() || !model.shown || (!shapes.empty() && !suits(shapes[row], model))) return;
            model.lights.place(page.entities()[row], poses[row], shapes.empty() ? nullptr : &shapes[row], lists.lights);
        });
    }
}

void InstanceCache::list_placed(const Page& mirror, const RowMask& rows, std::vector<PlacedInstance>& instances) const {
    if (!rows.any()) return;
    const PageView page = world_.page(mirror.index);
    if (page.has<Hidden>()) return;
    const ModelTable& table = models();
    const std::span<const Pose> poses = page.column<Pose>();
    const std::span<const Deformation> shapes = page.column<Deformation>();
    rows.each([&](std::uint32_t row) {
        const ModelTable::Row& model = table.row(mirror.model(row));
        if (row >= poses.size() || !model.shown) return;
        const Vec4 sphere = shapes.empty() ? model.sphere : shapes[row].sphere;
        const float scale = largest_scale(poses[row]);
        const bool mirrored = !shapes.empty() && mirrors(poses[row]);
        // A little wide, so that whatever passes a test on the GPU passes it here.
        const Vec3 centre = poses[row].point(Vec3(sphere));
        const float radius =
            1.01F * sphere.w * scale + 1e-6F * (std::abs(centre.x) + std::abs(centre.y) + std::abs(centre.z));
        instances.push_back(
            {{centre, radius}, mirror.models_and_flags[row], mirror.slot * page_rows + row, mirrored ? -scale : scale});
    });
}

}  // namespace tactus::render
