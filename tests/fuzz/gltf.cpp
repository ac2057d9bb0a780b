#include "gltf.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

#include <tactus/assets/detail/geometry.hpp>
#include <tactus/assets/import/import.hpp>

#include "assets/gltf_builder.hpp"
#include "target.hpp"

namespace tactus::fuzz {
namespace {

/// Every file beside the model holds one triangle.
struct TriangleFolder : ImportSource {
    Result<Bytes> read_beside(std::string_view) override {
        const std::string bytes = tests::GltfBuilder().triangle().binary;
        return Bytes(bytes.begin(), bytes.end());
    }
    void note(std::string) override {}
};

template <class Floats>
bool all_finite(const Floats& value) {
    const std::span numbers(reinterpret_cast<const float*>(&value), sizeof value / sizeof(float));
    return std::ranges::all_of(numbers, [](float number) { return std::isfinite(number); });
}

/// What was imported will be cooked, and a pack must not then refuse it.
void require_fit_for_a_pack(ModelData model) {
    require_usable(model);
    std::size_t stored = 0;
    for (const MeshData& mesh : model.meshes) stored += mesh.primitives.size();
    model.primitives.resize(stored);
    if (const Result<> checked = detail::check_cooked_model(model); !checked) misuse("{}", checked.error().message);
}

Result<> import_gltf(std::string_view file) {
    TriangleFolder folder;
    return standard_importers()
        .model({reinterpret_cast<const std::uint8_t*>(file.data()), file.size()}, folder)
        .transform(require_fit_for_a_pack);
}

/// libpng gives up at a chunk whose CRC is wrong.
void mend_png_checksums(std::string& bytes) {
    for (std::size_t at = bytes.find("\x89PNG"); at < bytes.size(); at = bytes.find("\x89PNG", at)) {
        for (at += 8; at + 12 <= bytes.size();) {
            std::uint32_t size = 0, crc = ~0U;
            std::memcpy(&size, &bytes[at], 4);
            size = std::byteswap(size);
            if (size > bytes.size() - at - 12) break;
            const std::string_view chunk = std::string_view(bytes).substr(at + 4, size + 4);
            for (const char byte : chunk) {
                crc ^= static_cast<std::uint8_t>(byte);
                for (int bit = 0; bit < 8; ++bit) crc = (crc >> 1) ^ (crc & 1 ? 0xEDB88320 : 0);
            }
            crc = std::byteswap(~crc);
            std::memcpy(&bytes[at + 8 + size], &crc, 4);
            at += 12 + size;
            if (chunk.starts_with("IEND")) break;
        }
    }
}

void mutate_gltf(std::string& file, Dice& dice) {
    if (dice.one_in(50)) return dice.scramble(file);
    if (!file.starts_with("glTF") || file.size() < 20) return mutate_json(file, dice);
    std::uint32_t json_size = 0;
    std::memcpy(&json_size, &file[12], 4);
    std::string json = file.substr(20, json_size), binary = file.substr(std::min(file.size(), 28 + json.size()));
    if (binary.empty() || !dice.one_in(3)) {
        mutate_json(json, dice);
    } else {
        scramble_in_place(binary, dice);
        mend_png_checksums(binary);
    }
    file = tests::glb_of(json, binary);
}

}  // namespace

void require_usable(const ModelData& model) {
    const auto names_one_of = [](std::uint32_t index, const auto& list) {
        return index == no_index || index < list.size();
    };
    for (const PrimitiveData& primitive : model.primitives) {
        const std::size_t vertices = primitive.vertices.size();
        require(std::ranges::all_of(primitive.indices, [&](std::uint32_t index) { return index < vertices; }));
        for (const DetailLevel& level : primitive.levels) {
            require(std::size_t{level.first_index} + level.index_count <= primitive.indices.size());
            require(level.error >= 0);
        }
        for (const Vertex& vertex : primitive.vertices) {
            require(all_finite(vertex.position) && all_finite(vertex.normal) && all_finite(vertex.tangent));
            require(all_finite(vertex.uv) && all_finite(vertex.uv1));
        }
        require(names_one_of(primitive.material, model.materials));
        require(primitive.joint_weights.empty() || primitive.joint_weights.size() == vertices);
        for (const JointWeights& joints : primitive.joint_weights) require(all_finite(joints.weights));
        for (const MorphTarget& target : primitive.morph_targets) {
            for (const auto* offsets : {&target.positions, &target.normals, &target.tangents}) {
                require(offsets->empty() || offsets->size() == vertices);
                require(std::ranges::all_of(*offsets, all_finite<Vec3>));
            }
        }
    }
    require(model.parents_first().size() == model.nodes.size());
    for (const NodeData& node : model.nodes) {
        require(names_one_of(node.mesh, model.meshes) && names_one_of(node.skin, model.skins));
        require(names_one_of(node.camera, model.cameras) && names_one_of(node.light, model.lights));
        require(all_finite(node.translation) && all_finite(node.rotation) && all_finite(node.scale));
        require(std::ranges::all_of(node.instances, all_finite<Affine>));
    }
    for (const SkinData& skin : model.skins) {
        require(skin.inverse_binds.size() == skin.joints.size());
        for (const std::uint32_t joint : skin.joints) require(joint < model.nodes.size());
    }
    for (const AnimationData& clip : model.animations) {
        for (const AnimationCurve& curve : clip.curves) require(std::ranges::is_sorted(curve.times));
        for (const AnimationChannel& channel : clip.channels) {
            require(channel.node < model.nodes.size() && channel.curve < clip.curves.size());
        }
    }
    for (const ModelPart& part : model.parts) {
        require(part.primitive < model.primitives.size() && part.node < model.nodes.size());
        require(!model.primitives[part.primitive].levels.empty() && all_finite(part.transform));
    }
    require(model.parts.empty() || all_finite(model.bounds));
}

Target gltf() { return {import_gltf, gltf_seeds, mutate_gltf}; }

}  // namespace tactus::fuzz
