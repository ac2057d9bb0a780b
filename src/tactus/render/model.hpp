#pragma once

#include <array>
#include <memory>
#include <string_view>
#include <variant>

#include <tactus/assets/asset.hpp>
#include <tactus/assets/shapes.hpp>
#include <tactus/scene/transform.hpp>

namespace tactus {

namespace render {
class ModelCatalogue;
struct ModelSource;
}  // namespace render

/// Draws the entity as a glTF file, one of `shapes`, or a model given to `Assets::add`. It shows once it has loaded.
class Model {
public:
    /// What files and tools see of it.
    struct Files {
        std::string path, shader, showing;
        TACTUS_FIELDS(Model, path | hint::model, shader | hint::shader, showing)
    };
    using ReflectedAs = Files;

    /// Draws nothing.
    Model() = default;
    /// `shader` names a WGSL file among the assets that restyles the model's surface.
    explicit Model(std::string_view path, std::string_view shader = {});
    explicit Model(const Asset<ModelData>& asset, std::string_view shader = {});
    explicit Model(const Files& files) : Model(Model(files.path, files.shader).showing(files.showing)) {}
    explicit operator Files() const {
        return {std::string(path()), std::string(shader()), std::string(camera_texture())};
    }

    /// The same model, unlit, with the picture of the Camera that has this `texture` in place of its colour textures.
    Model showing(std::string_view texture) const;

    std::string_view path() const;
    std::string_view shader() const;
    std::string_view camera_texture() const;

    static constexpr bool unhashed = true;
    using Needs = Components<Transform>;

private:
    friend render::ModelCatalogue;
    /// A short path needs no allocation. From their first frame on, equal models share one source.
    using ShortPath = std::array<char, 24>;
    std::variant<ShortPath, std::shared_ptr<const render::ModelSource>> source_;
};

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
    TACTUS_FIELDS(RenderLayers, mask)
};

struct CastsNoShadow {
    static constexpr bool unhashed = true;
    TACTUS_FIELDS(CastsNoShadow)
};

}  // namespace tactus
