// Shapes that take their points from models.
#pragma once

#include <tactus/assets/model_data.hpp>
#include <tactus/core/function_ref.hpp>
#include <tactus/physics/shape.hpp>

namespace tactus::physics {

/// Whether it, or a part, has neither points nor a model, and so takes those of its entity's Model.
bool uses_own_model(const Shape& shape);
/// Visits the path of each model that it takes points from.
void each_model(const Shape& shape, std::string_view own_model, FunctionRef<void(std::string_view path)> visit);
/// A hash of all that decides what `fill_in_points` is asked for.
std::uint64_t shape_key(const Shape& shape, std::string_view own_model);
/// Gives the hulls and meshes that lack points those of their models.
Result<> fill_in_points(Shape& shape, std::string_view own_model,
                        FunctionRef<const ModelData*(std::string_view path)> find_model);

}  // namespace tactus::physics
