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
    /// Draws nothing.
    Model() = default;
    /// `shader` names a WGSL file among the assets that restyles the model's surface.
    explicit Model(std::string_view path, std::string_view shader = {});
    explicit Model(const Asset<ModelData>& asset, std::string_view shader = {});

    std::string_view path() const;
    std::string_view shader() const;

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

    TACTUS_REFLECT(Material, colour, roughness, metallic, emission, opacity)
};

/// Keeps the entity's Model loaded without drawing it. Its children still show.
struct Hidden {};

struct CastsNoShadow {};

}  // namespace tactus
