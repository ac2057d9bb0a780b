#include <tactus/assets/import/detail/assimp_scene.hpp>

namespace tactus::importer {
namespace {

glm::u16vec4 linear_vertex_colour(const aiColor4D& colour) {
    Vec4 value{colour.r, colour.g, colour.b, colour.a};
    for (int c = 0; c < 4; ++c) {
        const float code = value[c] > 0 ? std::min(value[c], 1.0F) : 0;
        value[c] = c == 3 ? code : code <= 0.04045F ? code / 12.92F : std::pow((code + 0.055F) / 1.055F, 2.4F);
    }
    return {value * 65535.0F + 0.5F};
}

Vec3 plain_vector(const aiVector3D& vector) { return {vector.x, vector.y, vector.z}; }

void convert_vertices(const AssimpScene& from, const aiMesh& mesh, PrimitiveData& primitive) {
    // Beside a texture they are mostly masks for a shader that the file does not have.
    const bool coloured = mesh.HasVertexColors(0) && !from.model.material_of(primitive).base_colour_texture;
    primitive.vertices.resize(mesh.mNumVertices);
    for (std::size_t i = 0; Vertex& vertex : primitive.vertices) {
        const auto uv = [&](unsigned set) {
            return mesh.HasTextureCoords(set) ? Vec2{mesh.mTextureCoords[set][i].x, 1 - mesh.mTextureCoords[set][i].y}
                                              : Vec2{0};
        };
        vertex = {.position = plain_vector(mesh.mVertices[i]) * from.length_scale, .uv = uv(0), .uv1 = uv(1)};
        if (mesh.HasNormals()) vertex.normal = plain_vector(mesh.mNormals[i]);
        if (coloured) vertex.colour = linear_vertex_colour(mesh.mColors[0][i]);
        ++i;
    }
    for (const aiAnimMesh* shape : std::span(mesh.mAnimMeshes, mesh.mNumAnimMeshes)) {
        MorphTarget& target = primitive.morph_targets.emplace_back();
        for (std::size_t i = 0; i < mesh.mNumVertices && shape->mNumVertices == mesh.mNumVertices; ++i) {
            if (shape->HasPositions())
                target.positions.push_back(plain_vector(shape->mVertices[i] - mesh.mVertices[i]) * from.length_scale);
            if (shape->HasNormals() && mesh.HasNormals())
                target.normals.push_back(plain_vector(shape->mNormals[i] - mesh.mNormals[i]));
        }
    }
}

/// The one skin of a node, for all its meshes, which each have bones of their own in Assimp.
class SkinMaker {
public:
    SkinMaker(const AssimpScene& from, std::uint32_t node) : from_(from), node_(node) {}

    SkinData skin;

    std::vector<JointWeights> weights_of(const aiMesh& mesh) {
        std::vector<JointWeights> all(mesh.mNumVertices, {.weights = Vec4{0}});
        for (const aiBone* bone : std::span(mesh.mBones, mesh.mNumBones)) {
            const std::uint32_t node = from_.node_called(view_of(bone->mName));
            if (node == no_index) refuse("the bone {} has no node", quote(view_of(bone->mName)));
            const std::uint16_t joint = joint_for(node, bone->mOffsetMatrix);
            for (const aiVertexWeight& pull : std::span(bone->mWeights, bone->mNumWeights)) {
                if (pull.mVertexId < all.size())
                    keep_if_stronger(all[pull.mVertexId], joint, finite_number(pull.mWeight));
            }
        }
        for (JointWeights& vertex : all) {
            const float sum = glm::dot(vertex.weights, Vec4{1});
            // A vertex that no bone moves stays with its node.
            vertex = sum > 1e-9F ? JointWeights{vertex.joints, vertex.weights / sum}
                                 : JointWeights{{joint_for(node_, {}), 0, 0, 0}};
        }
        return all;
    }

private:
    static void keep_if_stronger(JointWeights& vertex, std::uint16_t joint, float weight) {
        for (int i = 0; i < 4; ++i) {
            if (weight <= vertex.weights[i]) continue;
            std::swap(weight, vertex.weights[i]);
            std::swap(joint, vertex.joints[i]);
        }
    }

    std::uint16_t joint_for(std::uint32_t node, const aiMatrix4x4& offset) {
        std::array<float, 12> rows{};
        for (unsigned i = 0; i < 12; ++i)
            rows[i] = finite_number(offset[i / 4][i % 4] * (i % 4 == 3 ? from_.length_scale : 1));
        const auto [known, added] = joints_.try_emplace({node, rows}, static_cast<std::uint16_t>(skin.joints.size()));
        if (!added) return known->second;
        if (skin.joints.size() > UINT16_MAX) refuse("a mesh has more than the limit of 65,536 bones");
        skin.joints.push_back(node);
        skin.inverse_binds.push_back(std::bit_cast<Affine>(rows));
        return known->second;
    }

    const AssimpScene& from_;
    std::uint32_t node_;
    std::map<std::pair<std::uint32_t, std::array<float, 12>>, std::uint16_t> joints_;
};

void convert_mesh(AssimpScene& from, std::uint32_t node, std::span<const unsigned> sources) {
    ModelData& model = from.model;
    model.nodes[node].mesh = static_cast<std::uint32_t>(model.meshes.size());
    MeshData& converted = model.meshes.emplace_back(MeshData{.name = model.nodes[node].name});
    SkinMaker bones(from, node);
    for (const unsigned index : sources) {
        if (index >= from.scene.mNumMeshes) refuse("it is damaged: a node has a mesh that is not there");
        const aiMesh& mesh = *from.scene.mMeshes[index];
        if (!mesh.HasPositions() || !mesh.HasFaces()) continue;
        from.geometry.spend_or_refuse(mesh.mNumVertices,
                                      sizeof(Vertex) + sizeof(JointWeights) + 2 * sizeof(Vec3) * mesh.mNumAnimMeshes);
        from.geometry.spend_or_refuse(mesh.mNumFaces, 3 * sizeof(std::uint32_t));
        const unsigned corners = std::clamp(mesh.mFaces[0].mNumIndices, 1U, 3U);
        PrimitiveData primitive{
            .topology = static_cast<Topology>(3 - corners),
            .material = mesh.mMaterialIndex < model.materials.size() ? mesh.mMaterialIndex : no_index};
        for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
            if (face.mNumIndices == corners)
                primitive.indices.insert(primitive.indices.end(), face.mIndices, face.mIndices + corners);
        }
        convert_vertices(from, mesh, primitive);
        if (mesh.HasBones()) primitive.joint_weights = bones.weights_of(mesh);
        converted.morph_weights.resize(std::max<std::size_t>(converted.morph_weights.size(), mesh.mNumAnimMeshes));
        converted.primitives.push_back(static_cast<std::uint32_t>(model.primitives.size()));
        model.primitives.push_back(std::move(primitive));
    }
    if (bones.skin.joints.empty()) return;
    model.nodes[node].skin = static_cast<std::uint32_t>(model.skins.size());
    model.skins.push_back(std::move(bones.skin));
}

}  // namespace

void convert_meshes(AssimpScene& from) {
    std::map<std::vector<unsigned>, std::uint32_t> unskinned;
    for (std::uint32_t index = 0; index < from.nodes.size(); ++index) {
        std::vector<unsigned> sources(from.nodes[index]->mMeshes,
                                      from.nodes[index]->mMeshes + from.nodes[index]->mNumMeshes);
        if (sources.empty()) continue;
        NodeData& node = from.model.nodes[index];
        if (const auto known = unskinned.find(sources); known != unskinned.end()) {
            node.mesh = known->second;
            continue;
        }
        convert_mesh(from, index, sources);
        if (node.skin == no_index) unskinned.emplace(std::move(sources), node.mesh);
    }
}

}  // namespace tactus::importer
