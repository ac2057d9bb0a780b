#pragma once

// Every other header of Jolt's needs this one before it.
#include <Jolt/Jolt.h>
//
#include <Jolt/Physics/Collision/Shape/Shape.h>

#include <tactus/physics/jolt/library.hpp>

namespace tactus::physics::jolt {

struct ShapeObject {
    JPH::RefConst<JPH::Shape> shape;
};

inline JPH::Vec3 to_jolt(Vec3 v) { return {v.x, v.y, v.z}; }
inline JPH::Quat to_jolt(Quat q) { return {q.x, q.y, q.z, q.w}; }
inline Vec3 from_jolt(JPH::Vec3Arg v) { return {v.GetX(), v.GetY(), v.GetZ()}; }
inline Quat from_jolt(JPH::QuatArg q) { return {q.GetW(), q.GetX(), q.GetY(), q.GetZ()}; }
inline Bounds from_jolt(const JPH::AABox& box) { return {from_jolt(box.mMin), from_jolt(box.mMax)}; }

}  // namespace tactus::physics::jolt
