#pragma once

#include "document.hpp"

/// Every edit that the editor can make. Each is one step of the document's history, or fails and changes nothing.
namespace tactus::editor {

/// The entity itself, or the root of the scene's instance that it is a part of.
Entity owner_of(const World& world, Entity entity);
/// Those that belong to the scene, less those that have an ancestor among them.
std::vector<Entity> topmost(const World& world, std::span<const Entity> entities);
/// The null entity for none.
Entity parent_of(const World& world, Entity entity);

/// Adds what `spawn` returns to the scene, and selects it.
Result<> add_entity(Document& document, std::string name, FunctionRef<Entity(World&)> spawn);
/// Adds a model, or an instance of a scene, standing on `ground`.
Result<> add_asset(Document& document, const std::string& path, Vec3 ground);
/// The selection as text for `paste`.
std::string copy_selection(const Document& document);
Result<> paste(Document& document, std::string_view copied, std::string label = "Paste");
Result<> duplicate_selection(Document& document);
Result<> delete_selection(Document& document);

/// They stay where they are in the world. The null entity is the top of the hierarchy.
Result<> reparent(Document& document, std::span<const Entity> entities, Entity parent);
/// Makes the entity simulated first, if the component needs that.
Result<> add_component(Document& document, Entity entity, const ComponentType& type);
Result<> remove_component(Document& document, Entity entity, std::string_view name);

// These are gestures: calls in a row add up to one step, until `Document::end_gesture`.

Result<> rename(Document& document, Entity entity, const std::string& name);
/// Moves from `value`, which is of a component that the entity has.
Result<> set_value(Document& document, Entity entity, const ComponentType& type, void* value);
Result<> set_transforms(Document& document, std::string label, std::span<const Entity> entities,
                        std::span<const Transform> transforms);

/// As `set_value`, but to the world alone, outside any history.
Result<> write_value(World& world, Entity entity, const ComponentType& type, void* value);

}  // namespace tactus::editor
