#include <cstdio>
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
Decodes a glTF, FBX or OBJ file fully and counts what is in it. Triangles are those that the default scene draws.
  --json   print {nodes, meshes, triangles, materials, animations, skins}
)";

std::string as_json(const ModelData& model) {
    return text(R"({{"nodes": {}, "meshes": {}, "triangles": {}, "materials": {}, "animations": {}, "skins": {}}})"
                "\n",
                model.nodes.size(), model.meshes.size(), model.triangles(), model.materials.size(),
                model.animations.size(), model.skins.size());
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
    row("images", text("{} ({:.1f} MiB with mips)", model.images.size(), static_cast<double>(pixel_bytes) / (1 << 20)));
    row("cameras", model.cameras.size());
    row("lights", model.lights.size());
    row("skins", model.skins.size());
    row("animations", model.animations.size());
    for (const AnimationData& animation : model.animations) {
        row("", text("{:?}, {:.2f} s", animation.name, animation.duration_seconds));
    }
    return table;
}

int misused(const std::string& cause) {
    std::fprintf(stderr, "tactus inspect: %s\n%s", cause.c_str(), inspect_usage);
    return wrong_usage;
}

int print(const std::string& output) {
    if (std::fputs(output.c_str(), stdout) >= 0 && std::fflush(stdout) == 0) return success;
    std::perror("tactus inspect: cannot write the output");
    return failure;
}

}  // namespace

int inspect(int argc, char** argv) {
    std::optional<std::string_view> path;
    bool json = false;
    for (const std::string_view argument : std::span(argv + 1, argv + argc)) {
        if (argument == "--help" || argument == "-h") return print(inspect_usage);
        if (argument == "--json") {
            json = true;
        } else if (argument.starts_with('-') || path) {
            return misused(text("'{}' was not expected", argument));
        } else {
            path = argument;
        }
    }
    if (!path) return misused("name a model");

    const Log log;
    Workers workers(1);
    Assets assets(workers, log, {.root = ".", .importers = standard_importers(), .confined = false, .watch = false});
    const Asset<ModelData> model = assets.model(*path);
    assets.wait(model);
    if (model.state() == AssetState::failed) return failure;
    return print(json ? as_json(*model) : as_table(*model));
}

}  // namespace tactus::tools
