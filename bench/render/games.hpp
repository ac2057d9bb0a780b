#pragma once

#include <filesystem>

#include <tactus/gpu/extent.hpp>

#include "common/suite.hpp"

namespace tactus::bench {

struct GameSetup {
    Extent size;
    int frames = 0;
    /// Each has release/bin with the showcase and this benchmark, and may have town/town and crypt/crypt. The peer's is
    /// that of another version of the engine, or empty.
    std::filesystem::path build_folder, peer_folder;
};

/// The median GPU time of whole games at the best levels.
void measure_games(Suite& suite, const GameSetup& setup);
/// What the peer's benchmark gives for the case `name`, or 0 without a peer.
double peers_figure(const GameSetup& setup, const std::string& filter, const std::string& name);

}  // namespace tactus::bench
