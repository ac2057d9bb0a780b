#include <tactus/physics/web/call.hpp>

namespace tactus::physics::jolt {
namespace {

ShapeHandle shape_in(Message reply) { return std::make_shared<const ShapeObject>(reply.read<std::uint32_t>()); }

/// The script is given room to say why it could not make the shape.
template <class... Values>
Result<ShapeHandle> try_to_make(const char* name, const Values&... values) {
    std::array<char, 256> why{};
    ShapeHandle shape = shape_in(call(name, values..., std::span<char>(why.data(), why.size() - 1)));
    if (shape->address == 0) return fail("{}", why.data());
    return shape;
}

}  // namespace

ShapeHandle make_box(Vec3 half_size, float rounding) { return shape_in(call("make_box", half_size, rounding)); }
ShapeHandle make_sphere(float radius) { return shape_in(call("make_sphere", radius)); }
ShapeHandle make_capsule(float half_shaft, float radius) { return shape_in(call("make_capsule", half_shaft, radius)); }
ShapeHandle make_scaled(const ShapeObject& shape, Vec3 scale) { return shape_in(call("make_scaled", shape, scale)); }
Result<ShapeHandle> make_mesh(std::span<const Vec3> corners) { return try_to_make("make_mesh", corners); }

Result<ShapeHandle> make_hull(std::span<const Vec3> points, float rounding, float tolerance) {
    return try_to_make("make_hull", points, rounding, tolerance);
}

Result<ShapeHandle> make_compound(std::span<const ShapeObject* const> parts, const Placement& pose) {
    std::vector<std::uint32_t> addresses;
    addresses.reserve(parts.size());
    for (const ShapeObject* part : parts) addresses.push_back(part->address);
    return try_to_make("make_compound", std::span(addresses), pose);
}

ShapeMeasures measure(const ShapeObject& shape) {
    Message reply = call("measure", shape);
    return {reply.read_vector(), reply.read_bounds(), reply.read<float>()};
}

std::vector<Vec3> triangles_of(const ShapeObject& shape) {
    std::vector<Vec3> corners(call("triangles_of", shape).read<std::size_t>());
    call("take_bytes", corners.data());
    return corners;
}

}  // namespace tactus::physics::jolt
