#include <tactus/assets/png.hpp>

namespace tactus {

Result<> write_png(const std::filesystem::path& file, std::uint32_t /*width*/, std::uint32_t /*height*/,
                   std::span<const std::uint8_t> /*rgba*/) {
    return fail("{}: a game in the browser cannot write PNG files", file.string());
}

}  // namespace tactus
