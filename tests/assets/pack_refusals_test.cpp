#include <random>

#include <gmock/gmock.h>

#include <tactus/assets/pose_layout.hpp>

#include "pack_folder.hpp"

namespace tactus::tests {
namespace {

using testing::AllOf;
using testing::HasSubstr;

struct BadPacks : testing::Test, PackFolder {
    BadPacks() {
        write_figure();
        write("beep.wav", wav_file({0, 900, -900, 5}, 2));
        write("words.txt", "words");
        cook().value();
    }
    /// Empty if all of it loads.
    static std::string fault(Bytes bytes, Pack::Checksums checksums = Pack::Checksums::verify) {
        const auto pack = Pack::from_bytes("game.pack", std::move(bytes), checksums);
        return pack.and_then([](const auto& opened) { return opened->check(); }).error_or(Error{}).message;
    }
};

TEST_F(BadPacks, EveryTruncationIsRefusedWithTheNameAndTheCause) {
    const Bytes whole = packed();
    EXPECT_EQ(fault(whole), "");
    for (std::size_t size = 0; size < whole.size(); ++size)
        ASSERT_THAT(fault({whole.data(), whole.data() + size}), HasSubstr("game.pack: it is truncated")) << size;
}

TEST_F(BadPacks, EveryChangedByteIsRefusedWithTheName) {
    const Bytes whole = packed();
    for (std::size_t at = 0; at < whole.size(); ++at) {
        Bytes changed = whole;
        changed[at] ^= static_cast<std::uint8_t>(1U << at % 8);
        const std::string message = fault(changed);
        ASSERT_THAT(message, HasSubstr("game.pack")) << at;
        ASSERT_TRUE(at < 24 || message.contains("it is damaged")) << message;
    }
}

TEST_F(BadPacks, AnotherVersionAndAnotherKindOfFileAreToldApart) {
    Bytes later = packed();
    later[8] = 7;
    EXPECT_THAT(fault(later), AllOf(HasSubstr("version 7"), HasSubstr("cook it again")));
    EXPECT_EQ(fault(Bytes(100, 'x')), "game.pack: it is not a Tactus pack");
}

TEST_F(BadPacks, TheServiceSaysWhyItsPackDidNotOpenAndShowsPlaceholders) {
    std::filesystem::resize_file(file, 100);
    Assets game(workers, log, {.root = file});
    EXPECT_THAT(game.status().error().message, HasSubstr("game.pack: it is truncated: it has 100 of its"));
    const Asset<ModelData> model = game.model("figure.gltf");
    EXPECT_FALSE(game.wait(model).parts.empty());
    EXPECT_EQ(model.state(), AssetState::failed);
}

TEST_F(BadPacks, CookingAgainMendsOnlyWhatIsDamaged) {
    const Bytes whole = packed();
    std::string damaged = bytes_of(whole);
    damaged[damaged.find("words")] = 'W';
    write_file(file, damaged);
    ASSERT_TRUE(cook());
    EXPECT_THAT(cooked, testing::ElementsAre("words.txt"));
    EXPECT_TRUE(packed() == whole);
}

TEST_F(BadPacks, WhateverIsChangedBehindTheChecksumsLoadsWholeOrIsRefused) {
    ASSERT_TRUE(cook(standard_importers(), false));
    const Bytes whole = packed();
    std::mt19937 random(1);
    int loaded = 0, refused = 0;
    for (int round = 0; round < 3000; ++round) {
        Bytes changed = whole;
        for (int i = 0; i <= round % 3; ++i) changed[random() % changed.size()] = static_cast<std::uint8_t>(random());
        const auto pack = Pack::from_bytes("game.pack", changed, Pack::Checksums::ignore);
        if (!pack) continue;
        ++((*pack)->check() ? loaded : refused);
        if (Result<ModelData> model = (*pack)->model("figure.gltf")) {
            ASSERT_EQ(PoseLayout(*model).parts.size(), model->parts.size());
        }
    }
    EXPECT_GT(loaded, 100);
    EXPECT_GT(refused, 100);
}

/// Importers are plain functions, so the fault that one is to add has to lie here.
void (*spoil_model)(ModelData&) = nullptr;

TEST_F(BadPacks, AModelWithRightChecksumsIsValidatedAsStrictlyAsAnImport) {
    constexpr float nan = std::numeric_limits<float>::quiet_NaN();
    const std::vector<std::pair<const char*, void (*)(ModelData&)>> faults{
        {"vertex 3 is out of range", [](ModelData& m) { m.primitives[0].indices[1] = 3; }},
        {"a position is not a number", [](ModelData& m) { m.primitives[0].vertices[0].position.x = nan; }},
        {"a normal", [](ModelData& m) { m.primitives[0].vertices[0].normal *= 2; }},
        {"a tangent", [](ModelData& m) { m.primitives[0].vertices[0].tangent.w = nan; }},
        {"a UV", [](ModelData& m) { m.primitives[0].vertices[0].uv1.y = HUGE_VALF; }},
        {"offset is not finite", [](ModelData& m) { m.primitives[0].morph_targets[0].positions[0].x = nan; }},
        {"an instance's", [](ModelData& m) { m.nodes[1].instances.emplace_back().rows[2].x = nan; }},
        {"detail levels do not cover", [](ModelData& m) { m.primitives[0].levels[0].index_count = 300; }},
        {"0 detail levels", [](ModelData& m) { m.primitives[0].levels.clear(); }},
        {"not one of the choices", [](ModelData& m) { m.primitives[0].topology = Topology{3}; }},
        {"joint 2 is out of range", [](ModelData& m) { m.primitives[0].joint_weights[0].joints[0] = 2; }},
        {"add up to 1", [](ModelData& m) { m.primitives[0].joint_weights[0].weights.x = 7; }},
        {"one for each vertex", [](ModelData& m) { m.primitives[0].morph_targets[0].positions.pop_back(); }},
        {"in a mesh twice", [](ModelData& m) { m.meshes[0].primitives.push_back(0); }},
        {"image 9 is out of range", [](ModelData& m) { m.materials[0].normal_texture.image = 9; }},
        {"not finite", [](ModelData& m) { m.materials[0].roughness = nan; }},
        {"not finite", [](ModelData& m) { m.materials[0].layers.sheen_colour.g = nan; }},
        {"attenuation", [](ModelData& m) { m.materials[0].layers.attenuation_distance = nan; }},
        {"image 8 is out of range", [](ModelData& m) { m.materials[0].layers.thickness_texture.image = 8; }},
        {"materials for 1 variants", [](ModelData& m) { m.primitives[0].variant_materials = {0}; }},
        {"material 4 is out of range",
         [](ModelData& m) { m.variants = {"a"}, m.primitives[0].variant_materials = {4}; }},
        {"cycle", [](ModelData& m) { m.nodes[1].parent = 2; }},
        {"rotation", [](ModelData& m) { m.nodes[1].rotation.w = 3; }},
        {"inverse bind", [](ModelData& m) { m.skins[0].inverse_binds[0].rows[0].x = nan; }},
        {"never fall", [](ModelData& m) { m.animations[0].curves[0].times[0] = 5; }},
        {"a value for each", [](ModelData& m) { m.animations[0].curves[0].values.pop_back(); }},
        {"duration", [](ModelData& m) { m.animations[0].duration_seconds = 1e30F; }},
    };
    Importers spoiling = standard_importers();
    spoiling.model = [](std::span<const std::uint8_t> bytes, ImportSource& source) {
        Result<ModelData> model = standard_importers().model(bytes, source);
        spoil_model(*model);
        return model;
    };
    for (const auto& [cause, spoil] : faults) {
        spoil_model = spoil;
        std::filesystem::remove(file);
        ASSERT_TRUE(cook(spoiling));
        EXPECT_THAT(fault(packed()), AllOf(HasSubstr("figure.gltf: in game.pack: "), HasSubstr(cause)));
    }
}

TEST_F(BadPacks, AFalseSizeIsRefusedBeforeItIsAllocated) {
    write("sky.hdr", "#?RADIANCE\n\n-Y 1 +X 1\nabcd");
    ASSERT_TRUE(cook(standard_importers(), false));
    const auto with_words = [](const std::filesystem::path& source, const char* path,
                               const std::vector<std::uint32_t>& words, std::size_t skipped) {
        const auto pack = Pack::open(source).value();
        std::string bytes = read_file(source);
        std::ranges::copy(bytes_of(words), &bytes[pack->pieces()[pack->find(path)->pieces[0]].offset + skipped]);
        return fault({bytes.begin(), bytes.end()}, Pack::Checksums::ignore);
    };
    for (const auto& [source, image] : {std::pair{file, "sky.hdr"}, {OLD_PACK, "skin.png"}}) {
        EXPECT_THAT(with_words(source, image, {16384, 16384}, 0), HasSubstr("it ends too soon"));
        EXPECT_THAT(with_words(source, image, {0, 16385}, 0), HasSubstr("0×16385"));
        EXPECT_THAT(with_words(source, "figure.gltf", {0xFFFFFFFF}, 8), HasSubstr("it ends too soon"));
    }
}

TEST_F(BadPacks, AFalseInflatedSizeIsRefused) {
    const Pack::Piece piece = open()->pieces()[open()->find("figure.gltf")->pieces[0]];
    const auto stating = [&](std::uint64_t size) {
        std::string bytes = bytes_of(packed());
        bytes.replace(bytes.rfind(bytes_of(std::vector{piece.checksum})) + 9, 8, bytes_of(std::vector{size}));
        return fault({bytes.begin(), bytes.end()}, Pack::Checksums::ignore);
    };
    EXPECT_EQ(stating(piece.inflated_size), "");
    EXPECT_THAT(stating(piece.inflated_size + 1), HasSubstr("does not inflate"));
    EXPECT_THAT(stating(100 << 20), HasSubstr("cannot inflate to"));
}

}  // namespace
}  // namespace tactus::tests
