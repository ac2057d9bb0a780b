#include <optional>
#include <span>
#include <string>

#include <tactus/assets/assets.hpp>
#include <tactus/assets/import/import.hpp>
#include <tactus/core/log.hpp>
#include <tactus/core/workers.hpp>

#include "commands.hpp"

namespace tactus::tools {
namespace {

constexpr const char* inspect_usage = R"(usage: tactus inspect MODEL [--json]
Decodes a glTF, FBX or OBJ file fully, counts what is in it, and names its clips, materials, nodes and bones.
Triangles are those that the default scene draws.
  --json   print {nodes, meshes, triangles, materials, animations, skins}
)";

std::string as_json(const ModelData& model) {
    return text(R"({{"nodes": {}, "meshes": {}, "triangles": {}, "materials": {}, "animations": {}, "skins": {}}})"
                "\n",
                model.nodes.size(), model.meshes.size(), model.triangles(), model.materials.size(),
                model.animations.size(), model.skins.size());
}

/// One line for each, under its parent and indented further.
std::string node_tree(const ModelData& model) {
    // A chain of nodes may be a hundred thousand long, and its indents would fill the memory.
    constexpr std::size_t deepest_indent = 32;
    std::vector<bool> is_bone(model.nodes.size());
    for (const SkinData& skin : model.skins) {
        for (const std::uint32_t joint : skin.joints) is_bone[joint] = true;
    }
    std::vector<std::vector<std::uint32_t>> children(model.nodes.size());
    std::vector<std::pair<std::uint32_t, std::size_t>> stack;
    for (auto index = static_cast<std::uint32_t>(model.nodes.size()); index-- > 0;) {
        if (const std::uint32_t parent = model.nodes[index].parent; parent != no_index) {
            children[parent].push_back(index);
        } else {
            stack.emplace_back(index, 0);
        }
    }
    std::string lines;
    while (!stack.empty()) {
        const auto [index, depth] = stack.back();
        stack.pop_back();
        const NodeData& node = model.nodes[index];
        lines += text("{}{} {:?}{}{}\n", std::string(2 + 2 * std::min(depth, deepest_indent), ' '), index, node.name,
                      is_bone[index] ? ", bone" : "", node.mesh != no_index ? ", mesh" : "");
        for (const std::uint32_t child : children[index]) stack.emplace_back(child, depth + 1);
    }
    return lines;
}

std::string as_table(const ModelData& model) {
    std::size_t pixel_bytes = 0;
    for (const ImageData& image : model.images) pixel_bytes += image.pixels.size();
    std::uint64_t coarsest = 0;
    for (const ModelPart& part : model.parts) {
        const PrimitiveData& primitive = model.primitives[part.primitive];
        if (primitive.topology == Topology::triangles) coarsest += primitive.levels.back().index_count / 3;
    }
    const Vec3 size = model.bounds.empty() ? Vec3{0} : model.bounds.size();
    std::string table;
    const auto row = [&](std::string_view name, const auto& value) { table += text("{:<12}{}\n", name, value); };
    row("size", text("{:.4g} × {:.4g} × {:.4g} m", size.x, size.y, size.z));
    row("scenes", model.scenes.size());
    row("nodes", model.nodes.size());
    row("meshes", model.meshes.size());
    row("parts", model.parts.size());
    row("triangles", text("{} ({} at the lowest detail)", model.triangles(), coarsest));
    row("materials", model.materials.size());
    for (const MaterialData& material : model.materials) row("", text("{:?}", material.name));
    row("images", text("{} ({:.1f} MiB with mips)", model.images.size(), static_cast<double>(pixel_bytes) / (1 << 20)));
    row("cameras", model.cameras.size());
    row("lights", model.lights.size());
    row("skins", model.skins.size());
    row("animations", model.animations.size());
    for (const AnimationData& animation : model.animations) {
        row("", text("{:?}, {:.2f} s", animation.name, animation.duration_seconds));
    }
    return model.nodes.empty() ? table : table + "node tree\n" + node_tree(model);
}

}  // namespace

int inspect(int argc, char** argv) {
    std::optional<std::string_view> path;
    bool json = false;
    for (const std::string_view argument : std::span(argv + 1, argv + argc)) {
        if (asks_for_help(argument)) return print(inspect_usage);
        if (argument == "--json") {
            json = true;
        } else if (argument.starts_with('-') || path) {
            return misused("inspect", text("'{}' was not expected", argument), inspect_usage);
        } else {
            path = argument;
        }
    }
    if (!path) return misused("inspect", "name a model", inspect_usage);

    const Log log;
    Workers workers(1);
    Assets assets(workers, log, {.root = ".", .importers = standard_importers(), .confined = false, .watch = false});
    const Asset<ModelData> model = assets.model(*path);
    assets.wait(model);
    if (model.state() == AssetState::failed) return failure;
    return print(json ? as_json(*model) : as_table(*model));
}

}  // namespace tactus::tools
