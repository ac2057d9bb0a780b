#include <algorithm>
#include <array>
#include <cmath>

#include <meshoptimizer.h>

#include <tactus/assets/detail/geometry.hpp>

namespace tactus::detail {
namespace {

/// A smaller level would save less than its draw costs.
constexpr std::size_t fewest_triangles = 12;
/// How much a change of each attribute counts against a change of shape. A small step in a texture may be another
/// colour of a palette.
constexpr std::array attribute_weights{1.5F, 1.5F, 0.25F, 0.25F, 0.25F, 1.0F, 1.0F, 1.0F, 1.0F, 1.0F, 1.0F};
struct Attributes {
    Vec2 uv;
    Vec3 normal, colour, motion;
};

const float* positions_of(const PrimitiveData& primitive) { return &primitive.vertices[0].position.x; }

/// Moves vertex `i` to `places[i]`, or drops it if that is none.
void move_vertices(PrimitiveData& primitive, std::span<const std::uint32_t> places, std::size_t count) {
    std::vector<std::uint32_t> sources(count);
    for (std::uint32_t i = 0; i < places.size(); ++i) {
        if (places[i] != no_index) sources[places[i]] = i;
    }
    for (std::uint32_t& index : primitive.indices) index = places[index];
    gather_vertices(primitive, sources);
}

/// Ordering and simplifying take time in the square of the corners that meet at a point, as in a huge fan.
bool too_crowded(std::span<const std::uint32_t> indices, std::span<const std::uint32_t> points) {
    std::vector<std::uint32_t> corners(points.size());
    std::uint64_t pairs = 0;
    for (const std::uint32_t index : indices) pairs += corners[points[index]]++;
    return pairs > 100 * indices.size();
}

/// Stands for how the vertex moves, as a share of the mesh's `extent`, so that what is straight at rest keeps the
/// vertices that let it bend. Each joint and morph target pulls its own way, lest they cancel.
Vec3 motion_of(const PrimitiveData& primitive, std::size_t vertex, float extent) {
    const auto pull = [](std::size_t number) {
        return glm::sin(Vec3{2.4F, 4.1F, 1.3F} * static_cast<float>(number + 1));
    };
    Vec3 motion{0};
    for (int i = 0; i < 4 && !primitive.joint_weights.empty(); ++i) {
        motion += pull(primitive.joint_weights[vertex].joints[i]) * (primitive.joint_weights[vertex].weights[i] / 4);
    }
    for (std::size_t target = 0; target < primitive.morph_targets.size() && extent > 0; ++target) {
        const std::vector<Vec3>& offsets = primitive.morph_targets[target].positions;
        if (offsets.empty() || offsets[vertex] == Vec3{0}) continue;
        motion += (offsets[vertex] + pull(target) * glm::length(offsets[vertex]) / 2.0F) / extent;
    }
    return std::isfinite(glm::length(motion)) ? motion : Vec3{0};
}

/// How many times the texture repeats over the mesh, or 1.
float repeats_of(std::span<const Vertex> vertices) {
    Bounds uvs;
    for (const Vertex& vertex : vertices) uvs.include(Vec3{vertex.uv, 0});
    return std::max({uvs.size().x, uvs.size().y, 1.0F});
}

void add_coarser_levels(PrimitiveData& primitive, std::span<const std::uint32_t> points) {
    const std::vector<Vertex>& vertices = primitive.vertices;
    const float extent = meshopt_simplifyScale(positions_of(primitive), vertices.size(), sizeof(Vertex));
    const bool moves = !primitive.joint_weights.empty() || !primitive.morph_targets.empty();
    const float repeats = repeats_of(vertices);
    std::vector<Attributes> attributes(vertices.size());
    std::vector<unsigned char> seams(vertices.size());
    bool coloured = false;
    for (std::size_t i = 0; i < vertices.size(); ++i) {
        const Vertex &vertex = vertices[i], &twin = vertices[points[i]];
        attributes[i] = {vertex.uv / repeats, vertex.normal, Vec3{vertex.colour} / 65535.0F,
                         moves ? motion_of(primitive, i, extent) : Vec3{0}};
        coloured = coloured || vertex.colour != vertices[0].colour;
        // Creases and seams may go, at a price in error. The second texture coordinates have no price, so theirs stay.
        if (vertex.uv1 != twin.uv1) seams[i] = meshopt_SimplifyVertex_Protect;
    }
    const float most_error = 0.2F * extent;
    const std::size_t still_attributes = coloured ? 8 : 5;
    std::vector<std::uint32_t> coarser(primitive.indices.size());
    while (primitive.levels.size() < PrimitiveData::most_levels) {
        const DetailLevel last = primitive.levels.back();
        const std::size_t target = std::size_t{last.index_count} / 8 * 3;
        if (target < fewest_triangles * 3) return;
        float error = 0;
        const std::size_t count = meshopt_simplifyWithAttributes(
            coarser.data(), &primitive.indices[last.first_index], last.index_count, positions_of(primitive),
            vertices.size(), sizeof(Vertex), &attributes[0].uv.x, sizeof(attributes[0]), attribute_weights.data(),
            moves ? attribute_weights.size() : still_attributes, seams.data(), target, most_error,
            meshopt_SimplifyErrorAbsolute | meshopt_SimplifyPermissive | meshopt_SimplifyPrune, &error);
        if (count == 0 || count > std::size_t{last.index_count} * 3 / 4) return;
        // Each level is made from the one before, so the errors add up.
        primitive.levels.push_back({static_cast<std::uint32_t>(primitive.indices.size()),
                                    static_cast<std::uint32_t>(count), last.error + error});
        primitive.indices.insert(primitive.indices.end(), coarser.data(), coarser.data() + count);
    }
}

}  // namespace

void weld_vertices(PrimitiveData& primitive) {
    if (!primitive.morph_targets.empty()) return;
    const std::array<meshopt_Stream, 2> streams{
        {{primitive.vertices.data(), sizeof(Vertex), sizeof(Vertex)},
         {primitive.joint_weights.data(), sizeof(JointWeights), sizeof(JointWeights)}}};
    std::vector<std::uint32_t> places(primitive.vertices.size());
    const std::size_t count =
        meshopt_generateVertexRemapMulti(places.data(), primitive.indices.data(), primitive.indices.size(),
                                         places.size(), streams.data(), primitive.joint_weights.empty() ? 1 : 2);
    move_vertices(primitive, places, count);
}

void make_levels(PrimitiveData& primitive) {
    std::vector<std::uint32_t>& indices = primitive.indices;
    primitive.levels = {{0, static_cast<std::uint32_t>(indices.size()), 0}};
    if (indices.empty()) return;
    // Unused vertices would widen the bounds and slow the simplifier, so they go first.
    const auto order_vertices = [&] {
        std::vector<std::uint32_t> places(primitive.vertices.size());
        const std::size_t count =
            meshopt_optimizeVertexFetchRemap(places.data(), indices.data(), indices.size(), places.size());
        move_vertices(primitive, places, count);
    };
    order_vertices();
    if (primitive.topology != Topology::triangles) return;
    std::vector<std::uint32_t> points(primitive.vertices.size());
    meshopt_generatePositionRemap(points.data(), positions_of(primitive), points.size(), sizeof(Vertex));
    if (too_crowded(indices, points)) return;
    add_coarser_levels(primitive, points);
    for (const DetailLevel& level : primitive.levels) {
        std::uint32_t* run = &indices[level.first_index];
        meshopt_optimizeVertexCache(run, run, level.index_count, points.size());
    }
    order_vertices();
}

void measure_bounds(PrimitiveData& primitive) {
    if (primitive.vertices.empty()) return measure_around(primitive, Vec3{0});
    const meshopt_Bounds sphere =
        meshopt_computeSphereBounds(positions_of(primitive), primitive.vertices.size(), sizeof(Vertex), nullptr, 0);
    const Vec3 fitted{sphere.center[0], sphere.center[1], sphere.center[2]};
    measure_around(primitive, fitted);
    const float fitted_radius = primitive.radius;
    // The fitted sphere is only near the smallest, and the box's centre beats it on symmetrical shapes.
    measure_around(primitive, primitive.bounds.centre());
    if (fitted_radius < primitive.radius) {
        primitive.centre = fitted;
        primitive.radius = fitted_radius;
    }
}

}  // namespace tactus::detail
