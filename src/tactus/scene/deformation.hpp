#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include <tactus/core/math.hpp>

namespace tactus {

/// How the entity's model is bent in this frame. Animation writes it, and the renderer reads it.
struct Deformation {
    /// Matrices, morph weights and factors, where the model's PoseLayout puts them.
    std::vector<Vec4> rows;
    /// Centre and radius around the bent model, in its own space.
    Vec4 sphere{0};
    /// Of the asset that it was made for. With any other version, the entity is not drawn.
    std::uint64_t model_version = 0;
    /// Whether any factor is a material's. The entity then has materials and draws of its own.
    bool changes_materials = false;

    static constexpr bool transient = true, in_rollbacks = false;
    static constexpr std::string_view instead_in_ticks = "attach a simulated entity with OnBone";
};

}  // namespace tactus
