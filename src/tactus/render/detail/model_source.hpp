#pragma once

#include <tactus/assets/model_data.hpp>
#include <tactus/render/model.hpp>

namespace tactus::render {

/// 0 draws nothing.
using ModelId = std::uint16_t;

/// All of `files` but the path, as bytes to compare. It is empty for a model that is drawn as its file has it.
std::string style_of(const Model::Files& files);

/// What equal Models share.
struct ModelSource {
    explicit ModelSource(Model::Files given, Asset<ModelData> known = {})
        : files(std::move(given)), style(style_of(files)), asset(std::move(known)) {}

    Model::Files files;
    std::string style;
    Asset<ModelData> asset;
    /// The shader's, once the catalogue has it.
    std::vector<Asset<ImageData>> textures;
    /// A hint: a Model may have come from another engine, or have outlived its entry.
    ModelId id = 0;
    /// Animated entities are drawn apart from others of the same model, which so pay nothing for them.
    bool animated = false;
    /// The one entity that has it, if clips change its materials.
    Entity owner;
};

/// What a Model's variant and node styles make of each node.
class NodeStyles {
public:
    struct Style {
        bool visible = true;
        /// Where it is not `no_index`, it replaces the primitives' own.
        std::uint32_t material = no_index;
        const Material* adjustment = nullptr;
    };

    /// `source` must outlive it. Names that the model lacks are passed over.
    NodeStyles(const ModelData& data, const ModelSource& source);
    /// Says which name the model lacks, and which it has.
    static Result<> check(const ModelData& data, const Model::Files& files);

    Style of(std::uint32_t node) const { return styles_.empty() ? Style{} : styles_[node]; }
    std::uint32_t material_of(std::uint32_t node, const PrimitiveData& primitive) const;

private:
    /// Empty where no node differs.
    std::vector<Style> styles_;
    std::uint32_t variant_ = no_index;
};

}  // namespace tactus::render
