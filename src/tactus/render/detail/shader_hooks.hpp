#pragma once

#include <compare>
#include <string>

#include <tactus/gpu/shaders.hpp>

namespace tactus::render {

/// Which of the functions that change a model's shape a game's shader defines.
struct ShaderHooks {
    bool moves_vertices = false, cuts_holes = false;

    bool any() const { return moves_vertices || cuts_holes; }
    friend auto operator<=>(ShaderHooks, ShaderHooks) = default;
};

/// WGSL has no optional functions, so a source with this name supplies those that `shader` leaves out.
std::string defaults_for(std::string_view shader);
/// Reads the shader as it is now, and defines that source.
ShaderHooks define_defaults(gpu::Shaders& shaders, const std::string& shader);

}  // namespace tactus::render
