// What the glTF reader and `finish_model` guarantee by how they build a model, a pack has to prove.
#include <algorithm>
#include <cmath>

#include <tactus/assets/detail/geometry.hpp>

namespace tactus::detail {
namespace {

constexpr float rounding = 1e-3F;

bool all_finite(std::span<const float> numbers) {
    return std::ranges::all_of(numbers, [](float number) { return std::isfinite(number); });
}

/// Of vectors or matrices.
template <class Floats>
bool all_finite_in(const std::vector<Floats>& list) {
    return all_finite({reinterpret_cast<const float*>(list.data()), list.size() * sizeof(Floats) / sizeof(float)});
}

bool is_unit(float length) { return std::abs(length - 1) <= rounding; }

Result<> check_cooked(const ModelData& /*model*/, const PrimitiveData& primitive) {
    if (primitive.levels.empty() || primitive.levels.size() > PrimitiveData::most_levels) {
        return fail("it has {} detail levels, and must have 1 to {}", primitive.levels.size(),
                    PrimitiveData::most_levels);
    }
    const std::uint32_t corners = 3 - static_cast<std::uint32_t>(primitive.topology);
    std::uint64_t covered = 0;
    float error = 0;
    for (const DetailLevel& level : primitive.levels) {
        const bool empty = level.index_count == 0 && (primitive.levels.size() > 1 || !primitive.vertices.empty());
        const bool finer = level.error < error || level.index_count > primitive.levels[0].index_count;
        if (level.first_index != covered || level.index_count % corners != 0 || empty || finer) {
            return fail("its detail levels are not whole runs of indices, from the finest to the coarsest");
        }
        covered += level.index_count;
        error = level.error;
    }
    if (covered != primitive.indices.size()) return fail("its detail levels do not cover its indices");
    if (!(glm::length(primitive.centre) <= 2e18F)) return fail("its centre is out of range");
    for (const Vertex& vertex : primitive.vertices) {
        const float squared = glm::dot(vertex.normal, vertex.normal);
        if (squared != 0 && !is_unit(squared)) return fail("a normal is not of unit length");
        // Only a finite number gives 0 when multiplied by it.
        if (vertex.tangent * 0.0F + Vec4(vertex.uv, vertex.uv1) * 0.0F != Vec4{0}) {
            return fail("a tangent or a UV is not finite");
        }
    }
    for (const MorphTarget& target : primitive.morph_targets) {
        if (!all_finite_in(target.positions) || !all_finite_in(target.normals) || !all_finite_in(target.tangents)) {
            return fail("a morph target's offset is not finite");
        }
    }
    for (const JointWeights& vertex : primitive.joint_weights) {
        if (glm::any(glm::lessThan(vertex.weights, Vec4{0})) || !is_unit(glm::dot(vertex.weights, Vec4{1}))) {
            return fail("a vertex's joint weights do not add up to 1");
        }
    }
    return {};
}

Result<> check_cooked(const ModelData& /*model*/, const MaterialData& material) {
    if (std::isnan(material.layers.attenuation_distance)) return fail("its attenuation distance is not a number");
    return {};
}

Result<> check_cooked(const ModelData& model, const MeshData& mesh) {
    std::size_t targets = 0;
    for (const std::uint32_t index : mesh.primitives)
        targets = std::max(targets, model.primitives[index].morph_targets.size());
    if (mesh.morph_weights.size() == targets && all_finite(mesh.morph_weights)) return {};
    return fail("it must have a finite weight for each of its {} morph targets", targets);
}

Result<> check_cooked(const ModelData& /*model*/, const NodeData& node) {
    if (!is_unit(glm::length(node.rotation))) return fail("its rotation is not of unit length");
    if (!all_finite(node.morph_weights)) return fail("a morph weight is not finite");
    return {};
}

Result<> check_cooked(const ModelData& /*model*/, const CameraData& camera) {
    if (std::isnan(camera.far_plane)) return fail("its far plane is not a number");
    return {};
}

Result<> check_cooked(const ModelData& /*model*/, const LightData& light) {
    if (std::isnan(light.range)) return fail("its range is not a number");
    return {};
}

Result<> check_cooked(const ModelData& /*model*/, const SkinData& skin) {
    if (!all_finite_in(skin.inverse_binds)) return fail("an inverse bind matrix is not finite");
    return {};
}

Result<> check_cooked(const ModelData& model, const AnimationData& animation) {
    float duration = 0;
    for (const AnimationCurve& curve : animation.curves) {
        if (curve.times.empty() || !all_finite(curve.times) || !std::ranges::is_sorted(curve.times)) {
            return fail("a curve needs times, which never fall");
        }
        if (!all_finite(curve.values)) return fail("a curve's value is not finite");
        duration = std::max(duration, curve.times.back());
    }
    if (duration != animation.duration_seconds) return fail("its duration is not that of its longest curve");
    for (const AnimationChannel& channel : animation.channels) {
        const std::uint64_t width = model.width_of(channel);
        const AnimationCurve& curve = animation.curves[channel.curve];
        const std::uint64_t groups = curve.interpolation == AnimationCurve::Interpolation::cubic ? 3 : 1;
        if (width == 0 || curve.values.size() != curve.times.size() * width * groups) {
            return fail("a curve does not have a value for each of its times");
        }
    }
    return {};
}

Result<> check_owners(const ModelData& model) {
    std::vector<bool> owned(model.primitives.size());
    for (const MeshData& mesh : model.meshes) {
        for (const std::uint32_t index : mesh.primitives) {
            if (owned[index]) return fail("primitives[{}]: it is in a mesh twice, or in two meshes", index);
            owned[index] = true;
        }
    }
    return {};
}

}  // namespace

Result<> check_cooked_model(const ModelData& model) {
    Result<> result = check_model(model).and_then([&] { return check_owners(model); });
    const auto each = [&](std::string_view name, const auto& items) {
        for (std::size_t i = 0; i < items.size() && result; ++i) {
            const Result<> checked = check_cooked(model, items[i]);
            if (!checked) result = fail("{}[{}]: {}", name, i, checked.error().message);
        }
    };
    each("primitives", model.primitives);
    each("materials", model.materials);
    each("meshes", model.meshes);
    each("nodes", model.nodes);
    each("cameras", model.cameras);
    each("lights", model.lights);
    each("skins", model.skins);
    each("animations", model.animations);
    return result;
}

}  // namespace tactus::detail
