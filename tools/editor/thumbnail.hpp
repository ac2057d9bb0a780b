#pragma once

#include <tactus/assets/model_data.hpp>

namespace tactus::editor {

/// A square picture of a model at rest, from above and in front, on nothing. It is drawn on the CPU from the coarsest
/// detail that shows, so that it neither waits for the GPU nor looks like load to the governor.
ImageData draw_thumbnail(const ModelData& model, std::uint32_t side);

}  // namespace tactus::editor
