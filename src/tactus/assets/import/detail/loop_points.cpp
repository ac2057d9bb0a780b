#include <algorithm>
#include <cctype>
#include <charconv>
#include <string>

#include <tactus/assets/import/detail/loop_points.hpp>

namespace tactus::importer {
namespace {

/// Comments can hold a cover picture.
constexpr std::size_t longest_comment_packet = 16 << 20;

/// Past the end it gives nothing, and zeros.
struct TagReader {
    std::string_view rest;

    std::string_view take(std::uint64_t size) {
        const std::string_view taken = rest.substr(0, std::min<std::uint64_t>(size, rest.size()));
        rest.remove_prefix(taken.size());
        return taken;
    }
    std::uint64_t byte() { return rest.empty() ? 0 : static_cast<std::uint8_t>(take(1)[0]); }
    std::uint64_t little_endian() {
        std::uint64_t value = 0;
        for (unsigned shift = 0; shift < 32; shift += 8) value |= byte() << shift;
        return value;
    }
};

LoopPoints loop_in_wav(TagReader file) {
    for (file.take(12); !file.rest.empty();) {
        const std::string_view name = file.take(4);
        const std::uint64_t size = file.little_endian();
        TagReader chunk{file.take(size + size % 2)};
        if (name != "smpl" || chunk.rest.size() < 60) continue;
        chunk.take(28);
        if (chunk.little_endian() == 0) break;
        chunk.take(12);
        // The chunk names the last frame that is played.
        return {chunk.little_endian(), chunk.little_endian() + 1};
    }
    return {};
}

LoopPoints loop_in_comments(TagReader comments) {
    LoopPoints points;
    std::uint64_t length = 0;
    comments.take(comments.little_endian());
    for (std::uint64_t left = comments.little_endian(); left > 0 && !comments.rest.empty(); --left) {
        const std::string_view comment = comments.take(comments.little_endian());
        const std::size_t equals = comment.substr(0, 16).find('=');
        if (equals == std::string_view::npos) continue;
        std::string key;
        for (const char letter : comment.substr(0, equals)) {
            if (letter != '_') key += static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
        }
        std::uint32_t frames = 0;
        const char* end = comment.data() + comment.size();
        if (std::from_chars(comment.data() + equals + 1, end, frames).ptr != end) continue;
        if (key == "LOOPSTART") points.start = frames;
        if (key == "LOOPEND") points.end = frames;
        if (key == "LOOPLENGTH") length = frames;
    }
    if (length != 0) points.end = points.start + length;
    return points;
}

LoopPoints loop_in_flac(TagReader file) {
    constexpr std::uint64_t last_block = 0x80, comment_block = 4;
    file.take(4);
    for (std::uint64_t kind = 0; kind < last_block && !file.rest.empty();) {
        kind = file.byte();
        std::uint64_t size = 0;
        for (int i = 0; i < 3; ++i) size = size << 8 | file.byte();
        const TagReader block{file.take(size)};
        if (kind % last_block == comment_block) return loop_in_comments(block);
    }
    return {};
}

/// The comments are the second packet. A packet ends with its first segment of fewer than 255 bytes.
LoopPoints loop_in_ogg(TagReader file) {
    std::string packet;
    int packets = 0;
    while (packets < 2 && packet.size() < longest_comment_packet && file.take(26).starts_with("OggS")) {
        for (TagReader sizes{file.take(file.byte())}; packets < 2 && !sizes.rest.empty();) {
            const std::uint64_t size = sizes.byte();
            const std::string_view segment = file.take(size);
            if (packets == 1) packet += segment;
            if (size < 255) ++packets;
        }
    }
    for (const std::string_view signature : {"\3vorbis", "OpusTags"}) {
        if (packet.starts_with(signature)) return loop_in_comments({std::string_view(packet).substr(signature.size())});
    }
    return {};
}

}  // namespace

LoopPoints find_loop_points(std::span<const std::uint8_t> file) {
    const TagReader reader{{reinterpret_cast<const char*>(file.data()), file.size()}};
    if (reader.rest.starts_with("RIFF")) return loop_in_wav(reader);
    if (reader.rest.starts_with("fLaC")) return loop_in_flac(reader);
    return loop_in_ogg(reader);
}

void set_loop_points(SoundData& sound, LoopPoints points) {
    if (points.end >= sound.frames()) points.end = 0;
    if (points.start >= (points.end == 0 ? sound.frames() : points.end)) return;
    sound.loop_start = points.start;
    sound.loop_end = points.end;
}

}  // namespace tactus::importer
