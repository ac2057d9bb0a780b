#include "pictures.hpp"

#include <algorithm>
#include <cmath>

namespace tactus::bench {

double dissimilarity(const Screenshot& first, const Screenshot& second) {
    const std::size_t width = first.size.width, columns = width / 8, blocks = columns * (first.size.height / 8) * 3;
    double similarity = 0;
    for (std::size_t block = 0; block < blocks; ++block) {
        const std::size_t corner = (block / 3 / columns * width + block / 3 % columns) * 8 * 4 + block % 3;
        double a = 0, b = 0, squares = 0, products = 0;
        for (std::size_t pixel = 0; pixel < 64; ++pixel) {
            const std::size_t at = corner + (pixel / 8 * width + pixel % 8) * 4;
            const double x = first.rgba[at] / 255.0, y = second.rgba[at] / 255.0;
            a += x / 64;
            b += y / 64;
            squares += (x * x + y * y) / 64;
            products += x * y / 64;
        }
        constexpr double dark = 0.01 * 0.01, flat = 0.03 * 0.03;
        similarity += (2 * a * b + dark) / (a * a + b * b + dark) * (2 * (products - a * b) + flat) /
                      (squares - a * a - b * b + flat);
    }
    return std::sqrt(std::max(0.0, 1 - similarity / static_cast<double>(blocks)));
}

double difference(const Screenshot& first, const Screenshot& second) {
    double sum = 0;
    for (std::size_t at = 0; at < first.rgba.size(); ++at) sum += std::pow(first.rgba[at] - second.rgba[at], 2);
    return std::sqrt(sum / (3.0 * first.size.width * first.size.height));
}

Screenshot reduced(const Screenshot& large, std::uint32_t factor) {
    Screenshot small{{large.size.width / factor, large.size.height / factor}};
    const std::size_t width = small.size.width, samples = std::size_t{factor} * factor;
    small.rgba.resize(width * small.size.height * 4);
    for (std::size_t at = 0; at < small.rgba.size(); ++at) {
        const std::size_t corner = (at / 4 / width * large.size.width + at / 4 % width) * factor * 4 + at % 4;
        std::size_t sum = samples / 2;
        for (std::size_t sample = 0; sample < samples; ++sample)
            sum += large.rgba[corner + (sample / factor * large.size.width + sample % factor) * 4];
        small.rgba[at] = static_cast<std::uint8_t>(sum / samples);
    }
    return small;
}

}  // namespace tactus::bench
