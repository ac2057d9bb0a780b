#include "view_aids.hpp"

#include <algorithm>

#include <tactus/render/model.hpp>
#include <tactus/scene_files/scenes.hpp>

#include "edits.hpp"
#include "prefab_visit.hpp"
#include "scene_painter.hpp"

namespace tactus::editor {
namespace {

/// A Hidden would be saved, and would move the entity's row. A Pose is the frame's alone, and a power of two can be
/// undone.
constexpr float hiding_scale = 1.0F / (1 << 20);

void scale_pose(Affine& pose, float factor) {
    for (Vec4& row : pose.rows) row *= Vec4{factor, factor, factor, 1};
}

}  // namespace

void ViewAids::toggle(Marks& marks, std::span<const Entity> entities) {
    const auto& scenes = world_.resource<Scenes>();
    const bool all = std::ranges::all_of(entities, [&](Entity entity) { return marks.contains(scenes.id_of(entity)); });
    for (const Entity entity : entities) {
        const std::string id(scenes.id_of(entity));
        if (all) marks.erase(id);
        if (!all && !id.empty()) marks.insert(id);
    }
}

bool ViewAids::covers(const Marks& marks, Entity entity) const {
    for (; entity && !marks.empty(); entity = parent_of(world_, entity)) {
        if (marks.contains(world_.resource<Scenes>().id_of(entity))) return true;
    }
    return false;
}

bool ViewAids::can_pick(Entity entity) const {
    return !covers(hidden, entity) && !covers(locked, entity) && !world_.has<Backdrop>(entity);
}

void ViewAids::hide(bool editing) {
    std::vector<Entity> roots;
    for (const std::string& id : hidden) {
        if (const Entity root = world_.resource<Scenes>().find(id); root && editing) roots.push_back(root);
    }
    std::unordered_map<Entity, Affine> before = std::exchange(shrunk_, {});
    // The engine writes a pose again when its entity moves.
    std::erase_if(before, [&](const auto& one) {
        return !world_.has<Pose>(one.first) || world_.get<const Pose>(one.first) != one.second;
    });
    for (const Entity entity : with_descendants(world_, roots, std::numeric_limits<std::size_t>::max())) {
        if (!world_.has<Model>(entity) || !world_.has<Pose>(entity) || shrunk_.contains(entity)) continue;
        if (before.erase(entity) == 0) scale_pose(world_.get<Pose>(entity), hiding_scale);
        shrunk_[entity] = world_.get<const Pose>(entity);
    }
    for (const auto& [entity, pose] : before) scale_pose(world_.get<Pose>(entity), 1 / hiding_scale);
}

void ViewAids::before_drawing(bool editing) {
    if (!hidden.empty() || !shrunk_.empty()) hide(editing);
    inspect_surfaces(world_, std::to_underlying(inspection));
    const bool is_diagram = inspection == Inspection::cost || inspection == Inspection::shadows;
    if (!is_diagram && (!work_light || !editing)) return;
    auto& sky = world_.resource<Sky>();
    auto& picture = world_.resource<Picture>();
    auto& fog = world_.resource<Fog>();
    own_look_ = {sky, fog, picture};
    if (!is_diagram)
        sky = {.zenith = Vec3{0.8F}, .horizon = Vec3{0.5F}, .ground = Vec3{0.25F}, .clouds = 0, .fill = 1, .glow = 0};
    fog.density = 0;
    picture = is_diagram ? Picture{.tone_mapping = false,
                                   .bloom = 0,
                                   .shadow_distance = picture.shadow_distance,
                                   .bounce_light = picture.bounce_light}
                         : Picture{.bounce_light = false};
}

void ViewAids::after_drawing() {
    if (!own_look_) return;
    world_.resource<Sky>() = own_look_->sky;
    world_.resource<Fog>() = own_look_->fog;
    world_.resource<Picture>() = own_look_->picture;
    own_look_.reset();
}

}  // namespace tactus::editor
