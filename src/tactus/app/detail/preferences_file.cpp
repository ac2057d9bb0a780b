#include <algorithm>
#include <array>

#include <tactus/app/detail/preferences_file.hpp>
#include <tactus/input/detail/settings_file.hpp>

namespace tactus::detail {
namespace {

using Json = nlohmann::json;

constexpr int preferences_version = 1;
constexpr std::size_t largest_file = 64 * 1024UZ;
constexpr std::array<std::string_view, 3> preset_names{"auto", "min", "max"};

Result<float> read_volume(const Json& value, std::string_view name) {
    if (value.is_number() && value >= 0 && value <= 1) return value.get<float>();
    return fail("the volume of {} must be a number from 0 to 1", name);
}

Result<> read_fields(const Json& document, Preferences& preferences) {
    for (const auto& [key, value] : document.get_ref<const Json::object_t&>()) {
        if (key == "frame_rate") {
            if (!value.is_number() || !(value == 0 || (value >= 1 && value <= 10'000)))
                return fail("frame_rate must be 0, or a number from 1 to 10,000");
            preferences.frame_rate = value.get<double>();
        } else if (key == "quality") {
            const auto found = std::ranges::find(preset_names, value.is_string() ? value.get<std::string>() : "");
            if (found == preset_names.end()) return fail(R"(quality must be "auto", "min" or "max")");
            preferences.quality = static_cast<Quality::Preset>(found - preset_names.begin());
        } else if (key == "fullscreen") {
            if (!value.is_boolean()) return fail("fullscreen must be true or false");
            preferences.fullscreen = value.get<bool>();
        } else if (key == "volume") {
            const Result<float> volume = read_volume(value, "the game");
            if (!volume) return std::unexpected(volume.error());
            preferences.volume = *volume;
        } else if (key == "bus_volumes") {
            if (!value.is_object()) return fail("bus_volumes must be an object");
            for (const auto& [bus, number] : value.get_ref<const Json::object_t&>()) {
                const Result<float> volume = read_volume(number, text("the bus '{}'", bus));
                if (!volume) return std::unexpected(volume.error());
                preferences.bus_volume(bus) = *volume;
            }
        }
    }
    return {};
}

/// Checks the file by reading it into `preferences`, and returns all that it holds.
Result<Json> read_document(const std::filesystem::path& file, Preferences& preferences) {
    return read_settings_file(file, largest_file, preferences_version,
                              [&](const Json& document) { return read_fields(document, preferences); });
}

}  // namespace

Result<> read_preferences(const std::filesystem::path& file, Preferences& preferences) {
    Preferences read = preferences;
    if (const Result<Json> document = read_document(file, read); !document) return std::unexpected(document.error());
    preferences = std::move(read);
    return {};
}

Result<> change_preferences(const std::filesystem::path& file, const Preferences& old, const Preferences& wanted) {
    Preferences stored;
    Result<Json> read = read_document(file, stored);
    if (!read && read.error().kind != Error::Kind::missing) return std::unexpected(read.error());
    Json document = read ? std::move(*read) : Json{{"version", preferences_version}};
    if (wanted.frame_rate != old.frame_rate) document["frame_rate"] = wanted.frame_rate;
    if (wanted.quality != old.quality) document["quality"] = preset_names[static_cast<std::size_t>(wanted.quality)];
    if (wanted.fullscreen != old.fullscreen) document["fullscreen"] = wanted.fullscreen;
    if (wanted.volume != old.volume) document["volume"] = fewest_digits(wanted.volume);
    for (const auto& bus : wanted.bus_volumes) {
        if (!std::ranges::contains(old.bus_volumes, bus))
            document["bus_volumes"][bus.first] = fewest_digits(bus.second);
    }
    for (const auto& [bus, volume] : old.bus_volumes) {
        if (!wanted.bus_volumes.contains(bus) && document.contains("bus_volumes")) document["bus_volumes"].erase(bus);
    }
    return write_settings_file(file, document);
}

}  // namespace tactus::detail
