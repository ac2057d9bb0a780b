#pragma once

#include <expected>
#include <map>
#include <string>

#include <tactus/control/detail/cost_filter.hpp>

namespace tactus::control::detail {

/// What one game has learnt on one machine. It goes by names and holds plain times, so it outlives changes to the
/// menu and to the guesses.
struct Profile {
    struct Entry {
        Workload workload;
        std::array<double, processors> exponent{1, 1};
        std::array<std::map<std::string, CostFilter::SavedLevel>, processors> levels;
    };

    std::map<std::string, Entry> knobs;
    /// Zero where nothing is known.
    std::array<double, processors> other_ms{}, deviation{};
};

/// A level's name or, where that does not single it out, its place in a list of this length.
std::string level_key(const Knob& knob, int level);

std::expected<void, std::string> write_profile(const std::string& path, const Profile& profile);
/// A missing file is an empty profile.
std::expected<Profile, std::string> read_profile(const std::string& path);

}  // namespace tactus::control::detail
