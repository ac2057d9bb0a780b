#include "art/formats.hpp"

#include <algorithm>
#include <cmath>

namespace art {
using namespace tactus;
namespace {

template <class... Values>
std::string bytes_of(const Values&... values) {
    std::string bytes;
    (bytes.append(reinterpret_cast<const char*>(&values), sizeof values), ...);
    return bytes;
}

std::uint32_t size_of(const std::string& bytes) { return static_cast<std::uint32_t>(bytes.size()); }

/// The items of a JSON array.
struct List {
    std::string items;
    std::uint32_t count = 0;

    std::uint32_t add(const std::string& item) {
        items += (count == 0 ? "" : ",") + item;
        return count++;
    }
    /// glTF allows no empty arrays.
    std::string member(std::string_view name) const { return count == 0 ? "" : text(R"(,"{}":[{}])", name, items); }
};

std::string numbers(Vec3 v) { return text("[{},{},{}]", v.x, v.y, v.z); }

class Gltf {
public:
    explicit Gltf(const ModelData& model) {
        for (const MaterialData& material : model.materials) add_material(material);
        for (const MeshData& mesh : model.meshes) {
            List primitives;
            for (const std::uint32_t index : mesh.primitives) primitives.add(primitive(model.primitives[index]));
            meshes_.add(text(R"({{"primitives":[{}]}})", primitives.items));
        }
        for (std::uint32_t index = 0; index < model.nodes.size(); ++index) add_node(model.nodes, index);
        for (const AnimationData& clip : model.animations) add_clip(clip);
    }

    std::string json() const {
        return text(R"({{"asset":{{"version":"2.0","generator":"Tactus"}},"scene":0,"scenes":[{{"nodes":[{}]}}],)"
                    R"("buffers":[{{"byteLength":{}}}]{}}})",
                    roots_.items, binary.size(),
                    views_.member("bufferViews") + accessors_.member("accessors") + materials_.member("materials") +
                        meshes_.member("meshes") + nodes_.member("nodes") + clips_.member("animations") +
                        extensions_.member("extensionsUsed"));
    }

    std::string binary;

private:
    static constexpr int u16 = 5123, u32 = 5125, f32 = 5126;

    template <class T>
    std::uint32_t accessor(const std::vector<T>& values, int component, std::string_view type,
                           const std::string& more = "", std::size_t values_each = 1) {
        const std::size_t size = values.size() * sizeof(T);
        const std::uint32_t view =
            views_.add(text(R"({{"buffer":0,"byteOffset":{},"byteLength":{}}})", binary.size(), size));
        binary.append(reinterpret_cast<const char*>(values.data()), size);
        return accessors_.add(text(R"({{"bufferView":{},"componentType":{},"count":{},"type":"{}"{}}})", view,
                                   component, values.size() / values_each, type, more));
    }

    void add_material(const MaterialData& material) {
        const Vec4 colour = material.base_colour;
        // The factor may not pass 1, so the rest goes into an extension.
        const float strength = std::max({1.0F, material.emissive.r, material.emissive.g, material.emissive.b});
        std::string extension;
        if (strength > 1) {
            extension =
                text(R"(,"extensions":{{"KHR_materials_emissive_strength":{{"emissiveStrength":{}}}}})", strength);
            if (extensions_.count == 0) extensions_.add(R"("KHR_materials_emissive_strength")");
        }
        materials_.add(text(R"({{"pbrMetallicRoughness":{{"baseColorFactor":[{},{},{},1],"metallicFactor":{},)"
                            R"("roughnessFactor":{}}},"emissiveFactor":{}{}}})",
                            colour.r, colour.g, colour.b, material.metallic, material.roughness,
                            numbers(material.emissive / strength), extension));
    }

    std::string primitive(const PrimitiveData& data) {
        std::vector<Vec3> positions, normals;
        std::vector<glm::u16vec4> colours;
        Bounds bounds;
        for (const Vertex& vertex : data.vertices) {
            positions.push_back(vertex.position);
            normals.push_back(vertex.normal);
            colours.push_back(vertex.colour);
            bounds.include(vertex.position);
        }
        const std::uint32_t position =
            accessor(positions, f32, "VEC3", text(R"(,"min":{},"max":{})", numbers(bounds.min), numbers(bounds.max)));
        const std::uint32_t normal = accessor(normals, f32, "VEC3");
        const std::uint32_t colour = accessor(colours, u16, "VEC4", R"(,"normalized":true)");
        return text(R"({{"attributes":{{"POSITION":{},"NORMAL":{},"COLOR_0":{}}},"indices":{},"material":{}}})",
                    position, normal, colour, accessor(data.indices, u32, "SCALAR"), data.material);
    }

    void add_node(const std::vector<NodeData>& all, std::uint32_t index) {
        const NodeData& node = all[index];
        List children;
        for (std::size_t other = 0; other < all.size(); ++other) {
            if (all[other].parent == index) children.add(std::to_string(other));
        }
        if (node.parent == no_index) roots_.add(std::to_string(index));
        const Quat turn = node.rotation;
        nodes_.add(text(R"({{"name":"{}","translation":{},"rotation":[{},{},{},{}],"scale":{}{}{}}})", node.name,
                        numbers(node.translation), turn.x, turn.y, turn.z, turn.w, numbers(node.scale),
                        node.mesh == no_index ? "" : text(R"(,"mesh":{})", node.mesh), children.member("children")));
    }

    void add_clip(const AnimationData& clip) {
        constexpr std::string_view properties[] = {"translation", "rotation", "scale"};
        List samplers, channels;
        for (const AnimationChannel& channel : clip.channels) {
            const AnimationCurve& curve = clip.curves[channel.curve];
            const std::size_t width = curve.values.size() / curve.times.size();
            const std::uint32_t times = accessor(
                curve.times, f32, "SCALAR", text(R"(,"min":[{}],"max":[{}])", curve.times.front(), curve.times.back()));
            const std::uint32_t values = accessor(curve.values, f32, text("VEC{}", width), "", width);
            channels.add(text(R"({{"sampler":{},"target":{{"node":{},"path":"{}"}}}})",
                              samplers.add(text(R"({{"input":{},"output":{}}})", times, values)), channel.node,
                              properties[static_cast<int>(channel.property)]));
        }
        clips_.add(text(R"({{"name":"{}"{}{}}})", clip.name, samplers.member("samplers"), channels.member("channels")));
    }

    List views_, accessors_, materials_, meshes_, nodes_, roots_, clips_, extensions_;
};

}  // namespace

std::string glb(const ModelData& model) {
    const Gltf gltf(model);
    std::string json = gltf.json();
    json.resize((json.size() + 3) / 4 * 4, ' ');
    const std::string chunks =
        bytes_of(size_of(json)) + "JSON" + json + bytes_of(size_of(gltf.binary)) + "BIN" + '\0' + gltf.binary;
    return "glTF" + bytes_of(std::uint32_t{2}, 12 + size_of(chunks)) + chunks;
}

std::string wav(const SoundData& sound) {
    std::string samples;
    for (const float sample : sound.samples)
        samples += bytes_of(static_cast<std::int16_t>(std::lround(std::clamp(sample, -1.0F, 1.0F) * 32767)));
    const auto channels = static_cast<std::uint16_t>(sound.channels), frame = static_cast<std::uint16_t>(2 * channels);
    const std::string format =
        bytes_of(std::uint16_t{1}, channels, sound.sample_rate, sound.sample_rate * frame, frame, std::uint16_t{16});
    const std::string body =
        "WAVEfmt " + bytes_of(size_of(format)) + format + "data" + bytes_of(size_of(samples)) + samples;
    return "RIFF" + bytes_of(size_of(body)) + body;
}

}  // namespace art
