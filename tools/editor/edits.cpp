#include "edits.hpp"

#include <algorithm>
#include <cmath>

#include <glm/gtc/quaternion.hpp>

#include <tactus/assets/assets.hpp>
#include <tactus/render/model.hpp>
#include <tactus/scene/parent.hpp>
#include <tactus/scene_files/scenes.hpp>

#include "authored_transforms.hpp"
#include "labels.hpp"

namespace tactus::editor {
namespace {

using ChangeKind = Change::Kind;

/// Changes that are recorded as one step, or all taken back.
class Transaction {
public:
    explicit Transaction(Document& document)
        : world(document.world()), scenes(world.resource<Scenes>()), document_(document) {}

    /// Notes what `action` does to what the first three arguments pick out.
    void change(ChangeKind kind, std::span<const Entity> entities, std::string_view name, FunctionRef<void()> action) {
        Change change{kind, ids_of(entities), std::string(name)};
        change.before = current_side(world, change);
        changes_.push_back(std::move(change));
        action();
        changes_.back().after = current_side(world, changes_.back());
    }
    void change(ChangeKind kind, Entity entity, FunctionRef<void()> action) { change(kind, {&entity, 1}, {}, action); }

    void added(std::vector<Entity> roots) {
        changes_.push_back({ChangeKind::trees, ids_of(roots), {}, {}, scenes.capture(roots)});
        document_.selection.set(std::move(roots));
    }

    std::vector<std::string> ids_of(std::span<const Entity> entities) const {
        std::vector<std::string> ids;
        for (const Entity entity : entities) {
            if (ids.emplace_back(scenes.id_of(entity)).empty())
                misuse("{} was made by the game's code, and is no part of the scene", label_of(world, entity));
        }
        return ids;
    }

    /// `body` fails by throwing. Handles may change in it, and the selection follows unless it is set anew.
    Result<> run(std::string label, bool gesture, FunctionRef<void()> body) {
        if (document_.frozen()) return fail("stop the game to edit the scene");
        if (!gesture) document_.end_gesture();
        std::optional<std::vector<std::string>> selected;
        if (!gesture) selected = document_.selected_ids();
        Result<> result = attempt([&]() -> Result<> {
            body();
            return {};
        });
        if (!result) {
            document_.touch_outline();
            std::ignore = apply(world, inverted(changes_));
        }
        const auto dead = [&](Entity entity) { return !world.alive(entity); };
        if (selected && std::ranges::any_of(document_.selection.all(), dead)) document_.select_ids(*selected);
        if (result) document_.record(std::move(label), std::move(changes_), gesture, selected);
        return result;
    }

    /// It gives new handles to the entity's whole tree.
    void make_simulated(Entity entity) {
        Entity top = entity;
        while (const Entity parent = parent_of(world, top)) top = parent;
        change(ChangeKind::trees, top, [&] { must(scenes.make_simulated(entity)); });
    }

    template <class T>
    static T must(Result<T> result) {
        if (!result) throw std::runtime_error(result.error().message);
        if constexpr (!std::is_void_v<T>) return std::move(*result);
    }

    World& world;
    Scenes& scenes;

private:
    Document& document_;
    Changes changes_;
};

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
    edit.change(ChangeKind::parent, entity,
                [&] { parent ? world.add(entity, Parent{parent}) : world.remove<Parent>(entity); });
    if (is_finite(local)) edit.change(ChangeKind::transform, entity, [&] { teleport(world, entity, local); });
}

}  // namespace

Entity parent_of(const World& world, Entity entity) {
    const Parent* parent = world.find<Parent>(entity);
    return parent ? parent->entity : Entity{};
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

Result<> add_asset(Document& document, const std::string& path, Vec3 ground) {
    if (!path.ends_with(".scene")) {
        auto& assets = document.world().resource<Assets>();
        const Asset<ModelData> model = assets.model(path);
        const Bounds bounds = assets.wait(model).bounds;
        if (model.state() == AssetState::failed) return fail("{} cannot be loaded; the log says why", path);
        if (!bounds.empty()) ground.y -= bounds.min.y;
        return add_entity(document, asset_label(path),
                          [&](World& world) { return world.spawn(Model{model}, Transform::at(ground)); });
    }
    Transaction edit(document);
    return edit.run("Add " + asset_label(path), false, [&] {
        std::error_code ignored;
        if (std::filesystem::equivalent(edit.world.resource<Assets>().root() / path, document.file(), ignored))
            misuse("a scene cannot hold an instance of itself");
        const Entity root = Transaction::must(edit.scenes.add_instance(path));
        if (auto* transform = edit.world.find<Transform>(root)) transform->position += ground;
        edit.added({root});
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
    return edit.run(std::move(label), false, [&] { edit.added(Transaction::must(edit.scenes.duplicate(copied))); });
}

Result<> duplicate_selection(Document& document) { return paste(document, copy_selection(document), "Duplicate"); }

Result<> delete_selection(Document& document) {
    Transaction edit(document);
    return edit.run("Delete", false, [&] {
        const std::vector<Entity> doomed = topmost(edit.world, document.selection.all());
        std::vector<Entity> parts, wholes;
        for (const Entity entity : doomed) (owner_of(edit.world, entity) == entity ? wholes : parts).push_back(entity);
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

// These two capture the whole entity, since a component brings those that it needs.
Result<> add_component(Document& document, Entity entity, const ComponentType& type) {
    Transaction edit(document);
    const std::string_view name = type.description().name;
    return edit.run(text("Add {}", name), false, [&] {
        const std::string id = edit.ids_of({&entity, 1})[0];
        if (type.simulated && !entity.simulated()) edit.make_simulated(entity);
        entity = edit.scenes.find(id);
        edit.change(ChangeKind::trees, owner_of(edit.world, entity),
                    [&] { Transaction::must(edit.scenes.set_component(entity, name, "{}")); });
    });
}

Result<> remove_component(Document& document, Entity entity, std::string_view name) {
    Transaction edit(document);
    return edit.run(text("Remove {}", name), false, [&] {
        edit.change(ChangeKind::trees, owner_of(edit.world, entity),
                    [&] { Transaction::must(edit.scenes.set_component(entity, name, "")); });
    });
}

Result<> rename(Document& document, Entity entity, const std::string& name) {
    Transaction edit(document);
    return edit.run("Rename", true, [&] {
        edit.change(ChangeKind::name, entity,
                    [&] { name.empty() ? edit.world.remove<Name>(entity) : edit.world.add(entity, Name{name}); });
    });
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

Result<> set_value(Document& document, Entity entity, const ComponentType& type, void* value) {
    Transaction edit(document);
    const std::string_view name = type.description().name;
    return edit.run(text("Change {}", name), true, [&] {
        edit.change(ChangeKind::component, {&entity, 1}, name, [&] {
            Transaction::must(write_value(edit.world, entity, type, value));
            // Going through its text refuses whatever a file could not be opened with.
            Transaction::must(edit.scenes.set_component(entity, name, edit.scenes.component_text(entity, name)));
        });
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
