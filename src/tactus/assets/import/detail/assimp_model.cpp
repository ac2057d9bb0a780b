#include <assimp/Importer.hpp>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/commonMetaData.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>

#include <tactus/assets/import/detail/assimp_scene.hpp>

namespace tactus::importer {
namespace {

/// What Assimp knows the model's file as. Its ending picks the reader, so that no other sees the file.
constexpr std::string_view stand_in_name = "tactus-model.";

/// Assimp opens no file but through this.
class SourceFiles final : public Assimp::IOSystem {
public:
    SourceFiles(std::string name, std::span<const std::uint8_t> file, ImportSource& source)
        : name_(std::move(name)), file_(file), source_(source) {}

    // NOLINTBEGIN(readability-identifier-naming): Assimp chooses the names
    /// Only opening a file finds out, and Assimp then tries no other spellings.
    bool Exists(const char* /*path*/) const override { return true; }
    char getOsSeparator() const override { return '/'; }
    void Close(Assimp::IOStream* stream) override { delete stream; }
    Assimp::IOStream* Open(const char* path, const char* /*mode*/) override {
        if (path == name_) return new Assimp::MemoryIOStream(file_.data(), file_.size());
        if (std::string_view(path).contains(stand_in_name)) return nullptr;
        const auto [known, added] = beside_.try_emplace(path);
        if (added) known->second = find_beside(source_, path);
        if (added && !known->second) source_.note(text("passed over {}, which was not found", quote(path)));
        return known->second ? new Assimp::MemoryIOStream(known->second->data(), known->second->size()) : nullptr;
    }
    // NOLINTEND(readability-identifier-naming)

private:
    std::string name_;
    std::span<const std::uint8_t> file_;
    ImportSource& source_;
    std::map<std::string, std::optional<Bytes>> beside_;
};

std::string_view opening_of(std::span<const std::uint8_t> file) {
    const std::string_view start = as_text(file).substr(0, 64 << 10);
    return start.substr(start.starts_with("\xEF\xBB\xBF") ? 3 : 0);
}

/// OBJ has no unit, but Maya names one in a comment.
float metres_per_obj_unit(std::string_view start) {
    for (const auto& [name, metres] :
         {std::pair{"centimeters", 0.01F}, {"millimeters", 0.001F}, {"inches", 0.0254F}, {"feet", 0.3048F}}) {
        if (start.contains(text("# This file uses {} as units", name))) return metres;
    }
    return 1;
}

template <class Value>
Value fbx_setting(const aiScene& scene, const std::string& name, Value value) {
    if (scene.mMetaData) scene.mMetaData->Get(name, value);
    return value;
}

/// From the file's axes to ours. It may mirror.
aiMatrix4x4 fbx_axes(const aiScene& scene) {
    aiMatrix4x4 axes;
    for (std::int32_t row = 0; const std::string name : {"CoordAxis", "UpAxis", "FrontAxis"}) {
        const std::int32_t axis = fbx_setting(scene, name, row);
        const float sign = fbx_setting(scene, name + "Sign", std::int32_t{1}) < 0 ? -1 : 1;
        for (std::int32_t column = 0; column < 3; ++column) axes[row][column] = column == axis ? sign : 0;
        ++row;
    }
    return axes.Determinant() != 0 ? axes : aiMatrix4x4();
}

/// Blender leaves its lengths in metres, and makes up for the file's unit by scaling the topmost nodes.
bool scales_back_to_metres(const aiNode& root, float metres_per_unit) {
    return std::ranges::any_of(std::span(root.mChildren, root.mNumChildren), [&](const aiNode* child) {
        const aiMatrix4x4& place = child->mTransformation;
        return std::abs(aiVector3D(place.a1, place.b1, place.c1).Length() * metres_per_unit - 1) < 1e-3F;
    });
}

NodeData node_at(const aiMatrix4x4& place, float length_scale) {
    aiVector3D scale, translation;
    aiQuaternion rotation;
    place.Decompose(scale, rotation, translation);
    return {.translation = finite_vector(translation * length_scale),
            .rotation = unit_rotation(rotation),
            .scale = finite_vector(scale)};
}

/// The root turns the file's axes into ours.
void convert_nodes(AssimpScene& from, float metres_per_unit) {
    const aiNode& root = *from.scene.mRootNode;
    from.length_scale = scales_back_to_metres(root, metres_per_unit) ? 1 : metres_per_unit;
    from.nodes = {&root};
    from.model.nodes = {node_at(from.format == AssimpFormat::fbx ? fbx_axes(from.scene) : aiMatrix4x4(), 1)};
    from.model.nodes[0].scale *= metres_per_unit / from.length_scale;
    for (std::uint32_t parent = 0; parent < from.nodes.size(); ++parent) {
        for (const aiNode* child : std::span(from.nodes[parent]->mChildren, from.nodes[parent]->mNumChildren)) {
            NodeData& node = from.model.nodes.emplace_back(node_at(child->mTransformation, from.length_scale));
            node.name = view_of(child->mName);
            node.parent = parent;
            from.nodes_by_name.emplace(node.name, static_cast<std::uint32_t>(from.nodes.size()));
            from.nodes.push_back(child);
        }
    }
}

}  // namespace

std::optional<Bytes> find_beside(ImportSource& source, std::string path) {
    std::ranges::replace(path, '\\', '/');
    const std::string name = path.substr(path.rfind('/') + 1);
    const bool has_folder = path != name && !path.starts_with('/') && !path.contains(':');
    for (const std::string& place : {has_folder ? path : "", name, "textures/" + name, "Textures/" + name}) {
        if (place.empty() || name.empty()) continue;
        if (Result<Bytes> bytes = source.read_beside(place)) return std::move(*bytes);
    }
    return std::nullopt;
}

std::optional<AssimpFormat> assimp_format_of(std::span<const std::uint8_t> file) {
    std::string_view start = opening_of(file);
    if (start.starts_with("Kaydara FBX Binary")) return AssimpFormat::fbx;
    // The first word that is not in a comment tells.
    for (;;) {
        start.remove_prefix(std::min(start.find_first_not_of(" \t\r\n"), start.size()));
        if (!start.starts_with('#') && !start.starts_with(';')) break;
        start.remove_prefix(std::min(start.find_first_of("\r\n"), start.size()));
    }
    if (start.starts_with("FBXHeaderExtension:")) return AssimpFormat::fbx;
    constexpr std::string_view statements[]{"v", "vt", "vn", "o", "g", "s", "mtllib", "usemtl"};
    if (std::ranges::contains(statements, start.substr(0, start.find_first_of(" \t\r\n")))) return AssimpFormat::obj;
    return std::nullopt;
}

ModelData read_with_assimp(std::span<const std::uint8_t> file, AssimpFormat format, ImportSource& source) {
    const bool is_fbx = format == AssimpFormat::fbx;
    const std::string name = text("{}{}", stand_in_name, is_fbx ? "fbx" : "obj");
    Assimp::Importer assimp;
    assimp.SetIOHandler(new SourceFiles(name, file, source));
    assimp.SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, false);
    assimp.SetPropertyBool(AI_CONFIG_IMPORT_FBX_IGNORE_UP_DIRECTION, true);
    assimp.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    const aiScene* scene = assimp.ReadFile(name, aiProcess_Triangulate | aiProcess_SortByPType);
    // `finish_model` joins the vertices of all meshes but those with morph targets.
    const auto morphs = [](const aiMesh* mesh) { return mesh->mNumAnimMeshes > 0; };
    if (scene && std::ranges::any_of(std::span(scene->mMeshes, scene->mNumMeshes), morphs))
        scene = assimp.ApplyPostProcessing(aiProcess_JoinIdenticalVertices);
    if (!scene || !scene->mRootNode)
        refuse("the {} cannot be read: {}", is_fbx ? "FBX" : "OBJ", quote(assimp.GetErrorString()));

    const aiString generator = fbx_setting(*scene, AI_METADATA_SOURCE_GENERATOR, aiString());
    AssimpScene from{*scene, format, source,
                     view_of(generator).contains("Blender") || opening_of(file).starts_with("# Blender")};
    from.geometry.earn(file.size());
    from.pixels.earn(file.size());
    const float unit =
        is_fbx ? fbx_setting(*scene, "UnitScaleFactor", 1.0F) / 100 : metres_per_obj_unit(opening_of(file));
    if (!(unit >= 1e-9F && unit <= 1e9F)) refuse("its unit of {} m is out of range", unit);
    convert_materials(from);
    convert_nodes(from, unit);
    convert_meshes(from);
    convert_clips(from);
    if (scene->HasLights() || scene->HasCameras()) source.note("passed over its lights and cameras");
    return std::move(from.model);
}

}  // namespace tactus::importer
