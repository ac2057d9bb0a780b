#include <cmath>
#include <cstring>
#include <memory>

#include <glm/gtc/packing.hpp>
#include <libdeflate.h>
#include <zstd.h>

#include <tactus/assets/import/detail/ktx2.hpp>

namespace tactus::importer {
namespace {

using detail::BlockFormat;

constexpr std::string_view how_to_convert =
    "make a PNG of it with `ktx extract --transcode rgba8 in.ktx2 out.png`, or of a model's textures with "
    "`gltf-transform ktxdecompress in.glb out.glb`";

struct Ktx2Header {
    std::array<char, 12> signature;
    std::uint32_t format, type_size, width, height, depth, layers, faces, levels, scheme;
    std::uint32_t descriptor_offset, descriptor_size, values_offset, values_size;
    std::uint64_t global_offset, global_size;
    /// Of the largest level.
    std::uint64_t offset, stored_size, size;
};
static_assert(sizeof(Ktx2Header) == 104);

enum class Supercompression : std::uint32_t { none, basis, zstd, zlib };

struct PlainFormat {
    enum class Number : std::uint8_t { byte, word, half, single, b10g11r11, e5b9g9r9 };

    /// Vulkan's.
    std::uint32_t code;
    Number number;
    std::uint8_t channels, bytes;
    bool blue_first = false;
};

const PlainFormat* find_plain_format(std::uint32_t code) {
    using enum PlainFormat::Number;
    // Each of 8 bits is there twice, as UNORM and as SRGB.
    static constexpr PlainFormat formats[]{
        {9, byte, 1, 1},        {15, byte, 1, 1},     {16, byte, 2, 2},       {22, byte, 2, 2},
        {23, byte, 3, 3},       {29, byte, 3, 3},     {30, byte, 3, 3, true}, {36, byte, 3, 3, true},
        {37, byte, 4, 4},       {43, byte, 4, 4},     {44, byte, 4, 4, true}, {50, byte, 4, 4, true},
        {70, word, 1, 2},       {77, word, 2, 4},     {84, word, 3, 6},       {91, word, 4, 8},
        {76, half, 1, 2},       {83, half, 2, 4},     {90, half, 3, 6},       {97, half, 4, 8},
        {100, single, 1, 4},    {103, single, 2, 8},  {106, single, 3, 12},   {109, single, 4, 16},
        {122, b10g11r11, 3, 4}, {123, e5b9g9r9, 3, 4}};
    const PlainFormat* found = std::ranges::find(formats, code, &PlainFormat::code);
    return found != std::end(formats) ? found : nullptr;
}

std::optional<BlockFormat> find_block_format(std::uint32_t code) {
    using enum BlockFormat;
    constexpr std::uint32_t first = 131;
    constexpr std::array formats{bc1_opaque, bc1_opaque, bc1, bc1,        bc2,  bc2,         bc3, bc3,
                                 bc4,        bc4_signed, bc5, bc5_signed, bc6h, bc6h_signed, bc7, bc7};
    return code - first < formats.size() ? std::optional(formats[code - first]) : std::nullopt;
}

template <class Number>
Number number_at(const std::uint8_t* bytes, std::size_t index = 0) {
    Number number{};
    std::memcpy(&number, bytes + index * sizeof number, sizeof number);
    return number;
}

std::array<std::uint8_t, 4> read_plain_pixel(const PlainFormat& format, const std::uint8_t* bytes) {
    using enum PlainFormat::Number;
    if (format.number == e5b9g9r9) return number_at<std::array<std::uint8_t, 4>>(bytes);
    if (format.number == b10g11r11) {
        const auto bits = number_at<std::uint32_t>(bytes);
        const auto widen = [](std::uint32_t half_bits) {
            return glm::unpackHalf1x16(static_cast<std::uint16_t>(half_bits));
        };
        return pack_high_range({widen((bits & 0x7FF) << 4), widen((bits >> 11 & 0x7FF) << 4), widen(bits >> 22 << 5)});
    }
    std::array<std::uint8_t, 4> codes{0, 0, 0, 255};
    Vec4 light{0};
    for (int c = 0; c < format.channels; ++c) {
        if (format.number == byte) codes[c] = bytes[c];
        if (format.number == word)
            codes[c] = static_cast<std::uint8_t>((number_at<std::uint16_t>(bytes, c) + 128) / 257);
        if (format.number == half) light[c] = glm::unpackHalf1x16(number_at<std::uint16_t>(bytes, c));
        if (format.number == single) light[c] = number_at<float>(bytes, c);
    }
    if (format.number >= half) return pack_high_range(format.channels == 1 ? Vec3{light.r} : Vec3{light});
    if (format.channels == 1) codes[1] = codes[2] = codes[0];
    if (format.blue_first) std::swap(codes[0], codes[2]);
    return codes;
}

class Ktx2File {
public:
    explicit Ktx2File(std::span<const std::uint8_t> file)
        : file_(file), header_(number_at<Ktx2Header>(part(0, sizeof(Ktx2Header)).data())) {
        if (header_.format == 0) refuse("it is in Basis Universal, which is not read; {}", how_to_convert);
        if (!plain_ && !blocks_) {
            refuse(
                "its format is Vulkan's number {}, and only plain and BC formats are read; export it as one of "
                "those, or as a PNG",
                header_.format);
        }
        if (header_.depth > 1 || header_.layers > 1 || header_.faces != 1)
            refuse("it is a cube map, an array or a volume, and only single 2D images are read");
        header_.height = std::max(header_.height, 1U);
        if (header_.width == 0 || std::max(header_.width, header_.height) > ImageData::longest_side) {
            refuse("it is {}×{}, and a side must be 1 to {}", header_.width, header_.height, ImageData::longest_side);
        }
        const std::uint64_t width = header_.width, height = header_.height;
        const std::uint64_t size =
            plain_ ? width * height * plain_->bytes : (width + 3) / 4 * ((height + 3) / 4) * block_bytes(*blocks_);
        if (header_.size != size) refuse("its largest level has {} bytes instead of {}", header_.size, size);
        read_values();
    }

    void decode(Canvas& canvas) const {
        if (header_.scheme != 0) canvas.allowance.spend_or_refuse(header_.size, 1);
        std::vector<std::uint8_t> storage;
        const std::span<const std::uint8_t> data = level(storage);
        if (blocks_) {
            detail::decode_blocks({header_.width, header_.height, *blocks_, data}, canvas);
        } else {
            canvas.allocate(header_.width, header_.height, Canvas::any_compression);
            if (plain_->number >= PlainFormat::Number::half) canvas.image.space = ColourSpace::high_range;
            for (std::size_t i = 0; i < data.size() / plain_->bytes; ++i)
                std::ranges::copy(read_plain_pixel(*plain_, &data[i * plain_->bytes]), &canvas.image.pixels[i * 4]);
        }
        orient(canvas.image);
        if (swizzle_ != "rgba" && canvas.image.space != ColourSpace::high_range) apply_swizzle(canvas.image);
    }

    std::optional<detail::BlockImage> blocks(std::vector<std::uint8_t>& storage) const {
        if (!blocks_ || leftwards_ || upwards_ || swizzle_ != "rgba") return std::nullopt;
        return detail::BlockImage{header_.width, header_.height, *blocks_, level(storage)};
    }

private:
    std::span<const std::uint8_t> part(std::uint64_t offset, std::uint64_t size) const {
        if (offset > file_.size() || size > file_.size() - offset)
            refuse("it is truncated after {} bytes", file_.size());
        return file_.subspan(offset, size);
    }

    void read_values() {
        for (auto rest = part(header_.values_offset, header_.values_size); rest.size() >= 4;) {
            const std::size_t size = number_at<std::uint32_t>(rest.data());
            if (size > rest.size() - 4) refuse("it is damaged: a key and its value do not fit their section");
            const std::string_view pair = as_text(rest.subspan(4, size));
            const std::string_view key = pair.substr(0, pair.find('\0')),
                                   value = pair.substr(std::min(size, key.size() + 1));
            if (key == "KTXorientation") {
                leftwards_ = value.contains('l');
                upwards_ = value.contains('u');
            }
            if (key == "KTXswizzle") swizzle_ = value.substr(0, 4);
            rest = rest.subspan(std::min(rest.size(), 4 + (size + 3) / 4 * 4));
        }
        if (swizzle_.size() != 4 || swizzle_.find_first_not_of(swizzle_letters) != std::string_view::npos)
            refuse("its swizzle {} is not four of the letters {}", quote(swizzle_), swizzle_letters);
    }

    std::span<const std::uint8_t> level(std::vector<std::uint8_t>& storage) const {
        const std::span<const std::uint8_t> stored = part(header_.offset, header_.stored_size);
        const auto scheme = static_cast<Supercompression>(header_.scheme);
        if (scheme == Supercompression::none) return part(header_.offset, header_.size);
        if (scheme != Supercompression::zstd && scheme != Supercompression::zlib)
            refuse("its supercompression is number {}, and only Zstandard and zlib are read", header_.scheme);
        storage.resize(header_.size);
        if (scheme == Supercompression::zstd) {
            if (ZSTD_decompress(storage.data(), storage.size(), stored.data(), stored.size()) == storage.size())
                return storage;
        } else {
            const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> state(
                libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
            if (!state) throw std::bad_alloc();
            if (libdeflate_zlib_decompress(state.get(), stored.data(), stored.size(), storage.data(), storage.size(),
                                           nullptr) == LIBDEFLATE_SUCCESS)
                return storage;
        }
        refuse("it is damaged: its largest level does not decompress to {} bytes", storage.size());
    }

    void orient(ImageData& image) const {
        const std::size_t row_bytes = std::size_t{image.width} * 4;
        const auto row = [&](std::size_t y) { return std::span(image.pixels).subspan(y * row_bytes, row_bytes); };
        for (std::size_t y = 0; upwards_ && y < image.height / 2; ++y)
            std::ranges::swap_ranges(row(y), row(image.height - 1 - y));
        for (std::size_t y = 0; leftwards_ && y < image.height; ++y) {
            for (std::size_t at = 0; at + 4 <= row_bytes / 2; at += 4)
                std::ranges::swap_ranges(row(y).subspan(at, 4), row(y).subspan(row_bytes - 4 - at, 4));
        }
    }

    void apply_swizzle(ImageData& image) const {
        for (std::size_t at = 0; at < image.pixels.size(); at += 4) {
            std::uint8_t* pixel = &image.pixels[at];
            const std::array<std::uint8_t, 6> sources{pixel[0], pixel[1], pixel[2], pixel[3], 0, 255};
            for (std::size_t c = 0; c < 4; ++c) pixel[c] = sources[swizzle_letters.find(swizzle_[c])];
        }
    }

    static constexpr std::string_view swizzle_letters = "rgba01";

    std::span<const std::uint8_t> file_;
    Ktx2Header header_;
    const PlainFormat* plain_ = find_plain_format(header_.format);
    std::optional<BlockFormat> blocks_ = find_block_format(header_.format);
    bool leftwards_ = false, upwards_ = false;
    std::string_view swizzle_ = "rgba";
};

}  // namespace

void decode_ktx2(Canvas& canvas) { Ktx2File(canvas.file).decode(canvas); }

std::optional<detail::BlockImage> blocks_in_ktx2(std::span<const std::uint8_t> file,
                                                 std::vector<std::uint8_t>& storage) {
    return Ktx2File(file).blocks(storage);
}

}  // namespace tactus::importer
