#pragma once

#include <tactus/render/detail/model_source.hpp>
#include <tactus/render/render_view.hpp>
#include <tactus/scene/deformation.hpp>

namespace tactus::render {

/// The lights of entities' models, in the world.
struct PlacedLights {
    std::vector<LocalLight> lamps;
    std::vector<Sun> suns;
};

/// The lights that a model brings.
class ModelLights {
public:
    ModelLights() = default;
    /// `data` must outlive it.
    ModelLights(const ModelData& data, const NodeStyles& styles, Model::Lights choice);

    bool empty() const { return sources_.empty(); }
    /// Adds those of one entity, as its `shape` has them, or with null, at rest. They grow with the entity, so that it
    /// looks the same at any size.
    void place(Entity entity, const Affine& pose, const Deformation* shape, PlacedLights& placed) const;

private:
    struct Source {
        std::uint32_t light, matrix;
        Affine at_rest;
    };

    const ModelData* data_ = nullptr;
    std::vector<Source> sources_;
    float intensity_scale_ = 1;
    bool shadows_ = false;
};

}  // namespace tactus::render
