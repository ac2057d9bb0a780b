#include <assimp/ObjMaterial.h>

#include <tactus/assets/import/detail/assimp_scene.hpp>
#include <tactus/assets/import/detail/image_decoders.hpp>

namespace tactus::importer {
namespace {

float number_in(const aiMaterial& material, const char* key, unsigned type, unsigned index, float value) {
    material.Get(key, type, index, value);
    return finite_number(value);
}

Vec3 colour_in(const aiMaterial& material, const char* key, unsigned type, unsigned index, float grey) {
    aiColor3D colour(grey);
    material.Get(key, type, index, colour);
    return glm::max(finite_vector({colour.r, colour.g, colour.b}), 0.0F);
}

/// In an OBJ it is the ambient colour, in the two models of illumination that have reflections.
float metalness_from_blender(const aiMaterial& material) {
    const float illumination = number_in(material, AI_MATKEY_OBJ_ILLUM, 0);
    if (illumination == 3 || illumination == 6) return colour_in(material, AI_MATKEY_COLOR_AMBIENT, 0).r;
    return number_in(material, AI_MATKEY_REFLECTIVITY, 0);
}

bool any_pixel(const ImageData& image, const auto& holds) {
    for (std::size_t at = 0; at < image.pixels.size(); at += 4) {
        if (holds(&image.pixels[at])) return true;
    }
    return false;
}

/// Stretches `source` over `target`.
void copy_channel(const ImageData& source, std::size_t from, ImageData& target, std::size_t to) {
    for (std::size_t y = 0; y < target.height; ++y) {
        const std::size_t row = y * source.height / target.height * source.width;
        for (std::size_t x = 0; x < target.width; ++x)
            target.pixels[(y * target.width + x) * 4 + to] =
                source.pixels[(row + x * source.width / target.width) * 4 + from];
    }
}

class MaterialMaker {
public:
    explicit MaterialMaker(AssimpScene& from) : from_(from) {}

    MaterialData convert(const aiMaterial& source) {
        MaterialData material{.name = source.GetName().C_Str()};
        read_colour(source, material);
        read_finish(source, material);
        material.emissive_texture =
            texture(source, {aiTextureType_EMISSION_COLOR, aiTextureType_EMISSIVE}, ColourSpace::srgb);
        material.emissive = material.emissive_texture ? Vec3{1} : colour_in(source, AI_MATKEY_COLOR_EMISSIVE, 0);
        material.occlusion_texture = texture(source, {aiTextureType_AMBIENT_OCCLUSION});
        // A bump map's place often holds a normal map. One that is grey really is of heights.
        const TextureData normals =
            texture(source, {aiTextureType_NORMAL_CAMERA, aiTextureType_NORMALS, aiTextureType_HEIGHT});
        if (normals &&
            any_pixel(images_[normals.image], [](const std::uint8_t* pixel) { return pixel[2] > pixel[0] + 32; }))
            material.normal_texture = normals;
        return material;
    }

    /// Gives the model the images that its materials use in the end.
    void move_images() {
        std::vector<std::uint32_t> places(images_.size(), no_index);
        for (MaterialData& material : from_.model.materials) {
            for (TextureData* used : material.textures()) {
                if (!*used) continue;
                if (places[used->image] == no_index) {
                    places[used->image] = static_cast<std::uint32_t>(from_.model.images.size());
                    from_.model.images.push_back(std::move(images_[used->image]));
                }
                used->image = places[used->image];
            }
        }
    }

private:
    /// In these formats a texture takes the place of its colour or number.
    void read_colour(const aiMaterial& source, MaterialData& material) {
        TextureData& colour = material.base_colour_texture;
        colour = texture(source, {aiTextureType_BASE_COLOR, aiTextureType_DIFFUSE}, ColourSpace::srgb);
        const TextureData cover = texture(source, {aiTextureType_OPACITY}, ColourSpace::srgb);
        material.base_colour = {colour ? Vec3{1} : colour_in(source, AI_MATKEY_COLOR_DIFFUSE, 0.8F),
                                cover ? 1 : std::clamp(number_in(source, AI_MATKEY_OPACITY, 1), 0.0F, 1.0F)};
        if (material.base_colour.a < 1) material.alpha_mode = AlphaMode::blend;
        if (!cover) return;
        if (cover.image != colour.image) {
            const bool in_alpha =
                any_pixel(images_[cover.image], [](const std::uint8_t* pixel) { return pixel[3] < 255; });
            colour = combine(ColourSpace::srgb, {{{colour, 0}, {colour, 1}, {colour, 2}, {cover, in_alpha ? 3U : 0U}}});
        }
        // A cut-out has partial alpha only along its edges.
        const Bytes& pixels = images_[colour.image].pixels;
        std::size_t partial = 0, clear = 0;
        for (std::size_t at = 3; at < pixels.size(); at += 4) {
            clear += pixels[at] < 16;
            partial += pixels[at] >= 16 && pixels[at] < 240;
        }
        if (clear + partial > 0) material.alpha_mode = partial > clear / 4 ? AlphaMode::blend : AlphaMode::mask;
    }

    void read_finish(const aiMaterial& source, MaterialData& material) {
        const float exponent = std::max(number_in(source, AI_MATKEY_SHININESS, 0), 0.0F);
        const float roughness = 1 - std::sqrt(exponent / (from_.format == AssimpFormat::fbx ? 100.0F : 1000.0F));
        material.roughness = std::clamp(number_in(source, AI_MATKEY_ROUGHNESS_FACTOR, roughness), 0.0F, 1.0F);
        const float reflection = from_.from_blender ? metalness_from_blender(source) : 0;
        material.metallic = std::clamp(number_in(source, AI_MATKEY_METALLIC_FACTOR, reflection), 0.0F, 1.0F);

        TextureData rough = texture(source, {aiTextureType_DIFFUSE_ROUGHNESS});
        if (!rough && from_.from_blender) rough = texture(source, {aiTextureType_SHININESS});
        const TextureData metal = texture(source, {aiTextureType_METALNESS});
        if (rough) material.roughness = 1;
        if (metal) material.metallic = 1;
        // A grey image of roughness serves as it is, where there is no metal for its blue to scale.
        const bool serves = metal ? metal.image == rough.image : material.metallic == 0;
        material.metallic_roughness_texture =
            serves || (!rough && !metal) ? rough : combine(ColourSpace::linear, {{{}, {rough, 1}, {metal, 2}, {}}});
    }

    struct Channel {
        TextureData texture;
        unsigned index = 0;
    };

    /// One image with a channel of each, or 255 for those that are absent. It is read as the last of them is.
    TextureData combine(ColourSpace space, const std::array<Channel, 4>& channels) {
        TextureData result;
        ImageData image{.space = space};
        std::array<std::uint32_t, 4> sources{};
        for (std::size_t c = 0; c < 4; ++c) {
            sources[c] = channels[c].texture.image;
            if (!channels[c].texture) continue;
            result = channels[c].texture;
            image.width = std::max(image.width, images_[result.image].width);
            image.height = std::max(image.height, images_[result.image].height);
        }
        const auto [known, added] = combined_.try_emplace(sources, static_cast<std::uint32_t>(images_.size()));
        result.image = known->second;
        if (!added) return result;
        const std::size_t pixels = std::size_t{image.width} * image.height;
        from_.pixels.spend_or_refuse(pixels + pixels / 3, 4);
        image.pixels.assign(pixels * 4, 255);
        for (std::size_t c = 0; c < 4; ++c) {
            if (channels[c].texture) copy_channel(images_[sources[c]], channels[c].index, image, c);
        }
        images_.push_back(std::move(image));
        return result;
    }

    /// The first of these kinds that the material has.
    TextureData texture(const aiMaterial& source, std::initializer_list<aiTextureType> kinds,
                        ColourSpace space = ColourSpace::linear) {
        for (const aiTextureType kind : kinds) {
            aiString path;
            unsigned uv_set = 0;
            std::array modes{aiTextureMapMode_Wrap, aiTextureMapMode_Wrap, aiTextureMapMode_Wrap};
            if (source.GetTexture(kind, 0, &path, nullptr, &uv_set, nullptr, nullptr, modes.data()) != aiReturn_SUCCESS)
                continue;
            const auto [known, added] = decoded_.try_emplace({std::string(view_of(path)), space});
            if (added) known->second = decode(known->first.first, space);
            if (known->second == no_index) continue;
            aiUVTransform place;
            source.Get(AI_MATKEY_UVTRANSFORM(kind, 0), place);
            const Vec3 across = finite_vector({place.mScaling.x, 0, place.mTranslation.x});
            // Our v runs the other way.
            const Vec3 down = finite_vector({0, place.mScaling.y, 1 - place.mScaling.y - place.mTranslation.y});
            const auto wrap = [](aiTextureMapMode mode) {
                return mode == aiTextureMapMode_Clamp ? SamplerData::Wrap::clamp : SamplerData::Wrap::repeat;
            };
            return {known->second,
                    uv_set == 1 ? 1U : 0U,
                    {.wrap_u = wrap(modes[0]), .wrap_v = wrap(modes[1])},
                    {across, down}};
        }
        return {};
    }

    std::uint32_t decode(const std::string& path, ColourSpace space) {
        // An embedded file has its size as its width.
        const aiTexture* embedded = from_.scene.GetEmbeddedTexture(path.c_str());
        if (embedded && embedded->mHeight != 0) embedded = nullptr;
        const std::optional<Bytes> beside = embedded ? std::nullopt : find_beside(from_.source, path);
        if (!embedded && !beside) {
            from_.source.note(text("passed over the texture {}, which was not found", quote(path)));
            return no_index;
        }
        if (beside) from_.pixels.earn(beside->size());
        const auto file = beside ? std::span(*beside)
                                 : std::span(reinterpret_cast<const std::uint8_t*>(embedded->pcData), embedded->mWidth);
        Result<ImageData> image = decode_texture(file, space, from_.pixels, from_.source);
        if (!image) refuse("the texture {}: {}", quote(path), image.error().message);
        images_.push_back(std::move(*image));
        return static_cast<std::uint32_t>(images_.size() - 1);
    }

    AssimpScene& from_;
    std::vector<ImageData> images_;
    std::map<std::pair<std::string, ColourSpace>, std::uint32_t> decoded_;
    std::map<std::array<std::uint32_t, 4>, std::uint32_t> combined_;
};

}  // namespace

void convert_materials(AssimpScene& from) {
    MaterialMaker maker(from);
    for (const aiMaterial* source : std::span(from.scene.mMaterials, from.scene.mNumMaterials))
        from.model.materials.push_back(maker.convert(*source));
    maker.move_images();
}

}  // namespace tactus::importer
