#pragma once

#include <zstd.h>

#include "gltf_builder.hpp"

namespace tactus::tests {

/// A KTX2 file of one level. Formats go by Vulkan's numbers.
struct Ktx2Builder {
    static constexpr std::uint32_t rgba8 = 37, bc1 = 133, bc3 = 137, bc6h = 143, bc7 = 145;

    std::uint32_t format = rgba8, width = 1, height = 1;
    std::string data;
    bool zstd = false;
    std::string key, value;
    std::uint32_t faces = 1;

    std::string file() const {
        using Words = std::vector<std::uint32_t>;
        std::string values, stored = data;
        if (!key.empty())
            values =
                bytes_of(Words{static_cast<std::uint32_t>(key.size() + value.size() + 2)}) + key + '\0' + value + '\0';
        if (zstd) {
            stored.resize(ZSTD_compressBound(data.size()));
            stored.resize(ZSTD_compress(stored.data(), stored.size(), data.data(), data.size(), 3));
        }
        return "\xABKTX 20\xBB\r\n\x1A\n" +
               bytes_of(Words{format, 1, width, height, 0, 0, faces, 1, zstd ? 2U : 0U, 0, 0, 104,
                              static_cast<std::uint32_t>(values.size())}) +
               bytes_of(std::vector<std::uint64_t>{0, 0, 104 + values.size(), stored.size(), data.size()}) + values +
               stored;
    }
};

/// The same on every platform.
inline std::string arbitrary_bytes(std::size_t count) {
    std::string bytes;
    for (std::uint32_t state = 1; bytes.size() < count;) {
        state = state * 1664525 + 1013904223;
        bytes += static_cast<char>(state >> 24);
    }
    return bytes;
}

}  // namespace tactus::tests
