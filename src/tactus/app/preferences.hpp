#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>

#include <tactus/frame/plugin.hpp>
#include <tactus/frame/quality.hpp>
#include <tactus/input/bindings.hpp>

namespace tactus {

namespace entries {
/// In Finalize.
inline constexpr std::string_view preferences = "preferences";
}  // namespace entries

/// The resource that holds what the player has chosen. A settings menu only writes to it: a change takes effect in the
/// next frame, and is kept for the next run.
struct Preferences {
    /// The target, up to 10,000. With 0 it follows the display.
    double frame_rate = 0;
    Quality::Preset quality = Quality::Preset::automatic;
    bool fullscreen = false;
    /// From 0 to 1, as are those of the buses.
    float volume = 1;
    std::map<std::string, float, std::less<>> bus_volumes;

    /// That of a bus starts at 1.
    float& bus_volume(const std::string& bus) { return bus_volumes.try_emplace(bus, 1.0F).first->second; }

    static constexpr bool in_snapshots = false;
    friend bool operator==(const Preferences&, const Preferences&) = default;
};

/// The resource with what a settings menu needs beside the Preferences.
struct PreferencesStatus {
    /// The game's own, as they were when the plugin was added: `Input::rebind` with them is a reset.
    Bindings default_bindings;
    /// Why the latest change could not be saved. Empty if it was, or has yet to be.
    std::string save_error;

    static constexpr bool in_snapshots = false;
};

/// Adds Preferences and PreferencesStatus, and keeps the first and the Input's bindings in the UserFolder. Add it after
/// binding the game's default controls.
class PreferencesPlugin final : public Plugin {
public:
    void install(World& world) override;
    void shutdown(World& world) override;

private:
    void follow(World& world);
    void follow_full_screen(World& world);
    void save(World& world);

    struct Files;

    /// As last seen.
    Preferences applied_;
    Bindings bindings_;
    std::shared_ptr<Files> files_;
    std::optional<Duration> changed_at_;
    double refresh_hz_ = 0;
    bool window_fullscreen_ = false;
};

}  // namespace tactus
