#include <algorithm>
#include <array>

#include <nlohmann/json.hpp>

#include <tactus/app/detail/preferences_file.hpp>
#include <tactus/core/files.hpp>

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
    if (!document.contains("version") || !document["version"].is_number()) return fail("it has no version number");
    if (document["version"] != preferences_version) {
        return fail("it has version {}, and this program reads version {}", document["version"].dump(),
                    preferences_version);
    }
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

/// So that 0.15F is written as 0.15.
Json shortest(float number) { return Json::parse(text("{}", number)); }

}  // namespace

Result<Preferences> read_preferences(const std::filesystem::path& file, Preferences defaults) try {
    const Result<std::string> bytes = read_file(file, largest_file);
    if (!bytes) return std::unexpected(bytes.error());
    if (bytes->starts_with('\xFF') || bytes->starts_with('\xFE'))
        return fail("{}: it is UTF-16; save it as UTF-8", file.string());
    if (const Result<> read = read_fields(Json::parse(*bytes), defaults); !read)
        return fail("{}: {}", file.string(), read.error().message);
    return defaults;
} catch (const Json::exception& exception) {
    const std::string_view message = exception.what();
    return fail("{}: {}", file.string(), message.substr(message.find("] ") + 2));
}

Result<> write_preferences(const std::filesystem::path& file, const Preferences& preferences) {
    Json document{{"version", preferences_version},
                  {"frame_rate", preferences.frame_rate},
                  {"quality", preset_names[static_cast<std::size_t>(preferences.quality)]},
                  {"fullscreen", preferences.fullscreen},
                  {"volume", shortest(preferences.volume)},
                  {"bus_volumes", Json::object()}};
    for (const auto& [bus, volume] : preferences.bus_volumes) document["bus_volumes"][bus] = shortest(volume);
    return write_file(file, document.dump(2, ' ', false, Json::error_handler_t::replace) + '\n');
}

}  // namespace tactus::detail
