#include <random>

#include <gmock/gmock.h>
#include <png.h>

#include "asset_folder.hpp"
#include "encoders.hpp"
#include "gltf_builder.hpp"

namespace tactus::tests {
namespace {

using testing::ElementsAre;
using testing::ElementsAreArray;
using testing::HasSubstr;

Bytes noise(std::size_t pixels, unsigned seed) {
    std::mt19937 random(seed);
    Bytes bytes(pixels * 4);
    for (std::uint8_t& byte : bytes) byte = static_cast<std::uint8_t>(random() | 1);
    return bytes;
}

Bytes plain(std::size_t pixels, const Bytes& rgba) {
    Bytes bytes;
    while (pixels-- > 0) bytes.insert(bytes.end(), rgba.begin(), rgba.end());
    return bytes;
}

/// One row in one of libpng's formats. The 16-bit ones also carry a gamma of 1.
std::string png_row(std::uint32_t format, std::uint32_t width, const void* pixels, const Bytes& palette = {}) {
    png_image image{.version = PNG_IMAGE_VERSION,
                    .width = width,
                    .height = 1,
                    .format = format,
                    .colormap_entries = static_cast<std::uint32_t>(palette.size() / 4)};
    std::string file(4096, '\0');
    png_alloc_size_t size = file.size();
    png_image_write_to_memory(&image, file.data(), &size, 0, pixels, 0, palette.data());
    return file.substr(0, size);
}

TEST(Images, LosslessFormatsGiveBackTheirPixelsWithAFullMipChain) {
    AssetFolder folder;
    const Bytes pixels = noise(std::size_t{13} * 5, 1);
    for (const std::string& file : {folder.png(13, 5, pixels), webp_of(13, 5, pixels)}) {
        const ImageData image = folder.decode(file).value();
        EXPECT_THAT(image.level(0).pixels, ElementsAreArray(pixels));
        ASSERT_EQ(image.levels, 4);
        EXPECT_EQ(image.level(1).width, 6);
        EXPECT_EQ(image.level(1).height, 2);
        EXPECT_EQ(image.level(3).pixels.size(), 4);
    }
}

TEST(Images, AJpegGivesBackItsColour) {
    AssetFolder folder;
    const Bytes colour{200, 100, 30, 255};
    const ImageData image = folder.decode(jpeg_of(16, 8, plain(128, colour))).value();
    EXPECT_EQ(image.width, 16);
    for (std::size_t c = 0; c < 4; ++c) EXPECT_NEAR(image.pixels[c], colour[c], 1);
}

TEST(Images, EveryKindOfPngBecomesRgbaAndItsGammaIsIgnored) {
    AssetFolder folder;
    const std::uint8_t grey[] = {7, 9}, entries[] = {1, 0};
    const std::uint16_t deep[] = {0x4040, 0x8080, 0xFFFF};
    const auto first_level = [&](const std::string& file) {
        ImageData image = folder.decode(file).value();
        image.pixels.resize(image.level(0).pixels.size());
        return image.pixels;
    };
    EXPECT_THAT(first_level(png_row(PNG_FORMAT_GRAY, 2, grey)), ElementsAre(7, 7, 7, 255, 9, 9, 9, 255));
    EXPECT_THAT(first_level(png_row(PNG_FORMAT_GA, 1, grey)), ElementsAre(7, 7, 7, 9));
    EXPECT_THAT(first_level(png_row(PNG_FORMAT_LINEAR_RGB, 1, deep)), ElementsAre(0x40, 0x80, 0xFF, 255));
    EXPECT_THAT(first_level(png_row(PNG_FORMAT_RGBA_COLORMAP, 2, entries, {1, 2, 3, 4, 5, 6, 7, 255})),
                ElementsAre(5, 6, 7, 255, 1, 2, 3, 4));
}

TEST(Images, MipsOfColourAverageLightAndMipsOfNumbersAverageCodes) {
    for (const auto& [space, middle] : {std::pair{ColourSpace::srgb, 188}, {ColourSpace::linear, 128}}) {
        ImageData image{2, 1, {0, 0, 0, 255, 255, 255, 255, 255}, space};
        ASSERT_TRUE(finish_image(image));
        EXPECT_THAT(image.level(1).pixels, ElementsAre(middle, middle, middle, 255));
    }
}

TEST(Images, TheColourOfTransparentPixelsIsInNoSmallerLevel) {
    // A green leaf on transparent magenta.
    ImageData image{37, 20, plain(740, {255, 0, 255, 0})};
    for (std::size_t i = 0; i < 740; ++i) {
        if (i % 37 + i / 37 < 15) std::ranges::copy(Bytes{10, 200, 30, 255}, &image.pixels[i * 4]);
    }
    const Bytes largest = image.pixels;
    ASSERT_TRUE(finish_image(image));
    EXPECT_THAT(image.level(0).pixels, ElementsAreArray(largest));
    for (std::size_t at = largest.size(); at < image.pixels.size(); at += 4)
        ASSERT_THAT(std::span(image.pixels).subspan(at, 3), ElementsAre(10, 200, 30)) << at;
    EXPECT_NEAR(image.pixels.back(), 255.0 * 120 / 740, 1);
}

TEST(Images, InAModelAlphaWeighsOnlyTheBaseColourOfWhatIsNotOpaque) {
    ModelData model{.materials = {{.alpha_mode = AlphaMode::mask, .base_colour_texture = {0}, .emissive_texture = {1}},
                                  {.base_colour_texture = {2}}},
                    .images = {3, ImageData{2, 1, {0, 0, 0, 0, 255, 255, 255, 255}}}};
    ASSERT_TRUE(finish_model(model));
    EXPECT_THAT(model.images[0].level(1).pixels, ElementsAre(255, 255, 255, 128));
    EXPECT_THAT(model.images[1].level(1).pixels, ElementsAre(188, 188, 188, 128));
    EXPECT_THAT(model.images[2].level(1).pixels, ElementsAre(188, 188, 188, 128));
}

TEST(Images, APlainImageStaysTheSameInEveryMip) {
    for (int code = 0; code < 256; ++code) {
        const auto value = static_cast<std::uint8_t>(code);
        ImageData image{7, 6, plain(42, {value, value, value, value})};
        ASSERT_TRUE(finish_image(image));
        ASSERT_THAT(image.pixels, testing::Each(value));
    }
}

TEST(Images, TheLastMipIsTheMeanAtAnySize) {
    std::mt19937 random(2);
    for (unsigned round = 0; round < 100; ++round) {
        std::uniform_int_distribution<std::uint32_t> side(1, 23);
        const std::uint32_t width = side(random), height = side(random);
        ImageData image{width, height, noise(std::size_t{width} * height, round), ColourSpace::linear};
        double mean = 0;
        for (std::size_t i = 0; i < image.pixels.size(); i += 4) mean += image.pixels[i] / (1.0 * width * height);
        ASSERT_TRUE(finish_image(image));
        ASSERT_NEAR(image.level(image.levels - 1).pixels[0], mean, 2) << width << "×" << height;
    }
}

TEST(Images, ATruncatedFileIsRefused) {
    AssetFolder folder;
    const Bytes pixels = noise(256, 3);
    for (const std::string& file : {folder.png(16, 16, pixels), jpeg_of(16, 16, pixels), webp_of(16, 16, pixels)}) {
        for (std::size_t size = 0; size + 30 < file.size(); size += 1 + size / 4) {
            EXPECT_FALSE(folder.decode(file.substr(0, size))) << file.substr(1, 3) << " " << size;
        }
    }
}

TEST(Images, AHeaderThatClaimsAHugeSizeIsRefusedBeforeAllocating) {
    AssetFolder folder;
    const auto claiming = [](std::string file, std::size_t offset, std::string_view size) {
        return file.replace(offset, size.size(), size);
    };
    const std::string jpeg = jpeg_of(8, 8, noise(64, 4)), webp = webp_of(8, 8, noise(64, 4));
    const std::size_t frame_size = jpeg.find("\xFF\xC0") + 5;
    EXPECT_THAT(folder.decode(claiming(jpeg, frame_size, "\x7F\xFF\x7F\xFF")).error().message,
                HasSubstr("16384 a side"));
    EXPECT_THAT(folder.decode(claiming(jpeg, frame_size, "\x1F\xFF\x1F\xFF")).error().message,
                HasSubstr("cannot hold"));
    EXPECT_THAT(folder.decode(claiming(webp, 21, "\xFF\xFF\xFF\x0F")).error().message,
                HasSubstr("limit for a file of this size"));
    EXPECT_THAT(folder.decode(folder.png(16385, 1, Bytes(std::size_t{16385} * 4))).error().message,
                HasSubstr("16384 a side"));
}

TEST(Images, AModelPrefersItsWebpAndDecodesAnImageOnceForEachColourSpace) {
    AssetFolder folder;
    GltfBuilder builder;
    builder.view(webp_of(1, 1, {1, 2, 3, 4}));
    const ModelData model = folder
                                .import(builder.glb(R"("extensionsRequired":["EXT_texture_webp"],
        "images":[{"uri":"never read.png"},{"bufferView":0}],
        "textures":[{"source":0,"extensions":{"EXT_texture_webp":{"source":1}}}],
        "materials":[{"emissiveTexture":{"index":0},"normalTexture":{"index":0},"occlusionTexture":{"index":0}}])"))
                                .value();
    ASSERT_EQ(model.images.size(), 2);
    EXPECT_THAT(model.images[0].pixels, ElementsAre(1, 2, 3, 4));
    EXPECT_EQ(model.images[model.materials[0].emissive_texture.image].space, ColourSpace::srgb);
    EXPECT_EQ(model.images[model.materials[0].normal_texture.image].space, ColourSpace::linear);
}

TEST(Images, APngThatCannotBeWrittenNamesTheFile) {
    const AssetFolder folder;
    EXPECT_THAT(write_png(folder.root / "nowhere/shot.png", 1, 1, Bytes(4)).error().message,
                HasSubstr("nowhere/shot.png"));
}

}  // namespace
}  // namespace tactus::tests
