// Gives sound files loop points, which libsndfile cannot write as comments.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "assets/gltf_builder.hpp"

namespace tactus::tests {

inline std::string tag_words(const std::vector<std::size_t>& numbers) {
    return bytes_of(std::vector<std::uint32_t>(numbers.begin(), numbers.end()));
}

inline std::string with_sampler_chunk(std::string wav, std::size_t first_frame, std::size_t last_frame) {
    wav += "smpl" + tag_words({60, 0, 0, 0, 60, 0, 0, 0, 1, 0, 0, 0, first_frame, last_frame, 0, 0});
    return wav.replace(4, 4, tag_words({wav.size() - 8}));
}

inline std::string comment_list(const std::vector<std::string>& comments) {
    std::string list = tag_words({4}) + "test" + tag_words({comments.size()});
    for (const std::string& comment : comments) list += tag_words({comment.size()}) + comment;
    return list;
}

/// They follow the stream's first block, and must be under 256 bytes.
inline std::string flac_with_comments(std::string flac, const std::vector<std::string>& comments) {
    const std::string list = comment_list(comments);
    return flac.insert(42, std::string{4, 0, 0, static_cast<char>(list.size())} + list);
}

/// Overwrites the comment that has this ending, and mends its page's checksum.
inline std::string ogg_with_comment(std::string ogg, std::string_view ending, std::string_view comment) {
    const std::size_t end = ogg.find(ending) + ending.size(), page = ogg.rfind("OggS", end);
    ogg.replace(end - comment.size(), comment.size(), comment).replace(page + 22, 4, 4, '\0');
    std::uint32_t crc = 0;
    for (const char byte : ogg.substr(page, ogg.find("OggS", end) - page)) {
        crc ^= std::uint32_t{static_cast<std::uint8_t>(byte)} << 24;
        for (int bit = 0; bit < 8; ++bit) crc = crc << 1 ^ (crc >> 31 ? 0x04C11DB7 : 0);
    }
    return ogg.replace(page + 22, 4, tag_words({crc}));
}

}  // namespace tactus::tests
