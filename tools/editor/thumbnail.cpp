#include "thumbnail.hpp"

#include <algorithm>
#include <cmath>

#include <glm/gtc/color_space.hpp>

#include "view_camera.hpp"

namespace tactus::editor {
namespace {

constexpr std::size_t most_thumbnail_triangles = 200'000;

struct ShadedCorner {
    /// In samples: to the right, down, and towards the eye.
    Vec3 at;
    Vec3 colour;
    Vec2 uv;
};

/// Two by two samples for each pixel.
struct Samples {
    int side;
    /// A linear colour and a depth.
    std::vector<Vec4> all = std::vector<Vec4>(static_cast<std::size_t>(side) * side, Vec4{0, 0, 0, -INFINITY});

    void fill(const ShadedCorner& a, const ShadedCorner& b, const ShadedCorner& c, const ImageLevel& texture) {
        const auto area = [](Vec2 p, Vec2 q, Vec2 r) { return (q.x - p.x) * (r.y - p.y) - (q.y - p.y) * (r.x - p.x); };
        const float whole = area(a.at, b.at, c.at), last = static_cast<float>(side - 1);
        if (!std::isnormal(whole)) return;
        const glm::ivec2 least(glm::clamp(glm::min(a.at, glm::min(b.at, c.at)), 0.0F, last));
        const glm::ivec2 most(glm::clamp(glm::max(a.at, glm::max(b.at, c.at)), 0.0F, last));
        for (int y = least.y; y <= most.y; ++y) {
            for (int x = least.x; x <= most.x; ++x) {
                const Vec2 point = Vec2(x, y) + 0.5F;
                const Vec3 share =
                    Vec3{area(point, b.at, c.at), area(a.at, point, c.at), area(a.at, b.at, point)} / whole;
                const float depth = glm::dot(share, Vec3{a.at.z, b.at.z, c.at.z});
                Vec4& sample = all[y * side + x];
                if (std::min({share.x, share.y, share.z}) < 0 || !(depth > sample.w)) continue;
                const Vec3 tint = texel(texture, a.uv * share.x + b.uv * share.y + c.uv * share.z);
                sample = {tint * (a.colour * share.x + b.colour * share.y + c.colour * share.z), depth};
            }
        }
    }

    static Vec3 texel(const ImageLevel& texture, Vec2 uv) {
        if (texture.pixels.empty() || !std::isfinite(uv.x + uv.y)) return Vec3{1};
        const glm::uvec2 size{texture.width, texture.height}, at = glm::uvec2(glm::fract(uv) * Vec2(size)) % size;
        const std::uint8_t* codes = &texture.pixels[std::size_t{4} * (at.y * size.x + at.x)];
        return glm::convertSRGBToLinear(Vec3(codes[0], codes[1], codes[2]) / 255.0F);
    }
};

ImageLevel small_texture(const ModelData& model, const TextureData& texture) {
    if (!texture) return {};
    const ImageData& image = model.images[texture.image];
    std::uint32_t level = 0;
    while (level + 1 < image.levels && image.level(level).width > 128) ++level;
    return image.level(level);
}

}  // namespace

ImageData draw_thumbnail(const ModelData& model, std::uint32_t side) {
    Samples samples{static_cast<int>(2 * side)};
    const Affine turn = Affine::from_parts(Vec3{0}, glm::inverse(ViewCamera{.yaw = 2.5F}.rotation()), Vec3{1});
    const Bounds seen = model.bounds.transformed(turn);
    const float scale = static_cast<float>(samples.side) / std::max(seen.size().x, seen.size().y);
    const Vec3 light = glm::normalize(Vec3{-0.4F, 0.8F, 0.5F});
    std::size_t triangles = 0;
    for (const ModelPart& part : model.parts) {
        const PrimitiveData& primitive = model.primitives[part.primitive];
        if (primitive.topology != Topology::triangles) continue;
        const MaterialData& material = model.material_of(primitive);
        const ImageLevel texture = small_texture(model, material.base_colour_texture);
        const Affine placed = turn * part.transform;
        const auto shaded = [&](std::uint32_t index) {
            const Vertex& vertex = primitive.vertices[index];
            const Vec3 at = (placed.point(vertex.position) - seen.centre()) * Vec3{scale, -scale, scale};
            const float facing = glm::dot(glm::normalize(placed.direction(vertex.normal)), light);
            const Vec3 colour = Vec3(material.base_colour) * Vec3(vertex.colour) / 65535.0F;
            return ShadedCorner{at + static_cast<float>(side), colour * (0.2F + (facing > 0 ? 0.8F * facing : 0)),
                                vertex.uv};
        };
        std::size_t level = primitive.levels.size() - 1;
        while (level > 0 && primitive.levels[level].error * glm::length(placed.axis(0)) * scale > 1) --level;
        const std::span<const std::uint32_t> indices = primitive.level_indices(level);
        for (std::size_t i = 0; i + 2 < indices.size() && ++triangles < most_thumbnail_triangles; i += 3)
            samples.fill(shaded(indices[i]), shaded(indices[i + 1]), shaded(indices[i + 2]), texture);
    }

    ImageData image{side, side};
    for (std::uint32_t pixel = 0; pixel < side * side; ++pixel) {
        const std::uint32_t first = pixel / side * 4 * side + pixel % side * 2;
        Vec4 sum{0};
        for (const std::uint32_t index : {first, first + 1, first + 2 * side, first + 2 * side + 1})
            sum += Vec4(Vec3(samples.all[index]), std::isfinite(samples.all[index].w));
        const Vec4 codes = Vec4(glm::convertLinearToSRGB(Vec3(sum) / std::max(sum.w, 1.0F)), sum.w / 4) * 255.0F + 0.5F;
        for (int channel = 0; channel < 4; ++channel) image.pixels.push_back(static_cast<std::uint8_t>(codes[channel]));
    }
    return image;
}

}  // namespace tactus::editor
