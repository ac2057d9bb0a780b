// BC6H and BC7, as the Khronos Data Format Specification has them under the name BPTC. The tables are the format's.
#include <bit>
#include <cmath>

#include <tactus/assets/detail/block_formats.hpp>

namespace tactus::detail {
namespace {

/// The subset of each pixel in one bit, from the lowest.
constexpr std::array<std::uint16_t, 64> two_subsets{
    0xCCCC, 0x8888, 0xEEEE, 0xECC8, 0xC880, 0xFEEC, 0xFEC8, 0xEC80, 0xC800, 0xFFEC, 0xFE80, 0xE800, 0xFFE8,
    0xFF00, 0xFFF0, 0xF000, 0xF710, 0x008E, 0x7100, 0x08CE, 0x008C, 0x7310, 0x3100, 0x8CCE, 0x088C, 0x3110,
    0x6666, 0x366C, 0x17E8, 0x0FF0, 0x718E, 0x399C, 0xAAAA, 0xF0F0, 0x5A5A, 0x33CC, 0x3C3C, 0x55AA, 0x9696,
    0xA55A, 0x73CE, 0x13C8, 0x324C, 0x3BDC, 0x6996, 0xC33C, 0x9966, 0x0660, 0x0272, 0x04E4, 0x4E40, 0x2720,
    0xC936, 0x936C, 0x39C6, 0x639C, 0x9336, 0x9CC6, 0x817E, 0xE718, 0xCCF0, 0x0FCC, 0x7744, 0xEE22};
/// The same in two bits.
constexpr std::array<std::uint32_t, 64> three_subsets{
    0xAA685050, 0x6A5A5040, 0x5A5A4200, 0x5450A0A8, 0xA5A50000, 0xA0A05050, 0x5555A0A0, 0x5A5A5050,
    0xAA550000, 0xAA555500, 0xAAAA5500, 0x90909090, 0x94949494, 0xA4A4A4A4, 0xA9A59450, 0x2A0A4250,
    0xA5945040, 0x0A425054, 0xA5A5A500, 0x55A0A0A0, 0xA8A85454, 0x6A6A4040, 0xA4A45000, 0x1A1A0500,
    0x0050A4A4, 0xAAA59090, 0x14696914, 0x69691400, 0xA08585A0, 0xAA821414, 0x50A4A450, 0x6A5A0200,
    0xA9A58000, 0x5090A0A8, 0xA8A09050, 0x24242424, 0x00AA5500, 0x24924924, 0x24499224, 0x50A50A50,
    0x500AA550, 0xAAAA4444, 0x66660000, 0xA5A0A5A0, 0x50A050A0, 0x69286928, 0x44AAAA44, 0x66666600,
    0xAA444444, 0x54A854A8, 0x95809580, 0x96969600, 0xA85454A8, 0x80959580, 0xAA141414, 0x96960000,
    0xAAAA1414, 0xA05050A0, 0xA0A5A5A0, 0x96000000, 0x40804080, 0xA9A8A9A8, 0xAAAAAA44, 0x2A4A5254};
/// For each partition, the pixel of a later subset whose index lacks its top bit, as a hexadecimal digit.
constexpr std::string_view second_of_two = "fffffffffffffffff282288f28228822ff6828ff28222ff66268ff22fffff22f",
                           second_of_three = "33ff83ff88666533338f336a588685ff8f356a8ff3f5ffff3f55585a5a8dfc33",
                           third_of_three = "f883ff38fffffff8f8f3f8f83f6affa8f3faa89a6f8f3668f3ffffffffff3ff8";

constexpr unsigned hex_digit(char digit) { return digit < 'a' ? digit - '0' : digit - 'a' + 10; }

class BlockBits {
public:
    explicit BlockBits(const std::uint8_t* block) : block_(block) {}

    unsigned take(unsigned count) {
        if (count == 0) return 0;
        const unsigned pair = block_[place_ / 8] | unsigned{block_[std::min(place_ / 8 + 1, 15U)]} << 8;
        const unsigned value = pair >> place_ % 8 & ((1U << count) - 1);
        place_ += count;
        return value;
    }

private:
    const std::uint8_t* block_;
    unsigned place_ = 0;
};

struct Partition {
    unsigned subsets, number;

    unsigned subset(unsigned pixel) const {
        return subsets == 1   ? 0
               : subsets == 2 ? two_subsets[number] >> pixel & 1U
                              : three_subsets[number] >> 2 * pixel & 3;
    }
    bool is_anchor(unsigned pixel) const {
        if (pixel == 0 || subsets == 1) return pixel == 0;
        if (subsets == 2) return pixel == hex_digit(second_of_two[number]);
        return pixel == hex_digit(second_of_three[number]) || pixel == hex_digit(third_of_three[number]);
    }

    /// How far each pixel is from its first endpoint to its second, out of 64.
    std::array<int, 16> read_weights(BlockBits& bits, unsigned index_bits) const {
        const unsigned last = (1U << index_bits) - 1;
        std::array<int, 16> weights{};
        for (unsigned i = 0; i < 16; ++i)
            weights[i] = static_cast<int>((bits.take(index_bits - is_anchor(i)) * 64 + last / 2) / last);
        return weights;
    }
};

int blend_endpoints(int first, int second, int weight) { return (first * (64 - weight) + second * weight + 32) >> 6; }

/// The numbers of subsets, and of bits.
struct Bc7Mode {
    std::uint8_t subsets, partition, rotation, selection, colour, alpha, endpoint_low, subset_low, index, second_index;
};
constexpr std::array<Bc7Mode, 8> bc7_modes{{{3, 4, 0, 0, 4, 0, 1, 0, 3, 0},
                                            {2, 6, 0, 0, 6, 0, 0, 1, 3, 0},
                                            {3, 6, 0, 0, 5, 0, 0, 0, 2, 0},
                                            {2, 6, 0, 0, 7, 0, 1, 0, 2, 0},
                                            {1, 0, 2, 1, 5, 6, 0, 0, 2, 3},
                                            {1, 0, 2, 0, 7, 8, 0, 0, 2, 2},
                                            {1, 0, 0, 0, 7, 7, 1, 0, 4, 0},
                                            {2, 6, 0, 0, 5, 5, 1, 0, 2, 0}}};

struct Bc6Mode {
    std::uint8_t code, precision;
    /// Of the other endpoints' differences from the first. Where that is `precision`, they are whole values.
    std::array<std::uint8_t, 3> difference_bits;
    /// Runs of bits in the block's order: a channel, an endpoint, and the run's first and last bit in hexadecimal.
    std::string_view layout;
};
// clang-format off
constexpr std::array<Bc6Mode, 14> bc6_modes{{
    {0, 10, {5, 5, 5}, "g244 b244 b344 r009 g009 b009 r104 g344 g203 g104 b300 g303 b104 b311 b203 r204 b322 r304 b333"},
    {1, 7, {6, 6, 6}, "g255 g345 r006 b301 b244 g006 b255 b322 g244 b006 b333 b354 r105 g203 g105 g303 b105 b203 r205 r305"},
    {2, 11, {5, 4, 4}, "r009 g009 b009 r104 r0aa g203 g103 g0aa b300 g303 b103 b0aa b311 b203 r204 b322 r304 b333"},
    {6, 11, {4, 5, 4}, "r009 g009 b009 r103 r0aa g344 g203 g104 g0aa g303 b103 b0aa b311 b203 r203 b300 b322 r303 g244 b333"},
    {10, 11, {4, 4, 5}, "r009 g009 b009 r103 r0aa b244 g203 g103 g0aa b300 g303 b104 b0aa b203 r203 b312 r303 b343"},
    {14, 9, {5, 5, 5}, "r008 b244 g008 g244 b008 b344 r104 g344 g203 g104 b300 g303 b104 b311 b203 r204 b322 r304 b333"},
    {18, 8, {6, 5, 5}, "r007 g344 b244 g007 b322 g244 b007 b334 r105 g203 g104 b300 g303 b104 b311 b203 r205 r305"},
    {22, 8, {5, 6, 5}, "r007 b300 b244 g007 g254 b007 g355 b344 r104 g344 g203 g105 g303 b104 b311 b203 r204 b322 r304 b333"},
    {26, 8, {5, 5, 6}, "r007 b311 b244 g007 b255 g244 b007 b354 r104 g344 g203 g104 b300 g303 b105 b203 r204 b322 r304 b333"},
    {30, 6, {6, 6, 6}, "r005 g344 b301 b244 g005 g255 b255 b322 g244 b005 g355 b333 b354 r105 g203 g105 g303 b105 b203 r205 r305"},
    {3, 10, {10, 10, 10}, "r009 g009 b009 r109 g109 b109"},
    {7, 11, {9, 9, 9}, "r009 g009 b009 r108 r0aa g108 g0aa b108 b0aa"},
    {11, 12, {8, 8, 8}, "r009 g009 b009 r107 r0ba g107 g0ba b107 b0ba"},
    {15, 16, {4, 4, 4}, "r009 g009 b009 r103 r0fa g103 g0fa b103 b0fa"},
}};
// clang-format on

int extend_sign(int value, unsigned bits) { return (value ^ 1 << (bits - 1)) - (1 << (bits - 1)); }

/// To 16 bits, of which one is the sign's in a signed block.
int widen_endpoint(int value, unsigned bits, bool is_signed) {
    if (is_signed) value = extend_sign(value, bits);
    if (bits == 16 || value == 0) return value;
    const unsigned used = bits - is_signed, width = 16 - is_signed;
    const int size = std::abs(value);
    const int wide = size >= (1 << used) - 1 ? (1 << width) - 1 : ((size << width) + (1 << (width - 1))) >> used;
    return value < 0 ? -wide : wide;
}

}  // namespace

BlockPixels decode_bc6h(const std::uint8_t* block, bool is_signed) {
    BlockBits bits(block);
    unsigned code = bits.take(2);
    if (code > 1) code |= bits.take(3) << 2;
    const auto mode = std::ranges::find(bc6_modes, code, &Bc6Mode::code);
    if (mode == bc6_modes.end()) return {};

    std::array<std::array<int, 4>, 3> ends{};
    for (std::size_t at = 0; at < mode->layout.size(); at += 5) {
        const std::string_view run = mode->layout.substr(at);
        int& end = ends[run[0] == 'r' ? 0 : run[0] == 'g' ? 1 : 2][hex_digit(run[1])];
        for (unsigned bit = hex_digit(run[2]), last = hex_digit(run[3]);; bit = bit < last ? bit + 1 : bit - 1) {
            end |= static_cast<int>(bits.take(1) << bit);
            if (bit == last) break;
        }
    }
    for (std::size_t c = 0; c < 3; ++c) {
        for (std::size_t i = 1; i < 4 && mode->difference_bits[c] != mode->precision; ++i)
            ends[c][i] =
                (ends[c][0] + extend_sign(ends[c][i], mode->difference_bits[c])) & ((1 << mode->precision) - 1);
        for (int& end : ends[c]) end = widen_endpoint(end, mode->precision, is_signed);
    }

    const bool whole = code % 4 == 3;
    const Partition partition{whole ? 1U : 2U, bits.take(whole ? 0 : 5)};
    const std::array weights = partition.read_weights(bits, whole ? 4 : 3);
    BlockPixels pixels{};
    for (unsigned i = 0; i < 16; ++i) {
        const unsigned first = 2 * partition.subset(i);
        Vec3 light{0};
        for (int c = 0; c < 3; ++c) {
            const int half = std::max(0, blend_endpoints(ends[c][first], ends[c][first + 1], weights[i])) * 31 >>
                             (is_signed ? 5 : 6);
            light[c] = std::bit_cast<float>(half << 13) * 0x1p112F;
        }
        pixels[i] = pack_high_range(light);
    }
    return pixels;
}

BlockPixels decode_bc7(const std::uint8_t* block) {
    if (block[0] == 0) return {};
    const auto number = static_cast<unsigned>(std::countr_zero(block[0]));
    const Bc7Mode& mode = bc7_modes[number];
    BlockBits bits(block);
    bits.take(number + 1);
    const Partition partition{mode.subsets, bits.take(mode.partition)};
    const unsigned rotation = bits.take(mode.rotation), selection = bits.take(mode.selection),
                   count = 2U * mode.subsets;

    std::array<std::array<unsigned, 6>, 4> ends{};
    for (std::size_t c = 0; c < 4; ++c) {
        for (unsigned i = 0; i < count; ++i) ends[c][i] = bits.take(c < 3 ? mode.colour : mode.alpha);
    }
    const unsigned low_bits = mode.endpoint_low + mode.subset_low;
    for (unsigned i = 0, low = 0; i < count; ++i) {
        if (mode.endpoint_low != 0 || i % 2 == 0) low = bits.take(low_bits);
        for (std::size_t c = 0; c < 4; ++c) {
            const unsigned precision = (c < 3 ? mode.colour : mode.alpha) + low_bits;
            const unsigned high = (ends[c][i] << low_bits | low) << (8 - precision);
            ends[c][i] = c == 3 && mode.alpha == 0 ? 255 : high | high >> precision;
        }
    }

    std::array colour_weights = partition.read_weights(bits, mode.index);
    std::array alpha_weights =
        mode.second_index == 0 ? colour_weights : partition.read_weights(bits, mode.second_index);
    if (selection != 0) std::swap(colour_weights, alpha_weights);
    BlockPixels pixels{};
    for (unsigned i = 0; i < 16; ++i) {
        const unsigned first = 2 * partition.subset(i);
        for (std::size_t c = 0; c < 4; ++c) {
            pixels[i][c] = static_cast<std::uint8_t>(blend_endpoints(static_cast<int>(ends[c][first]),
                                                                     static_cast<int>(ends[c][first + 1]),
                                                                     (c < 3 ? colour_weights : alpha_weights)[i]));
        }
        if (rotation != 0) std::swap(pixels[i][3], pixels[i][rotation - 1]);
    }
    return pixels;
}

}  // namespace tactus::detail
