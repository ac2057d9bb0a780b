#pragma once

#include <cstdint>
#include <string>

namespace tactus {

/// A number that is no code point is appended as U+FFFD.
inline void append_utf8(std::string& out, std::uint32_t code_point) {
    if (code_point > 0x10FFFF || (code_point >= 0xD800 && code_point <= 0xDFFF)) code_point = 0xFFFD;
    const int trailing = int{code_point >= 0x80} + int{code_point >= 0x800} + int{code_point >= 0x10000};
    constexpr std::uint32_t lead[] = {0, 0xC0, 0xE0, 0xF0};
    out += static_cast<char>(lead[trailing] | code_point >> (6 * trailing));
    for (int byte = trailing - 1; byte >= 0; --byte) out += static_cast<char>(0x80 | (code_point >> (6 * byte) & 0x3F));
}

}  // namespace tactus
