#pragma once

#include <tactus/core/log.hpp>
#include <tactus/scene_files/live/handover_file.hpp>
#include <tactus/scene_files/reading/stage.hpp>

namespace tactus::scene_file {

/// Values of components or of resources.
struct TypedValues : std::vector<std::pair<const ComponentType*, const void*>> {
    /// Null if there is none.
    const void* find(const ComponentType& type) const;
};

/// A copy of what a game's `setup` has made. It never changes, so any thread may read it.
struct SetUp {
    struct Origin {
        /// One of a scene has none, and of its components only those that no file can name.
        std::optional<Likeness> likeness;
        TypedValues components;
    };

    Schema schema;
    std::string scene;
    Values values;
    std::map<Entity, Origin> origins;
    /// Of those with a likeness.
    std::optional<Census> census;
    TypedValues resources;
    /// What a saved game would say it leaves out is mostly carried here.
    Log silence{[](Severity, std::string_view) {}};
};

/// Whether its value can be copied, and added again.
bool can_hold(const ComponentType& type);
/// A copy of `original`, or a default value if it is null or the type is a tag.
void* copy_or_make(Values& values, const ComponentType& type, const void* original);

}  // namespace tactus::scene_file
