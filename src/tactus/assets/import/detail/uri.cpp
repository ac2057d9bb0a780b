#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <filesystem>

#include <tactus/assets/detail/refusal.hpp>
#include <tactus/assets/import/detail/uri.hpp>

namespace tactus::importer {
namespace {

/// A percent sign that starts no escape stands for itself, since exporters often leave names unescaped.
std::string decode_percents(std::string_view encoded) {
    std::string plain;
    plain.reserve(encoded.size());
    for (std::size_t i = 0; i < encoded.size(); ++i) {
        std::uint8_t code = 0;
        const char* digits = encoded.data() + i + 1;
        const bool escape = encoded[i] == '%' && i + 2 < encoded.size() &&
                            std::from_chars(digits, digits + 2, code, 16).ptr == digits + 2;
        plain += escape ? static_cast<char>(code) : encoded[i];
        if (escape) i += 2;
    }
    return plain;
}

Result<std::variant<Bytes, std::string>> decode_base64(std::string_view encoded) {
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::array<std::uint8_t, 256> values{};
    values.fill(0xFF);
    for (std::uint8_t i = 0; i < 64; ++i) values[digits[i]] = i;
    Bytes bytes;
    bytes.reserve(encoded.size() / 4 * 3 + 2);
    unsigned bits = 0, held = 0;
    for (const char c : encoded.substr(0, encoded.find_last_not_of("=\r\n") + 1)) {
        if (c == '\r' || c == '\n') continue;
        const std::uint8_t value = values[static_cast<std::uint8_t>(c)];
        if (value == 0xFF) return fail("its base64 contains {}", quote({&c, 1}));
        bits = bits << 6 | value;
        held += 6;
        if (held < 8) continue;
        held -= 8;
        bytes.push_back(static_cast<std::uint8_t>(bits >> held));
    }
    return bytes;
}

/// In lower case, or empty if there is none. A drive letter reads as one.
std::string scheme_of(std::string_view uri) {
    std::string scheme;
    for (const unsigned char c : uri) {
        if (c == ':') return scheme;
        if (!std::isalnum(c) && c != '+' && c != '-' && c != '.') break;
        scheme += static_cast<char>(std::tolower(c));
    }
    return {};
}

}  // namespace

Result<std::variant<Bytes, std::string>> decode_uri(std::string_view uri) {
    const std::string scheme = scheme_of(uri);
    if (scheme == "data") {
        const std::size_t comma = uri.find(',');
        if (comma == std::string_view::npos) return fail("the data URI has no comma");
        const std::string content = decode_percents(uri.substr(comma + 1));
        if (uri.substr(0, comma).ends_with(";base64")) return decode_base64(content);
        return Bytes(content.begin(), content.end());
    }
    std::string path = decode_percents(uri);
    std::ranges::replace(path, '\\', '/');
    if (!scheme.empty() || path.starts_with('/')) {
        return fail("{} is an absolute or network URI; only relative and data URIs are read", quote(uri));
    }
    return std::filesystem::path(path).lexically_normal().generic_string();
}

}  // namespace tactus::importer
