#pragma once

#include <tactus/gpu/shaders.hpp>

namespace tactus::render {

/// Defines the files of render/shaders/, which the build compiles in, under names such as "tactus/view.wgsl".
void define_engine_shaders(gpu::Shaders& shaders);

}  // namespace tactus::render
