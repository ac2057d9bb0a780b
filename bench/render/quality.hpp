#pragma once

#include <tactus/gpu/extent.hpp>

#include "common/suite.hpp"

namespace tactus::bench {

/// Lowers one agent at a time, and measures how far the picture then is from the best one: the square root of one minus
/// their SSIM, over three views. A level's quality is how much of its agent's worst difference it wins back, scaled so
/// that the three agents' best levels add up to 1.
void measure_quality(Suite& suite, Extent size);

}  // namespace tactus::bench
