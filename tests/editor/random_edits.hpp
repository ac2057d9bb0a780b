#pragma once

#include <random>

#include "edited_game.hpp"
#include "editor/arranging.hpp"
#include "editor/grips.hpp"
#include "editor/prefabs.hpp"

namespace tactus::tests {

/// Makes one edit of any kind, to anything. Many are refused.
inline Result<> edit_at_random(EditedGame& game, std::mt19937& random) {
    const auto below = [&](std::size_t count) { return random() % count; };
    const auto number = [&] { return static_cast<float>(below(2000)) / 317 - 3; };
    const std::vector<Entity> all = game.scenes.entities();
    editor::Document& document = game.document;
    if (all.empty()) return editor::add_asset(document, "lamp.scene", {});
    const auto any = [&] { return all[below(all.size())]; };
    const std::array types{&component_type<Drift>(), &component_type<PointLight>(), &component_type<Collider>(),
                           &component_type<Material>(), &component_type<Model>()};
    const ComponentType& type = *types[below(types.size())];
    const Entity entity = any();
    document.selection.set(below(3) == 0 ? std::vector{any(), entity} : std::vector{entity});
    switch (below(22)) {
        case 0:
            return editor::add_asset(document, below(2) == 0 ? "lamp.scene" : shapes::sphere, {number(), 0, number()});
        case 1: return editor::add_entity(document, "Sun", [](World& world) { return world.spawn(Sun{}); });
        case 2: return all.size() < 40 ? editor::duplicate_selection(document) : Result<>{};
        case 3: return editor::delete_selection(document);
        case 4:
        case 5: return editor::reparent(document, document.selection.all(), below(4) == 0 ? Entity{} : any());
        case 6:
            return game.world.find_component(entity, type) ? Result<>{} : editor::add_component(document, entity, type);
        case 7: return editor::remove_component(document, entity, below(4) == 0 ? "Mystery" : type.description().name);
        case 8: return editor::rename(document, entity, below(4) == 0 ? "" : text("名 \"{}\"", below(100)));
        case 9: {
            if (!game.world.has<Drift>(entity)) return editor::add_component(document, entity, component_type<Drift>());
            Drift drift = game.world.get<const Drift>(entity);
            drift.stops.push_back(number());
            if (below(2) == 0) drift.towards = any();
            return editor::set_value(document, entity, component_type<Drift>(), &drift, document.selection.all());
        }
        case 10: {
            const editor::Brush brush{.piece = below(2) == 0 ? "lamp.scene" : shapes::cube,
                                      .bounds = {Vec3{-1}, Vec3{1}},
                                      .layout = static_cast<editor::Brush::Layout>(below(2)),
                                      .cell = 3};
            const Vec3 from{number(), 0, number()}, to{number(), 0, number()};
            return (all.size() < 40 && below(3) != 0 ? editor::paint : editor::erase)(document, brush,
                                                                                      brush.stroke(from, to));
        }
        case 11: return below(2) == 0 ? editor::turn_selection(document, 1) : editor::drop_selection(document);
        case 12:
        case 13: {
            const Entity owner = editor::owner_of(game.world, entity);
            if (game.scenes.instance_of(owner).empty())
                return editor::add_component(document, document.selection.all(), type);
            std::vector<editor::Override> overrides = editor::overrides_of(game.world, owner);
            std::erase_if(overrides, [&](const editor::Override&) { return below(3) == 0; });
            return (below(2) == 0 ? editor::revert : editor::apply_overrides)(document, owner, overrides);
        }
        case 14: {
            const std::vector<editor::Grip> grips = editor::grips_of(game.world, entity);
            if (grips.empty()) return editor::add_component(document, entity, type);
            return grips[below(grips.size())].move_to(document, {number(), number(), number()});
        }
        case 15: return editor::add_widget(document, static_cast<ui::SceneWidget::Kind>(below(10)));
        case 16: {
            const std::string prefab(game.scenes.instance_of(editor::owner_of(game.world, entity)));
            if (prefab.starts_with("made/"))
                return editor::rename_asset(document, prefab, text("made/{}.scene", random()));
            return editor::name_layer(document, Hint::Meaning::collision_layers, below(32), text("層 {}", below(9)));
        }
        case 17:
            return editor::make_prefab(document,
                                       game.world.resource<Assets>().root() / text("made/{}.scene", random()));
        default: {
            Transform moved{.position = {number(), number(), number()}, .scale = Vec3{number() + 4}};
            moved.rotate_y(number());
            return game.world.has<Transform>(entity)
                       ? editor::set_transforms(document, "Move", {&entity, 1}, {&moved, 1})
                       : Result<>{};
        }
    }
}

/// A copy of the running editor's journal, which is what a kill would leave now.
inline std::filesystem::path journal_left(const Project& project) {
    std::filesystem::path left = project.path / "left.journal";
    for (const auto& entry : std::filesystem::recursive_directory_iterator(project.path / "user")) {
        if (entry.path().extension() == ".journal") std::filesystem::copy_file(entry, left);
    }
    return left;
}

}  // namespace tactus::tests
