#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include <tactus/assets/detail/geometry.hpp>

namespace tactus::detail {
namespace {

template <class T>
void gather(std::vector<T>& values, std::span<const std::uint32_t> sources) {
    if (values.empty()) return;
    std::vector<T> gathered;
    gathered.reserve(sources.size());
    for (const std::uint32_t source : sources) gathered.push_back(values[source]);
    values = std::move(gathered);
}

Vec3 face_normal(Vec3 a, Vec3 b, Vec3 c) { return direction_or(glm::cross(b - a, c - a), {0, 1, 0}); }

/// The direction of the part of `vector` that lies in the surface, or zero.
Vec3 along_surface(Vec3 vector, Vec3 normal) {
    return direction_or(vector - normal * glm::dot(normal, vector), Vec3{0});
}

Vec3 any_tangent(Vec3 normal) {
    return along_surface(std::abs(normal.x) < 0.9F ? Vec3{1, 0, 0} : Vec3{0, 0, 1}, normal);
}

}  // namespace

void gather_vertices(PrimitiveData& primitive, std::span<const std::uint32_t> sources) {
    gather(primitive.vertices, sources);
    gather(primitive.joint_weights, sources);
    for (MorphTarget& target : primitive.morph_targets) {
        for (std::vector<Vec3>* offsets : {&target.positions, &target.normals, &target.tangents}) {
            gather(*offsets, sources);
        }
    }
}

void make_flat_normals(PrimitiveData& primitive) {
    gather_vertices(primitive, primitive.indices);
    std::iota(primitive.indices.begin(), primitive.indices.end(), 0U);
    std::vector<Vertex>& vertices = primitive.vertices;
    for (std::size_t i = 0; i < vertices.size(); i += 3) {
        const Vec3 normal = face_normal(vertices[i].position, vertices[i + 1].position, vertices[i + 2].position);
        for (Vertex& vertex : std::span(vertices).subspan(i, 3)) {
            vertex.normal = normal;
            vertex.tangent = Vec4{0};
        }
    }
    for (MorphTarget& target : primitive.morph_targets) {
        target.tangents.clear();
        target.normals.resize(target.positions.size());
        const auto moved = [&](std::size_t i) { return vertices[i].position + target.positions[i]; };
        for (std::size_t i = 0; i < target.positions.size(); i += 3) {
            std::fill_n(&target.normals[i], 3, face_normal(moved(i), moved(i + 1), moved(i + 2)) - vertices[i].normal);
        }
    }
}

// As in MikkTSpace, which glTF names: each corner adds its triangle's direction of rising u, laid into the surface and
// weighted by the corner's angle, and corners of opposite handedness are never averaged.
void make_tangents(PrimitiveData& primitive, const TextureData& normal_texture) {
    const auto uv_of = [&](const Vertex& vertex) {
        const Vec3 uv{normal_texture.uv_set == 0 ? vertex.uv : vertex.uv1, 1};
        return Vec2{glm::dot(normal_texture.transform[0], uv), glm::dot(normal_texture.transform[1], uv)};
    };
    // Each vertex has two sides here: 2i for right-handed corners, and 2i + 1 for mirrored ones.
    std::vector<Vec3> sums(primitive.vertices.size() * 2, Vec3{0});
    for (std::size_t i = 0; i < primitive.indices.size(); i += 3) {
        const std::span corners = std::span(primitive.indices).subspan(i, 3);
        const std::array<Vertex, 3> v{primitive.vertices[corners[0]], primitive.vertices[corners[1]],
                                      primitive.vertices[corners[2]]};
        const Vec3 edge1 = v[1].position - v[0].position, edge2 = v[2].position - v[0].position;
        const Vec2 step1 = uv_of(v[1]) - uv_of(v[0]), step2 = uv_of(v[2]) - uv_of(v[0]);
        const float turn = glm::sign(step1.x * step2.y - step2.x * step1.y);
        const Vec3 right = (edge1 * step2.y - edge2 * step1.y) * turn;
        // A normal map's green points up the image, which is towards falling v.
        const Vec3 up = (edge1 * step2.x - edge2 * step1.x) * turn;
        for (std::size_t c = 0; c < 3; ++c) {
            const Vec3 normal = v[c].normal, tangent = along_surface(right, normal);
            const float cosine = glm::dot(along_surface(v[(c + 1) % 3].position - v[c].position, normal),
                                          along_surface(v[(c + 2) % 3].position - v[c].position, normal));
            corners[c] = corners[c] * 2 + (glm::dot(glm::cross(normal, tangent), up) < 0 ? 1 : 0);
            sums[corners[c]] += tangent * std::acos(std::clamp(cosine, -1.0F, 1.0F));
        }
    }
    std::vector<std::uint32_t> places(sums.size(), no_index), sources;
    std::vector<Vec4> tangents;
    for (std::uint32_t& index : primitive.indices) {
        // A corner with no area in the texture has no direction, and takes its neighbours'.
        const std::uint32_t side = sums[index] == Vec3{0} && sums[index ^ 1] != Vec3{0} ? index ^ 1 : index;
        if (places[side] == no_index) {
            places[side] = static_cast<std::uint32_t>(sources.size());
            sources.push_back(side / 2);
            tangents.emplace_back(direction_or(sums[side], any_tangent(primitive.vertices[side / 2].normal)),
                                  side % 2 == 0 ? 1 : -1);
        }
        index = places[side];
    }
    gather_vertices(primitive, sources);
    for (std::size_t i = 0; i < tangents.size(); ++i) primitive.vertices[i].tangent = tangents[i];
}

}  // namespace tactus::detail
