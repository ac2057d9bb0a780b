// The image formats that Tactus parses itself: Radiance HDR and KTX2.
#include <tactus/assets/import/import.hpp>

#include "assets/ktx2_builder.hpp"
#include "target.hpp"

namespace tactus::fuzz {
namespace {

Result<> import_image_file(std::string_view file) {
    if (!file.starts_with("#?") && !file.starts_with("\xABKTX")) return fail("a library reads it");
    const std::span bytes(reinterpret_cast<const std::uint8_t*>(file.data()), file.size());
    const auto space = static_cast<ColourSpace>(file.size() % 3);
    return standard_importers().image(bytes, space).transform([&](const ImageData& image) {
        require(check_image(image) && image.space == space && image.level(image.levels - 1).pixels.size() == 4);
    });
}

std::vector<std::string> image_files() {
    using namespace std::string_literals;
    using tests::arbitrary_bytes;
    using tests::Ktx2Builder;
    std::vector<std::string> files{
        "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 3\n" + arbitrary_bytes(24),
        "#?RGBE\n\n+Y 1 -X 4\nabcd\1\1\1\3",
        "#?RGBE\n\n-Y 1 +X 8\n\2\2\0\x08\x86\x80\2\1\2\x88\x10\x88\0\x88\x88"s,
        Ktx2Builder{Ktx2Builder::rgba8, 3, 2, arbitrary_bytes(24), true, "KTXorientation", "lu"}.file(),
        Ktx2Builder{77, 3, 2, arbitrary_bytes(24), false, "KTXswizzle", "gr01"}.file(),
        Ktx2Builder{97, 3, 1, arbitrary_bytes(24)}.file(),
        Ktx2Builder{122, 3, 2, arbitrary_bytes(24)}.file()};
    for (const std::uint32_t format : {133, 139})
        files.push_back(Ktx2Builder{format, 7, 5, arbitrary_bytes(32)}.file());
    for (const std::uint32_t format : {135, 137, 142, 143, 144, 145})
        files.push_back(Ktx2Builder{format, 7, 5, arbitrary_bytes(64)}.file());
    return files;
}

}  // namespace

Target image() { return {import_image_file, image_files, mutate_bytes}; }

}  // namespace tactus::fuzz
