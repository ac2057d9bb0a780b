#pragma once

#include <array>

#include "document.hpp"

namespace tactus::editor {

/// What a project calls the bits of its layers. They are kept in a file among its assets.
struct LayerNames {
    static constexpr const char* file = "project.layers";

    /// Empty for one with no name.
    std::array<std::string, 32> collision;
    std::array<std::string, 8> render;

    /// With no file, none has a name.
    static Result<LayerNames> read(const World& world);
    /// For one of the two meanings of layers.
    std::span<std::string> of(Hint::Meaning kind);
    /// Such as "Level, Hero" or "All but Enemy".
    std::string summary(Hint::Meaning kind, std::uint32_t bits);
};

Result<> name_layer(Document& document, Hint::Meaning kind, std::size_t bit, const std::string& name);

}  // namespace tactus::editor
