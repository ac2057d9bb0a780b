#pragma once

#include "assets/gltf_builder.hpp"
#include "stage.hpp"

namespace tactus::tests {

/// A stage whose camera sees a square of 1 metre, which a card fills.
struct CardStage : Stage, testing::Test {
    CardStage() { world.get<Camera>(camera) = {.projection = Camera::Projection::orthographic, .height = 1}; }

    Model model_of(ModelData data) { return Model{assets.add(text("model {}", assets.size()), std::move(data))}; }
    Entity show(ModelData model, Transform place = {}) { return world.spawn(model_of(std::move(model)), place); }

    static ModelData lit_card(Vec4 colour = Vec4(1), float roughness = 1) {
        ModelData model = card(colour);
        model.materials[0].unlit = false;
        model.materials[0].roughness = roughness;
        return model;
    }

    /// Writes a glTF file whose accessors 0 and 1 are the positions and the normals of a card.
    Model write_cards(const std::string& name, std::string_view members) const {
        GltfBuilder file;
        file.accessor("VEC3", {-0.5, -0.5, 0, 0.5, -0.5, 0, 0.5, 0.5, 0, -0.5, -0.5, 0, 0.5, 0.5, 0, -0.5, 0.5, 0});
        file.accessor("VEC3", {0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1});
        write_asset(name, glb_of(file.json(members, ""), file.binary));
        return Model{name};
    }
    /// One card, with these extensions and these other members in its material.
    Model write_card(const std::string& name, std::string_view extensions, std::string_view members) const {
        return write_cards(name, text(R"("materials":[{{"extensions":{{{}}},{}}}],"nodes":[{{"mesh":0}}],
            "meshes":[{{"primitives":[{{"attributes":{{"POSITION":0,"NORMAL":1}},"material":0}}]}}])",
                                      extensions, members));
    }
};

}  // namespace tactus::tests
