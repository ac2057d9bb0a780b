#include "prefabs.hpp"

#include <nlohmann/json.hpp>

#include <tactus/assets/assets.hpp>
#include <tactus/core/files.hpp>
#include <tactus/ecs/snapshot.hpp>
#include <tactus/scene/parent.hpp>

#include "asset_files.hpp"
#include "authored_transforms.hpp"
#include "draft.hpp"
#include "scene_painter.hpp"
#include "transaction.hpp"

namespace tactus::editor {
namespace {

using CapturedJson = nlohmann::ordered_json;

/// With their descendants, in the order of the scene, which a copy keeps.
std::vector<Entity> in_scene_order(const World& world, std::span<const Entity> roots) {
    Selection trees;
    trees.set(with_descendants(world, roots, std::numeric_limits<std::size_t>::max()));
    std::vector<Entity> ordered = world.resource<Scenes>().entities();
    std::erase_if(ordered, [&](Entity entity) { return !trees.contains(entity); });
    return ordered;
}

/// Leads references to the `successors`, and gives those the references out of the prefab that their originals had.
void lead_references(Transaction& edit, const std::unordered_map<Entity, Entity>& successors) {
    World& world = edit.world;
    const auto successor_of = [&](Entity entity) {
        return successors.contains(entity) ? successors.at(entity) : entity;
    };
    const auto references_in = [](const ComponentType& type, const void* value) {
        std::vector<Entity> found;
        each_reference(type.description(), const_cast<void*>(value), [&](Entity& one) { found.push_back(one); });
        return found;
    };
    for (const Entity holder : edit.scenes.entities()) {
        std::vector<std::pair<const ComponentType*, std::vector<Entity>>> wanted;
        world.each_component(holder, [&](const ComponentType& type, const void* value) {
            if (!type.description || type.transient || type.size == 0 || &type == &component_type<Parent>()) return;
            std::vector<Entity> references = references_in(type, value);
            std::ranges::transform(references, references.begin(), successor_of);
            const void* present = references.empty() ? nullptr : world.find_component(successor_of(holder), type);
            if (present && references_in(type, present) != references)
                wanted.emplace_back(&type, std::move(references));
        });
        const Entity target = successor_of(holder);
        for (const auto& [type, references] : wanted) {
            edit.change(Change::Kind::component, {&target, 1}, type->description().name, [&] {
                auto next = references.begin();
                each_reference(type->description(), world.modify_component(target, *type), [&](Entity& one) {
                    if (next != references.end()) one = *next++;
                });
            });
        }
    }
}

/// The file of the scene that `build` opens and changes. The world is borrowed for it, since only that knows the game's
/// components.
std::string text_of_other_scene(World& world, FunctionRef<void()> build) {
    const Snapshot before = or_throw(Snapshot::take(world));
    std::string bytes;
    const Result<> made = attempt([&] {
        build();
        return world.resource<Scenes>().text().transform([&](std::string written) { bytes = std::move(written); });
    });
    before.restore(world);
    or_throw(made);
    return bytes;
}

/// It has only the captured entities, with their topmost at `places`.
std::string prefab_text(World& world, const std::string& path, const std::string& captured,
                        std::span<const Transform> places) {
    auto& scenes = world.resource<Scenes>();
    return text_of_other_scene(world, [&] {
        or_throw(scenes.open_text(R"({"format": "tactus scene", "version": 1, "entities": []})", path));
        const std::vector<Entity> roots = or_throw(scenes.duplicate(captured));
        for (std::size_t i = 0; i < roots.size(); ++i) {
            if (world.has<Transform>(roots[i])) teleport(world, roots[i], places[i]);
        }
    });
}

/// An override, in terms that hold in the instance's file.
struct PortableOverride {
    Override subject;
    /// For a component that this program knows: a copy, whose references are null, and their ids in the file.
    const ComponentType* type = nullptr;
    std::shared_ptr<Draft> value;
    std::vector<std::optional<std::string>> references;
    /// For any other.
    std::string json;
};

PortableOverride portable(World& world, Entity instance, const Override& subject) {
    const auto& scenes = world.resource<Scenes>();
    const std::string prefix = text("{}/", scenes.id_of(instance));
    const Entity part = subject.part.empty() ? instance : scenes.find(prefix + subject.part);
    PortableOverride made{subject};
    if (subject.key == "parent" || subject.key == "simulated") misuse("\"{}\" cannot be applied", subject.key);
    if (subject.key.empty() || subject.key == "name" || subject.value == "null") return made;
    world.each_component(part, [&](const ComponentType& type, const void* value) {
        if (!type.description || type.description().name != subject.key || type.size == 0 || !type.copyable()) return;
        made.type = &type;
        made.value = std::make_shared<Draft>(type, value);
    });
    if (!made.type) {
        made.json = scenes.component_text(part, subject.key);
        return made;
    }
    each_reference(made.type->description(), made.value->get(), [&](Entity& target) {
        const std::string id(scenes.id_of(target));
        if (target && target != instance && !id.starts_with(prefix))
            misuse("{} refers to something outside the instance, so it cannot be applied", subject.key);
        made.references.push_back(target ? std::optional(id.substr(std::min(prefix.size(), id.size()))) : std::nullopt);
    });
    return made;
}

/// With the instance's file open.
void apply_in_file(World& world, std::span<const PortableOverride> overrides) {
    auto& scenes = world.resource<Scenes>();
    const std::vector<Entity> roots = topmost(world, scenes.entities());
    const std::string root_id(roots.size() == 1 ? scenes.id_of(roots[0]) : "");
    const auto part_called = [&](const std::string& id) {
        const Entity found = scenes.find(id.empty() ? root_id : id);
        if (!found) misuse("{} has several roots, so it has no place for what the instance itself has", scenes.path());
        return found;
    };
    for (const PortableOverride& one : overrides) {
        const auto& [part, key, value] = one.subject;
        if (key.empty()) {
            world.despawn(scenes.find(part));
        } else if (key == "name") {
            const CapturedJson name = CapturedJson::parse(value);
            if (name.is_string()) world.add(part_called(part), Name{name.get<std::string>()});
            if (!name.is_string()) world.remove<Name>(part_called(part));
        } else if (one.type) {
            if (one.type->simulated) or_throw(scenes.make_simulated(part_called(part)));
            auto next = one.references.begin();
            each_reference(one.type->description(), one.value->get(), [&](Entity& target) {
                const std::optional<std::string>& id = *next++;
                target = id ? part_called(*id) : Entity{};
            });
            or_throw(write_value(world, part_called(part), *one.type, one.value->get()));
        } else {
            or_throw(scenes.set_component(part_called(part), key, one.json));
        }
    }
}

bool is_override(const std::string& key) {
    return !std::ranges::contains(std::array{"id", "parent", "instance", "overrides", "simulated", "Transform"}, key);
}

/// The instance's own entry, in the capture of its tree.
CapturedJson& entry_in(CapturedJson& captured, std::string_view id) {
    for (CapturedJson& entry : captured.at("entities")) {
        const CapturedJson& own = entry.at("id");
        if ((own.is_string() ? own.get<std::string>() : own.dump()) == id) return entry;
    }
    misuse("entity {} is not in its own capture", id);
}

}  // namespace

Result<> make_prefab(Document& document, const std::filesystem::path& file) {
    Transaction edit(document);
    World& world = edit.world;
    return edit.run("Make a prefab", false, [&] {
        namespace fs = std::filesystem;
        const fs::path relative =
            fs::weakly_canonical(file).lexically_relative(fs::weakly_canonical(world.resource<Assets>().root()));
        if (relative.empty() || *relative.begin() == "..") misuse("{} is not among the assets", file.string());
        if (fs::exists(file)) misuse("{} exists already, and a prefab needs a new file", relative.generic_string());

        std::vector<Entity> owners;
        for (const Entity entity : document.selection.all()) owners.push_back(owner_of(world, entity));
        const std::vector<Entity> chosen = topmost(world, owners), originals = in_scene_order(world, chosen);
        if (chosen.empty()) misuse("select what the prefab is to be made of");
        const Entity parent = parent_of(world, chosen.back());
        if (std::ranges::any_of(chosen, [&](Entity entity) { return parent_of(world, entity) != parent; }))
            misuse("the things in a prefab must have the same parent");
        std::vector<Entity> roots = originals;
        std::erase_if(roots, [&](Entity entity) { return parent_of(world, entity) != parent; });

        const auto local_of = [&](Entity entity) {
            return world.has<Transform>(entity) ? world.get<const Transform>(entity) : Transform{};
        };
        const Transform pivot = local_of(chosen.back());
        std::vector<Transform> places;
        for (const Entity root : roots) {
            Transform& place = places.emplace_back(local_of(root));
            place.position -= pivot.position;
            if (roots.size() == 1) place.rotation = {1, 0, 0, 0};
        }
        const std::string path = relative.generic_string();
        const std::string bytes =
            prefab_text(world, path, current_side(world, {Change::Kind::trees, edit.ids_of(roots)}), places);
        if (const std::error_code error = make_folders(file.parent_path())) misuse("{}: {}", path, error.message());
        or_throw(write_file(file, bytes));

        const Entity instance = or_throw(edit.scenes.add_instance(path));
        if (world.has<Transform>(instance))
            teleport(world, instance, roots.size() == 1 ? pivot : Transform::at(pivot.position));
        if (parent) world.add(instance, Parent{parent});
        edit.added({instance});
        std::vector<Entity> copies = in_scene_order(world, {&instance, 1});
        if (roots.size() > 1) std::erase(copies, instance);
        if (copies.size() != originals.size())
            misuse("the prefab has {} entities, and the selection {}", copies.size(), originals.size());
        std::unordered_map<Entity, Entity> successors;
        for (std::size_t i = 0; i < copies.size(); ++i) successors[originals[i]] = copies[i];
        lead_references(edit, successors);
        edit.change(Change::Kind::trees, roots, {}, [&] {
            for (const Entity root : roots) world.despawn(root);
        });
    });
}

std::vector<Override> overrides_of(World& world, Entity instance) {
    const std::string id(world.resource<Scenes>().id_of(instance));
    CapturedJson captured = CapturedJson::parse(current_side(world, {Change::Kind::trees, {id}}), nullptr, false);
    std::vector<Override> found;
    if (captured.is_discarded()) return found;
    const CapturedJson& entry = entry_in(captured, id);
    for (const auto& [key, value] : entry.items()) {
        if (is_override(key)) found.push_back({"", key, value.dump()});
    }
    const CapturedJson parts = entry.value("overrides", CapturedJson::object());
    for (const auto& [part, changes] : parts.items()) {
        if (changes.is_null()) found.push_back({part, "", "null"});
        for (const auto& [key, value] : changes.items()) found.push_back({part, key, value.dump()});
    }
    return found;
}

Result<> revert(Document& document, Entity instance, std::span<const Override> overrides) {
    Transaction edit(document);
    return edit.run("Revert", false, [&] {
        const std::string id = edit.ids_of({&instance, 1})[0];
        CapturedJson captured = CapturedJson::parse(current_side(edit.world, {Change::Kind::trees, {id}}));
        CapturedJson& entry = entry_in(captured, id);
        for (const Override& one : overrides) {
            if (one.part.empty()) entry.erase(one.key);
            if (one.part.empty() || !entry.contains("overrides") || !entry["overrides"].contains(one.part)) continue;
            if (!one.key.empty()) entry["overrides"][one.part].erase(one.key);
            if (one.key.empty()) entry["overrides"].erase(one.part);
        }
        edit.change(Change::Kind::trees, instance, [&] { or_throw(edit.scenes.restore(captured.dump())); });
    });
}

Result<> apply_overrides(Document& document, Entity instance, std::span<const Override> overrides) {
    Transaction edit(document);
    return edit.run("Apply to the prefab", false, [&] {
        World& world = edit.world;
        const std::string path(edit.scenes.instance_of(instance)), before = read_asset(world, path);
        if (Document::is_read_only(world.resource<Assets>().root() / path)) misuse("{} is read-only", path);
        if (overrides.empty()) return;
        std::vector<PortableOverride> portables;
        for (const Override& one : overrides) portables.push_back(portable(world, instance, one));
        const std::string after = text_of_other_scene(world, [&] {
            or_throw(edit.scenes.open_text(before, path));
            apply_in_file(world, portables);
        });
        // What the file now says is no longer found to be an override.
        edit.change_files({Change::Kind::file, {}, path, before, after});
    });
}

}  // namespace tactus::editor
