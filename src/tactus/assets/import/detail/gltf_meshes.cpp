#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>

#include <tactus/assets/import/detail/draco_mesh.hpp>
#include <tactus/assets/import/detail/gltf.hpp>

namespace tactus::importer {
namespace {

enum class DrawMode { points, lines, line_loop, line_strip, triangles, triangle_strip, triangle_fan };

/// Indices left over at the end are dropped, as a GPU drops them.
std::vector<std::uint32_t> as_list(std::vector<std::uint32_t> run, DrawMode mode) {
    std::vector<std::uint32_t> list;
    const std::size_t count = run.size();
    switch (mode) {
        case DrawMode::points: return run;
        case DrawMode::lines: run.resize(count - count % 2); return run;
        case DrawMode::triangles: run.resize(count - count % 3); return run;
        case DrawMode::line_loop:
        case DrawMode::line_strip:
            for (std::size_t i = 0; i + 1 < count; ++i) list.insert(list.end(), {run[i], run[i + 1]});
            if (mode == DrawMode::line_loop && count > 1) list.insert(list.end(), {run.back(), run.front()});
            break;
        case DrawMode::triangle_strip:
            for (std::size_t i = 0; i + 2 < count; ++i) {
                list.insert(list.end(), {run[i], run[i + 1 + i % 2], run[i + 2 - i % 2]});
            }
            break;
        case DrawMode::triangle_fan:
            for (std::size_t i = 0; i + 2 < count; ++i) list.insert(list.end(), {run[i + 1], run[i + 2], run[0]});
            break;
    }
    return list;
}

/// Turns NaN into 0.
float within(float value, float most) { return value > 0 ? std::min(value, most) : 0; }

class PrimitiveReader {
public:
    PrimitiveReader(GltfFile& file, const Json& source) : file_(file), source_(source) {}

    PrimitiveData read(const ModelData& model, std::span<const UvSets> uv_sets) {
        file_.spend(source_, 1, sizeof(PrimitiveData));
        if (source_["material"]) primitive_.material = source_["material"].index_in(file_.root["materials"]);
        read_variants(model);
        if (!source_["attributes"]) source_["attributes"].refuse("it is missing");
        // The specification says to skip a primitive without positions.
        if (!source_["attributes"]["POSITION"]) return std::move(primitive_);
        if (compressed_) draco_.emplace(file_, compressed_);
        const Accessor positions = *attribute("POSITION", {"VEC3"});
        element_count_ = positions.count;
        read_indices();

        const bool triangles = primitive_.topology == Topology::triangles;
        const bool flat = triangles && !source_["attributes"]["NORMAL"];
        const bool split =
            triangles && model.material_of(primitive_).normal_texture && !source_["attributes"]["TANGENT"];
        // Flat normals give every corner a vertex, and generated tangents may double the vertices.
        final_count_ = flat ? primitive_.indices.size() : elements_.size() * (split ? 2 : 1);
        final_count_ = std::max(final_count_, elements_.size());
        file_.spend(source_, final_count_, sizeof(Vertex));
        read_vertices(positions, primitive_.material == no_index ? UvSets{0, 1} : uv_sets[primitive_.material]);
        read_joints();
        for (const Json& target : source_["targets"].items()) {
            file_.spend(target, 1, sizeof(MorphTarget));
            primitive_.morph_targets.push_back(
                {offsets(target["POSITION"]), offsets(target["NORMAL"]), offsets(target["TANGENT"])});
        }
        return std::move(primitive_);
    }

private:
    void read_variants(const ModelData& model) {
        const Json variants = file_.root.extension("KHR_materials_variants")["variants"];
        for (const Json& mapping : source_.extension("KHR_materials_variants")["mappings"].items()) {
            if (primitive_.variant_materials.empty()) file_.spend(mapping, model.variants.size(), 4);
            primitive_.variant_materials.resize(model.variants.size(), primitive_.material);
            const std::uint32_t material = mapping["material"].index_in(file_.root["materials"]);
            for (const Json& variant : mapping["variants"].items())
                primitive_.variant_materials[variant.index_in(variants)] = material;
        }
    }

    Accessor checked(const Json& reference, const Accessor& accessor) const {
        if (element_count_ && accessor.count != *element_count_) {
            reference.refuse("it has {} elements, and POSITION has {}", accessor.count, *element_count_);
        }
        return accessor;
    }

    std::optional<Accessor> attribute(std::string_view name, std::initializer_list<std::string_view> types) {
        const Json reference = source_["attributes"][name], id = compressed_["attributes"][name];
        if (!reference) return std::nullopt;
        const Accessor declared = file_.accessor(reference, types);
        return checked(reference, id ? draco_->attribute(id, declared) : declared);
    }

    void read_indices() {
        const std::uint32_t code = source_["mode"].whole(4);
        if (code > 6) source_["mode"].refuse("{} is not a primitive mode", code);
        const DrawMode mode = draco_ ? DrawMode::triangles : static_cast<DrawMode>(code);
        primitive_.topology = mode == DrawMode::points     ? Topology::points
                              : mode < DrawMode::triangles ? Topology::lines
                                                           : Topology::triangles;
        // A strip triples when it becomes a list, and detail levels add to that.
        const std::size_t bytes_per_index = mode > DrawMode::triangles ? 24 : 8;
        std::vector<std::uint32_t> run;
        const Json reference = source_["indices"];
        if (draco_) {
            run = draco_->indices();
        } else if (reference) {
            const Accessor indices = file_.accessor(reference, {"SCALAR"});
            if (!indices.is_unsigned()) reference.refuse("indices must be unsigned integers");
            file_.spend(reference, indices.count, bytes_per_index);
            run.resize(indices.count);
            for (std::size_t i = 0; i < run.size(); ++i) run[i] = indices.whole(i);
        } else {
            file_.spend(source_, *element_count_, bytes_per_index + sizeof(Vertex));
            run.resize(*element_count_);
            std::iota(run.begin(), run.end(), 0U);
        }
        if (const auto bad = std::ranges::find_if(run, [&](auto index) { return index >= *element_count_; });
            bad != run.end()) {
            (draco_ ? compressed_ : reference)
                .refuse("index {} is out of range, since there are {} vertices", *bad, *element_count_);
        }
        primitive_.indices = as_list(std::move(run), mode);
        choose_elements();
    }

    /// Some exporters give every primitive the whole model's vertices. Reading only those used keeps that cheap.
    void choose_elements() {
        std::vector<std::uint32_t>& indices = primitive_.indices;
        if (*element_count_ <= indices.size()) {
            elements_.resize(*element_count_);
            std::iota(elements_.begin(), elements_.end(), 0U);
            return;
        }
        elements_ = indices;
        std::ranges::sort(elements_);
        elements_.erase(std::unique(elements_.begin(), elements_.end()), elements_.end());
        for (std::uint32_t& index : indices) {
            index = static_cast<std::uint32_t>(std::ranges::lower_bound(elements_, index) - elements_.begin());
        }
    }

    void read_vertices(const Accessor& positions, UvSets uv_sets) {
        const std::optional normals = attribute("NORMAL", {"VEC3"}), tangents = attribute("TANGENT", {"VEC4"}),
                            uvs = attribute(text("TEXCOORD_{}", uv_sets[0]), {"VEC2"}),
                            uvs1 = attribute(text("TEXCOORD_{}", uv_sets[1]), {"VEC2"}),
                            colours = attribute("COLOR_0", {"VEC3", "VEC4"});
        primitive_.vertices.reserve(elements_.size());
        for (const std::uint32_t element : elements_) {
            Vertex& vertex = primitive_.vertices.emplace_back(Vertex{positions.vector(element)});
            if (!std::isfinite(glm::length(vertex.position))) {
                source_["attributes"]["POSITION"].refuse("element {} is too large or not a number", element);
            }
            if (normals) vertex.normal = normals->vector(element);
            if (tangents) vertex.tangent = tangents->vector(element);
            if (uvs) vertex.uv = uvs->vector(element);
            if (uvs1) vertex.uv1 = uvs1->vector(element);
            if (!colours) continue;
            const Vec4 colour = colours->vector(element);
            for (int c = 0; c < 4; ++c)
                vertex.colour[c] = static_cast<std::uint16_t>(std::lround(within(colour[c], 1) * 65535));
        }
    }

    void read_joints() {
        std::vector<JointWeights>& kept = primitive_.joint_weights;
        for (int set = 0;; ++set) {
            const std::optional joints = attribute(text("JOINTS_{}", set), {"VEC4"}),
                                weights = attribute(text("WEIGHTS_{}", set), {"VEC4"});
            if (!joints || !weights) break;
            file_.spend(source_, final_count_, sizeof(JointWeights));
            kept.resize(elements_.size(), {.weights = Vec4{0}});
            for (std::size_t i = 0; i < kept.size(); ++i) {
                const Vec4 joint = joints->vector(elements_[i]), weight = weights->vector(elements_[i]);
                for (int j = 0; j < 4; ++j) {
                    int weakest = 0;
                    for (int k = 1; k < 4; ++k) weakest = kept[i].weights[k] < kept[i].weights[weakest] ? k : weakest;
                    if (!(weight[j] > kept[i].weights[weakest])) continue;
                    kept[i].weights[weakest] = within(weight[j], 65535);
                    kept[i].joints[weakest] = static_cast<std::uint16_t>(within(joint[j], 65535));
                }
            }
        }
        for (JointWeights& vertex : kept) {
            const float total = glm::dot(vertex.weights, Vec4{1});
            vertex.weights = total > 0 ? vertex.weights / total : Vec4{1, 0, 0, 0};
        }
    }

    std::vector<Vec3> offsets(const Json& reference) {
        if (!reference) return {};
        const Accessor accessor = checked(reference, file_.accessor(reference, {"VEC3", "VEC4"}));
        file_.spend(reference, final_count_, sizeof(Vec3));
        std::vector<Vec3> values;
        values.reserve(elements_.size());
        for (const std::uint32_t element : elements_) values.emplace_back(accessor.vector(element));
        return values;
    }

    GltfFile& file_;
    Json source_, compressed_ = source_.extension("KHR_draco_mesh_compression");
    std::optional<DracoMesh> draco_;
    PrimitiveData primitive_;
    /// Of every attribute, once the positions have been read.
    std::optional<std::uint32_t> element_count_;
    /// The element that each vertex is read from.
    std::vector<std::uint32_t> elements_;
    /// The most vertices that the finished primitive can have.
    std::size_t final_count_ = 0;
};

}  // namespace

void read_meshes(GltfFile& file, std::span<const UvSets> uv_sets, ModelData& model) {
    for (const Json& source : file.root["meshes"].items()) {
        MeshData& mesh = add_named(file, model.meshes, source);
        std::size_t targets = 0;
        for (const Json& primitive : source["primitives"].items()) {
            mesh.primitives.push_back(static_cast<std::uint32_t>(model.primitives.size()));
            model.primitives.push_back(PrimitiveReader(file, primitive).read(model, uv_sets));
            targets = std::max(targets, model.primitives.back().morph_targets.size());
        }
        mesh.morph_weights = source["weights"].numbers();
        mesh.morph_weights.resize(targets);
    }
}

}  // namespace tactus::importer
