#include "prefab_visit.hpp"

#include <tactus/assets/assets.hpp>
#include <tactus/render/environment.hpp>
#include <tactus/render/model.hpp>
#include <tactus/scene/lights.hpp>

#include "asset_files.hpp"
#include "scene_painter.hpp"
#include "transaction.hpp"

namespace tactus::editor {
namespace {

/// What an entity of the outer scene looks like, and where it is.
struct Appearance {
    Affine pose;
    std::tuple<std::optional<Model>, std::optional<Material>, std::optional<PointLight>, std::optional<SpotLight>,
               std::optional<CastsNoShadow>, std::optional<Sun>, std::optional<Environment>>
        parts;
};

std::vector<Appearance> appearances_around(const World& world, Entity instance) {
    Selection own;
    own.set(with_descendants(world, {&instance, 1}, std::numeric_limits<std::size_t>::max()));
    std::vector<Appearance> found;
    for (const Entity entity : world.resource<Scenes>().entities()) {
        if (own.contains(entity) || world.has<Hidden>(entity)) continue;
        Appearance one{world.has<Transform>(entity) ? world_transform(world, entity) : Affine{}};
        bool shows = false;
        const auto copy = [&]<class T>(std::optional<T>& part) {
            if (const T* value = world.find<T>(entity)) part = *value;
            shows = shows || part;
        };
        std::apply([&](auto&... parts) { (copy(parts), ...); }, one.parts);
        if (shows) found.push_back(std::move(one));
    }
    return found;
}

void spawn_backdrop(World& world, std::span<const Appearance> appearances, const Affine& into_prefab) {
    for (const Appearance& one : appearances) {
        const Entity entity = world.spawn(Backdrop{}, Transform::from_affine(into_prefab * one.pose));
        std::apply([&](const auto&... parts) { ((parts ? world.add(entity, *parts) : void()), ...); }, one.parts);
        if (auto* sun = world.find<Sun>(entity)) sun->direction = into_prefab.direction(sun->direction);
    }
}

}  // namespace

Result<PrefabVisit> PrefabVisit::begin(Document& document, Entity instance,
                                       const std::filesystem::path& journal_folder) {
    World& world = document.world();
    const auto& scenes = world.resource<Scenes>();
    const std::string path(scenes.instance_of(instance));
    if (path.empty()) return fail("select an instance of a prefab");
    if (document.frozen()) return fail("stop the game to edit a prefab");
    document.end_gesture();
    Result<Snapshot> outer_world = Snapshot::take(world);
    if (!outer_world) return std::unexpected(outer_world.error());
    const std::vector<Appearance> around = appearances_around(world, instance);
    const Affine placed = world.has<Transform>(instance) ? world_transform(world, instance) : Affine{};

    Document inner(world, journal_folder);
    if (Result<> opened = inner.open(world.resource<Assets>().root() / path); !opened)
        return std::unexpected(opened.error());
    PrefabVisit visit(std::move(*outer_world), document.exchange(std::move(inner)));
    visit.path_ = path;
    visit.bytes_ = read_asset(world, path);
    const std::vector<Entity> roots = topmost(world, scenes.entities());
    const bool is_its_root = roots.size() == 1 && world.has<Transform>(roots[0]);
    visit.into_prefab = (is_its_root ? world_transform(world, roots[0]) : Affine{}) * placed.inverse();
    // An instance with no volume has no space of its own.
    if (!std::isfinite(glm::length(visit.into_prefab.point(Vec3{1})))) visit.into_prefab = {};
    spawn_backdrop(world, around, visit.into_prefab);
    return visit;
}

Result<> PrefabVisit::end(Document& document) {
    document.discard_journal();
    world_.restore(document.world());
    document.exchange(std::move(outer_));
    const std::string saved = read_asset(document.world(), path_);
    if (saved == bytes_) return {};
    Transaction edit(document);
    return edit.run("Edit " + asset_label(path_), false,
                    [&] { edit.change_files({Change::Kind::file, {}, path_, bytes_, saved}, std::identity(), true); });
}

}  // namespace tactus::editor
