#include <map>
#include <random>

#include <gmock/gmock.h>

#include <tactus/assets/shapes.hpp>

#include "encoders.hpp"
#include "ktx2_builder.hpp"
#include "pack_folder.hpp"

namespace tactus::tests {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// All of a model that is drawn or played, for comparing.
std::string fingerprint(const ModelData& model) {
    std::string all;
    const auto add = [&](const auto&... values) { ((all += bytes_of(std::vector{values})), ...); };
    for (const PrimitiveData& one : model.primitives) {
        all += bytes_of(one.vertices) + bytes_of(one.indices) + bytes_of(one.joint_weights) + bytes_of(one.levels) +
               bytes_of(one.variant_materials);
        for (const MorphTarget& target : one.morph_targets)
            all += bytes_of(target.positions) + bytes_of(target.normals) + bytes_of(target.tangents);
        add(one.topology, one.material, one.bounds, one.centre, one.radius);
    }
    for (const MaterialData& one : model.materials) {
        all += text("{}{}{}", one.name, one.double_sided, one.unlit);
        add(one.base_colour, one.metallic, one.roughness, one.emissive, one.normal_scale, one.occlusion_strength,
            one.alpha_mode, one.alpha_cutoff);
        const MaterialLayers& more = one.layers;
        add(more.ior, more.specular, more.specular_colour, more.transmission, more.thickness, more.attenuation_distance,
            more.attenuation_colour, more.clear_coat, more.clear_coat_roughness, more.clear_coat_normal_scale,
            more.sheen_colour, more.sheen_roughness);
        for (const TextureData* texture : one.textures())
            add(texture->image, texture->uv_set, texture->sampler, texture->transform[0], texture->transform[1]);
    }
    for (const ImageData& one : model.images) {
        all += bytes_of(one.pixels);
        add(one.width, one.height, one.levels, one.space);
    }
    for (const MeshData& one : model.meshes) all += one.name + bytes_of(one.primitives) + bytes_of(one.morph_weights);
    for (const NodeData& one : model.nodes) {
        all += text("{}{}", one.name, one.visible) + bytes_of(one.morph_weights) + bytes_of(one.instances);
        add(one.parent, one.translation, one.rotation, one.scale, one.mesh, one.skin, one.camera, one.light);
    }
    for (const SceneData& one : model.scenes) all += one.name + bytes_of(one.roots);
    for (const CameraData& one : model.cameras) {
        all += text("{}{}", one.name, one.orthographic);
        add(one.vertical_fov, one.aspect, one.half_size, one.near_plane, one.far_plane);
    }
    for (const LightData& one : model.lights) {
        all += one.name;
        add(one.kind, one.colour, one.intensity, one.range, one.inner_angle, one.outer_angle);
    }
    for (const AnimatedFactor& one : model.factors) add(one.kind, one.owner, one.texture, one.rest);
    for (const SkinData& one : model.skins) all += one.name + bytes_of(one.joints) + bytes_of(one.inverse_binds);
    for (const AnimationData& one : model.animations) {
        all += text("{}{}", one.name, one.duration_seconds);
        for (const AnimationCurve& curve : one.curves) {
            all += bytes_of(curve.times) + bytes_of(curve.values);
            add(curve.interpolation);
        }
        for (const AnimationChannel& channel : one.channels) add(channel.node, channel.property, channel.curve);
    }
    for (const ModelPart& part : model.parts) add(part.transform, part.primitive, part.node);
    for (const std::string& name : model.variants) all += name;
    add(model.default_scene, model.bounds);
    return all;
}

struct Packs : testing::Test, PackFolder {
    /// A service with no importers, as a shipped game has.
    Assets& shipped() {
        EXPECT_TRUE(cook()) << testing::PrintToString(messages);
        return from_pack.emplace(workers, log, AssetSettings{.root = file});
    }
    std::optional<Assets> from_pack;
};

TEST_F(Packs, AFolderIsListedAndPreloadedAsItsPackIs) {
    for (const char* image : {"art/a.PNG", "art/more/b.png", "art/.hidden.png", "artist.png"})
        write(image, picture(2, 2));
    write("art/beep.wav", wav_file({0, 100, 0}, 1));
    write("art/notes.txt", "notes");
    for (Assets* source : {&assets, &shipped()}) {
        for (const char* spelling : {"art", "art/", "./art"}) {
            std::vector<std::string> paths;
            for (const Assets::File& listed : source->files(spelling)) paths.push_back(listed.path);
            EXPECT_THAT(paths, ElementsAre("art/a.PNG", "art/beep.wav", "art/more/b.png", "art/notes.txt")) << spelling;
        }
        EXPECT_EQ(source->files().size(), 5);
        EXPECT_THAT(source->files(".."), IsEmpty());

        const Assets::Preloaded kept = source->preload("art");
        source->wait_all();
        ASSERT_EQ(kept.images.size(), 2);
        EXPECT_EQ(kept.images[1]->width, 2);
        EXPECT_EQ(kept.sounds.at(0).state(), AssetState::ready);
    }
    EXPECT_THAT(messages, IsEmpty());
    EXPECT_THAT(assets.preload("arts").images, IsEmpty());
    EXPECT_THAT(messages, ElementsAre(HasSubstr("'arts'")));
}

TEST_F(Packs, ChecksumsAreOfTheFirstFilesHoweverManyTheFolderHas) {
    // More than `files` looks at.
    for (int number = 0; number < 50'500; ++number) write_file(root / text("{:05}", number), "");
    const auto checksums = assets.checksums(4000);
    ASSERT_EQ(checksums.size(), 4000);
    EXPECT_EQ(checksums.back().first, "03999");
}

TEST_F(Packs, AModelComesBackExactlyAsItWasImported) {
    write_figure();
    Assets& game = shipped();
    const ModelData &imported = assets.wait(assets.model("figure.gltf")),
                    &packed = game.wait(game.model("figure.gltf"));
    EXPECT_THAT(messages, IsEmpty());
    EXPECT_EQ(packed.images.size(), 2);
    EXPECT_EQ(packed.primitives.size(), 2) << "the second is the first in its rest pose";
    EXPECT_TRUE(fingerprint(packed) == fingerprint(imported));
}

/// The figure with every layer, in two variants, and a hidden node with a triangle in two materials.
Result<ModelData> import_with_layers(std::span<const std::uint8_t> file, ImportSource& source) {
    ModelData model = standard_importers().model(file, source).value();
    model.primitives.resize(1);
    model.variants = {"day", "night"};
    model.primitives[0].variant_materials = {1, no_index};
    MaterialData& glass = model.materials.emplace_back();
    glass.layers = {1.1F, 0.2F, Vec3{0.3F}, 0.4F, 0.5F, INFINITY, Vec3{0.6F}, 0.7F, 0.8F, 0.9F, Vec3{0.15F}, 0.25F};
    for (float shift = 0; TextureData* texture : glass.textures())
        *texture = {.image = 1, .transform = {Vec3{1, 0, ++shift}, Vec3{0, 1, 0}}};
    const PrimitiveData triangle{.vertices = {{{0, 0, 0}}, {{1, 0, 0}}, {{0, 1, 0}}}};
    model.materials.emplace_back();
    for (const std::uint32_t material : {no_index, 2U})
        model.primitives.emplace_back(triangle).variant_materials = {2, material};
    model.meshes.push_back({.primitives = {1, 2}});
    model.nodes.push_back({.mesh = 1, .visible = false});
    model.factors = {{AnimatedFactor::Kind::uv_scale, 1, 13, {2, 3, 0, 0}}};
    model.animations.push_back({.curves = {{.times = {1}, .values = {4, 5}}},
                                .channels = {{0, AnimationChannel::Property::factor}},
                                .duration_seconds = 1});
    return finish_model(model).transform([&] { return model; });
}

TEST_F(Packs, LayersVariantsFactorsAndVisibilityAreKeptInTwinsAndPosedCopiesToo) {
    write_figure();
    ASSERT_TRUE(cook({import_with_layers}));
    Assets loose(workers, log, {.root = root, .importers = {import_with_layers}});
    const ModelData packed = open()->model("figure.gltf").value();
    EXPECT_TRUE(fingerprint(packed) == fingerprint(loose.wait(loose.model("figure.gltf"))));
    EXPECT_THAT(packed.primitives[1].variant_materials, ElementsAre(2, no_index));
    EXPECT_THAT(packed.primitives[2].variant_materials, ElementsAre(2, 2));
    EXPECT_THAT(packed.primitives.at(3).variant_materials, ElementsAre(1, no_index));
}

TEST_F(Packs, APackOfVersionOneOpensWhole) {
    write_figure();
    write("wide.png", picture(37, 5));
    const auto pack = Pack::open(OLD_PACK).value();
    EXPECT_EQ(pack->version(), 1);
    EXPECT_TRUE(pack->check());
    EXPECT_TRUE(fingerprint(pack->model("figure.gltf").value()) ==
                fingerprint(assets.wait(assets.model("figure.gltf"))));
    for (const ColourSpace space : {ColourSpace::srgb, ColourSpace::linear})
        EXPECT_TRUE(pack->image("wide.png", space)->pixels == assets.wait(assets.image("wide.png", space)).pixels);
    EXPECT_EQ(pack->image("wide.png", ColourSpace::high_range)->space, ColourSpace::high_range);
    EXPECT_EQ(bytes_of(pack->bytes("words.txt").value()), "words");
    std::vector<float> samples(600), streamed(100);
    for (int i = 0; i < 520; ++i) samples[i] = static_cast<float>(i * i % 9001 - 4500) / 32768;
    EXPECT_TRUE(pack->sound("stereo.wav", false)->samples == samples);
    EXPECT_EQ(pack->sound("stereo.wav", true)->open_stream()->read(230, streamed), 50);
    EXPECT_TRUE(std::ranges::equal(streamed, std::span(samples).subspan(460, 100)));

    std::filesystem::copy_file(OLD_PACK, file);
    ASSERT_TRUE(cook());
    EXPECT_EQ(open()->version(), 2);
}

TEST_F(Packs, AnImageOfAnyFormatComesBackExactlyAndTakesNoMoreRoomThanItsFile) {
    const std::string noise = arbitrary_bytes(std::size_t{64} * 64 * 4);
    const Bytes pixels(noise.begin(), noise.end());
    std::string sky = "#?RADIANCE\n\n-Y 64 +X 64\n" + noise;
    for (std::size_t at = sky.size() - noise.size() + 3; at < sky.size(); at += 4) sky[at] = '\x85';
    const std::map<std::string, std::string> files{
        {"a.png", picture(64, 64)},
        {"a.jpg", jpeg_of(64, 64, pixels)},
        {"a.webp", webp_of(64, 64, pixels)},
        {"a.hdr", sky},
        {"bc1.ktx2", Ktx2Builder{Ktx2Builder::bc1, 63, 61, noise.substr(0, 2048), true}.file()},
        {"bc6.ktx2", Ktx2Builder{Ktx2Builder::bc6h, 64, 64, noise.substr(0, 4096)}.file()},
        {"flipped.ktx2",
         Ktx2Builder{Ktx2Builder::bc1, 4, 4, noise.substr(0, 8), false, "KTXorientation", "ru"}.file()}};
    for (const auto& [path, content] : files) write(path, content);
    ASSERT_TRUE(cook());
    const auto pack = open();
    for (const auto& [path, content] : files) {
        EXPECT_LE(pack->pieces()[pack->find(path)->pieces.at(0)].size, content.size()) << path;
        for (const ColourSpace space : {ColourSpace::srgb, ColourSpace::high_range})
            EXPECT_TRUE(pack->image(path, space).value().pixels == assets.wait(assets.image(path, space)).pixels)
                << path;
    }
}

TEST_F(Packs, AModelKeepsTheJpegInsideItWithoutWhatWouldTurnItInABrowser) {
    const std::string noise = arbitrary_bytes(std::size_t{64} * 64 * 4),
                      jpeg = jpeg_of(64, 64, {noise.begin(), noise.end()});
    GltfBuilder builder;
    builder.view(std::string(jpeg).insert(2, std::string("\xFF\xE1\0\x08"
                                                         "Exif\0\0",
                                                         10)));
    write(
        "a.glb",
        builder.glb(
            R"("images":[{"bufferView":0}],"textures":[{"source":0}],"materials":[{"emissiveTexture":{"index":0}}])"));
    ASSERT_TRUE(cook());
    EXPECT_TRUE(bytes_of(packed()).contains(jpeg));
}

TEST_F(Packs, WhatAGamesOwnImporterMakesOfAPngIsWhatThePackHolds) {
    write("a.png", picture(8, 8));
    ASSERT_TRUE(cook({.image = [](std::span<const std::uint8_t>, ColourSpace space) -> Result<ImageData> {
        return ImageData{1, 1, {1, 2, 3, 4}, space};
    }}));
    EXPECT_THAT(open()->image("a.png", ColourSpace::srgb)->pixels, ElementsAre(1, 2, 3, 4));
}

TEST_F(Packs, WhatLooksLikeAModelAnImageOrASoundAndCannotBeReadIsRefusedUnlessItIsCalledBytes) {
    std::vector<std::string> names{"a.blend", "b.dae", "c.fbx", "d.hdr", "e.ktx2", "f.TGA"};
    if (standard_importers().sound) names.insert(names.end(), {"g.m4a", "h.mp3"});
    for (const std::string& name : names) write(name, "something else");
    EXPECT_THAT(cook().error().message, HasSubstr("end its name with .bytes"));
    ASSERT_EQ(messages.size(), names.size());
    for (std::size_t i = 0; i < names.size(); ++i) {
        EXPECT_THAT(messages[i], testing::StartsWith(names[i] + ": "));
        std::filesystem::rename(root / names[i], root / (names[i] + ".bytes"));
    }
    write("picture.bytes", picture(2, 2));
    ASSERT_TRUE(cook());
    EXPECT_EQ(bytes_of(open()->bytes("picture.bytes").value()), picture(2, 2));
}

TEST_F(Packs, DetailLevelsAreKept) {
    write("ball.glb", "");
    const auto make_torus = [](std::span<const std::uint8_t>, ImportSource&) -> Result<ModelData> {
        return *make_shape(shapes::torus);
    };
    ASSERT_TRUE(cook({make_torus}));
    const ModelData torus = open()->model("ball.glb").value();
    EXPECT_GT(torus.primitives[0].levels.size(), 2);
    EXPECT_TRUE(fingerprint(torus) == fingerprint(*make_shape(shapes::torus)));
}

TEST_F(Packs, PublicModelsComeBackExactly) {
    const char* models = std::getenv("TACTUS_MODELS");
    if (!models) GTEST_SKIP() << "TACTUS_MODELS does not name a folder of models";
    int files = 0;
    for (const auto& item : std::filesystem::recursive_directory_iterator(models)) {
        if (item.path().extension() != ".glb" || item.file_size() > 200'000) continue;
        const std::string name = text("{}.glb", ++files);
        write(name, read_file(item));
        const Asset<ModelData> model = assets.model(name);
        assets.wait(model);
        if (model.state() == AssetState::failed) std::filesystem::remove(root / name);
    }
    ASSERT_TRUE(cook());
    const auto pack = open();
    EXPECT_GT(pack->entries().size(), 10);
    for (const Pack::Entry& entry : pack->entries()) {
        const Result<ModelData> model = pack->model(entry.path);
        ASSERT_TRUE(model) << model.error().message;
        EXPECT_TRUE(fingerprint(*model) == fingerprint(assets.wait(assets.model(entry.path)))) << entry.path;
    }
}

TEST_F(Packs, ImagesOfAnySizeComeBackExactlyInEveryColourSpace) {
    const std::vector<std::array<std::uint32_t, 2>> sizes{{1, 1}, {1, 9}, {17, 1}, {131, 67}, {16384, 3}};
    for (const auto [width, height] : sizes) write(text("{}x{}", width, height), picture(width, height));
    Assets& game = shipped();
    for (const auto [width, height] : sizes) {
        for (const ColourSpace space : {ColourSpace::srgb, ColourSpace::linear, ColourSpace::high_range}) {
            const std::string path = text("{}x{}", width, height);
            const ImageData &imported = assets.wait(assets.image(path, space)),
                            &packed = game.wait(game.image(path, space));
            EXPECT_EQ(std::tie(packed.width, packed.height, packed.levels, packed.space),
                      std::tie(width, height, imported.levels, space));
            EXPECT_TRUE(packed.pixels == imported.pixels) << path;
        }
    }
}

TEST_F(Packs, SixteenBitSoundsComeBackExactlyAndStreamFromAnyFrame) {
    if (!standard_importers().sound) GTEST_SKIP() << "this build has no sound";
    // Silence, a smooth wave, noise, and the largest steps that there are.
    std::mt19937 random(1);
    std::vector<std::int16_t> samples(1024);
    for (int i = 0; i < 2000; ++i) samples.push_back(static_cast<std::int16_t>(30000 * std::sin(i * 0.01)));
    for (int i = 0; i < 2000; ++i) samples.push_back(static_cast<std::int16_t>(random()));
    for (int i = 0; i < 1002; ++i) samples.push_back(i % 4 < 2 ? INT16_MAX : INT16_MIN);
    write("mono.wav", wav_file(samples, 1));
    write("stereo.wav", wav_file(samples, 2));
    Assets& game = shipped();
    for (const char* path : {"mono.wav", "stereo.wav"}) {
        const SoundData &imported = assets.wait(assets.sound(path)), &packed = game.wait(game.sound(path));
        ASSERT_EQ(packed.samples.size(), samples.size());
        EXPECT_TRUE(packed.samples == imported.samples);
        EXPECT_EQ(std::tie(packed.channels, packed.sample_rate), std::tie(imported.channels, imported.sample_rate));

        const SoundData& streamed = game.wait(game.sound(path, true));
        ASSERT_TRUE(streamed.open_stream);
        const auto stream = streamed.open_stream();
        for (const std::size_t frame : {std::size_t{700}, std::size_t{3}, packed.frames() - 5, packed.frames()}) {
            std::vector<float> part(600);
            const std::size_t count = stream->read(frame, part);
            EXPECT_EQ(count, std::min(600 / std::size_t{packed.channels}, packed.frames() - frame));
            part.resize(count * packed.channels);
            EXPECT_TRUE(std::equal(part.begin(), part.end(), packed.samples.data() + frame * packed.channels));
        }
    }
}

TEST_F(Packs, SoundsAreKnownByTheirContentAsInTheFolder) {
    if (!standard_importers().sound) GTEST_SKIP() << "this build has no sound";
    const std::string page = "OggS" + std::string(24, '\0');
    write("film", page + "\x80theora");
    write("flac", "fLaC");
    write("opus", page + "OpusHead");
    write("rf64", "RF64");
    write("vorbis.mp3", page + "\1vorbis");
    // NOLINTNEXTLINE(performance-unnecessary-value-param): it is an importer's signature
    ASSERT_TRUE(cook({.sound = [](Bytes, bool) -> Result<SoundData> {
        return SoundData::generate(0.01, [](double) { return 0.5; });
    }}));
    const std::shared_ptr<const Pack> pack = open();
    ASSERT_EQ(pack->entries().size(), 5);
    EXPECT_EQ(pack->sound("flac", false).value().samples, std::vector(480, 0.5F));
    for (const Pack::Entry& entry : pack->entries())
        EXPECT_EQ(entry.kind, entry.path == "film" ? Pack::Kind::file : Pack::Kind::sound) << entry.path;
}

TEST_F(Packs, AnyOtherFileIsReadByTheSameSpellingsAsInTheFolder) {
    const std::string font("\0\1\0\0 glyphs", 11), large(200'000, 'x');
    write("fonts/größe 字.ttf", font);
    write("shaders/lava.wgsl", "\xEF\xBB\xBFone\r\ntwo");
    write("empty", "");
    write("table.bin", large);
    std::filesystem::create_directory_symlink("shaders", root / "linked");
    std::filesystem::create_directory_symlink("..", root / "shaders/up");
    for (Assets* source : {&assets, &shipped()}) {
        EXPECT_EQ(bytes_of(source->wait(source->bytes("./fonts\\größe 字.ttf"))), font);
        EXPECT_EQ(bytes_of(source->read("table.bin").value()), large);
        EXPECT_EQ(source->wait(source->text("fonts/../shaders/lava.wgsl")), "one\ntwo");
        EXPECT_EQ(source->wait(source->text("linked/lava.wgsl")), "one\ntwo");
        EXPECT_THAT(source->read("empty").value(), IsEmpty());
        EXPECT_THAT(source->read("../secret").error().message, HasSubstr("outside the asset root"));
        EXPECT_THAT(source->read("absent").error().message, HasSubstr("no such file"));
        EXPECT_EQ(source->errors(), 0);
    }
}

TEST_F(Packs, APackInMemoryIsReadInsteadOfTheRoot) {
    write("words.txt", "packed");
    ASSERT_TRUE(cook());
    write("words.txt", "loose");
    Assets game(workers, log, {.root = root, .pack = Pack::from_bytes("download", packed()).value()});
    EXPECT_EQ(game.wait(game.text("words.txt")), "packed");
}

TEST_F(Packs, AskingForTheWrongKindSaysWhatThePackHolds) {
    write_figure();
    EXPECT_THAT(shipped().read("skin.png").error().message, HasSubstr("game.pack holds it as an image"));
}

TEST_F(Packs, OnlyWhatChangedIsCookedAgainAndTheResultIsThatOfAFreshCook) {
    write_figure();
    write("a.txt", "a");
    write("b.txt", "b");
    ASSERT_TRUE(cook());
    EXPECT_THAT(cooked, ElementsAre("a.txt", "b.txt", "figure.gltf", "skin.png"));

    const auto written = std::filesystem::last_write_time(file) - std::chrono::hours(1);
    std::filesystem::last_write_time(file, written);
    write("a.txt", "a");
    EXPECT_EQ(cook()->unchanged, 4);
    EXPECT_EQ(std::filesystem::last_write_time(file), written);

    write("skin.png", picture(4, 4));
    std::filesystem::remove(root / "b.txt");
    EXPECT_EQ(cook()->unchanged, 1);
    EXPECT_THAT(cooked, ElementsAre("figure.gltf", "skin.png"));
    EXPECT_EQ(open()->find("b.txt"), nullptr);

    const Bytes updated = packed();
    std::filesystem::remove(file);
    ASSERT_TRUE(cook());
    EXPECT_TRUE(packed() == updated);
}

TEST_F(Packs, ATextureThatManyModelsShareIsStoredOnce) {
    write_figure();
    write("skin.png", picture(128, 128));
    const std::uint64_t alone = cook()->pack_bytes;
    for (int i = 0; i < 5; ++i) write(text("twin{}.gltf", i), read_file(root / "figure.gltf"));
    EXPECT_LT(cook()->pack_bytes, alone + 2000);
}

TEST_F(Packs, AMeshThatIsRepeatedInManyMaterialsIsStoredOnce) {
    write("rings.glb", "");
    constexpr auto make_rings = [](std::span<const std::uint8_t>, ImportSource&) -> Result<ModelData> {
        ModelData rings{.primitives = {20, make_shape(shapes::torus)->primitives[0]},
                        .materials = std::vector<MaterialData>(20)};
        for (std::uint32_t i = 0; i < 20; ++i) rings.primitives[i].material = i;
        return finish_model(rings).transform([&] { return rings; });
    };
    const std::uint64_t size = cook({make_rings})->pack_bytes;
    const ModelData rings = open()->model("rings.glb").value();
    EXPECT_LT(size, 2 * rings.primitives[0].vertices.size() * sizeof(Vertex));
    EXPECT_EQ(rings.primitives[19].material, 19);
    EXPECT_EQ(bytes_of(rings.primitives[19].vertices), bytes_of(rings.primitives[0].vertices));
    EXPECT_EQ(rings.parts.size(), 20);
}

TEST_F(Packs, HiddenFilesAndLinksOutOfTheFolderStayOut) {
    write(".git/config", "private");
    write("../secret.txt", "private");
    write("level.scene~", "old");
    write("level.scene", "new");
    std::filesystem::create_symlink("../secret.txt", root / "link.txt");
    file = root / "inside.pack";
    ASSERT_TRUE(cook());
    EXPECT_THAT(messages, ElementsAre(HasSubstr("link.txt: left out, since it is outside")));
    ASSERT_TRUE(cook());
    ASSERT_EQ(open()->entries().size(), 1);
    EXPECT_EQ(open()->entries()[0].path, "level.scene");
}

TEST_F(Packs, BrokenFilesAreAllNamedAndTheOldPackStays) {
    write("good.txt", "good");
    ASSERT_TRUE(cook());
    const Bytes before = packed();
    write("one.GLB", "nonsense");
    write("two.png", picture(8, 8).substr(0, 60));
    EXPECT_THAT(cook().error().message, HasSubstr("2 of the files cannot be cooked"));
    EXPECT_THAT(messages, ElementsAre(HasSubstr("one.GLB: "), HasSubstr("two.png: the PNG is broken")));
    EXPECT_TRUE(packed() == before);
    for (const auto& item : std::filesystem::directory_iterator(scratch.path))
        EXPECT_THAT(item.path().filename().string(), testing::Not(testing::StartsWith(".")));
}

TEST_F(Packs, AFileThatIsNotAPackIsNeverReplaced) {
    write_file(file, "a thesis");
    EXPECT_THAT(cook().error().message, HasSubstr("game.pack: it is not a Tactus pack"));
    EXPECT_EQ(read_file(file), "a thesis");
    file = scratch.path / "nowhere/game.pack";
    EXPECT_THAT(cook().error().message, HasSubstr("nowhere/game.pack: No such file"));
}

}  // namespace
}  // namespace tactus::tests
