#include <png.h>

#include <tactus/assets/png.hpp>

namespace tactus {

Result<> write_png(const std::filesystem::path& file, std::uint32_t width, std::uint32_t height,
                   std::span<const std::uint8_t> rgba) {
    if (rgba.size() != std::size_t{4} * width * height) {
        misuse("{} bytes are not {}×{} RGBA pixels", rgba.size(), width, height);
    }
    png_image image{.version = PNG_IMAGE_VERSION, .width = width, .height = height, .format = PNG_FORMAT_RGBA};
    if (png_image_write_to_file(&image, file.string().c_str(), 0, rgba.data(), 0, nullptr)) return {};
    return fail("{}: cannot write it: {}", file.string(), std::string_view(image.message));
}

}  // namespace tactus
