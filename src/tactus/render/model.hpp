#pragma once

#include <array>
#include <memory>
#include <string_view>
#include <variant>
#include <vector>

#include <tactus/assets/asset.hpp>
#include <tactus/assets/shapes.hpp>
#include <tactus/scene/transform.hpp>

namespace tactus {

namespace render {
class ModelCatalogue;
struct ModelSource;
}  // namespace render

/// Adjusts how one entity's Model looks, at no cost in draws. Colours are linear.
struct Material {
    /// For `roughness` and `metallic`: leaves the model's own.
    static constexpr float own = -1;

    /// Multiplies the model's colour, which for a shape is white.
    Vec3 colour{1};
    float roughness = own, metallic = own;
    /// Is added to the model's. It starts to bloom at about 2.
    Vec3 emission{0};
    /// Below 1 the entity is sorted and blended, and casts no shadow.
    float opacity = 1;

    TACTUS_FIELDS(Material, colour | hint::colour, roughness, metallic, emission | hint::colour,
                  opacity | hint::range(0, 1))
};

/// Draws the entity as a model file, one of `shapes`, or a model given to `Assets::add`. It shows once it has loaded.
/// The members that return a Model give a changed copy. All copies share the meshes and the textures.
class Model {
public:
    static constexpr std::size_t most_textures = 4;

    /// How the nodes with this name, and those below them, differ from the file's.
    struct Node {
        std::string name;
        bool visible = true;
        /// Another of the model's materials, by name.
        std::string material;
        Material adjustment;
        TACTUS_FIELDS(Node, name, visible, material, adjustment)
    };
    /// An image for the shader. A linear one holds numbers, and not colours.
    struct Texture {
        std::string path;
        bool linear = false;
        TACTUS_FIELDS(Texture, path | hint::image, linear)
    };
    enum class Lights : std::uint8_t { on, with_shadows, off };

    /// What files and tools see of it.
    struct Files {
        std::string path, shader, showing, variant;
        std::vector<Node> nodes;
        std::vector<Texture> textures;
        Lights lights = Lights::on;
        TACTUS_FIELDS(Model, path | hint::model, shader | hint::shader, showing, variant, nodes, textures, lights)
    };
    using ReflectedAs = Files;

    /// Draws nothing.
    // These are not inline, since every game would compile them for the variant.
    Model();
    Model(const Model& other);
    Model(Model&& other) noexcept;
    Model& operator=(const Model& other);
    Model& operator=(Model&& other) noexcept;
    ~Model();
    /// `shader` names a WGSL file among the assets that restyles the model's surface.
    explicit Model(std::string_view path, std::string_view shader = {});
    explicit Model(const Asset<ModelData>& asset, std::string_view shader = {});
    explicit Model(const Files& files);
    explicit operator Files() const;

    /// Unlit, with the picture of the Camera that has this `texture` in place of its colour textures.
    Model showing(std::string_view texture) const;
    /// In one of the file's other sets of materials.
    Model in_variant(std::string_view variant) const;
    Model without(std::initializer_list<std::string_view> nodes) const;
    /// Shows nodes that `without` or the file has hidden.
    Model with(std::initializer_list<std::string_view> nodes) const;
    /// Gives a node another of the model's materials, or adjusts its own.
    Model with_material(std::string_view node, std::string_view material) const;
    Model with_material(std::string_view node, const Material& adjustment) const;
    /// Adds the next of the shader's textures.
    Model with_texture(Texture texture) const;
    Model with_lights(Lights lights) const;

    std::string_view path() const;
    std::string_view shader() const;
    std::string_view camera_texture() const;

    static constexpr bool unhashed = true;
    using Needs = Components<Transform>;

private:
    friend render::ModelCatalogue;

    /// Null for a short path.
    const render::ModelSource* source() const;
    template <class Change>
    Model changed(const Change& change) const;

    /// A short path needs no allocation. From their first frame on, equal models share one source.
    using ShortPath = std::array<char, 24>;
    std::variant<ShortPath, std::shared_ptr<const render::ModelSource>> source_;
};

/// What the entity's Model hands to its shader, which reads them as `game_parameters`.
struct ShaderParameters {
    Vec4 first{0}, second{0}, third{0};

    TACTUS_FIELDS(ShaderParameters, first, second, third)
};

/// Keeps the entity's Model loaded without drawing it. Its children still show.
struct Hidden {
    static constexpr bool unhashed = true;
    TACTUS_FIELDS(Hidden)
};

/// A camera sees the entity's Model if they share a layer. Without this component it is on the first.
struct RenderLayers {
    static constexpr std::uint32_t all = 0xff;

    /// A bit for each of eight layers.
    std::uint32_t mask = 1;

    static constexpr bool unhashed = true;
    TACTUS_FIELDS(RenderLayers, mask | hint::render_layers)
};

struct CastsNoShadow {
    static constexpr bool unhashed = true;
    TACTUS_FIELDS(CastsNoShadow)
};

}  // namespace tactus
