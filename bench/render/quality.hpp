#pragma once

#include <filesystem>
#include <vector>

#include <tactus/gpu/extent.hpp>

#include "common/suite.hpp"

namespace tactus::bench {

struct QualitySetup {
    Extent size;
    /// Further scenes, each a model that the camera walks through.
    std::vector<std::filesystem::path> models;
    /// Where to keep the pictures, if anywhere.
    std::filesystem::path pictures;
};

/// How far the pictures with and without a history are from a supersampled one, as the camera walks through each scene.
void compare_with_reference(Suite& suite, const QualitySetup& setup);
/// How much a change of one level moves the picture, against an ordinary frame; and how much a still picture shimmers.
void measure_steps(Suite& suite, const QualitySetup& setup);
/// Lowers one agent at a time. A level's quality is how much of its agent's worst dissimilarity it wins back, scaled so
/// that the three agents' best levels add up to 1.
void measure_levels(Suite& suite, const QualitySetup& setup);

}  // namespace tactus::bench
