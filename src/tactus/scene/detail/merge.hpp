#pragma once

#include <tactus/ecs/description.hpp>

namespace tactus::scene_file {

/// A three-way merge: writes to `value` what differs between `before` and `after`, and nothing else. A vector counts
/// as one value unless `by_axis`, and a quaternion always does.
void merge_change(const Description& type, void* value, void* before, void* after, bool by_axis);

}  // namespace tactus::scene_file
