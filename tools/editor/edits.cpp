#include "edits.hpp"

#include <algorithm>
#include <cmath>

#include <glm/gtc/quaternion.hpp>

#include <tactus/assets/assets.hpp>
#include <tactus/render/model.hpp>
#include <tactus/scene/parent.hpp>
#include <tactus/scene_files/scenes.hpp>
#ifdef TACTUS_PHYSICS
#include <tactus/physics/body.hpp>
#endif

#include "asset_files.hpp"
#include "authored_transforms.hpp"
#include "extent.hpp"
#include "kit.hpp"
#include "transaction.hpp"

namespace tactus::editor {
namespace {

using ChangeKind = Change::Kind;

bool is_finite(const Transform& transform) {
    const Vec3 sum = transform.position + transform.scale;
    return std::isfinite(sum.x + sum.y + sum.z + glm::length(transform.rotation));
}

std::vector<Entity> owners_of(const World& world, std::span<const Entity> entities) {
    std::vector<Entity> owners;
    owners.reserve(entities.size());
    for (const Entity entity : entities) owners.push_back(owner_of(world, entity));
    return topmost(world, owners);
}

void move_under(Transaction& edit, Entity entity, Entity parent) {
    World& world = edit.world;
    if (owner_of(world, entity) != entity)
        misuse("{} is part of an instance: open that scene to move it", label_of(world, entity));
    if (!world.has<Transform>(entity)) misuse("{} has no Transform", label_of(world, entity));
    for (Entity above = parent; above; above = parent_of(world, above)) {
        if (above == entity) misuse("{} cannot be put under itself", label_of(world, entity));
    }
    if (parent_of(world, entity) == parent) return;
    const Affine placed = world_transform(world, entity);
    const Transform local = Transform::from_affine(parent ? world_transform(world, parent).inverse() * placed : placed);
    edit.set(ChangeKind::parent, entity, std::string(edit.scenes.id_of(parent)));
    if (is_finite(local)) edit.change(ChangeKind::transform, entity, [&] { teleport(world, entity, local); });
}

/// A new collider is a box around the entity's model.
void fit_to_model([[maybe_unused]] World& world, [[maybe_unused]] Entity entity,
                  [[maybe_unused]] const ComponentType& added) {
#ifdef TACTUS_PHYSICS
    const Bounds bounds = &added == &component_type<Collider>() ? model_bounds(world, entity) : Bounds{};
    if (bounds.empty()) return;
    const Vec3 size = glm::max(to_millimetres(bounds.size()), 0.01F);
    world.add(entity, Collider{Shape::box(size).at(to_millimetres(bounds.centre()))});
#endif
}

}  // namespace

Entity parent_of(const World& world, Entity entity) {
    const Parent* parent = world.find<Parent>(entity);
    return parent ? parent->entity : Entity{};
}

bool is_mere_group(const World& world, Entity entity) {
    return !world.has<Model>(entity) && !std::ranges::empty(children(world, entity));
}

Entity owner_of(const World& world, Entity entity) {
    const auto& scenes = world.resource<Scenes>();
    const std::string_view id = scenes.id_of(entity);
    return id.contains('/') ? scenes.find(id.substr(0, id.find('/'))) : entity;
}

std::vector<Entity> topmost(const World& world, std::span<const Entity> entities) {
    const auto& scenes = world.resource<Scenes>();
    // Whether an entity is one of them or lies under one. Remembering it keeps deep trees linear.
    std::unordered_map<Entity, bool> covered{{Entity{}, false}};
    for (const Entity entity : entities) {
        if (!scenes.id_of(entity).empty()) covered[entity] = true;
    }
    std::vector<Entity> roots, path;
    std::unordered_set<Entity> seen;
    for (const Entity entity : entities) {
        if (scenes.id_of(entity).empty() || !seen.insert(entity).second) continue;
        Entity above = parent_of(world, entity);
        for (path.clear(); !covered.contains(above); above = parent_of(world, above)) path.push_back(above);
        const bool under = covered[above];
        for (const Entity between : path) covered[between] = under;
        if (!under) roots.push_back(entity);
    }
    return roots;
}

Result<> add_entity(Document& document, std::string name, FunctionRef<Entity(World&)> spawn) {
    Transaction edit(document);
    return edit.run("Add " + name, false, [&] {
        const Entity entity = spawn(edit.world);
        edit.world.add(entity, Name{std::move(name)});
        edit.scenes.adopt(entity);
        edit.added({entity});
    });
}

Result<> add_widget(Document& document, ui::SceneWidget::Kind kind) {
    const World& world = document.world();
    Entity around = document.selection.primary();
    while (world.has<ui::SceneWidget>(around) && world.get<ui::SceneWidget>(around).kind > ui::SceneWidget::Kind::menu)
        around = parent_of(world, around);
    if (!world.has<ui::SceneWidget>(around) || world.resource<Scenes>().id_of(around).empty()) around = {};
    const std::string name = spelled_out(describe<ui::SceneWidget::Kind>().enumerators[std::to_underlying(kind)].name);
    ui::SceneWidget widget{kind, kind > ui::SceneWidget::Kind::menu ? name : ""};
    if (!around) widget.layout = {.anchor = ui::Anchor::centre, .min_width = 160};
    // An undo changes the order of spawning.
    for (const Entity sibling : around ? children(world, around) : std::vector<Entity>()) {
        if (const auto* other = world.find<ui::SceneWidget>(sibling))
            widget.order = std::max(widget.order, other->order + 1);
    }
    return add_entity(document, name,
                      [&](World& all) { return around ? all.spawn(widget, Parent{around}) : all.spawn(widget); });
}

Result<> add_asset(Document& document, const std::string& path, Vec3 point, Vec3 normal) {
    return measure_piece(document, path).and_then([&](const Bounds& bounds) {
        return place_pieces(document, path, std::array{on_surface(path, bounds, point, normal)});
    });
}

std::string copy_selection(const Document& document) {
    const std::vector<Entity> roots = owners_of(document.world(), document.selection.all());
    const AuthoredTransforms authored(document.world());
    return roots.empty() ? "" : document.world().resource<Scenes>().capture(roots);
}

Result<> paste(Document& document, std::string_view copied, std::string label) {
    if (copied.empty()) return {};
    Transaction edit(document);
    return edit.run(std::move(label), false, [&] { edit.added(or_throw(edit.scenes.duplicate(copied))); });
}

Result<> duplicate_selection(Document& document) { return paste(document, copy_selection(document), "Duplicate"); }

Result<> delete_selection(Document& document) {
    Transaction edit(document);
    return edit.run("Delete", false, [&] {
        const std::vector<Entity> to_delete = topmost(edit.world, document.selection.all());
        std::vector<Entity> parts, wholes;
        for (const Entity entity : to_delete)
            (owner_of(edit.world, entity) == entity ? wholes : parts).push_back(entity);
        const auto despawn = [&](const std::vector<Entity>& entities, const std::vector<Entity>& captured) {
            if (entities.empty()) return;
            edit.change(ChangeKind::trees, captured, {}, [&] {
                for (const Entity entity : entities) edit.world.despawn(entity);
            });
        };
        // Deleting a part of an instance is a change to that instance.
        despawn(parts, owners_of(edit.world, parts));
        despawn(wholes, wholes);
    });
}

Result<> reparent(Document& document, std::span<const Entity> entities, Entity parent) {
    Transaction edit(document);
    return edit.run("Re-parent", false, [&] {
        const std::vector<Entity> roots = topmost(edit.world, entities);
        const std::vector<std::string> ids = edit.ids_of(roots);
        if (parent) {
            const std::string parent_id = edit.ids_of({&parent, 1})[0];
            if (!edit.world.has<Transform>(parent)) misuse("{} has no Transform", label_of(edit.world, parent));
            if (!parent.simulated() && std::ranges::any_of(roots, &Entity::simulated)) edit.make_simulated(parent);
            parent = edit.scenes.find(parent_id);
        }
        for (const std::string& id : ids) move_under(edit, edit.scenes.find(id), parent);
    });
}

// These two capture whole entities, since a component brings those that it needs.
Result<> add_component(Document& document, std::span<const Entity> entities, const ComponentType& type) {
    Transaction edit(document);
    const std::string_view name = type.description().name;
    return edit.run(text("Add {}", name), false, [&] {
        for (const std::string& id : edit.ids_of(entities)) {
            if (edit.world.find_component(edit.scenes.find(id), type)) continue;
            if (type.simulated && !edit.scenes.find(id).simulated()) edit.make_simulated(edit.scenes.find(id));
            const Entity entity = edit.scenes.find(id);
            edit.change(ChangeKind::trees, owner_of(edit.world, entity), [&] {
                or_throw(edit.scenes.set_component(entity, name, "{}"));
                fit_to_model(edit.world, entity, type);
            });
        }
    });
}

Result<> remove_component(Document& document, std::span<const Entity> entities, std::string_view name) {
    Transaction edit(document);
    return edit.run(text("Remove {}", name), false, [&] {
        edit.ids_of(entities);
        edit.change(ChangeKind::trees, owners_of(edit.world, entities), {}, [&] {
            for (const Entity entity : entities) or_throw(edit.scenes.set_component(entity, name, ""));
        });
    });
}

Result<> rename_asset(Document& document, const std::string& from, const std::string& to) {
    Transaction edit(document);
    return edit.run("Rename " + asset_label(from), false, [&] {
        const std::string plain = std::filesystem::path(to).lexically_normal().generic_string();
        if (plain == from) return;
        if (from == edit.scenes.path()) misuse("{} is open: open another scene to rename it", from);
        edit.change_files({.kind = ChangeKind::move, .before = from, .after = plain},
                          [&](const std::string& scene) { return with_asset_moved(scene, from, plain); });
    });
}

Result<> rename(Document& document, Entity entity, const std::string& name) {
    Transaction edit(document);
    return edit.run("Rename", true, [&] { edit.set(ChangeKind::name, entity, name); });
}

Result<> write_value(World& world, Entity entity, const ComponentType& type, void* value) {
    const Description& description = type.description();
    if (const std::string_view fault = description.fault ? description.fault(value) : ""; !fault.empty())
        return fail("{}: {}", description.name, fault);
    return attempt([&]() -> Result<> {
        world.add_component(entity, type, value);
        return {};
    });
}

Result<> set_value(Document& document, Entity entity, const ComponentType& type, void* value,
                   std::span<const Entity> others) {
    Transaction edit(document);
    const std::string_view name = type.description().name;
    return edit.run(text("Change {}", name), true, [&] {
        const std::string before = edit.scenes.component_text(entity, name);
        edit.change(ChangeKind::component, {&entity, 1}, name, [&] {
            or_throw(write_value(edit.world, entity, type, value));
            // Going through its text refuses whatever a file could not be opened with.
            or_throw(edit.scenes.set_component(entity, name, edit.scenes.component_text(entity, name)));
        });
        const std::string after = edit.scenes.component_text(entity, name);
        for (const Entity other : others) {
            if (other == entity || edit.scenes.id_of(other).empty() || !edit.world.find_component(other, type))
                continue;
            edit.change(ChangeKind::component, {&other, 1}, name, [&] {
                or_throw(edit.scenes.change_component(other, name, before, after, Scenes::Grain::axis));
            });
        }
    });
}

Result<> set_transforms(Document& document, std::string label, std::span<const Entity> entities,
                        std::span<const Transform> transforms) {
    if (!std::ranges::all_of(transforms, is_finite)) return fail("a transform must be finite");
    Transaction edit(document);
    return edit.run(std::move(label), true, [&] {
        for (std::size_t i = 0; i < entities.size(); ++i)
            edit.change(ChangeKind::transform, entities[i], [&] { teleport(edit.world, entities[i], transforms[i]); });
    });
}

}  // namespace tactus::editor
