#include "kit.hpp"

#include <cmath>
#include <map>

#include <tactus/assets/assets.hpp>
#include <tactus/render/model.hpp>

#include "extent.hpp"
#include "scene_painter.hpp"
#include "transaction.hpp"

namespace tactus::editor {
namespace {

bool is_scene(std::string_view path) { return path.ends_with(".scene"); }

void refuse_own_scene(const Document& document, const std::string& path) {
    std::error_code ignored;
    if (std::filesystem::equivalent(document.world().resource<Assets>().root() / path, document.file(), ignored))
        misuse("a scene cannot hold an instance of itself");
}

/// What goes on the grid: the piece's origin or, if that is at a corner or an end, its middle.
Vec3 anchor_of(const Brush& brush) {
    const float half = brush.cell / 2;
    return brush.layout == Brush::Layout::prop ? Vec3{0}
                                               : glm::round(brush.bounds.centre() / half) * Vec3{half, 0, half};
}

/// The copies of a piece in the scene, by where their anchors are.
class Copies {
public:
    Copies(Document& document, const Brush& brush)
        : anchor_(anchor_of(brush)), reach_(brush.layout == Brush::Layout::prop ? 0.05F : brush.cell / 4) {
        const World& world = document.world();
        const auto& scenes = world.resource<Scenes>();
        for (const Entity entity : scenes.entities()) {
            const Model* model = world.find<Model>(entity);
            const std::string_view instance = scenes.instance_of(entity);
            if ((instance.empty() && model ? model->path() : instance) != brush.piece) continue;
            if (owner_of(world, entity) != entity || !world.has<Transform>(entity)) continue;
            const Vec3 at = world_transform(world, entity).point(anchor_);
            by_x_.emplace(at.x, std::pair(at, entity));
        }
    }

    void append_at(const Transform& place, std::vector<Entity>& found) const {
        const Vec3 at = place.affine().point(anchor_);
        for (auto copy = by_x_.lower_bound(at.x - reach_); copy != by_x_.end() && copy->first <= at.x + reach_;
             ++copy) {
            if (glm::distance(copy->second.first, at) <= reach_) found.push_back(copy->second.second);
        }
    }

private:
    Vec3 anchor_;
    float reach_;
    std::multimap<float, std::pair<Vec3, Entity>> by_x_;
};

}  // namespace

Result<Bounds> measure_piece(Document& document, const std::string& path) {
    World& world = document.world();
    Bounds bounds;
    const Result<> measured = attempt([&]() -> Result<> {
        if (document.frozen()) return fail("stop the game to edit the scene");
        if (!is_scene(path)) {
            auto& assets = world.resource<Assets>();
            const Asset<ModelData> model = assets.model(path);
            bounds = assets.wait(model).bounds;
            return model.state() == AssetState::failed ? fail("{} cannot be loaded; the log says why", path)
                                                       : Result<>();
        }
        refuse_own_scene(document, path);
        return world.resource<Scenes>().spawn(path).transform([&](Entity sample) {
            bounds = world_bounds(world, with_descendants(world, {&sample, 1}, 100'000));
            world.despawn(sample);
        });
    });
    if (bounds.empty()) bounds.include(Vec3{0});
    return measured.transform([&] { return bounds; });
}

Transform on_surface(const std::string& path, const Bounds& bounds, Vec3 point, Vec3 normal) {
    constexpr float least_level = 0.5F;
    const Bounds box = is_scene(path) ? Bounds{Vec3{0}, Vec3{0}} : bounds;
    if (std::abs(normal.y) >= least_level)
        return Transform::at(point - Vec3{0, normal.y > 0 ? box.min.y : box.max.y, 0});
    const float angle = std::atan2(normal.x, normal.z), quarters = angle / glm::half_pi<float>();
    const bool is_square = std::abs(quarters - std::round(quarters)) < 1e-3F;
    const Quat facing =
        is_square ? quarter_turns(static_cast<int>(std::lround(quarters))) : glm::angleAxis(angle, Vec3{0, 1, 0});
    return {to_millimetres(point - facing * Vec3{0, 0, box.min.z}), facing};
}

Quat quarter_turns(int count) {
    constexpr float half_root = 0.70710677F;
    constexpr std::array<Vec2, 4> halves{{{1, 0}, {half_root, half_root}, {0, 1}, {half_root, -half_root}}};
    const Vec2 half = halves[static_cast<unsigned>(count) % 4];
    return {half.x, 0, half.y, 0};
}

void Brush::take(std::string path, const Bounds& measured) {
    piece = std::move(path);
    bounds = measured;
    turns = 0;
    const Vec3 size = bounds.size();
    const auto [narrow, wide] = std::minmax(size.x, size.z);
    const bool is_flat = size.y < 0.35F * narrow, is_thin = narrow < 0.4F * wide && size.y > narrow;
    layout = is_flat ? Layout::floor : is_thin ? Layout::wall : Layout::prop;
    if (layout != Layout::prop) cell = std::max(std::round(wide * 10) / 10, 0.1F);
}

std::vector<Transform> Brush::stroke(Vec3 from, Vec3 to) const {
    // In cells, with their middles on the whole numbers.
    const Vec2 start = Vec2{from.x, from.z} / cell, end = Vec2{to.x, to.z} / cell;
    Vec2 first = glm::round(glm::min(start, end)), last = glm::round(glm::max(start, end));
    int turn = turns;
    if (layout == Layout::wall) {
        const Vec2 moved = glm::abs(end - start), off_line = glm::abs(start - glm::floor(start) - 0.5F);
        const bool is_click = std::max(moved.x, moved.y) < 0.5F;
        const int along = (is_click ? off_line.y < off_line.x : moved.x > moved.y) ? 0 : 1, across = 1 - along;
        first[across] = last[across] = std::floor(start[across]) + 0.5F;
        // A drag runs from corner to corner, and a click takes the nearest edge.
        first[along] = is_click ? std::round(start[along]) : std::floor(std::min(start[along], end[along])) + 1;
        last[along] = is_click ? first[along] : std::floor(std::max(start[along], end[along]));
        const int length_axis = bounds.size().x >= bounds.size().z ? 0 : 1;
        turn = 2 * turns + (along == length_axis ? 0 : 1);
    }

    std::vector<Transform> places;
    const Vec2 count = last - first + 1.0F;
    if (!(count.x > 0 && count.y > 0 && count.x * count.y <= static_cast<float>(most_pieces))) return places;
    const Quat rotation = quarter_turns(turn);
    for (int z = 0; z < static_cast<int>(count.y); ++z) {
        for (int x = 0; x < static_cast<int>(count.x); ++x) {
            const Vec2 middle = (first + Vec2{x, z}) * cell;
            places.push_back(
                {to_millimetres(Vec3{middle.x, height, middle.y} - rotation * anchor_of(*this)), rotation});
        }
    }
    return places;
}

Result<> place_pieces(Document& document, const std::string& path, std::span<const Transform> places) {
    if (places.empty()) return {};
    Transaction edit(document);
    return edit.run("Add " + asset_label(path), false, [&] {
        if (is_scene(path)) refuse_own_scene(document, path);
        std::vector<Entity> added;
        for (const Transform& place : places) {
            if (!is_scene(path)) {
                edit.scenes.adopt(added.emplace_back(edit.world.spawn(Model{path}, place, Name{asset_label(path)})));
                continue;
            }
            const Entity root = added.emplace_back(or_throw(edit.scenes.add_instance(path)));
            if (const auto* own = edit.world.find<const Transform>(root))
                teleport(edit.world, root,
                         {place.position + place.rotation * own->position, place.rotation * own->rotation, own->scale});
        }
        edit.added(std::move(added));
    });
}

Result<> paint(Document& document, const Brush& brush, std::span<const Transform> places) {
    const Copies copies(document, brush);
    std::vector<Transform> free;
    for (const Transform& place : places) {
        std::vector<Entity> there;
        copies.append_at(place, there);
        if (there.empty()) free.push_back(place);
    }
    return place_pieces(document, brush.piece, free);
}

Result<> erase(Document& document, const Brush& brush, std::span<const Transform> places) {
    const Copies copies(document, brush);
    std::vector<Entity> to_delete;
    for (const Transform& place : places) copies.append_at(place, to_delete);
    if (to_delete.empty()) return {};
    document.selection.set(std::move(to_delete));
    return delete_selection(document);
}

}  // namespace tactus::editor
