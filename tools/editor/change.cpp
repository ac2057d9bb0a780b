#include "change.hpp"

#include <algorithm>
#include <cstring>

#include <tactus/app/app.hpp>
#include <tactus/scene/parent.hpp>
#include <tactus/scene_files/scenes.hpp>

#include "asset_files.hpp"
#include "authored_transforms.hpp"

namespace tactus::editor {
namespace {

Result<> move_between(World& world, Entity entity, std::string_view from, std::string_view to) {
    Transform before, after;
    if (from.size() != sizeof before || to.size() != sizeof after) return fail("that is not a transform");
    std::memcpy(static_cast<void*>(&before), from.data(), sizeof before);
    std::memcpy(static_cast<void*>(&after), to.data(), sizeof after);
    Transform moved = world.get<const Transform>(entity);
    for (const Field& field : describe<Transform>().fields) {
        if (!field.type().same(field.in(&before), field.in(&after)))
            std::memcpy(field.in(&moved), field.in(&after), field.type().size);
    }
    teleport(world, entity, moved);
    return {};
}

/// Goes from the `other` side to this one. Fields that are the same on both are left as they are: in a recovered
/// instance they follow its file.
Result<> set_side(World& world, const Change& change, const std::string& other, const std::string& side) {
    auto& scenes = world.resource<Scenes>();
    if (change.kind == Change::Kind::trees) {
        if (!side.empty()) return scenes.restore(side).transform([](const auto&) {});
        for (const std::string& id : change.ids) world.despawn(scenes.find(id));
        return {};
    }
    if (change.kind == Change::Kind::scene) return side.empty() ? Result<>{} : open_side(world, side);
    if (change.kind == Change::Kind::file) return replace_asset(world, change.name, other, side);
    if (change.kind == Change::Kind::move) return move_asset(world, other, side);
    const Entity entity = scenes.find(change.ids.at(0));
    if (!entity) return fail("the scene has no entity '{}'", change.ids[0]);
    switch (change.kind) {
        case Change::Kind::component: return scenes.change_component(entity, change.name, other, side);
        case Change::Kind::name:
            if (side.empty()) world.remove<Name>(entity);
            if (!side.empty()) world.add(entity, Name{side});
            return {};
        case Change::Kind::transform: return move_between(world, entity, other, side);
        case Change::Kind::parent: {
            const Entity parent = side.empty() ? Entity{} : scenes.find(side);
            if (!side.empty() && !parent) return fail("the scene has no entity '{}'", side);
            if (parent) {
                world.add(entity, Parent{parent});
            } else {
                world.remove<Parent>(entity);
            }
            return {};
        }
        default: return fail("that is not a kind of change");
    }
}

}  // namespace

std::string scene_side(World& world) {
    const auto& scenes = world.resource<Scenes>();
    const AuthoredTransforms authored(world);
    return or_throw(scenes.text()) + '\0' + scenes.deletions();
}

Result<> open_side(World& world, std::string_view side) {
    const std::size_t end = side.find('\0');
    return world.resource<Scenes>().reopen(side.substr(0, end), side.substr(end + 1));
}

bool touches_files(const Changes& changes) {
    return std::ranges::any_of(changes, [](const Change& change) {
        return change.kind == Change::Kind::file || change.kind == Change::Kind::move;
    });
}

std::string transform_bytes(const Transform& transform) {
    return {reinterpret_cast<const char*>(&transform), sizeof transform};
}

Result<> attempt(FunctionRef<Result<>()> action) {
    try {
        return action();
    } catch (const std::exception& error) {
        return fail("{}", error.what());
    }
}

std::string current_side(World& world, const Change& change) {
    const auto& scenes = world.resource<Scenes>();
    const Entity entity = scenes.find(change.ids.at(0));
    switch (change.kind) {
        case Change::Kind::component: return scenes.component_text(entity, change.name);
        case Change::Kind::name: return world.has<Name>(entity) ? world.get<const Name>(entity).text : "";
        case Change::Kind::transform: return transform_bytes(world.get<const Transform>(entity));
        case Change::Kind::parent:
            return std::string(world.has<Parent>(entity) ? scenes.id_of(world.get<const Parent>(entity).entity) : "");
        default: break;
    }
    std::vector<Entity> roots;
    for (const std::string& id : change.ids) {
        if (const Entity root = scenes.find(id)) roots.push_back(root);
    }
    const AuthoredTransforms authored(world);
    return roots.empty() ? "" : scenes.capture(roots);
}

Result<> apply(World& world, const Changes& changes) {
    for (std::size_t done = 0; done < changes.size(); ++done) {
        const Change& change = changes[done];
        Result<> result = attempt([&] { return set_side(world, change, change.before, change.after); });
        if (result) continue;
        while (done-- > 0) {
            const Change& made = changes[done];
            std::ignore = attempt([&] { return set_side(world, made, made.after, made.before); });
        }
        return result;
    }
    return {};
}

Changes inverted(const Changes& changes) {
    Changes result(changes.rbegin(), changes.rend());
    for (Change& change : result) std::swap(change.before, change.after);
    return result;
}

}  // namespace tactus::editor
