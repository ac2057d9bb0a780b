#pragma once

#include <tactus/render/detail/model_source.hpp>
#include <tactus/render/render_view.hpp>

namespace tactus::render {

/// The lights that a model brings, where its nodes have them at rest.
struct ModelLights {
    ModelLights() = default;
    ModelLights(const ModelData& data, const NodeStyles& styles, Model::Lights choice);

    bool empty() const { return lamps.empty() && suns.empty(); }
    void clear();
    /// Adds those of an entity's model. They grow with it, so that it looks the same at any size.
    void add_placed(const ModelLights& own, Entity entity, const Affine& pose);

    std::vector<LocalLight> lamps;
    std::vector<Sun> suns;
};

}  // namespace tactus::render
