// Comparing pictures.
#pragma once

#include <tactus/gpu/gpu.hpp>

namespace tactus::bench {

/// The square root of one minus the structural similarity (SSIM) of each 8 by 8 block of each channel, averaged.
double dissimilarity(const Screenshot& first, const Screenshot& second);
/// The root mean square, in codes.
double difference(const Screenshot& first, const Screenshot& second);
/// Averages each square of `factor` by `factor` pixels.
Screenshot reduced(const Screenshot& large, std::uint32_t factor);

}  // namespace tactus::bench
