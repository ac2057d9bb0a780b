#include <algorithm>
#include <array>

#include <tactus/assets/detail/codecs.hpp>
#include <tactus/assets/detail/pixels.hpp>
#include <tactus/assets/import/detail/assimp_model.hpp>
#include <tactus/assets/import/detail/gltf.hpp>
#include <tactus/assets/import/detail/image_decoders.hpp>
#include <tactus/assets/import/detail/loop_points.hpp>
#include <tactus/assets/import/import.hpp>

namespace tactus {
namespace {

constexpr auto known_extensions = std::to_array<std::string_view>({
    "EXT_mesh_gpu_instancing",    "EXT_meshopt_compression",
    "EXT_texture_webp",           "KHR_animation_pointer",
    "KHR_draco_mesh_compression", "KHR_lights_punctual",
    "KHR_materials_clearcoat",    "KHR_materials_emissive_strength",
    "KHR_materials_ior",          "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_sheen",        "KHR_materials_specular",
    "KHR_materials_transmission", "KHR_materials_unlit",
    "KHR_materials_variants",     "KHR_materials_volume",
    "KHR_mesh_quantization",      "KHR_meshopt_compression",
    "KHR_node_visibility",        "KHR_texture_basisu",
    "KHR_texture_transform",
});

std::string unknown_extensions(const importer::Json& list) {
    std::string names;
    for (const importer::Json& name : list.items()) {
        if (std::ranges::contains(known_extensions, name.string())) continue;
        if (names.size() > 1000) return names + " and more";
        names += (names.empty() ? "" : ", ") + importer::quote(name.string());
    }
    return names;
}

void check_support(importer::GltfFile& file) {
    // A later minor version stays readable, unless the file says that it needs it.
    const importer::Json version = file.root["asset"]["version"], least = file.root["asset"]["minVersion"];
    if (!version.string().starts_with("2."))
        version.refuse("glTF {} is not supported, only 2.0", importer::quote(version.string()));
    if (least.string("2.0") != "2.0")
        least.refuse("glTF {} is not supported, only 2.0", importer::quote(least.string()));
    const std::string required = unknown_extensions(file.root["extensionsRequired"]);
    if (!required.empty()) importer::refuse("it requires extensions that are not supported: {}", required);
    const std::string optional = unknown_extensions(file.root["extensionsUsed"]);
    if (!optional.empty()) file.note(text("passed over optional extensions: {}", optional));
}

ModelData read_gltf(importer::ByteSpan bytes, ImportSource& source) {
    importer::GltfFile file(bytes, source);
    check_support(file);
    ModelData model;
    const std::vector<importer::UvSets> uv_sets = read_materials(file, model);
    read_meshes(file, uv_sets, model);
    read_scenes(file, model);
    read_skins(file, model);
    read_animations(file, model);
    return model;
}

Result<ModelData> import_model(importer::ByteSpan bytes, ImportSource& source) {
    try {
        const std::optional<importer::AssimpFormat> format = importer::assimp_format_of(bytes);
        ModelData model = format ? read_with_assimp(bytes, *format, source) : read_gltf(bytes, source);
        return finish_model(model).transform([&] { return std::move(model); });
    } catch (const importer::Refusal& refusal) {
        return std::unexpected(refusal.as_damage());
    }
}

Result<ImageData> import_image(importer::ByteSpan bytes, ColourSpace space) {
    importer::Allowance allowance = importer::Allowance::for_pixels();
    allowance.earn(bytes.size());
    return decode_image(bytes, allowance).and_then([&](ImageData image) {
        detail::convert_image(image, space);
        return finish_image(image).transform([&] { return std::move(image); });
    });
}

#ifdef TACTUS_AUDIO
Result<SoundData> import_sound(Bytes file, bool streamed) {
    const importer::LoopPoints loop = importer::find_loop_points(detail::after_id3_tags(file));
    return detail::decode_sound(std::move(file), streamed).transform([&](detail::DecodedSound decoded) {
        set_loop_points(decoded.sound, loop);
        return std::move(decoded.sound);
    });
}
#else
constexpr decltype(Importers::sound) import_sound = nullptr;
#endif

}  // namespace

Importers standard_importers() { return {import_model, import_image, import_sound}; }

}  // namespace tactus
