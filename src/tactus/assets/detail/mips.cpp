#include <algorithm>
#include <array>
#include <cmath>

#include <tactus/assets/detail/pixels.hpp>

namespace tactus::detail {
namespace {

/// How much of each of three source pixels a halved pixel covers, out of 256. Only odd sizes reach the third.
std::array<unsigned, 3> coverage(std::uint32_t source_size, std::uint32_t index) {
    if (source_size == 1) return {256, 0, 0};
    if (source_size % 2 == 0) return {128, 128, 0};
    const std::uint64_t half = source_size / 2;
    const auto first = static_cast<unsigned>((half - index) * 256 / source_size);
    const auto last = static_cast<unsigned>((index + std::uint64_t{1}) * 256 / source_size);
    return {first, 256 - first - last, last};
}

/// Each channel by itself, in whole numbers, which is quickest.
void halve_codes(const ImageLevel& source, std::uint8_t* target, ColourSpace space) {
    const Transfer &colour = Transfer::of(space), &linear = Transfer::of(ColourSpace::linear);
    const std::size_t row_size = std::size_t{source.width} * 4;
    std::vector<unsigned> row(row_size + 8);
    for (std::uint32_t y = 0; y < std::max(1U, source.height / 2); ++y) {
        std::ranges::fill(row, 0);
        const std::array down = coverage(source.height, y);
        for (std::size_t tap = 0; tap < 3; ++tap) {
            const unsigned weight = down[tap];
            if (weight == 0) continue;
            const std::uint8_t* codes = &source.pixels[(std::size_t{y} * 2 + tap) * row_size];
            for (std::size_t i = 0; i < row_size; i += 4) {
                for (std::size_t c = 0; c < 3; ++c) row[i + c] += weight * colour.decode[codes[i + c]];
                row[i + 3] += weight * linear.decode[codes[i + 3]];
            }
        }
        for (std::uint32_t x = 0; x < std::max(1U, source.width / 2); ++x) {
            const std::array across = coverage(source.width, x);
            const unsigned* sums = &row[std::size_t{x} * 8];
            for (std::size_t c = 0; c < 4; ++c) {
                const unsigned sum = across[0] * sums[c] + across[1] * sums[c + 4] + across[2] * sums[c + 8];
                *target++ = (c < 3 ? colour : linear).encode[(sum + 0x8000) >> 16];
            }
        }
    }
}

/// Averages what `read` makes of each pixel, and stores what `write` makes of that.
void halve_values(const ImageLevel& source, std::uint8_t* target, const auto& read, const auto& write) {
    std::vector<Vec4> row(std::size_t{source.width} + 2);
    for (std::uint32_t y = 0; y < std::max(1U, source.height / 2); ++y) {
        std::ranges::fill(row, Vec4{0});
        const std::array down = coverage(source.height, y);
        for (std::size_t tap = 0; tap < 3; ++tap) {
            if (down[tap] == 0) continue;
            const float weight = static_cast<float>(down[tap]) / 65536;
            const auto pixels = source.pixels.subspan((std::size_t{y} * 2 + tap) * source.width * 4);
            for (std::size_t x = 0; x < source.width; ++x) row[x] += weight * read(pixels.subspan(x * 4).first<4>());
        }
        for (std::uint32_t x = 0; x < std::max(1U, source.width / 2); ++x, target += 4) {
            const std::array across = coverage(source.width, x);
            Vec4 sum{0};
            for (std::size_t tap = 0; tap < 3; ++tap)
                sum += static_cast<float>(across[tap]) * row[std::size_t{x} * 2 + tap];
            std::ranges::copy(write(sum), target);
        }
    }
}

using PixelBytes = std::span<const std::uint8_t, 4>;

void halve_light(const ImageLevel& source, std::uint8_t* target) {
    halve_values(
        source, target, [](PixelBytes pixel) { return Vec4(unpack_high_range(pixel), 0); },
        [](Vec4 mean) { return pack_high_range(mean); });
}

void halve_by_alpha(const ImageLevel& source, std::uint8_t* target, ColourSpace space) {
    // Too little to show beside any alpha. Where all are transparent it gives their plain mean.
    constexpr float least_weight = 1e-6F;
    const Transfer& colour = Transfer::of(space);
    const auto read = [&](PixelBytes pixel) {
        return Vec4(colour.light(pixel[0]), colour.light(pixel[1]), colour.light(pixel[2]), 1) *
               (static_cast<float>(pixel[3]) + least_weight);
    };
    halve_values(source, target, read, [&](Vec4 mean) {
        return std::array{colour.code(mean.r / mean.a), colour.code(mean.g / mean.a), colour.code(mean.b / mean.a),
                          static_cast<std::uint8_t>(std::lrint(mean.a))};
    });
}

/// A sampler blends a transparent pixel's colour with its neighbours', so it takes that of the next smaller level.
void recolour_transparent(ImageData& image, std::uint32_t index) {
    const ImageLevel level = image.level(index), smaller = image.level(index + 1);
    std::uint8_t* pixel = &image.pixels[chain_size(image, index)];
    for (std::uint32_t y = 0; y < level.height; ++y) {
        const std::size_t row = std::size_t{std::min(y / 2, smaller.height - 1)} * smaller.width;
        for (std::uint32_t x = 0; x < level.width; ++x, pixel += 4) {
            if (pixel[3] == 0) std::copy_n(&smaller.pixels[(row + std::min(x / 2, smaller.width - 1)) * 4], 3, pixel);
        }
    }
}

bool has_transparency(const ImageLevel& level) {
    unsigned all = 255;
    for (std::size_t at = 3; at < level.pixels.size(); at += 4) all &= level.pixels[at];
    return all != 255;
}

/// Makes the alpha of the smaller levels the share of the largest one's pixels that reach `cutoff`.
void store_cover(ImageData& image, float cutoff) {
    const std::span<const std::uint8_t> largest = image.level(0).pixels;
    ImageData cover{image.width, image.height, {largest.begin(), largest.end()}, ColourSpace::linear};
    for (std::size_t at = 3; at < largest.size(); at += 4)
        cover.pixels[at] = static_cast<float>(largest[at]) >= cutoff * 255 ? 255 : 0;
    if (std::ranges::equal(cover.pixels, largest)) return;
    make_mips(cover, Alpha::data);
    for (std::size_t at = largest.size() + 3; at < image.pixels.size(); at += 4) image.pixels[at] = cover.pixels[at];
}

}  // namespace

void make_mips(ImageData& image, Alpha alpha) {
    const std::uint32_t given = image.levels, levels = full_levels(image);
    if (given == levels) return;
    const bool by_alpha = alpha == Alpha::coverage && has_transparency(image.level(given - 1));
    image.pixels.resize(chain_size(image, levels));
    for (; image.levels < levels; ++image.levels) {
        const ImageLevel source = image.level(image.levels - 1);
        std::uint8_t* target = &image.pixels[chain_size(image, image.levels)];
        if (image.space == ColourSpace::high_range) {
            halve_light(source, target);
        } else if (by_alpha) {
            halve_by_alpha(source, target, image.space);
        } else {
            halve_codes(source, target, image.space);
        }
    }
    for (std::uint32_t index = levels - 1; by_alpha && index-- > given;) recolour_transparent(image, index);
}

Result<> finish_images(ModelData& model) {
    std::vector<Alpha> alphas(model.images.size(), Alpha::data);
    // The lowest of the materials that use it. One that blends needs the alpha as it is, and counts as 0.
    std::vector<float> cutoffs(model.images.size(), 1);
    for (const MaterialData& material : model.materials) {
        if (!material.base_colour_texture || material.alpha_mode == AlphaMode::opaque) continue;
        const std::uint32_t image = material.base_colour_texture.image;
        alphas[image] = Alpha::coverage;
        const float cutoff =
            material.alpha_mode == AlphaMode::mask ? material.alpha_cutoff / material.base_colour.a : 0;
        cutoffs[image] = std::fmin(cutoffs[image], cutoff);
    }
    for (std::size_t i = 0; i < model.images.size(); ++i) {
        const Result<> checked = check_image(model.images[i]);
        if (!checked) return fail("images[{}]: {}", i, checked.error().message);
        make_mips(model.images[i], alphas[i]);
        if (alphas[i] == Alpha::coverage && cutoffs[i] > 0) store_cover(model.images[i], cutoffs[i]);
    }
    return {};
}

}  // namespace tactus::detail
