#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace tactus {

/// What a group of sounds shares, such as "music" or "effects".
struct Bus {
    float volume = 1;
    bool paused = false;
};

/// The resource that holds what a settings menu sets.
class Audio {
public:
    /// Multiplies every bus's volume.
    float volume = 1;
    /// Whether the player wears headphones, which HRTF needs. Empty to believe the device.
    std::optional<bool> headphones;
    /// In metres a second, for the Doppler shift.
    float speed_of_sound = 343;

    /// Made at its first use, and stays where it is.
    Bus& bus(std::string_view name) {
        const auto found = buses_.find(name);
        return found != buses_.end() ? found->second : buses_[std::string(name)];
    }

    Audio() = default;
    /// Playing sounds refer to its buses.
    Audio(Audio&&) = delete;

private:
    std::map<std::string, Bus, std::less<>> buses_;
};

}  // namespace tactus
