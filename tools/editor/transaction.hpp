#pragma once

#include <algorithm>

#include <tactus/app/app.hpp>
#include <tactus/scene_files/scenes.hpp>

#include "edits.hpp"
#include "labels.hpp"

namespace tactus::editor {

/// Changes that are recorded as one step, or all taken back.
class Transaction {
public:
    explicit Transaction(Document& document)
        : world(document.world()), scenes(world.resource<Scenes>()), document_(document) {}

    /// Notes what `action` does to what the first three arguments pick out.
    void change(Change::Kind kind, std::span<const Entity> entities, std::string_view name,
                FunctionRef<void()> action) {
        Change change{kind, ids_of(entities), std::string(name)};
        change.before = current_side(world, change);
        changes_.push_back(std::move(change));
        action();
        changes_.back().after = current_side(world, changes_.back());
    }
    void change(Change::Kind kind, Entity entity, FunctionRef<void()> action) {
        change(kind, {&entity, 1}, {}, action);
    }

    /// Makes a change whose sides are known.
    void make(Change change) {
        or_throw(apply(world, {change}));
        changes_.push_back(std::move(change));
    }
    /// The same from the present side to `after`.
    void set(Change::Kind kind, Entity entity, std::string after) {
        Change change{.kind = kind, .ids = ids_of({&entity, 1}), .after = std::move(after)};
        change.before = current_side(world, change);
        make(std::move(change));
    }
    /// For changes to files that the scene is made from. It is opened anew afterwards, as `mend` has its text. One
    /// that is `made` already is not taken back if that fails.
    void change_files(Change change, FunctionRef<std::string(std::string)> mend = std::identity(), bool made = false) {
        const std::string side = scene_side(world);
        const std::size_t end = side.find('\0');
        if (made) or_throw(open_side(world, side));
        changes_.push_back({.kind = Change::Kind::scene, .before = side});
        make(std::move(change));
        make({.kind = Change::Kind::scene, .after = mend(side.substr(0, end)) + side.substr(end)});
    }

    void added(std::vector<Entity> roots) {
        changes_.push_back({Change::Kind::trees, ids_of(roots), {}, {}, scenes.capture(roots)});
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
        change(Change::Kind::trees, top, [&] { or_throw(scenes.make_simulated(entity)); });
    }

    World& world;
    Scenes& scenes;

private:
    Document& document_;
    Changes changes_;
};

}  // namespace tactus::editor
