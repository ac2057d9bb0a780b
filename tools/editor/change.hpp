#pragma once

#include <string>
#include <vector>

#include <tactus/ecs/world.hpp>
#include <tactus/scene/transform.hpp>

namespace tactus::editor {

/// One reversible difference in the open scene. It goes by stable ids, so it outlasts entity handles and the process.
struct Change {
    enum class Kind : char {
        /// The two sides are the JSON of the component `name`.
        component = 'c',
        /// They are names, and none is empty.
        name = 'n',
        /// They are the bytes of Transforms, which is quick enough for dragging thousands of entities.
        transform = 't',
        /// They are the parents' ids, and none is empty.
        parent = 'p',
        /// They are captures of whole trees, and empty where those do not exist.
        trees = 'e',

        // These three have no ids, and are in no journal.

        /// They are the bytes of the asset `name`, and empty where it does not exist.
        file = 'f',
        /// They are an asset's paths. The scenes that use it follow.
        move = 'm',
        /// Going to a side opens it as the whole scene, unless it is empty. So a pair of these around changes to files
        /// reads the scene after those, whichever way they are made.
        scene = 's',
    };

    Kind kind;
    /// One, except for trees.
    std::vector<std::string> ids;
    std::string name, before, after;

    friend bool operator==(const Change&, const Change&) = default;
};

using Changes = std::vector<Change>;

/// The open scene, as a side of `Kind::scene`.
std::string scene_side(World& world);
/// Opens that, with its instances' files as they are now.
Result<> open_side(World& world, std::string_view side);
bool touches_files(const Changes& changes);

/// What the change's kind, ids and name pick out of the world, in the form of its sides.
std::string current_side(World& world, const Change& change);
/// Brings about each `after`, in order. On a failure the earlier ones are taken back.
Result<> apply(World& world, const Changes& changes);
/// What undoes them.
Changes inverted(const Changes& changes);

std::string transform_bytes(const Transform& transform);
/// Runs what may break a rule of the engine, with values that the user has chosen.
Result<> attempt(FunctionRef<Result<>()> action);

}  // namespace tactus::editor
