#include <algorithm>
#include <array>
#include <bit>

#include <tactus/assets/detail/codecs.hpp>

namespace tactus::detail {
namespace {

bool is_mpeg_1(std::span<const std::uint8_t> frame) { return (frame[1] & 0x18) == 0x18; }

/// Of the Layer III frame whose header these bytes start with, or 0.
std::size_t mp3_frame_size(std::span<const std::uint8_t> bytes) {
    if (bytes.size() < 4 || bytes[0] != 0xFF || (bytes[1] & 0xE6) != 0xE2) return 0;
    constexpr std::array<std::array<std::size_t, 16>, 2> kilobits{
        {{0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160, 0},
         {0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 0}}};
    // MPEG-2 halves the rate and the samples in a frame, and MPEG-2.5 halves the rate again.
    constexpr std::array<std::size_t, 4> rates{44100, 48000, 32000, 0}, scales{288'000, 0, 144'000, 144'000};
    const std::size_t rate = rates[bytes[2] >> 2 & 3];
    const std::size_t scaled = scales[bytes[1] >> 3 & 3] * kilobits[is_mpeg_1(bytes)][bytes[2] >> 4];
    return rate == 0 || scaled == 0 ? 0 : scaled / rate + (bytes[2] >> 1 & 1);
}

/// After anything else, such as a tag, a frame counts only if another follows it.
std::uint32_t count_mp3_frames(std::span<const std::uint8_t> rest) {
    std::uint32_t count = 0;
    for (bool in_step = true; !rest.empty();) {
        const std::size_t size = mp3_frame_size(rest);
        in_step = size != 0 && size <= rest.size() && (in_step || mp3_frame_size(rest.subspan(size)) != 0);
        count += in_step;
        rest = rest.subspan(in_step ? size : 1);
    }
    return count;
}

}  // namespace

bool state_mp3_length(Bytes& file) {
    if (mp3_frame_size(file) == 0) return false;
    const std::string_view start = importer::as_text(file).substr(0, 48);
    if (start.contains("Xing") || start.contains("Info")) return true;

    // The first frame's header, with no checksum and at a bit rate that leaves room.
    Bytes frame{0xFF, static_cast<std::uint8_t>(file[1] | 1), static_cast<std::uint8_t>(0x90 | (file[2] & 0x0C)),
                file[3]};
    frame.resize(mp3_frame_size(frame));
    const bool mono = file[3] >> 6 == 3;
    const std::size_t side_information = is_mpeg_1(file) ? (mono ? 17 : 32) : (mono ? 9 : 17);
    const auto place = std::ranges::copy(std::string_view("Xing\0\0\0\1", 8), &frame[4 + side_information]).out;
    std::ranges::copy(std::bit_cast<std::array<std::uint8_t, 4>>(std::byteswap(count_mp3_frames(file))), place);
    file.insert(file.begin(), frame.begin(), frame.end());
    return true;
}

}  // namespace tactus::detail
