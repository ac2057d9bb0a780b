#pragma once

#include <tactus/assets/import/cook.hpp>
#include <tactus/assets/pack.hpp>

#include "asset_folder.hpp"
#include "gltf_builder.hpp"

namespace tactus::tests {

/// An asset folder, and the pack that is cooked from it.
struct PackFolder : AssetFolder {
    std::filesystem::path file = scratch.path / "game.pack";
    /// What the last cooking had to redo.
    std::vector<std::string> cooked;

    Result<CookSummary> cook(Importers importers = standard_importers(), bool deflate = true) {
        cooked.clear();
        const auto progress = [this](std::string_view path, std::size_t number, std::size_t count) {
            cooked.emplace_back(path);
            return number == cooked.size() && number <= count;
        };
        return cook_pack(root, file, workers, log, {importers, progress, deflate});
    }
    std::shared_ptr<const Pack> open() const { return Pack::open(file).value(); }
    Bytes packed() const {
        const std::string content = read_file(file);
        return {content.begin(), content.end()};
    }

    /// A noisy left half and a flat right half, which are stored differently.
    std::string picture(std::uint32_t width, std::uint32_t height) const {
        Bytes rgba(std::size_t{4} * width * height, 200);
        for (std::size_t i = 0; i < rgba.size(); ++i) {
            if (i / 4 % width < width / 2) rgba[i] = static_cast<std::uint8_t>(i * i / 7);
        }
        return png(width, height, rgba);
    }

    /// figure.gltf, with figure.bin and skin.png, has one of all that a model can hold.
    void write_figure() const {
        GltfBuilder builder;
        builder.triangle()
            .accessor<std::uint8_t>("VEC4", {0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0})
            .accessor("VEC4", {1, 0, 0, 0, 0.5F, 0.5F, 0, 0, 1, 0, 0, 0})
            .triangle(0.25F)
            .accessor("SCALAR", {0, 2})
            .accessor("VEC3", {0, 0, 0, 1, 2, 3})
            .accessor("VEC2", {0, 0, 1, 0, 0, 1});
        write("figure.bin", builder.binary);
        write("skin.png", picture(5, 3));
        write("figure.gltf", builder.json(R"(
            "meshes":[{"name":"body","weights":[0.5],"primitives":[{"material":0,"targets":[{"POSITION":3}],
                "attributes":{"POSITION":0,"JOINTS_0":1,"WEIGHTS_0":2,"TEXCOORD_0":6}}]}],
            "nodes":[{"mesh":0,"skin":0},{"name":"hip","children":[2],"rotation":[0,0.6,0,0.8]},{"translation":[0,1,0]},
                {"camera":0,"extensions":{"KHR_lights_punctual":{"light":0}}}],
            "scenes":[{"name":"all","nodes":[0,1,3]}],"skins":[{"joints":[1,2]}],
            "cameras":[{"type":"perspective","perspective":{"yfov":0.7,"znear":0.2}}],
            "extensions":{"KHR_lights_punctual":{"lights":[{"type":"spot","intensity":9}]}},
            "images":[{"uri":"skin.png"}],"samplers":[{"wrapS":33071}],"textures":[{"source":0,"sampler":0}],
            "materials":[{"name":"skin","alphaMode":"MASK","doubleSided":true,"normalTexture":{"index":0},
                "pbrMetallicRoughness":{"baseColorTexture":{"index":0},"roughnessFactor":0.25}}],
            "animations":[{"name":"rise","samplers":[{"input":4,"output":5}],
                "channels":[{"sampler":0,"target":{"node":2,"path":"translation"}}]}])",
                                          "figure.bin"));
    }
};

/// A 16-bit WAV file at 8 kHz.
inline std::string wav_file(const std::vector<std::int16_t>& samples, std::uint32_t channels) {
    const auto size = static_cast<std::uint32_t>(samples.size() * 2);
    using Words = std::vector<std::uint32_t>;
    return "RIFF" + bytes_of(Words{36 + size}) + "WAVEfmt " +
           bytes_of(Words{16, 1 | channels << 16, 8000, 16000 * channels, 2 * channels | 16 << 16}) + "data" +
           bytes_of(Words{size}) + bytes_of(samples);
}

}  // namespace tactus::tests
