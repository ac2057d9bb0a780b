#pragma once

#include <tactus/scene_files/detail/roster.hpp>

namespace tactus::scene_file {

/// The order in which queries visit the simulated entities, which decides who gets which random number. Among those
/// that have the same components, it lists each that does not simply follow the one before it in the scene's file.
struct SavedOrder {
    std::vector<Entity> breaks;
    TACTUS_FIELDS(SavedOrder, breaks)
};

SavedOrder take_order(World& world, const Roster& roster, FunctionRef<bool(Entity)> is_saved);
void put_order(World& world, const Roster& roster, const SavedOrder& order);

}  // namespace tactus::scene_file
