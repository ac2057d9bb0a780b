#include <cmath>
#include <optional>

#include <glm/gtc/quaternion.hpp>

#include <tactus/assets/detail/geometry.hpp>
#include <tactus/assets/import/detail/gltf.hpp>

namespace tactus::importer {
namespace {

/// In doubles, which hold the square of any float.
Quat unit_rotation(Vec4 xyzw) { return Quat(glm::normalize(glm::dquat{xyzw.w, xyzw.x, xyzw.y, xyzw.z})); }

/// Returns false if the matrix shears, which translation, rotation and scale cannot express.
bool decompose(const Json& source, NodeData& node) {
    const std::vector<float> numbers = source.numbers();
    if (numbers.size() != 16) source.refuse("it must have 16 numbers");
    const auto column = [&](std::size_t i) { return Vec3{numbers[i * 4], numbers[i * 4 + 1], numbers[i * 4 + 2]}; };
    // The axes are built from the longest column, since a scale of zero leaves the others without a direction.
    int first = 0;
    for (int i = 1; i < 3; ++i) first = glm::length(column(i)) > glm::length(column(first)) ? i : first;
    const int second = (first + 1) % 3, third = (first + 2) % 3;
    glm::mat3 axes{1};
    const Vec3 along = axes[first] = detail::direction_or(column(first), axes[first]);
    const Vec3 any_across = glm::normalize(glm::cross(along, std::abs(along.x) < 0.9F ? Vec3{1, 0, 0} : Vec3{0, 1, 0}));
    axes[second] = detail::direction_or(glm::cross(glm::cross(along, column(second)), along),
                                        detail::direction_or(glm::cross(column(third), along), any_across));
    axes[third] = glm::cross(along, axes[second]);
    node.translation = column(3);
    node.rotation = glm::normalize(glm::quat_cast(axes));
    bool exact = true;
    for (int i = 0; i < 3; ++i) {
        node.scale[i] = glm::dot(column(i), axes[i]);
        if (!std::isfinite(node.scale[i])) source.refuse("its scale is beyond the range of numbers");
        exact = exact && glm::distance(axes[i] * node.scale[i], column(i)) <= 0.01F * glm::length(column(first));
    }
    return exact;
}

std::vector<Affine> read_instances(GltfFile& file, const Json& attributes) {
    std::optional<std::uint32_t> count;
    const auto attribute = [&](std::string_view name, std::string_view type) -> std::optional<Accessor> {
        if (!attributes[name]) return std::nullopt;
        const Accessor accessor = file.accessor(attributes[name], {type});
        if (count && accessor.count != *count) {
            attributes[name].refuse("it has {} elements, and another attribute has {}", accessor.count, *count);
        }
        count = accessor.count;
        return accessor;
    };
    const std::optional translations = attribute("TRANSLATION", "VEC3"), rotations = attribute("ROTATION", "VEC4"),
                        scales = attribute("SCALE", "VEC3");
    file.spend(attributes, count.value_or(0), sizeof(Affine) + sizeof(ModelPart));
    std::vector<Affine> instances(count.value_or(0));
    for (std::size_t i = 0; i < instances.size(); ++i) {
        instances[i] = Affine::from_parts(translations ? translations->vector(i) : Vec4{0},
                                          unit_rotation(rotations ? rotations->vector(i) : Vec4{0, 0, 0, 1}),
                                          scales ? scales->vector(i) : Vec4{1});
    }
    return instances;
}

void read_camera(const Json& source, CameraData& camera) {
    camera.orthographic = source["type"].choice({"perspective", "orthographic"}) == 1;
    const Json lens = source[source["type"].string()];
    camera.near_plane = lens["znear"].number();
    if (camera.orthographic) {
        camera.half_size = {lens["xmag"].number(), lens["ymag"].number()};
        camera.far_plane = lens["zfar"].number();
    } else {
        camera.vertical_fov = lens["yfov"].number();
        camera.aspect = lens["aspectRatio"].number(0);
        camera.far_plane = lens["zfar"].number(camera.far_plane);
    }
}

void read_light(const Json& source, LightData& light) {
    light.kind = static_cast<LightData::Kind>(source["type"].choice({"directional", "point", "spot"}));
    light.colour = source["color"].vector(light.colour);
    light.intensity = source["intensity"].number(light.intensity);
    light.range = source["range"].number(light.range);
    light.inner_angle = source["spot"]["innerConeAngle"].number(light.inner_angle);
    light.outer_angle = source["spot"]["outerConeAngle"].number(light.outer_angle);
}

void read_nodes(GltfFile& file, const Json& lights, ModelData& model) {
    const Json nodes = file.root["nodes"];
    const auto optional_index = [](const Json& index, const Json& list) {
        return index ? index.index_in(list) : no_index;
    };
    bool sheared = false;
    for (const Json& source : nodes.items()) {
        NodeData& node = add_named(file, model.nodes, source);
        node.translation = source["translation"].vector(node.translation);
        node.rotation = unit_rotation(source["rotation"].vector(Vec4{0, 0, 0, 1}));
        node.scale = source["scale"].vector(node.scale);
        if (source["matrix"] && !decompose(source["matrix"], node)) sheared = true;
        node.mesh = optional_index(source["mesh"], file.root["meshes"]);
        node.skin = optional_index(source["skin"], file.root["skins"]);
        node.camera = optional_index(source["camera"], file.root["cameras"]);
        node.light = optional_index(source.extension("KHR_lights_punctual")["light"], lights);
        const Json visible = source.extension("KHR_node_visibility")["visible"];
        node.visible = !visible || visible.flag();
        node.morph_weights = source["weights"].numbers();
        node.instances = read_instances(file, source.extension("EXT_mesh_gpu_instancing")["attributes"]);
    }
    if (sheared) file.note("passed over the shear in a node's matrix, which glTF does not allow");
    for (std::uint32_t parent = 0; parent < nodes.size(); ++parent) {
        for (const Json& reference : nodes.at(parent)["children"].items()) {
            NodeData& child = model.nodes[reference.index_in(nodes)];
            if (child.parent != no_index && child.parent != parent) {
                reference.refuse(
                    "node {} is already a child of node {}; a node has one parent, and no cycle is allowed",
                    reference.whole(), child.parent);
            }
            child.parent = parent;
        }
    }
}

}  // namespace

void read_scenes(GltfFile& file, ModelData& model) {
    const Json lights = file.root.extension("KHR_lights_punctual")["lights"];
    for (const Json& source : file.root["cameras"].items()) read_camera(source, add_named(file, model.cameras, source));
    for (const Json& source : lights.items()) read_light(source, add_named(file, model.lights, source));
    read_nodes(file, lights, model);
    for (const Json& source : file.root["scenes"].items()) {
        SceneData& scene = add_named(file, model.scenes, source);
        for (const Json& root : source["nodes"].items()) scene.roots.push_back(root.index_in(file.root["nodes"]));
    }
    if (!model.scenes.empty() && file.root["scene"])
        model.default_scene = file.root["scene"].index_in(file.root["scenes"]);
}

}  // namespace tactus::importer
