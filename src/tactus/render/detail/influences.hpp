// What moves the vertices of a primitive, packed as `influences` in skinning.wgsl.
#pragma once

#include <cstddef>
#include <span>

#include <tactus/assets/primitive_data.hpp>

namespace tactus::render {

/// For each vertex. It is 0 for a primitive with neither joints nor morph targets.
std::size_t influence_bytes(const PrimitiveData& primitive);
/// Fills `out` for the vertices from `first` on.
void pack_influences(const PrimitiveData& primitive, std::size_t first, std::span<std::byte> out);

}  // namespace tactus::render
