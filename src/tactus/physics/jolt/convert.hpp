#pragma once

// Every other header of Jolt's needs this one before it.
#include <Jolt/Jolt.h>

#include <tactus/core/math.hpp>

namespace tactus::physics::jolt {

inline JPH::Vec3 to_jolt(Vec3 v) { return {v.x, v.y, v.z}; }
inline JPH::Quat to_jolt(Quat q) { return {q.x, q.y, q.z, q.w}; }
inline Vec3 from_jolt(JPH::Vec3Arg v) { return {v.GetX(), v.GetY(), v.GetZ()}; }
inline Quat from_jolt(JPH::QuatArg q) { return {q.GetW(), q.GetX(), q.GetY(), q.GetZ()}; }

}  // namespace tactus::physics::jolt
