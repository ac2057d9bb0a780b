#include <random>

#include <OpenEXR/ImfRgbaFile.h>
#include <gmock/gmock.h>

#include "asset_folder.hpp"

namespace tactus::tests {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;
using testing::HasSubstr;

Vec3 light_at(const ImageData& image, std::size_t pixel, std::uint32_t level = 0) {
    return unpack_high_range(image.level(level).pixels.subspan(pixel * 4).first<4>());
}

std::string radiance(std::string_view size, std::string_view pixels) {
    return text("#?RADIANCE\n# a note\nFORMAT=32-bit_rle_rgbe\n\n{}\n{}", size, pixels);
}

/// Its window does not start at 0. Red is the column, green the row, and blue 1,000.
std::string exr_ramp(const AssetFolder& folder, int width, int height, Imf::Compression compression) {
    const Imath::Box2i window({-3, 7}, {width - 4, height + 6});
    std::vector<Imf::Rgba> row(width + std::size_t{3});
    {
        Imf::RgbaOutputFile file((folder.scratch.path / "draft.exr").string().c_str(), window, window, Imf::WRITE_RGB,
                                 1, {0, 0}, 1, Imf::INCREASING_Y, compression);
        file.setFrameBuffer(&row[3], 1, 0);
        for (int y = 0; y < height; ++y) {
            for (int x = 0; x < width; ++x) row[x] = {static_cast<float>(2 * x), static_cast<float>(2 * y), 1000.0F};
            file.writePixels();
        }
    }
    return read_file(folder.scratch.path / "draft.exr");
}

TEST(HighRange, APixelHasTheBitsOfRgb9e5AndKeepsNineBitsOfItsBrightestChannel) {
    EXPECT_EQ(std::bit_cast<std::uint32_t>(pack_high_range({1, 0.5F, 0})), 16U << 27 | 128U << 9 | 256U);
    EXPECT_EQ(unpack_high_range(pack_high_range({-1, NAN, INFINITY})), Vec3(0, 0, brightest_high_range));
    EXPECT_EQ(unpack_high_range(pack_high_range({0.9999F, 0, 0})), Vec3(1, 0, 0));
    std::mt19937 random(1);
    std::uniform_real_distribution<float> power(-15, 15.9F);
    for (int i = 0; i < 10'000; ++i) {
        const Vec3 light = glm::exp2(Vec3{power(random), power(random), power(random)});
        const Vec3 error = glm::abs(unpack_high_range(pack_high_range(light)) - light);
        ASSERT_LE(std::max({error.r, error.g, error.b}), std::max({light.r, light.g, light.b}) / 511);
    }
}

TEST(HighRange, AnAddedImageIsFoundByItsNameAndItsMipsKeepItsLight) {
    AssetFolder folder;
    ImageData sky{5, 3, Bytes(60), ColourSpace::high_range};
    std::ranges::copy(pack_high_range({15'000, 1500, 0}), &sky.pixels[28]);
    folder.assets.add("sky", sky);
    const ImageData& finished = folder.assets.wait(folder.assets.image("sky", ColourSpace::high_range));
    ASSERT_EQ(finished.levels, 3);
    EXPECT_NEAR(light_at(finished, 0, 2).r, 1000, 20);
    EXPECT_NEAR(light_at(finished, 0, 2).g, 100, 4);
    EXPECT_THROW(folder.assets.add("model", ModelData{.images = {sky}}), Misuse);
}

TEST(HighRange, AnEightBitFileAndThePlaceholderBecomeTheLightOfTheirCodes) {
    AssetFolder folder;
    const ImageData image = folder.decode(folder.png(1, 1, {255, 188, 0, 9}), ColourSpace::high_range).value();
    EXPECT_LT(glm::distance(light_at(image, 0), Vec3(1, 0.5F, 0)), 0.005F);
    const ImageData& missing = folder.assets.wait(folder.assets.image("absent.hdr", ColourSpace::high_range));
    EXPECT_EQ(missing.space, ColourSpace::high_range);
    EXPECT_LE(light_at(missing, 0).r, 1);
}

TEST(HighRange, RadianceIsReadFlatInRunsAndInAnyDirection) {
    AssetFolder folder;
    const auto read = [&](std::string_view size, const std::string& pixels) {
        return folder.decode(radiance(size, pixels), ColourSpace::high_range).value();
    };
    const std::string bright = "\x80\x40\x20\x8B", dim = "\x80\0\0\x7F"s;
    EXPECT_EQ(light_at(read("-Y 2 +X 1", bright + dim), 0), Vec3(1024, 512, 256));
    EXPECT_EQ(light_at(read("+Y 2 +X 1", bright + dim), 0), Vec3(0.25F, 0, 0));
    EXPECT_EQ(light_at(read("-Y 1 -X 2", bright + dim), 1), Vec3(1024, 512, 256));
    const ImageData old_runs = read("-Y 1 +X 260", bright + "\1\1\1\2\1\1\1\1" + dim);
    EXPECT_EQ(light_at(old_runs, 258).r, 1024);
    EXPECT_EQ(light_at(old_runs, 259).r, 0.25F);
    const ImageData runs = read("-Y 1 +X 8", "\2\2\0\x08\x86\x80\2\1\2\x88\x10\x88\0\x88\x88"s);
    EXPECT_EQ(light_at(runs, 5), Vec3(128, 16, 0));
    EXPECT_EQ(light_at(runs, 7), Vec3(2, 16, 0));
}

TEST(HighRange, LightIsClampedInAnEightBitImage) {
    AssetFolder folder;
    const std::string file = radiance("-Y 1 +X 1", "\x80\x10\0\x82"s);
    EXPECT_THAT(folder.decode(file, ColourSpace::srgb)->pixels, ElementsAre(255, 137, 0, 255));
    EXPECT_THAT(folder.decode(file, ColourSpace::linear)->pixels, ElementsAre(255, 64, 0, 255));
}

TEST(HighRange, ABadRadianceFileIsRefusedWithTheCause) {
    AssetFolder folder;
    for (const auto& [file, cause] : std::vector<std::pair<std::string, std::string>>{
             {radiance("-Y 2 +X 1", "abcdef"), "truncated"},
             {radiance("-Y 1 +X 20000", ""), "16384 a side"},
             {radiance("-Y 16000 +X 16000", ""), "limit for a file of this size"},
             {radiance("-Y 0 +X 1", ""), "no pixels"},
             {radiance("+X 1 -Y 1", "abcd"), "rows and then columns"},
             {radiance("-Y 1 +X 8", "\2\2\0\x08\x89\1"s), "does not fit"},
             {radiance("-Y 1 +X 8", "\2\2\0\x09"s), "not as long"},
             {"#?RADIANCE\nFORMAT=32-bit_rle_xyze\n\n", "only RGBE"},
             {"#?" + std::string(70'000, 'x') + "\n\n", "64 KiB"}}) {
        EXPECT_THAT(folder.decode(file).error_or(Error{}).message, HasSubstr(cause));
    }
}

TEST(HighRange, AnExrIsReadFromItsOwnWindowInAnyCompression) {
    AssetFolder folder;
    for (const auto compression : {Imf::NO_COMPRESSION, Imf::ZIP_COMPRESSION, Imf::PIZ_COMPRESSION}) {
        const ImageData image = folder.decode(exr_ramp(folder, 9, 300, compression), ColourSpace::high_range).value();
        ASSERT_EQ(image.height, 300);
        EXPECT_EQ(light_at(image, 0), Vec3(0, 0, 1000));
        EXPECT_EQ(light_at(image, 9 * 299 + 8), Vec3(16, 598, 1000));
    }
}

TEST(HighRange, ATruncatedOrHugeExrIsRefused) {
    AssetFolder folder;
    const std::string file = exr_ramp(folder, 9, 40, Imf::ZIP_COMPRESSION);
    for (std::size_t size = 4; size < file.size(); size += 7)
        EXPECT_THAT(folder.decode(file.substr(0, size)).error_or(Error{}).message, HasSubstr("truncated")) << size;
    EXPECT_THAT(folder.decode(exr_ramp(folder, 16385, 1, Imf::ZIP_COMPRESSION)).error().message,
                HasSubstr("16384 a side"));
}

}  // namespace
}  // namespace tactus::tests
