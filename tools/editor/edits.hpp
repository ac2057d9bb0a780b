#pragma once

#include <tactus/ui/scene_widget.hpp>

#include "document.hpp"

/// Every edit that the editor can make. Each is one step of the document's history, or fails and changes nothing.
namespace tactus::editor {

/// The entity itself, or the root of the scene's instance that it is a part of.
Entity owner_of(const World& world, Entity entity);
/// Those that belong to the scene, less those that have an ancestor among them.
std::vector<Entity> topmost(const World& world, std::span<const Entity> entities);
/// Whether it has children and draws nothing, as a folder in the hierarchy does.
bool is_mere_group(const World& world, Entity entity);
/// The null entity for none.
Entity parent_of(const World& world, Entity entity);

/// Adds what `spawn` returns to the scene, and selects it.
Result<> add_entity(Document& document, std::string name, FunctionRef<Entity(World&)> spawn);
/// Within the selected piece of UI if that is a container, or else beside it.
Result<> add_widget(Document& document, ui::SceneWidget::Kind kind);
/// Adds a model, or an instance of a scene, standing on a floor or facing out of a wall.
Result<> add_asset(Document& document, const std::string& path, Vec3 point, Vec3 normal = {0, 1, 0});
/// The selection as text for `paste`.
std::string copy_selection(const Document& document);
Result<> paste(Document& document, std::string_view copied, std::string label = "Paste");
Result<> duplicate_selection(Document& document);
Result<> delete_selection(Document& document);

/// They stay where they are in the world. The null entity is the top of the hierarchy.
Result<> reparent(Document& document, std::span<const Entity> entities, Entity parent);
/// To those that lack it. It makes them simulated first, if the component needs that.
Result<> add_component(Document& document, std::span<const Entity> entities, const ComponentType& type);
Result<> remove_component(Document& document, std::span<const Entity> entities, std::string_view name);
inline Result<> add_component(Document& document, Entity entity, const ComponentType& type) {
    return add_component(document, {&entity, 1}, type);
}
inline Result<> remove_component(Document& document, Entity entity, std::string_view name) {
    return remove_component(document, {&entity, 1}, name);
}

/// Renames or moves a file among the assets, and mends the scenes that use it, the open one too.
Result<> rename_asset(Document& document, const std::string& from, const std::string& to);

// These are gestures: calls in a row add up to one step, until `Document::end_gesture`.

Result<> rename(Document& document, Entity entity, const std::string& name);
/// Moves from `value`, which is of a component that the entity has. What that changes, down to one axis of a vector, is
/// changed in those of the `others` that have one too.
Result<> set_value(Document& document, Entity entity, const ComponentType& type, void* value,
                   std::span<const Entity> others = {});
Result<> set_transforms(Document& document, std::string label, std::span<const Entity> entities,
                        std::span<const Transform> transforms);

/// As `set_value`, but to the world alone, outside any history.
Result<> write_value(World& world, Entity entity, const ComponentType& type, void* value);

}  // namespace tactus::editor
