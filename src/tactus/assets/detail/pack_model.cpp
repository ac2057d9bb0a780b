// The layout of a model, stated once for reading and writing. What is quick to work out again, such as bounds and
// parts, is not stored, and so cannot be false.
#include <unordered_map>

#include <tactus/assets/detail/geometry.hpp>
#include <tactus/assets/detail/pack_format.hpp>
#include <tactus/assets/detail/pixels.hpp>

namespace tactus::detail {
namespace {

static_assert(sizeof(Vertex) == 64 && sizeof(JointWeights) == 24 && sizeof(Vec3) == 12 && sizeof(Affine) == 48);

template <class Io>
struct ModelLayout {
    Io& io;
    std::uint32_t version = pack_version;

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
        if (version > 1) io.records(data.variant_materials);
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
        if (version > 1) layers(data.layers);
    }

    void layers(auto& data) {
        for (auto* factor : {&data.ior, &data.specular, &data.transmission, &data.thickness, &data.clear_coat,
                             &data.clear_coat_roughness, &data.clear_coat_normal_scale, &data.sheen_roughness}) {
            io.finite(*factor);
        }
        io.number(data.attenuation_distance);
        io.choice(data.glossiness_in_alpha, true);
        for (auto* colour : {&data.specular_colour, &data.attenuation_colour, &data.sheen_colour}) vector(*colour);
        for (auto* slot :
             {&data.specular_texture, &data.specular_colour_texture, &data.transmission_texture,
              &data.thickness_texture, &data.clear_coat_texture, &data.clear_coat_roughness_texture,
              &data.clear_coat_normal_texture, &data.sheen_colour_texture, &data.sheen_roughness_texture}) {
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
        if (version > 1) io.choice(data.visible, true);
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
            io.choice(channel.property, AnimationChannel::Property::factor);
            io.number(channel.curve);
        });
    }

    void factor(auto& data) {
        io.choice(data.kind, AnimatedFactor::Kind::light_outer_angle);
        io.number(data.owner);
        io.number(data.texture);
        vector(data.rest);
    }

    static bool changes_factors(const AnimationData& clip) {
        return std::ranges::contains(clip.channels, AnimationChannel::Property::factor, &AnimationChannel::property);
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
        if (version > 1) io.list(data.variants, [&](auto& name) { io.words(name); });
        if (std::ranges::any_of(data.animations, changes_factors))
            io.list(data.factors, [&](auto& item) { factor(item); });
    }
};

/// A primitive that is another but for its materials, which is how glTF shows one mesh in many materials.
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
        primitive = {.material = primitive.material, .variant_materials = primitive.variant_materials, .levels = {{}}};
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
        copy_geometry(original, primitives[index]);
    }
    return reader.finish();
}

}  // namespace

Bytes pack_model(ModelData model) {
    // The copies in the rest pose come after the meshes' own primitives.
    std::size_t own = 0;
    for (const MeshData& mesh : model.meshes) own += mesh.primitives.size();
    model.primitives.resize(own);

    PieceWriter writer;
    writer.records(take_twins(model.primitives));
    ModelLayout<PieceWriter>{writer}.model(std::as_const(model));
    return std::move(writer.bytes);
}

Result<ModelData> unpack_model(EntryReader& entry) {
    ModelData model;
    PieceReader reader = entry.piece(0);
    std::vector<Twin> twins;
    reader.records(twins);
    ModelLayout<PieceReader>{reader, entry.version()}.model(model);
    const Result<> checked = reader.finish().and_then([&] { return check_cooked_model(model); });
    if (!checked) return std::unexpected(checked.error());
    for (std::size_t i = 0; i < model.images.size(); ++i) {
        const ColourSpace space = model.images[i].space;
        Result<ImageData> image = entry.version() > 1 ? unpack_image(entry, 1 + i, space)
                                                      : unpack_image_v1(entry, 1 + 2 * i, 2 + 2 * i, space);
        if (!image) return fail("images[{}]: {}", i, image.error().message);
        model.images[i] = std::move(*image);
    }
    for (PrimitiveData& primitive : model.primitives) measure_around(primitive, primitive.centre);
    return restore_twins(twins, model.primitives, reader)
        .and_then([&] { return finish_images(model); })
        .and_then([&] { return make_parts(model); })
        .transform([&] { return std::move(model); });
}

}  // namespace tactus::detail
