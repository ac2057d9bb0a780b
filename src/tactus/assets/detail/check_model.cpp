#include <algorithm>

#include <tactus/assets/detail/geometry.hpp>

namespace tactus::detail {
namespace {

/// Squares and sums of coordinates this large still fit in a float.
constexpr float farthest = 1e18F;

bool in_range(Vec3 vector) { return glm::all(glm::lessThanEqual(glm::abs(vector), Vec3{farthest})); }

bool has_finite_rows(const Affine& matrix) {
    return std::ranges::none_of(matrix.rows, [](Vec4 row) { return glm::any(glm::isnan(row) || glm::isinf(row)); });
}

/// Keeps the first fault that it is told of.
struct Checker {
    const ModelData& model;
    ModelScans scans;
    Result<> result;
    std::string_view list;
    std::size_t item = 0;

    template <class... Arguments>
    void require(bool holds, std::format_string<const Arguments&...> format, const Arguments&... arguments) {
        if (holds || !result) return;
        result = fail("{}[{}]: {}", list, item, text<Arguments...>(format, arguments...));
    }
    void refers(std::string_view what, std::uint32_t index, std::size_t count) {
        require(index < count, "{} {} is out of range, since there are {}", what, index, count);
    }
    void may_refer(std::string_view what, std::uint32_t index, std::size_t count) {
        if (index != no_index) refers(what, index, count);
    }

    template <class T>
    void each(std::string_view name, const std::vector<T>& items) {
        list = name;
        for (item = 0; item < items.size() && result; ++item) check(items[item]);
    }

    void check(const PrimitiveData& primitive) {
        const std::size_t count = primitive.vertices.size();
        const std::size_t corners = 3 - static_cast<std::size_t>(primitive.topology);
        const std::size_t indices = primitive.indices.empty() ? count : primitive.indices.size();
        require(indices % corners == 0, "{} indices are not a multiple of {}", indices, corners);
        if (scans.indices && !primitive.indices.empty()) refers("vertex", std::ranges::max(primitive.indices), count);
        may_refer("material", primitive.material, model.materials.size());
        require(primitive.variant_materials.empty() || primitive.variant_materials.size() == model.variants.size(),
                "it has materials for {} variants, and the model has {}", primitive.variant_materials.size(),
                model.variants.size());
        for (const std::uint32_t material : primitive.variant_materials)
            may_refer("material", material, model.materials.size());
        require(!scans.positions || std::ranges::all_of(primitive.vertices, in_range, &Vertex::position),
                "a position is not a number, or is beyond {}", farthest);
        const auto fits = [&](const auto& values) { return values.empty() || values.size() == count; };
        require(fits(primitive.joint_weights), "the joint weights are not one for each vertex");
        for (const MorphTarget& target : primitive.morph_targets) {
            require(fits(target.positions) && fits(target.normals) && fits(target.tangents),
                    "a morph target's offsets are not one for each vertex");
        }
    }
    void check(const MaterialData& material) {
        for (const TextureData* texture : material.textures()) {
            may_refer("image", texture->image, model.images.size());
            refers("UV set", texture->uv_set, 2);
        }
    }
    void check(const ImageData& image) {
        require(image.space != ColourSpace::high_range, "a model's image must be srgb or linear, not high_range");
    }
    void check(const MeshData& mesh) {
        for (const std::uint32_t primitive : mesh.primitives) refers("primitive", primitive, model.primitives.size());
    }
    void check(const NodeData& node) {
        may_refer("parent", node.parent, model.nodes.size());
        may_refer("mesh", node.mesh, model.meshes.size());
        may_refer("skin", node.skin, model.skins.size());
        may_refer("camera", node.camera, model.cameras.size());
        may_refer("light", node.light, model.lights.size());
        require(std::ranges::all_of(node.instances, has_finite_rows), "an instance's transform is not finite");
    }
    void check(const SceneData& scene) {
        for (const std::uint32_t root : scene.roots) refers("node", root, model.nodes.size());
    }
    void check(const SkinData& skin) {
        for (const std::uint32_t joint : skin.joints) refers("node", joint, model.nodes.size());
        require(skin.inverse_binds.size() == skin.joints.size(), "it has {} joints and {} inverse bind matrices",
                skin.joints.size(), skin.inverse_binds.size());
    }
    void check(const AnimatedFactor& factor) {
        if (factor.is_of_light()) return refers("light", factor.owner, model.lights.size());
        refers("material", factor.owner, model.materials.size());
        refers("texture", factor.texture, MaterialData::texture_count);
    }
    void check(const AnimationData& animation) {
        for (const AnimationChannel& channel : animation.channels) {
            const bool of_factor = channel.property == AnimationChannel::Property::factor;
            refers(of_factor ? "factor" : "node", channel.node, of_factor ? model.factors.size() : model.nodes.size());
            refers("curve", channel.curve, animation.curves.size());
        }
    }
};

Result<> check_cycles(const ModelData& model) {
    std::vector<bool> rooted(model.nodes.size());
    for (const std::uint32_t node : model.parents_first()) rooted[node] = true;
    auto node = static_cast<std::size_t>(std::find(rooted.begin(), rooted.end(), false) - rooted.begin());
    if (node == rooted.size()) return {};
    // This node may only hang from the cycle. So many steps up must end inside it.
    for (std::size_t step = 0; step < rooted.size(); ++step) node = model.nodes[node].parent;
    return fail("nodes[{}]: it is its own ancestor, so the nodes form a cycle", node);
}

}  // namespace

Result<> check_model(const ModelData& model, ModelScans scans) {
    Checker checker{model, scans};
    checker.each("primitives", model.primitives);
    checker.each("materials", model.materials);
    checker.each("images", model.images);
    checker.each("meshes", model.meshes);
    checker.each("nodes", model.nodes);
    checker.each("scenes", model.scenes);
    checker.each("skins", model.skins);
    checker.each("factors", model.factors);
    checker.each("animations", model.animations);
    if (!checker.result) return checker.result;
    if (!model.scenes.empty() && model.default_scene >= model.scenes.size()) {
        return fail("the default scene {} is out of range, since there are {}", model.default_scene,
                    model.scenes.size());
    }
    return check_cycles(model);
}

}  // namespace tactus::detail
