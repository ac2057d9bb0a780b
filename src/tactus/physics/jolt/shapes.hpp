#pragma once

#include <map>
#include <mutex>

#include <tactus/physics/backend.hpp>
#include <tactus/physics/detail/shape_weight.hpp>
#include <tactus/physics/jolt/convert.hpp>
//
#include <Jolt/Physics/Collision/Shape/Shape.h>

namespace tactus::physics::jolt {

/// Jolt's shapes, one for each Shape and scale. Any thread may ask.
class ShapeTable {
public:
    struct Built {
        JPH::RefConst<JPH::Shape> shape;
        /// Why a box stands in for some of it.
        std::string problem;
    };

    /// A `solid` one has hulls in place of meshes.
    Built get(const std::shared_ptr<const Shape>& shape, Vec3 scale, bool solid);
    /// Builds its hulls and meshes without keeping other threads waiting. They stay while `built` holds them.
    void prepare(const std::shared_ptr<const Shape>& shape, bool solid, std::vector<JPH::RefConst<JPH::Shape>>& built);

private:
    using Key = std::tuple<const Shape*, float, float, float, bool>;
    struct Entry {
        /// Keeps the address from being used again.
        std::shared_ptr<const Shape> source;
        Built built;
    };

    /// Drops what no body uses.
    void purge();
    const Built& find_or_build(const std::shared_ptr<const Shape>& shape, Vec3 scale, bool solid);
    Built build(const std::shared_ptr<const Shape>& shape, Vec3 scale, bool solid);
    /// A hull or a mesh is costly, so all scales share one.
    const Built& unscaled(const std::shared_ptr<const Shape>& shape, bool solid);
    static Key unscaled_key(const Shape& shape, bool solid);

    std::mutex mutex_;
    std::map<Key, Entry> entries_;
    std::size_t weight_ = 0, purge_at_ = spare_weight;
};

}  // namespace tactus::physics::jolt
