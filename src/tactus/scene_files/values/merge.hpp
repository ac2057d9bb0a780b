#pragma once

#include <tactus/ecs/description.hpp>

namespace tactus::scene_file {

/// Copies all that is reflected, and leaves the rest of `to` as it is.
void assign_value(const Description& type, void* to, void* from);

/// A three-way merge: writes to `value` what differs between `before` and `after`, and nothing else. A vector counts
/// as one value unless `by_axis`, and a quaternion always does.
void merge_change(const Description& type, void* value, void* before, void* after, bool by_axis);

}  // namespace tactus::scene_file
