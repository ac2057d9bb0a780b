#pragma once

#include <tactus/assets/model_data.hpp>

namespace tactus {

/// Where a pose of a model keeps its numbers, in rows of four: three rows for each matrix, the morph weights, and then
/// a row for each of the model's factors.
struct PoseLayout {
    /// It holds the node's transform to the model, times `inverse_bind`.
    struct Matrix {
        std::uint32_t node = 0;
        Affine inverse_bind;
        /// It is all zeros while a clip hides this node, or one above it.
        std::uint32_t shown_by = no_index;
    };
    /// The weights of one node's morph targets.
    struct Morph {
        std::uint32_t node = 0, first_weight = 0, count = 0;
    };
    /// One of `ModelData::parts`, as it is drawn in motion.
    struct Part {
        /// Its place among its node's instances. It applies before a node's matrix, and after a skin's.
        Affine instance;
        /// With no pose applied to its vertices.
        std::uint32_t primitive = 0;
        /// Its node's, or the first of its skin's.
        std::uint32_t matrix = 0, first_weight = 0;
        bool skinned = false;
    };

    /// A node of the default scene that has a light.
    struct Light {
        std::uint32_t node = 0, matrix = 0;
    };

    /// The model has been through `finish_model`.
    explicit PoseLayout(const ModelData& model);

    std::uint32_t first_weight_row() const { return static_cast<std::uint32_t>(matrices.size() * 3); }
    std::uint32_t first_factor_row() const { return first_weight_row() + (weights + 3) / 4; }
    std::uint32_t rows() const { return first_factor_row() + factors; }

    std::vector<Matrix> matrices;
    std::vector<Morph> morphs;
    std::vector<Part> parts;
    std::vector<Light> lights;
    std::uint32_t weights = 0, factors = 0;
};

}  // namespace tactus
