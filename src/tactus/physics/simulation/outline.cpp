// Shapes as lines. Round ones and boxes get a few telling lines, and the rest their triangles.
#include <cmath>

#include <tactus/physics/simulation/simulation.hpp>

namespace tactus::physics::jolt {
namespace {

using LineVisitor = FunctionRef<void(Vec3, Vec3)>;

void outline_box(Vec3 half, LineVisitor line) {
    const auto corner = [&](int bits) { return half * Vec3(bits & 1 ? 1 : -1, bits & 2 ? 1 : -1, bits & 4 ? 1 : -1); };
    for (int bits = 0; bits < 8; ++bits) {
        for (const int axis : {1, 2, 4}) {
            if ((bits & axis) == 0) line(corner(bits), corner(bits | axis));
        }
    }
}

void outline_capsule(float radius, float half_shaft, LineVisitor line) {
    constexpr int pieces = 12;
    const Vec3 x(radius, 0, 0), y(0, radius, 0), z(0, 0, radius), top(0, half_shaft, 0);
    const auto half_circle = [&](Vec3 centre, Vec3 start, Vec3 middle) {
        const auto at = [&](int piece) {
            const float angle = glm::pi<float>() * static_cast<float>(piece) / pieces;
            return centre + start * std::cos(angle) + middle * std::sin(angle);
        };
        for (int piece = 0; piece < pieces; ++piece) line(at(piece), at(piece + 1));
    };
    for (const float side : {-1.0F, 1.0F}) {
        for (const Vec3 across : {x, z}) {
            half_circle(top * side, across, y * side);
            line(top + across * side, -top + across * side);
        }
        half_circle(top, x, z * side);
        if (half_shaft > 0) half_circle(-top, x, z * side);
    }
}

void outline_shape(const BuiltShape& shape, const Placement& pose, Vec3 scale, LineVisitor outer) {
    const auto line = [&](Vec3 from, Vec3 to) {
        outer(pose.position + pose.rotation * (scale * from), pose.position + pose.rotation * (scale * to));
    };
    const Vec3 half = shape.size() / 2.0F;
    switch (shape.form) {
        case BuiltShape::Form::box: return outline_box(half, line);
        case BuiltShape::Form::capsule: return outline_capsule(half.x, half.y - half.x, line);
        case BuiltShape::Form::triangles: {
            const std::vector<Vec3> corners = triangles_of(*shape.handle);
            for (std::size_t i = 0; i < corners.size(); ++i) line(corners[i], corners[i % 3 == 2 ? i - 2 : i + 1]);
            return;
        }
        case BuiltShape::Form::group:
            for (const BuiltPointer& part : shape.parts) outline_shape(*part, shape.pose, shape.scale, line);
    }
}

}  // namespace

void JoltSimulation::outline(Slot slot, FunctionRef<void(Vec3, Vec3)> line) const {
    outline_shape(*bodies_[slot].shape, bodies_[slot].description.pose, Vec3{1}, line);
}

}  // namespace tactus::physics::jolt
