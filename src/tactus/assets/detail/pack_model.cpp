// The layout of a model, stated once for reading and writing. What is quick to work out again, such as bounds and
// parts, is not stored, and so cannot be false.
#include <unordered_map>

#include <tactus/assets/detail/geometry.hpp>
#include <tactus/assets/detail/pack_format.hpp>

namespace tactus::detail {
namespace {

static_assert(sizeof(Vertex) == 64 && sizeof(JointWeights) == 24 && sizeof(Vec3) == 12 && sizeof(Affine) == 48);

template <class Io>
struct ModelLayout {
    Io& io;

    void vector(auto& value) {
        for (int i = 0; i < value.length(); ++i) io.finite(value[i]);
    }

    void primitive(auto& data) {
        io.records(data.vertices);
        io.records(data.indices);
        io.choice(data.topology, Topology::points);
        io.number(data.material);
        io.records(data.joint_weights);
        io.list(data.morph_targets, [&](auto& target) {
            io.records(target.positions);
            io.records(target.normals);
            io.records(target.tangents);
        });
        io.list(data.levels, [&](auto& level) {
            io.number(level.first_index);
            io.number(level.index_count);
            io.finite(level.error);
        });
        vector(data.centre);
    }

    void texture(auto& data) {
        io.number(data.image);
        io.number(data.uv_set);
        for (auto* filter : {&data.sampler.magnify, &data.sampler.minify, &data.sampler.between_mips}) {
            io.choice(*filter, SamplerData::Filter::linear);
        }
        io.choice(data.sampler.mips, true);
        for (auto* wrap : {&data.sampler.wrap_u, &data.sampler.wrap_v}) io.choice(*wrap, SamplerData::Wrap::clamp);
        for (auto& row : data.transform) vector(row);
    }

    void material(auto& data) {
        io.words(data.name);
        vector(data.base_colour);
        vector(data.emissive);
        for (auto* factor :
             {&data.metallic, &data.roughness, &data.normal_scale, &data.occlusion_strength, &data.alpha_cutoff}) {
            io.finite(*factor);
        }
        io.choice(data.alpha_mode, AlphaMode::blend);
        io.choice(data.double_sided, true);
        io.choice(data.unlit, true);
        for (auto* slot : {&data.base_colour_texture, &data.metallic_roughness_texture, &data.normal_texture,
                           &data.occlusion_texture, &data.emissive_texture}) {
            texture(*slot);
        }
    }

    void node(auto& data) {
        io.words(data.name);
        for (auto* index : {&data.parent, &data.mesh, &data.skin, &data.camera, &data.light}) io.number(*index);
        vector(data.translation);
        for (auto* part : {&data.rotation.x, &data.rotation.y, &data.rotation.z, &data.rotation.w}) io.finite(*part);
        vector(data.scale);
        io.records(data.morph_weights);
        io.records(data.instances);
    }

    void camera(auto& data) {
        io.words(data.name);
        io.choice(data.orthographic, true);
        for (auto* value : {&data.vertical_fov, &data.aspect, &data.near_plane}) io.finite(*value);
        vector(data.half_size);
        io.number(data.far_plane);
    }

    void light(auto& data) {
        io.words(data.name);
        io.choice(data.kind, LightData::Kind::spot);
        vector(data.colour);
        for (auto* value : {&data.intensity, &data.inner_angle, &data.outer_angle}) io.finite(*value);
        io.number(data.range);
    }

    void animation(auto& data) {
        io.words(data.name);
        io.finite(data.duration_seconds);
        io.list(data.curves, [&](auto& curve) {
            io.choice(curve.interpolation, AnimationCurve::Interpolation::cubic);
            io.records(curve.times);
            io.records(curve.values);
        });
        io.list(data.channels, [&](auto& channel) {
            io.number(channel.node);
            io.choice(channel.property, AnimationChannel::Property::visible);
            io.number(channel.curve);
        });
    }

    void model(auto& data) {
        io.list(data.primitives, [&](auto& item) { primitive(item); });
        io.list(data.materials, [&](auto& item) { material(item); });
        io.list(data.images, [&](auto& image) { io.choice(image.space, ColourSpace::linear); });
        io.list(data.meshes, [&](auto& mesh) {
            io.words(mesh.name);
            io.records(mesh.primitives);
            io.records(mesh.morph_weights);
        });
        io.list(data.nodes, [&](auto& item) { node(item); });
        io.list(data.scenes, [&](auto& scene) {
            io.words(scene.name);
            io.records(scene.roots);
        });
        io.number(data.default_scene);
        io.list(data.cameras, [&](auto& item) { camera(item); });
        io.list(data.lights, [&](auto& item) { light(item); });
        io.list(data.skins, [&](auto& skin) {
            io.words(skin.name);
            io.records(skin.joints);
            io.records(skin.inverse_binds);
        });
        io.list(data.animations, [&](auto& item) { animation(item); });
    }
};

/// A primitive that is another but for its material, which is how glTF shows one mesh in many materials.
struct Twin {
    std::uint32_t primitive, original;
};

bool is_rigid(const PrimitiveData& primitive) {
    return primitive.joint_weights.empty() && primitive.morph_targets.empty();
}

template <class Record>
std::string_view as_characters(const std::vector<Record>& records) {
    return {reinterpret_cast<const char*>(records.data()), records.size() * sizeof(Record)};
}

/// Empties the twins, and lists them.
std::vector<Twin> take_twins(std::vector<PrimitiveData>& primitives) {
    std::vector<Twin> twins;
    std::unordered_map<std::string_view, std::uint32_t> by_vertices;
    for (std::uint32_t i = 0; i < primitives.size(); ++i) {
        PrimitiveData& primitive = primitives[i];
        if (!is_rigid(primitive)) continue;
        const std::uint32_t first = by_vertices.emplace(as_characters(primitive.vertices), i).first->second;
        const PrimitiveData& original = primitives[first];
        if (first == i || original.topology != primitive.topology || original.indices != primitive.indices ||
            as_characters(original.levels) != as_characters(primitive.levels)) {
            continue;
        }
        twins.push_back({i, first});
        primitive = {.material = primitive.material, .levels = {{}}};
    }
    return twins;
}

Result<> restore_twins(std::span<const Twin> twins, std::vector<PrimitiveData>& primitives, PieceReader& reader) {
    for (const auto [index, first] : twins) {
        if (index >= primitives.size() || first >= index || !is_rigid(primitives[first]) ||
            !is_rigid(primitives[index])) {
            return fail("primitives[{}]: it cannot be a copy of primitive {}", index, first);
        }
        const PrimitiveData& original = primitives[first];
        if (!reader.spend(as_characters(original.vertices).size() + as_characters(original.indices).size(), 0)) break;
        const std::uint32_t material = primitives[index].material;
        primitives[index] = original;
        primitives[index].material = material;
    }
    return reader.finish();
}

}  // namespace

std::vector<Bytes> pack_model(ModelData model) {
    // The copies in the rest pose come after the meshes' own primitives.
    std::size_t own = 0;
    for (const MeshData& mesh : model.meshes) own += mesh.primitives.size();
    model.primitives.resize(own);

    PieceWriter writer;
    writer.records(take_twins(model.primitives));
    ModelLayout<PieceWriter>{writer}.model(std::as_const(model));
    std::vector<Bytes> pieces;
    pieces.push_back(std::move(writer.bytes));
    for (ImageData& image : model.images) {
        pieces.push_back(pack_largest_level(image));
        pieces.push_back(pack_smaller_levels(image));
        image = {};
    }
    return pieces;
}

Result<ModelData> unpack_model(EntryReader& entry) {
    ModelData model;
    PieceReader reader = entry.piece(0);
    std::vector<Twin> twins;
    reader.records(twins);
    ModelLayout<PieceReader>{reader}.model(model);
    const Result<> checked = reader.finish().and_then([&] { return check_cooked_model(model); });
    if (!checked) return std::unexpected(checked.error());
    for (std::size_t i = 0; i < model.images.size(); ++i) {
        Result<ImageData> image = unpack_image(entry, 1 + 2 * i, 2 + 2 * i, model.images[i].space);
        if (!image) return fail("images[{}]: {}", i, image.error().message);
        model.images[i] = std::move(*image);
    }
    for (PrimitiveData& primitive : model.primitives) measure_around(primitive, primitive.centre);
    return restore_twins(twins, model.primitives, reader).and_then([&] { return make_parts(model); }).transform([&] {
        return std::move(model);
    });
}

}  // namespace tactus::detail
