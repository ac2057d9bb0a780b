#include <glm/gtc/packing.hpp>
#include <gmock/gmock.h>

#include "asset_folder.hpp"
#include "ktx2_builder.hpp"

namespace tactus::tests {
namespace {

using namespace std::string_literals;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

struct Ktx2 : testing::Test, AssetFolder {
    Bytes largest(const Ktx2Builder& builder, ColourSpace space = ColourSpace::linear) {
        ImageData image = decode(builder.file(), space).value();
        image.pixels.resize(image.level(0).pixels.size());
        return image.pixels;
    }
    Vec3 first_light(const Ktx2Builder& builder) {
        return unpack_high_range(std::span<const std::uint8_t>(largest(builder, ColourSpace::high_range)).first<4>());
    }
    std::string complaint(const std::string& file) { return decode(file).error_or(Error{"it loaded"}).message; }
};

TEST_F(Ktx2, PlainFormatsBecomeRgba) {
    EXPECT_THAT(largest({.data = "\1\2\3\4"}), ElementsAre(1, 2, 3, 4));
    EXPECT_THAT(largest({.data = "\1\2\3\4", .zstd = true}), ElementsAre(1, 2, 3, 4));
    EXPECT_THAT(largest({.format = 50, .data = "\1\2\3\4"}), ElementsAre(3, 2, 1, 4));
    EXPECT_THAT(largest({.format = 29, .data = "\1\2\3"}), ElementsAre(1, 2, 3, 255));
    EXPECT_THAT(largest({.format = 9, .data = "\7"}), ElementsAre(7, 7, 7, 255));
    EXPECT_THAT(largest({.format = 77, .data = "\x40\x40\xFF\xFF"}), ElementsAre(64, 255, 0, 255));
}

TEST_F(Ktx2, FormatsOfFloatsKeepTheirLight) {
    const Vec3 light{64, 8, 0.5F};
    EXPECT_EQ(first_light({.format = 106, .data = bytes_of(std::vector{light})}), light);
    EXPECT_EQ(first_light({.format = 97, .data = bytes_of(std::vector{glm::packHalf4x16({light, 1})})}), light);
    EXPECT_EQ(first_light({.format = 122, .data = bytes_of(std::vector{glm::packF2x11_1x10(light)})}), light);
    EXPECT_EQ(first_light({.format = 123, .data = bytes_of(std::vector{pack_high_range(light)})}), light);
}

TEST_F(Ktx2, OrientationAndSwizzleAreApplied) {
    const std::string four = "aaaabbbbccccdddd";
    EXPECT_EQ(bytes_of(largest({.width = 2, .height = 2, .data = four, .key = "KTXorientation", .value = "ru"})),
              "ccccddddaaaabbbb");
    EXPECT_EQ(bytes_of(largest({.width = 4, .data = four, .key = "KTXorientation", .value = "ld"})),
              "ddddccccbbbbaaaa");
    EXPECT_THAT(largest({.data = "\1\2\3\4", .key = "KTXswizzle", .value = "ar01"}), ElementsAre(4, 1, 0, 255));
}

TEST_F(Ktx2, ABlockThatReachesPastTheEdgeIsCut) {
    // From blue to red with three colours: one pixel of each, and a transparent one.
    const std::string block = "\x1F\0\0\xF8\x04\x0E\0\0"s;
    EXPECT_THAT(largest({Ktx2Builder::bc1, 2, 2, block}),
                ElementsAre(0, 0, 255, 255, 255, 0, 0, 255, 127, 0, 127, 255, 0, 0, 0, 0));
    EXPECT_EQ(largest({131, 2, 2, block}).back(), 255);
}

TEST_F(Ktx2, ArbitraryBlocksOfEveryBcFormatDecodeAsOtherDecodersDo) {
    // These are sums of pixels that were compared with Mesa's or Pillow's.
    const std::pair<std::uint32_t, std::uint32_t> sums[]{
        {133, 0x5141D87E}, {135, 0x62521E62}, {137, 0xDB185ECE}, {139, 0xE7D54512}, {140, 0x433AC606},
        {141, 0x34AA6077}, {142, 0xE086D3F9}, {143, 0x25B444AB}, {144, 0x7F1D2DCF}, {145, 0xE0DF1803}};
    for (const auto& [format, expected] : sums) {
        const std::size_t column = format == 133 || format == 139 || format == 140 ? 4096 * 8 : 4096 * 16;
        const std::string blocks = arbitrary_bytes(4 * column);
        const ColourSpace space = format == 143 || format == 144 ? ColourSpace::high_range : ColourSpace::linear;
        std::uint32_t sum = 0;
        for (std::size_t at = 0; at < blocks.size(); at += column) {
            for (const std::uint8_t byte : largest({format, 4, 16384, blocks.substr(at, column)}, space))
                sum = sum * 31 + byte;
        }
        EXPECT_EQ(sum, expected) << format;
    }
}

TEST_F(Ktx2, ABadOrForeignFileIsRefusedWithTheCause) {
    EXPECT_THAT(complaint(Ktx2Builder{.format = 0}.file()),
                AllOf(HasSubstr("Basis Universal"), HasSubstr("ktx extract")));
    EXPECT_THAT(complaint(Ktx2Builder{.format = 157}.file()), HasSubstr("only plain and BC formats"));
    EXPECT_THAT(complaint(Ktx2Builder{.faces = 6}.file()), HasSubstr("cube map"));
    EXPECT_THAT(complaint(Ktx2Builder{.width = 16385}.file()), HasSubstr("1 to 16384"));
    EXPECT_THAT(complaint(Ktx2Builder{.data = "abc"}.file()), HasSubstr("3 bytes instead of 4"));
    EXPECT_THAT(complaint(Ktx2Builder{.data = "abcd", .key = "KTXswizzle", .value = "xyzw"}.file()),
                HasSubstr("swizzle"));
    const auto claiming = [](std::uint32_t side) {
        std::string file = Ktx2Builder{.width = side, .height = side, .zstd = true}.file();
        return file.replace(96, 8, bytes_of(std::vector{std::uint64_t{4} * side * side}));
    };
    EXPECT_THAT(complaint(claiming(8)), HasSubstr("does not decompress"));
    EXPECT_THAT(complaint(claiming(16384)), HasSubstr("limit for a file of this size"));
    const std::string whole = Ktx2Builder{.data = "abcd", .key = "KTXwriter", .value = "a test"}.file();
    for (std::size_t size = 12; size < whole.size(); ++size)
        EXPECT_THAT(complaint(whole.substr(0, size)), HasSubstr("truncated"));
}

TEST_F(Ktx2, AModelUsesItsFallbackForBasisOrSaysHowToConvert) {
    GltfBuilder builder;
    builder.view(Ktx2Builder{.format = 0}.file());
    builder.view(png(1, 1, {1, 2, 3, 4}));
    const auto model_with = [&](std::string_view fallback) {
        return builder.glb(
            text(R"("extensionsRequired":["KHR_texture_basisu"],"images":[{{"bufferView":0}},{{"bufferView":1}}],
            "textures":[{{{}"extensions":{{"KHR_texture_basisu":{{"source":0}}}}}}],"materials":[{{"emissiveTexture":{{"index":0}}}}])",
                 fallback));
    };
    EXPECT_THAT(import(model_with(R"("source":1,)")).value().images.at(0).pixels, ElementsAre(1, 2, 3, 4));
    EXPECT_THAT(refusal(model_with("")), AllOf(HasSubstr("images[0]: it is in Basis"), HasSubstr("ktxdecompress")));
}

}  // namespace
}  // namespace tactus::tests
