#include <algorithm>
#include <array>

#include <nlohmann/json.hpp>

#include <tactus/app/detail/preferences_file.hpp>
#include <tactus/core/files.hpp>

namespace tactus::detail {
namespace {

using Json = nlohmann::json;

constexpr int preferences_version = 1, most_levels = 16;
constexpr std::size_t largest_file = 64 * 1024UZ;
constexpr std::array<std::string_view, 3> preset_names{"auto", "min", "max"};

Result<float> read_volume(const Json& value, std::string_view name) {
    if (value.is_number() && value >= 0 && value <= 1) return value.get<float>();
    return fail("the volume of {} must be a number from 0 to 1", name);
}

bool nests_deeper(const Json& value, int levels) {
    return value.is_structured() && (levels == 0 || std::any_of(value.begin(), value.end(), [&](const Json& part) {
                                         return nests_deeper(part, levels - 1);
                                     }));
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
        } else if (nests_deeper(value, most_levels)) {
            return fail("{} is nested more than {} deep", key, most_levels);
        }
    }
    return {};
}

/// So that 0.15F is written as 0.15.
Json shortest(float number) { return Json::parse(text("{}", number)); }

/// Checks the file by reading it into `preferences`, and returns all that it holds.
Result<Json> read_document(const std::filesystem::path& file, Preferences& preferences) try {
    const Result<std::string> bytes = read_file(file, largest_file);
    if (!bytes) return std::unexpected(bytes.error());
    if (bytes->starts_with('\xFF') || bytes->starts_with('\xFE'))
        return fail("{}: it is UTF-16; save it as UTF-8", file.string());
    Json document = Json::parse(*bytes);
    if (const Result<> read = read_fields(document, preferences); !read)
        return fail("{}: {}", file.string(), read.error().message);
    return Result<Json>(std::in_place, std::move(document));
} catch (const Json::exception& exception) {
    const std::string_view message = exception.what();
    return fail("{}: {}", file.string(), message.substr(message.find("] ") + 2));
}

}  // namespace

Result<> read_preferences(const std::filesystem::path& file, Preferences& preferences) {
    Preferences read = preferences;
    if (const Result<Json> document = read_document(file, read); !document) return std::unexpected(document.error());
    preferences = std::move(read);
    return {};
}

Result<> change_preferences(const std::filesystem::path& file, const Preferences& old, const Preferences& wanted) {
    Json document{{"version", preferences_version}};
    if (std::error_code ignored; std::filesystem::exists(file, ignored)) {
        Preferences stored;
        Result<Json> read = read_document(file, stored);
        if (!read) return std::unexpected(read.error());
        document = std::move(*read);
    }
    if (wanted.frame_rate != old.frame_rate) document["frame_rate"] = wanted.frame_rate;
    if (wanted.quality != old.quality) document["quality"] = preset_names[static_cast<std::size_t>(wanted.quality)];
    if (wanted.fullscreen != old.fullscreen) document["fullscreen"] = wanted.fullscreen;
    if (wanted.volume != old.volume) document["volume"] = shortest(wanted.volume);
    for (const auto& bus : wanted.bus_volumes) {
        if (!std::ranges::contains(old.bus_volumes, bus)) document["bus_volumes"][bus.first] = shortest(bus.second);
    }
    for (const auto& [bus, volume] : old.bus_volumes) {
        if (!wanted.bus_volumes.contains(bus) && document.contains("bus_volumes")) document["bus_volumes"].erase(bus);
    }
    return write_file(file, document.dump(2, ' ', false, Json::error_handler_t::replace) + '\n');
}

}  // namespace tactus::detail
