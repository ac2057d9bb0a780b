#include <tactus/physics/jolt/simulation.hpp>
//
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/TransformedShape.h>

namespace tactus::physics::jolt {
namespace {

/// Draws each leaf of a shape. Round ones and boxes get a few telling lines, and the rest their triangles.
class Outliner final : public JPH::TransformedShapeCollector {
public:
    explicit Outliner(FunctionRef<void(Vec3, Vec3)> line) : line_(line) {}

    void AddHit(const JPH::TransformedShape& leaf) override {
        to_world_ = leaf.GetCenterOfMassTransform();
        const JPH::Vec3 half = leaf.mShape->GetLocalBounds().GetExtent();
        switch (leaf.mShape->GetSubType()) {
            case JPH::EShapeSubType::Box: return box(half);
            case JPH::EShapeSubType::Sphere:
            case JPH::EShapeSubType::Capsule: return capsule(half.GetX(), half.GetY() - half.GetX());
            default: return triangles(leaf);
        }
    }

private:
    void line(JPH::Vec3 from, JPH::Vec3 to) const { line_(from_jolt(to_world_ * from), from_jolt(to_world_ * to)); }

    void box(JPH::Vec3 half) const {
        const auto corner = [&](int bits) {
            return half * JPH::Vec3(bits & 1 ? 1 : -1, bits & 2 ? 1 : -1, bits & 4 ? 1 : -1);
        };
        for (int bits = 0; bits < 8; ++bits) {
            for (const int axis : {1, 2, 4}) {
                if ((bits & axis) == 0) line(corner(bits), corner(bits | axis));
            }
        }
    }

    void capsule(float radius, float half_shaft) const {
        constexpr int pieces = 12;
        const JPH::Vec3 x(radius, 0, 0), y(0, radius, 0), z(0, 0, radius), top(0, half_shaft, 0);
        const auto half_circle = [&](JPH::Vec3 centre, JPH::Vec3 start, JPH::Vec3 middle) {
            const auto at = [&](int piece) {
                const float angle = JPH::JPH_PI * static_cast<float>(piece) / pieces;
                return centre + start * JPH::Cos(angle) + middle * JPH::Sin(angle);
            };
            for (int piece = 0; piece < pieces; ++piece) line(at(piece), at(piece + 1));
        };
        for (const float side : {-1.0F, 1.0F}) {
            for (const JPH::Vec3 across : {x, z}) {
                half_circle(top * side, across, y * side);
                line(top + across * side, -top + across * side);
            }
            half_circle(top, x, z * side);
            if (half_shaft > 0) half_circle(-top, x, z * side);
        }
    }

    void triangles(const JPH::TransformedShape& leaf) const {
        constexpr int most = JPH::Shape::cGetTrianglesMinTrianglesRequested;
        JPH::Shape::GetTrianglesContext context;
        leaf.GetTrianglesStart(context, JPH::AABox::sBiggest(), JPH::Vec3::sZero());
        JPH::Float3 corners[3 * most];
        while (const int count = leaf.GetTrianglesNext(context, most, corners)) {
            for (int i = 0; i < 3 * count; ++i) {
                line_(from_jolt(JPH::Vec3(corners[i])), from_jolt(JPH::Vec3(corners[i % 3 == 2 ? i - 2 : i + 1])));
            }
        }
    }

    FunctionRef<void(Vec3, Vec3)> line_;
    JPH::Mat44 to_world_;
};

}  // namespace

void JoltSimulation::outline(Slot slot, FunctionRef<void(Vec3, Vec3)> line) const {
    const JPH::Body& body = *bodies_[slot].body;
    Outliner outliner(line);
    body.GetTransformedShape().CollectTransformedShapes(body.GetWorldSpaceBounds(), outliner);
}

}  // namespace tactus::physics::jolt
