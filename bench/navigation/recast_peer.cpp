#include "recast_peer.hpp"

#include <DetourNavMeshBuilder.h>
#include <DetourNavMeshQuery.h>
#include <Recast.h>

#include <tactus/navigation/nav_agent.hpp>

namespace tactus::bench {
namespace {

constexpr NavSize peer_size;
constexpr float peer_cell = 0.126F, peer_cell_height = 0.05F;
constexpr Vec3 peer_reach{0.5F, 1, 0.5F};
constexpr int longest_corridor = 4096;

void require_recast(bool holds) {
    if (!holds) throw std::runtime_error("Recast or Detour has failed");
}

template <class T>
std::unique_ptr<T, void (*)(T*)> owned(T* object, void (*free)(T*)) {
    return {object, free};
}

}  // namespace

TriangleSoup::TriangleSoup(std::span<const Shape> shapes) {
    for (const Shape& shape : shapes) {
        const auto first = static_cast<int>(points.size());
        if (shape.kind == Shape::Kind::mesh) {
            points.insert(points.end(), shape.points.begin(), shape.points.end());
            for (const std::uint32_t index : shape.indices) indices.push_back(first + static_cast<int>(index));
            continue;
        }
        for (int bits = 0; bits < 8; ++bits)
            points.push_back(shape.position +
                             shape.rotation * (shape.size * (Vec3(bits & 1, bits >> 1 & 1, bits >> 2) - 0.5F)));
        for (const int corner : {0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4,
                                 2, 6, 7, 2, 7, 3, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6})
            indices.push_back(first + corner);
    }
}

RecastMesh::RecastMesh(const TriangleSoup& soup, Regions regions)
    : corridor_(longest_corridor), corners_(longest_corridor) {
    const int height = static_cast<int>(std::lround(peer_size.height / peer_cell_height));
    const int climb = static_cast<int>(std::lround(peer_size.step_height / peer_cell_height));
    constexpr int radius = 2, least_region = 8 * 8, merged_region = 20 * 20;
    const float* points = &soup.points.front().x;
    const auto point_count = static_cast<int>(soup.points.size()),
               triangles = static_cast<int>(soup.indices.size() / 3);
    rcContext context(false);

    Vec3 low, high;
    rcCalcBounds(points, point_count, &low.x, &high.x);
    high.y += peer_size.height;
    int width = 0, depth = 0;
    rcCalcGridSize(&low.x, &high.x, peer_cell, &width, &depth);
    const auto solid = owned(rcAllocHeightfield(), rcFreeHeightField);
    require_recast(rcCreateHeightfield(&context, *solid, width, depth, &low.x, &high.x, peer_cell, peer_cell_height));
    std::vector<unsigned char> areas(triangles);
    rcMarkWalkableTriangles(&context, glm::degrees(peer_size.max_slope), points, point_count, soup.indices.data(),
                            triangles, areas.data());
    require_recast(rcRasterizeTriangles(&context, points, point_count, soup.indices.data(), areas.data(), triangles,
                                        *solid, climb));
    rcFilterLowHangingWalkableObstacles(&context, climb, *solid);
    rcFilterLedgeSpans(&context, height, climb, *solid);
    rcFilterWalkableLowHeightSpans(&context, height, *solid);

    const auto open = owned(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    require_recast(rcBuildCompactHeightfield(&context, height, climb, *solid, *open) &&
                   rcErodeWalkableArea(&context, radius, *open));
    require_recast(regions == Regions::monotone
                       ? rcBuildRegionsMonotone(&context, *open, 0, least_region, merged_region)
                       : rcBuildDistanceField(&context, *open) &&
                             rcBuildRegions(&context, *open, 0, least_region, merged_region));
    const auto contours = owned(rcAllocContourSet(), rcFreeContourSet);
    const auto mesh = owned(rcAllocPolyMesh(), rcFreePolyMesh);
    const auto detail = owned(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
    require_recast(rcBuildContours(&context, *open, 1.3F, static_cast<int>(12 / peer_cell), *contours) &&
                   rcBuildPolyMesh(&context, *contours, DT_VERTS_PER_POLYGON, *mesh) &&
                   rcBuildPolyMeshDetail(&context, *mesh, *open, 1.8F, 0.2F, *detail));
    polygons_ = mesh->npolys;
    std::fill_n(mesh->flags, mesh->npolys, 1);

    dtNavMeshCreateParams made{};
    std::tie(made.verts, made.vertCount, made.polys, made.polyAreas, made.polyFlags, made.polyCount, made.nvp) =
        std::tie(mesh->verts, mesh->nverts, mesh->polys, mesh->areas, mesh->flags, mesh->npolys, mesh->nvp);
    std::tie(made.detailMeshes, made.detailVerts, made.detailVertsCount, made.detailTris, made.detailTriCount) =
        std::tie(detail->meshes, detail->verts, detail->nverts, detail->tris, detail->ntris);
    std::tie(made.walkableHeight, made.walkableRadius, made.walkableClimb, made.cs, made.ch) =
        std::tie(peer_size.height, peer_size.radius, peer_size.step_height, peer_cell, peer_cell_height);
    std::ranges::copy(mesh->bmin, made.bmin);
    std::ranges::copy(mesh->bmax, made.bmax);
    made.buildBvTree = true;
    unsigned char* data = nullptr;
    int size = 0;
    require_recast(dtCreateNavMeshData(&made, &data, &size));
    mesh_ = {dtAllocNavMesh(), dtFreeNavMesh};
    query_ = {dtAllocNavMeshQuery(), dtFreeNavMeshQuery};
    // Enough nodes for any search, and no more, since each search clears their table.
    require_recast(dtStatusSucceed(mesh_->init(data, size, DT_TILE_FREE_DATA)) &&
                   dtStatusSucceed(query_->init(mesh_.get(), std::clamp(polygons_ + 1, 2048, 65'535))));
}

bool RecastMesh::has_floor_at(Vec3 point) const {
    const dtQueryFilter filter;
    dtPolyRef polygon = 0;
    Vec3 nearest;
    query_->findNearestPoly(&point.x, &peer_reach.x, &filter, &polygon, &nearest.x);
    return polygon != 0 && glm::distance(nearest, point) < 0.3F;
}

std::pair<float, bool> RecastMesh::path(Vec3 from, Vec3 to) {
    const dtQueryFilter filter;
    dtPolyRef first = 0, last = 0;
    Vec3 start, end;
    query_->findNearestPoly(&from.x, &peer_reach.x, &filter, &first, &start.x);
    query_->findNearestPoly(&to.x, &peer_reach.x, &filter, &last, &end.x);
    int polygons = 0, corners = 0;
    query_->findPath(first, last, &start.x, &end.x, &filter, corridor_.data(), &polygons, longest_corridor);
    require_recast(polygons > 0);
    query_->findStraightPath(&start.x, &end.x, corridor_.data(), polygons, &corners_.front().x, nullptr, nullptr,
                             &corners, longest_corridor);
    float length = 0;
    for (int corner = 1; corner < corners; ++corner) length += glm::distance(corners_[corner - 1], corners_[corner]);
    return {length, corridor_[polygons - 1] == last};
}

DetourCrowd::DetourCrowd(const RecastMesh& mesh, std::span<const Vec3> starts, std::span<const Vec3> goals)
    : crowd_(dtAllocCrowd(), dtFreeCrowd) {
    require_recast(crowd_->init(static_cast<int>(starts.size()), peer_size.radius, mesh.mesh_.get()));
    dtObstacleAvoidanceParams avoidance = *crowd_->getObstacleAvoidanceParams(0);
    avoidance.velBias = 0.5F;
    avoidance.adaptiveDivs = 5;
    avoidance.adaptiveRings = avoidance.adaptiveDepth = 2;
    crowd_->setObstacleAvoidanceParams(0, &avoidance);

    const NavAgent ours;
    dtCrowdAgentParams agent{};
    agent.radius = peer_size.radius;
    agent.height = peer_size.height;
    agent.maxAcceleration = ours.acceleration;
    agent.maxSpeed = ours.speed;
    agent.collisionQueryRange = 12 * agent.radius;
    agent.pathOptimizationRange = 30 * agent.radius;
    agent.updateFlags =
        DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OPTIMIZE_VIS | DT_CROWD_OPTIMIZE_TOPO | DT_CROWD_OBSTACLE_AVOIDANCE;
    for (std::size_t i = 0; i < starts.size(); ++i) {
        dtPolyRef polygon = 0;
        Vec3 goal;
        mesh.query_->findNearestPoly(&goals[i].x, &peer_reach.x, crowd_->getFilter(0), &polygon, &goal.x);
        crowd_->requestMoveTarget(crowd_->addAgent(&starts[i].x, &agent), polygon, &goal.x);
    }
}

void DetourCrowd::step(float seconds) { crowd_->update(seconds, nullptr); }

Vec3 DetourCrowd::position(std::size_t agent) const {
    const float* at = crowd_->getAgent(static_cast<int>(agent))->npos;
    return {at[0], at[1], at[2]};
}

}  // namespace tactus::bench
