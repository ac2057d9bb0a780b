#pragma once

#include <map>
#include <optional>

#include <tactus/assets/import/detail/gltf.hpp>

namespace tactus::importer {

/// Nothing if the path is not of a node.
std::optional<AnimationChannel> channel_to_node(std::uint32_t node, std::string_view path);

/// Follows the pointers of KHR_animation_pointer, and lists in the model the factors that they lead to.
class PointerReader {
public:
    PointerReader(GltfFile& file, ModelData& model) : file_(file), model_(model) {}

    /// Nothing if it points to what the engine does not animate.
    std::optional<AnimationChannel> follow(const Json& pointer);

private:
    std::optional<AnimationChannel> to_factor(const Json& owner, AnimatedFactor factor, std::string_view path);

    GltfFile& file_;
    ModelData& model_;
    std::map<std::tuple<AnimatedFactor::Kind, std::uint32_t, std::uint32_t>, std::uint32_t> listed_;
};

}  // namespace tactus::importer
