#pragma once

#include <map>
#include <mutex>

#include <tactus/physics/detail/shape_measures.hpp>
#include <tactus/physics/jolt/library.hpp>

namespace tactus::physics::jolt {

struct BuiltShape;
using BuiltPointer = std::shared_ptr<const BuiltShape>;

/// One of Jolt's shapes, and how it was put together.
struct BuiltShape {
    /// A sphere is a capsule, a hull is triangles, and a group is its parts at a scale and a pose.
    enum class Form : std::uint8_t { box, capsule, triangles, group };

    Form form;
    ShapeHandle handle;
    std::vector<BuiltPointer> parts;
    Vec3 scale{1};
    Placement pose;
    ShapeMeasures measures = measure(*handle);
    bool has_mesh = false;
    /// Whether it has several faces or parts that can meet flush.
    bool has_seams = false;
    /// Why a box stands in for some of it.
    std::string problem;

    float thickness() const { return std::min({size().x, size().y, size().z}); }
    float length() const { return std::max({size().x, size().y, size().z}); }
    Vec3 size() const { return measures.bounds.size(); }
    /// Where its centre of mass is when it stands at `at`.
    Placement centred(const Placement& at) const {
        return {at.position + at.rotation * measures.centre_of_mass, at.rotation};
    }
};

/// Jolt's shapes, one for each Shape and scale. Any thread may ask.
class ShapeTable {
public:
    /// A `dynamic` one has hulls in place of meshes, and slightly rounded edges, which are quicker to collide.
    /// Other edges are sharp, or there would be a groove wherever two tiles meet.
    BuiltPointer get(const std::shared_ptr<const Shape>& shape, Vec3 scale, bool dynamic);
    /// Builds its hulls and meshes without keeping other threads waiting. They stay while `built` holds them.
    void prepare(const std::shared_ptr<const Shape>& shape, bool dynamic, std::vector<BuiltPointer>& built);

private:
    using Key = std::tuple<const Shape*, float, float, float, bool>;
    struct Entry {
        /// Keeps the address from being used again.
        std::shared_ptr<const Shape> source;
        BuiltPointer built;
    };

    /// Drops what no body uses.
    void purge();
    BuiltPointer find_or_build(const std::shared_ptr<const Shape>& shape, Vec3 scale, bool dynamic);
    BuiltPointer build(const std::shared_ptr<const Shape>& shape, Vec3 scale, bool dynamic);
    /// A hull or a mesh is costly, so all scales share one.
    BuiltPointer unscaled(const std::shared_ptr<const Shape>& shape, bool dynamic);
    static Key unscaled_key(const Shape& shape, bool dynamic);

    std::mutex mutex_;
    std::map<Key, Entry> entries_;
    std::size_t weight_ = 0, purge_at_ = spare_weight;
};

}  // namespace tactus::physics::jolt
