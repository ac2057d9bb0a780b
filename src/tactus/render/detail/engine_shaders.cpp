#include <tactus/render/detail/engine_shaders.hpp>

#include "embedded_shaders.hpp"

namespace tactus::render {

void define_engine_shaders(gpu::Shaders& shaders) {
    for (const auto& [name, source] : embedded::all) shaders.define(name, source);
}

}  // namespace tactus::render
