// The browser has no meshoptimizer. Models from a pack have their detail levels already; those that code makes get one
// level, in the order that they came in.
#include <tactus/assets/detail/geometry.hpp>

namespace tactus::detail {

void weld_vertices(PrimitiveData& /*primitive*/) {}

void make_levels(PrimitiveData& primitive) {
    primitive.levels = {{0, static_cast<std::uint32_t>(primitive.indices.size()), 0}};
}

void measure_bounds(PrimitiveData& primitive) {
    measure_around(primitive, Vec3{0});
    if (!primitive.vertices.empty()) measure_around(primitive, primitive.bounds.centre());
}

}  // namespace tactus::detail
