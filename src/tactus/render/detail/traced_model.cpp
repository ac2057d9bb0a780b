#include <bit>
#include <cmath>

#include <tactus/render/detail/traced_model.hpp>

namespace tactus::render {
namespace {

/// How far a detail level may stray: a share of its part's radius, and at most this much of the model's unit. A surface
/// that lay deeper under its stand-in would be hidden from the probes.
constexpr float traced_stray_share = 0.005F, most_traced_stray = 0.01F;
/// Coarser levels are taken to stay under the first, and what is past the second is left out.
constexpr std::size_t wanted_triangles = 1U << 17, most_triangles = 1U << 19;

/// A triangle in rays.wgsl.
struct TriangleBlock {
    Vec3 corner;
    std::uint32_t colour;
    Vec3 first_edge;
    std::uint32_t emission;
    Vec3 second_edge;
    /// 1 if the edges turn counter-clockwise on its front, -1 if clockwise, and 0 if it has no back.
    float winding;
};

using Corners = std::array<const Vertex*, 3>;

/// From the mip level in which the triangle covers a few texels.
Vec4 mean_texel(const ModelData& data, const TextureData& texture, const Corners& corners) {
    if (!texture) return Vec4(1);
    const ImageData& image = data.images[texture.image];
    Bounds reach;
    Vec2 middle{0};
    for (const Vertex* corner : corners) {
        const Vec3 given(texture.uv_set == 0 ? corner->uv : corner->uv1, 1);
        const Vec2 at(glm::dot(texture.transform[0], given), glm::dot(texture.transform[1], given));
        reach.include(Vec3(at, 0));
        middle += at / 3.0F;
    }
    if (!std::isfinite(middle.x + middle.y)) return Vec4(1);
    const float texels =
        std::min(reach.size().x * static_cast<float>(image.width), reach.size().y * static_cast<float>(image.height));
    const auto halvings =
        static_cast<std::uint32_t>(std::bit_width(static_cast<std::uint32_t>(std::min(texels / 2, 1e6F))));
    const ImageLevel level = image.level(std::min(halvings, image.levels - 1));
    const auto place = [](float along, SamplerData::Wrap wrap, std::size_t side) {
        const float within = wrap == SamplerData::Wrap::repeat   ? glm::fract(along)
                             : wrap == SamplerData::Wrap::mirror ? 1 - std::abs(2 * glm::fract(along / 2) - 1)
                                                                 : std::clamp(along, 0.0F, 1.0F);
        return std::min(static_cast<std::size_t>(within * static_cast<float>(side)), side - 1);
    };
    const std::size_t index = place(middle.y, texture.sampler.wrap_v, level.height) * level.width +
                              place(middle.x, texture.sampler.wrap_u, level.width);
    const std::span pixel = level.pixels.subspan(4 * index).first<4>();
    if (image.space == ColourSpace::high_range) return {unpack_high_range(pixel), 1};
    const Vec4 codes = Vec4(pixel[0], pixel[1], pixel[2], pixel[3]) / 255.0F;
    return image.space == ColourSpace::linear ? codes : Vec4(glm::pow(Vec3(codes), Vec3(2.2F)), codes.a);
}

}  // namespace

std::uint32_t pack_light(Vec3 light) { return std::bit_cast<std::uint32_t>(pack_high_range(light)); }

TracedModel::TracedModel(TreePool& pool, const ModelTable::Row& row)
    : model_(row.shown),
      parts_(parts_of(row)),
      bounds_(model_->data().bounds),
      tree_(pool, TracedTree::Leaves::triangles, bounds_, triangles_of(parts_)) {}

std::size_t TracedModel::triangles_of(std::span<const Part> parts) {
    std::size_t indices = 0;
    for (const Part& part : parts) indices += part.indices.size();
    return indices / 3;
}

std::vector<TracedModel::Part> TracedModel::parts_of(const ModelTable::Row& row) {
    const ModelData& data = row.shown->data();
    const NodeStyles styles(data, *row.source);
    std::vector<Part> parts;
    for (const ModelPart& part : data.parts) {
        const PrimitiveData& primitive = data.primitives[part.primitive];
        const NodeStyles::Style style = styles.of(part.node);
        const MaterialData& material = row.shown->material_data(styles.material_of(part.node, primitive));
        const Material adjustment = style.adjustment ? *style.adjustment : Material{};
        const bool blended = MeshKind::of(material, primitive.topology).blended || adjustment.opacity < 1;
        if (style.visible && !blended && primitive.topology == Topology::triangles)
            parts.push_back({&part, &material, adjustment});
    }
    constexpr int coarsest = 1 << 12;
    for (int coarseness = 1; coarseness == 1 || (coarseness <= coarsest && triangles_of(parts) > wanted_triangles);
         coarseness *= 2) {
        for (Part& part : parts) {
            const PrimitiveData& primitive = data.primitives[part.part->primitive];
            const float stray = std::fmin(traced_stray_share * primitive.radius,
                                          most_traced_stray / largest_scale(part.part->transform));
            part.indices = primitive.level_indices(primitive.coarsest_within(stray * static_cast<float>(coarseness)));
        }
    }
    std::size_t room = 3 * most_triangles;
    for (Part& part : parts) {
        part.indices = part.indices.first(std::min(part.indices.size(), room));
        room -= part.indices.size();
    }
    return parts;
}

bool TracedModel::advance(gpu::UploadBudget& budget) {
    constexpr std::size_t indices_in_piece = 768;
    while (!parts_.empty()) {
        if (budget.next_piece() == 0) return false;
        Part& part = parts_.back();
        const std::size_t count = std::min(part.indices.size(), indices_in_piece);
        add_triangles(part, part.indices.first(count));
        part.indices = part.indices.subspan(count);
        if (part.indices.empty()) parts_.pop_back();
        budget.spend(0);
    }
    model_.reset();
    finished_ = tree_.advance(budget);
    return finished_;
}

void TracedModel::add_triangles(const Part& part, std::span<const std::uint32_t> indices) {
    const ModelData& data = model_->data();
    const MaterialData& material = *part.material;
    const std::vector<Vertex>& vertices = data.primitives[part.part->primitive].vertices;
    const Affine unit_from_part = tree_.unit_from_own() * part.part->transform;
    const float winding = material.double_sided ? 0.0F : mirrors(part.part->transform) ? -1.0F : 1.0F;
    for (std::size_t first = 0; first + 2 < indices.size(); first += 3) {
        const Corners corners{&vertices[indices[first]], &vertices[indices[first + 1]], &vertices[indices[first + 2]]};
        std::array<Vec3, 3> points{};
        Bounds box;
        Vec4 colour{0};
        for (std::size_t corner = 0; corner < 3; ++corner) {
            points[corner] = unit_from_part.point(corners[corner]->position);
            box.include(points[corner]);
            colour += Vec4(corners[corner]->colour) / (3 * 65535.0F);
        }
        colour *= material.base_colour * mean_texel(data, material.base_colour_texture, corners);
        // A cut-out counts as solid where most of it is.
        const bool open = material.alpha_mode == AlphaMode::mask && colour.a < material.alpha_cutoff;
        if (open || !std::isfinite(glm::dot(points[0] + points[1] + points[2], Vec3(1)))) continue;

        const Vec3 paint = Vec3(colour) * part.adjustment.colour;
        Vec3 emission = part.adjustment.emission + (material.unlit ? paint : Vec3(0));
        if (material.emissive != Vec3(0))
            emission += material.emissive * Vec3(mean_texel(data, material.emissive_texture, corners));
        const TriangleBlock block{points[0],
                                  material.unlit ? 0 : pack_light(paint),
                                  points[1] - points[0],
                                  pack_light(emission),
                                  points[2] - points[0],
                                  winding};
        tree_.add(box, std::as_bytes(std::span(&block, 1)));
    }
}

}  // namespace tactus::render
