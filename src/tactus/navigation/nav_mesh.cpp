#include <tactus/navigation/detail/islands.hpp>
#include <tactus/navigation/detail/nearest.hpp>
#include <tactus/navigation/detail/ray.hpp>
#include <tactus/navigation/detail/search.hpp>
#include <tactus/physics/detail/checks.hpp>

namespace tactus {
namespace {

using navigation::Spot;

Spot checked_spot(const navigation::Mesh& mesh, Vec3 point, float within = navigation::any_distance) {
    if (!physics::sane(point) || !(within >= 0))
        misuse("a NavMesh was asked about ({}, {}, {}), within {}", point.x, point.y, point.z, within);
    return navigation::nearest(mesh, point, within);
}

}  // namespace

std::string_view NavCorner::fault() const {
    return physics::sane(point) && physics::sane(distance) && move <= NavMove::ladder ? "" : "a corner is out of range";
}

std::optional<Vec3> NavMesh::nearest(Vec3 point, float within) const {
    const Spot spot = checked_spot(*mesh_, point, within);
    return spot ? std::optional(spot.point) : std::nullopt;
}

NavPath NavMesh::path(Vec3 from, Vec3 to) const {
    const Spot start = checked_spot(*mesh_, from), end = checked_spot(*mesh_, to);
    NavPath found;
    if (!start || !end) return found;
    found.corners.reserve(8);
    mesh_->searches().with_search([&](navigation::Search& search) { search.find_path(*mesh_, start, to, end, found); });
    return found;
}

std::optional<NavHit> NavMesh::cast_ray(Vec3 from, Vec3 to) const {
    using namespace navigation;
    const Spot start = checked_spot(*mesh_, from);
    if (!physics::sane(to)) misuse("a NavMesh's ray was cast to ({}, {}, {})", to.x, to.y, to.z);
    if (!start) return NavHit{from, Vec3{0}};
    const RayEnd end = navigation::cast_ray(*mesh_, start.polygon, flat(start.point), flat(to));
    if (end.is_clear()) return std::nullopt;
    return NavHit{mesh_->spot(end.polygon, end.point).point, at_height(end.normal, 0)};
}

std::optional<Vec3> NavMesh::random_point(Random& random, Vec3 from, float within) const {
    const Spot start = checked_spot(*mesh_, from);
    if (!(within >= 0)) misuse("a NavMesh was asked for a point within {}", within);
    if (!start) return std::nullopt;
    return mesh_->islands().random_spot(random, start, std::min(within, 1e9F)).point;
}

std::size_t NavMesh::polygons() const { return mesh_->polygon_count(); }

void NavMesh::each_polygon(FunctionRef<void(const std::array<Vec3, 4>&, float)> visit) const {
    mesh_->each_polygon([&](navigation::PolygonRef ref) {
        const navigation::Polygon& polygon = mesh_->polygon(ref);
        const auto corner = [&](float x, float z) { return mesh_->spot(ref, {x, z}).point; };
        visit({corner(polygon.front_low, polygon.front), corner(polygon.back_low, polygon.back),
               corner(polygon.back_high, polygon.back), corner(polygon.front_high, polygon.front)},
              polygon.cost);
    });
}

}  // namespace tactus
