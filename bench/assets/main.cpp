// Loading from a pack, beside importing the files that it was cooked from. Both go through Assets, on one thread.
// And what Assets::add costs its caller.
#include <array>
#include <cmath>
#include <random>

#include <tactus/assets/assets.hpp>
#include <tactus/assets/import/cook.hpp>
#include <tactus/assets/pack.hpp>
#include <tactus/assets/png.hpp>
#include <tactus/core/log.hpp>
#include <tactus/core/workers.hpp>

#include "assets/gltf_builder.hpp"
#include "common/suite.hpp"
#include "support/scratch_folder.hpp"

namespace tactus::bench {
namespace {

namespace fs = std::filesystem;

/// Hills of 131,072 triangles, with a noisy texture of 1024×1024.
void write_terrain(const fs::path& folder) {
    constexpr std::uint32_t side = 257, pixels = 1024;
    std::vector<float> positions, normals, uvs;
    std::vector<std::uint32_t> indices;
    for (std::uint32_t row = 0; row < side; ++row) {
        for (std::uint32_t column = 0, i = row * side; column < side; ++column, ++i) {
            const Vec2 at = Vec2{column, row} / 16.0F;
            const Vec3 normal =
                glm::normalize(Vec3{-std::cos(at.x) * std::sin(at.y), 1, -std::sin(at.x) * std::cos(at.y)});
            positions.insert(positions.end(), {at.x, std::sin(at.x) * std::sin(at.y), at.y});
            normals.insert(normals.end(), {normal.x, normal.y, normal.z});
            uvs.insert(uvs.end(), {at.x / 16, at.y / 16});
            if (row > 0 && column > 0)
                indices.insert(indices.end(), {i, i - side, i - 1, i - 1, i - side, i - side - 1});
        }
    }
    tests::GltfBuilder builder;
    builder.accessor("VEC3", positions).accessor("VEC3", normals).accessor("VEC2", uvs).accessor("SCALAR", indices);
    tests::write_file(folder / "terrain.glb",
                      builder.glb(tests::model_json(R"("attributes":{"POSITION":0,"NORMAL":1,"TEXCOORD_0":2},)"
                                                    R"("indices":3,"material":0)") +
                                  R"(,"images":[{"uri":"ground.png"}],"textures":[{"source":0}],)"
                                  R"("materials":[{"pbrMetallicRoughness":{"baseColorTexture":{"index":0}}}])"));
    std::mt19937 random(1);
    Bytes rgba(std::size_t{4} * pixels * pixels, 255);
    for (std::size_t i = 0; i < rgba.size(); ++i) {
        if (i % 4 < 3) rgba[i] = static_cast<std::uint8_t>(i / 4 % pixels / 8 + i % 4 * 30 + random() % 16);
    }
    write_png(folder / "ground.png", pixels, pixels, rgba).value();
}

/// A sum over what was loaded.
double load(Assets& assets, const Pack::Entry& entry) {
    if (entry.kind == Pack::Kind::sound) return static_cast<double>(assets.wait(assets.sound(entry.path)).frames());
    if (entry.kind == Pack::Kind::image) return assets.wait(assets.image(entry.path)).pixels.back() + 1;
    const ModelData& model = assets.wait(assets.model(entry.path));
    auto sum = static_cast<double>(model.triangles());
    for (const ImageData& image : model.images) sum += image.pixels.back();
    return sum;
}

/// The time of the call, beside that of finishing the same data on the spot.
template <class Data>
void measure_adding(Suite& suite, const std::string& name, const Data& original,
                    const std::function<Result<>(Data&)>& finish) {
    if (!suite.wants(name)) return;
    Workers workers(1);
    const Log log;
    Assets assets(workers, log, {.watch = false});
    Data data;
    const auto reset = [&] {
        assets.wait_all();
        data = original;
    };
    const std::vector<double> times =
        race(std::array{Contender{"add", [&] { assets.add("made", std::move(data)); }, reset},
                        Contender{"finishing", [&] { finish(data).value(); }, reset}},
             3);
    suite.add({name, "ms", times[0] / 1e6, "finishing it", times[1] / 1e6});
}

void measure_additions(Suite& suite) {
    constexpr std::uint32_t side = 501;
    ModelData hills;
    PrimitiveData& grid = hills.primitives.emplace_back();
    for (std::uint32_t i = 0; i < side * side; ++i) {
        const Vec2 at = Vec2{i % side, i / side} / 16.0F;
        grid.vertices.push_back({{at.x, std::sin(at.x) * std::sin(at.y), at.y}, {0, 1, 0}});
        if (at.x > 0 && at.y > 0)
            grid.indices.insert(grid.indices.end(), {i, i - side, i - 1, i - 1, i - side, i - side - 1});
    }
    measure_adding<ModelData>(suite, "add a model of 500,000 triangles", hills, finish_model);
    measure_adding<ImageData>(suite, "add an image of 4,096 pixels a side", {4096, 4096, Bytes(64 << 20, 99)},
                              finish_image);
    measure_adding<SoundData>(suite, "add five minutes of sound", {.samples = std::vector<float>(14'400'000, 0.1F)},
                              check_sound);
}

void measure_folder(Suite& suite, const std::string& name, const std::function<void(const fs::path&)>& fill) {
    const auto case_name = [&](Pack::Kind kind) {
        return text("load {} of {}", std::array{"files", "models", "images", "sounds"}[std::to_underlying(kind)], name);
    };
    constexpr std::array kinds{Pack::Kind::model, Pack::Kind::image, Pack::Kind::sound};
    if (std::ranges::none_of(kinds, [&](Pack::Kind kind) { return suite.wants(case_name(kind)); })) return;

    const tests::ScratchFolder scratch;
    const fs::path folder = scratch.path / "assets", file = scratch.path / "assets.pack";
    fs::create_directory(folder);
    fill(folder);
    Workers workers(1);
    // Files that the importers refuse are named before the colon, and are left out of both sides.
    const Log remove_refused([&](Severity severity, std::string_view message) {
        if (severity == Severity::error) fs::remove(folder / message.substr(0, message.find(": ")));
    });
    if (!cook_pack(folder, file, workers, remove_refused)) cook_pack(folder, file, workers, remove_refused).value();
    const auto pack = Pack::open(file).value();
    const Log errors_only([](Severity severity, std::string_view message) {
        if (severity == Severity::error) throw std::runtime_error(std::string(message));
    });

    for (const Pack::Kind kind : kinds) {
        const auto count = std::ranges::count(pack->entries(), kind, &Pack::Entry::kind);
        if (count == 0 || !suite.wants(case_name(kind))) continue;
        std::array<double, 2> sums{};
        const auto side = [&](const char* label, const fs::path& root, double& sum) {
            const auto run = [&] {
                Assets assets(workers, errors_only, {.root = root, .importers = standard_importers(), .watch = false});
                sum = 0;
                for (const Pack::Entry& entry : pack->entries()) {
                    if (entry.kind == kind) sum += load(assets, entry);
                }
            };
            return Contender{label, run, {}, [&] { return sum; }};
        };
        const std::vector<double> times =
            race(std::array{side("pack", file, sums[0]), side("importing", folder, sums[1])}, 3);
        suite.add({text("{} ({})", case_name(kind), count), "ms", times[0] / 1e6, "importing", times[1] / 1e6});
    }
}

}  // namespace
}  // namespace tactus::bench

int main(int argc, char** argv) {
    using namespace tactus::bench;
    const char* about =
        "Loading from a pack, beside importing. TACTUS_MODELS adds each folder in the one that it names";
    return Suite::main(argc, argv, about, [](Suite& suite) {
        measure_folder(suite, "generated terrain", write_terrain);
        measure_additions(suite);
        const char* models = std::getenv("TACTUS_MODELS");
        if (!models) return;
        for (const fs::directory_entry& set : fs::directory_iterator(models)) {
            if (!set.is_directory()) continue;
            measure_folder(suite, set.path().filename().string(), [&](const fs::path& folder) {
                for (const fs::directory_entry& item : fs::recursive_directory_iterator(set)) {
                    const fs::path copy = folder / item.path().lexically_relative(set);
                    item.is_directory() ? fs::create_directory(copy) : fs::copy_file(item, copy);
                }
            });
        }
    });
}
