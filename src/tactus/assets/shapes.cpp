#include <cmath>
#include <numbers>

#include <tactus/assets/shapes.hpp>
#include <tactus/core/exact.hpp>

namespace tactus {
namespace {

constexpr std::uint32_t segments = 48;

/// A point on an outline that is turned about Y, as (distance from the axis, height).
struct Ring {
    Vec2 position, normal;
};

/// The point `step / steps` of the way round a circle. It is exact at the quarters, so that seams and poles close.
Vec2 on_circle(std::uint32_t step, std::uint32_t steps) {
    const double angle = 2 * std::numbers::pi * (step % steps) / steps;
    const Vec2 point{exact::sin(angle), exact::cos(angle)};
    return step * 4 % steps == 0 ? glm::round(point) + 0.0F : point;
}

/// Adds the surface swept by an outline that runs clockwise from the top. Its v follows the outline's length.
void add_turned(PrimitiveData& primitive, const std::vector<Ring>& rings) {
    std::vector<float> lengths{0};
    for (std::size_t i = 1; i < rings.size(); ++i) {
        lengths.push_back(lengths.back() + glm::distance(rings[i - 1].position, rings[i].position));
    }
    for (std::size_t i = 0; i < rings.size(); ++i) {
        const auto& [position, normal] = rings[i];
        for (std::uint32_t step = 0; step <= segments; ++step) {
            const Vec2 out = on_circle(step + segments / 2, segments);
            const auto here = static_cast<std::uint32_t>(primitive.vertices.size()), above = here - segments - 1;
            Vertex vertex{Vec3{out.x * position.x, position.y, out.y * position.x} + 0.0F,
                          Vec3{out.x * normal.x, normal.y, out.y * normal.x} + 0.0F,
                          {static_cast<float>(step) / segments, lengths[i] / lengths.back()},
                          {out.y, 0, -out.x, 1}};
            if (rings.front().position.y == rings.back().position.y && rings.size() == 2) {
                vertex.uv = Vec2{vertex.position.x, vertex.position.z * normal.y} + 0.5F;
                vertex.tangent = {1, 0, 0, 1};
            }
            primitive.vertices.push_back(vertex);
            if (i == 0 || step == segments) continue;
            std::vector<std::uint32_t>& indices = primitive.indices;
            if (position.x > 0) indices.insert(indices.end(), {above, here, here + 1});
            if (rings[i - 1].position.x > 0) indices.insert(indices.end(), {above, here + 1, above + 1});
        }
    }
}

void add_arc(std::vector<Ring>& rings, Vec2 centre, float radius, std::uint32_t first, std::uint32_t last,
             std::uint32_t steps) {
    for (std::uint32_t step = first; step <= last; ++step) {
        rings.push_back({centre + on_circle(step, steps) * radius, on_circle(step, steps)});
    }
}

void add_square(PrimitiveData& primitive, Vec3 centre, Vec3 normal, Vec3 right) {
    const Vec3 down = glm::cross(right, normal);
    for (const std::uint32_t corner : {0U, 2U, 3U, 0U, 3U, 1U}) {
        const Vec2 uv{corner % 2, corner / 2};
        primitive.indices.push_back(static_cast<std::uint32_t>(primitive.vertices.size()));
        primitive.vertices.push_back({centre + right * (uv.x - 0.5F) + down * (uv.y - 0.5F), normal, uv, {right, 1}});
    }
}

std::optional<PrimitiveData> shape_primitive(std::string_view path) {
    PrimitiveData primitive{.material = 0};
    const std::vector<Ring> base{{{0.5F, -0.5F}, {0, -1}}, {{0, -0.5F}, {0, -1}}};
    std::vector<Ring> rings;
    if (path == shapes::cube || path == shapes::placeholder) {
        for (const float side : {1.0F, -1.0F}) {
            add_square(primitive, {side / 2, 0, 0}, {side, 0, 0}, {0, 0, -side});
            add_square(primitive, {0, side / 2, 0}, {0, side, 0}, {1, 0, 0});
            add_square(primitive, {0, 0, side / 2}, {0, 0, side}, {side, 0, 0});
        }
    } else if (path == shapes::plane) {
        add_square(primitive, Vec3{0}, {0, 1, 0}, {1, 0, 0});
    } else if (path == shapes::sphere) {
        add_arc(rings, {0, 0}, 0.5F, 0, segments / 2, segments);
    } else if (path == shapes::capsule) {
        add_arc(rings, {0, 0.5F}, 0.5F, 0, segments / 4, segments);
        add_arc(rings, {0, -0.5F}, 0.5F, segments / 4, segments / 2, segments);
    } else if (path == shapes::torus) {
        add_arc(rings, {0.375F, 0}, 0.125F, 0, segments / 2, segments / 2);
    } else if (path == shapes::cylinder) {
        add_turned(primitive, {{{0, 0.5F}, {0, 1}}, {{0.5F, 0.5F}, {0, 1}}});
        add_turned(primitive, base);
        rings = {{{0.5F, 0.5F}, {1, 0}}, {{0.5F, -0.5F}, {1, 0}}};
    } else if (path == shapes::cone) {
        add_turned(primitive, base);
        // One tall triangle for each segment would shade in visible bands, since the tip has no single normal.
        for (const float down : {0.0F, 0.125F, 0.4F, 1.0F}) {
            rings.push_back({{down / 2, 0.5F - down}, glm::normalize(Vec2{2, 1})});
        }
    } else {
        return std::nullopt;
    }
    if (!rings.empty()) add_turned(primitive, rings);
    return primitive;
}

}  // namespace

std::optional<ModelData> make_shape(std::string_view path) {
    std::optional<PrimitiveData> primitive = shape_primitive(path);
    if (!primitive) return std::nullopt;
    ModelData model{.primitives = {std::move(*primitive)}, .materials = {{.metallic = 0, .roughness = 0.5F}}};
    if (path == shapes::placeholder) {
        model.images.push_back(make_placeholder_image());
        model.materials[0].unlit = true;
        model.materials[0].base_colour_texture = {.image = 0, .sampler = {.magnify = SamplerData::Filter::nearest}};
    }
    finish_model(model).value();
    return model;
}

ImageData make_placeholder_image() {
    ImageData image{.width = 32, .height = 32};
    for (std::uint32_t i = 0; i < image.width * image.height; ++i) {
        const std::uint8_t lit = (i % image.width / 8 + i / image.width / 8) % 2 == 0 ? 255 : 0;
        image.pixels.insert(image.pixels.end(), {lit, 0, lit, 255});
    }
    finish_image(image).value();
    return image;
}

}  // namespace tactus
