#pragma once

#include <optional>
#include <string_view>

#include <tactus/assets/model_data.hpp>

namespace tactus {

/// The paths of the built-in models. Each is centred on the origin, 1 wide, and white with roughness 0.5.
namespace shapes {
inline constexpr const char* cube = "shape:cube";
inline constexpr const char* sphere = "shape:sphere";
/// Faces up.
inline constexpr const char* plane = "shape:plane";
/// 1 high, along Y.
inline constexpr const char* cylinder = "shape:cylinder";
/// 2 high, along Y: a unit cylinder with a half sphere on each end.
inline constexpr const char* capsule = "shape:capsule";
/// 1 high, with its tip up.
inline constexpr const char* cone = "shape:cone";
/// Lies flat, with a tube 0.25 thick.
inline constexpr const char* torus = "shape:torus";
/// The chequered cube that stands in for a missing or broken model.
inline constexpr const char* placeholder = "shape:placeholder";
}  // namespace shapes

/// The finished model, if `path` is one of `shapes`.
std::optional<ModelData> make_shape(std::string_view path);

/// The magenta and black squares that stand in for a missing or broken image.
ImageData make_placeholder_image();

}  // namespace tactus
