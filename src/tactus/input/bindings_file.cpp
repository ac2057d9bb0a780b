#include <algorithm>
#include <cmath>

#include <nlohmann/json.hpp>

#include <tactus/core/files.hpp>
#include <tactus/input/bindings.hpp>

namespace tactus {
namespace {

using Json = nlohmann::json;

constexpr int bindings_version = 1, most_binding_levels = 64;
constexpr std::size_t largest_bindings_file = 256 * 1024UZ;

/// Without the library's own code for the error.
std::string_view cause_of(const Json::exception& exception) {
    const std::string_view message = exception.what();
    return message.substr(message.find("] ") + 2);
}

Result<Binding> read_binding(const Json& entry) try {
    const auto name = entry.at("control").get<std::string>();
    std::optional<Control> control = Control::from_name(name);
    if (!control) return fail("there is no control called '{}'", name);
    const double gamepad = entry.value("gamepad", double{any_gamepad});
    if (!(gamepad >= any_gamepad && gamepad < max_gamepads)) return fail("there is no gamepad {}", gamepad);
    control->gamepad = static_cast<std::int8_t>(gamepad);
    const double scale = entry.value("scale", 1.0);
    if (!(std::abs(scale) <= 1e6)) return fail("the scale {} is out of range", scale);
    return Binding{*control, static_cast<float>(scale)};
} catch (const Json::exception& exception) {
    return fail("{}", cause_of(exception));
}

Result<> read_dead_zone(const Json& document, const char* name, DeadZone& zone) try {
    if (!document.contains(name)) return {};
    zone = {document.at(name).at("inner").get<float>(), document.at(name).at("outer").get<float>()};
    if (zone.inner >= 0 && zone.inner < zone.outer && zone.outer <= 1) return {};
    return fail("{} needs 0 <= inner < outer <= 1", name);
} catch (const Json::exception& exception) {
    return fail("in {}, {}", name, cause_of(exception));
}

Result<> read_bindings(const std::string& bytes, Json& document, Bindings& bindings) try {
    if (bytes.starts_with('\xFF') || bytes.starts_with('\xFE')) return fail("it is UTF-16; save it as UTF-8");
    // Writing it back recurses.
    int deepest = 0;
    document = Json::parse(bytes, [&](int depth, Json::parse_event_t, Json&) {
        deepest = std::max(deepest, depth);
        return depth <= most_binding_levels;
    });
    if (deepest > most_binding_levels) return fail("it is nested more than {} deep", most_binding_levels);
    if (!document.contains("version") || !document["version"].is_number()) return fail("it has no version number");
    if (document["version"] != bindings_version) {
        return fail("it has version {}, and this program reads version {}", document["version"].dump(),
                    bindings_version);
    }
    for (const auto& [action, entries] : document.at("actions").get_ref<const Json::object_t&>()) {
        if (!entries.is_array()) return fail("the action '{}' needs a list of controls", action);
        std::vector<Binding> list;
        for (const Json& entry : entries) {
            const Result<Binding> binding = read_binding(entry);
            if (!binding) return fail("in the action '{}', {}", action, binding.error().message);
            list.push_back(*binding);
        }
        bindings.bind(action, std::move(list));
    }
    if (Result<> read = read_dead_zone(document, "stick_dead_zone", bindings.stick_dead_zone); !read) return read;
    return read_dead_zone(document, "trigger_dead_zone", bindings.trigger_dead_zone);
} catch (const Json::exception& exception) {
    return fail("{}", cause_of(exception));
}

/// Reads it onto `bindings`, and returns all that it holds.
Result<Json> read_bindings_file(const std::filesystem::path& file, Bindings& bindings) {
    const Result<std::string> bytes = read_file(file, largest_bindings_file);
    if (!bytes) return std::unexpected(bytes.error());
    Json document;
    if (const Result<> read = read_bindings(*bytes, document, bindings); !read)
        return fail("{}: {}", file.string(), read.error().message);
    return Result<Json>(std::in_place, std::move(document));
}

/// An empty one, unless the file can be read.
Json document_to_change(const std::filesystem::path& file) {
    Bindings stored;
    Result<Json> document = read_bindings_file(file, stored);
    if (document) return std::move(*document);
    return {{"version", bindings_version}, {"actions", Json::object()}};
}

/// So that 0.15F is written as 0.15.
Json fewest_digits(float number) { return std::isfinite(number) ? Json::parse(text("{}", number)) : Json(); }

void write_action(Json& document, const Bindings::Action& action) {
    Json& list = document["actions"][action.name] = Json::array();
    for (const Binding& binding : action.bindings) {
        Json& entry = list.emplace_back(Json{{"control", binding.control.name()}});
        if (binding.scale != 1) entry["scale"] = fewest_digits(binding.scale);
        if (binding.control.gamepad != any_gamepad) entry["gamepad"] = binding.control.gamepad;
    }
}

void write_dead_zone(Json& document, const char* name, DeadZone zone) {
    document[name]["inner"] = fewest_digits(zone.inner);
    document[name]["outer"] = fewest_digits(zone.outer);
}

Result<> write_bindings_file(const std::filesystem::path& file, const Json& document) {
    return write_file(file, document.dump(2, ' ', false, Json::error_handler_t::replace) + '\n');
}

}  // namespace

Result<> Bindings::load(const std::filesystem::path& file) {
    Bindings loaded = *this;
    if (const Result<Json> document = read_bindings_file(file, loaded); !document)
        return std::unexpected(document.error());
    *this = std::move(loaded);
    return {};
}

Result<> Bindings::save(const std::filesystem::path& file) const {
    Json document = document_to_change(file);
    document["actions"] = Json::object();
    for (const Action& action : actions_) write_action(document, action);
    write_dead_zone(document, "stick_dead_zone", stick_dead_zone);
    write_dead_zone(document, "trigger_dead_zone", trigger_dead_zone);
    return write_bindings_file(file, document);
}

Result<> Bindings::save_changes(const std::filesystem::path& file, const Bindings& before,
                                std::span<const Action> defaults) const {
    Json document = document_to_change(file);
    for (const Action& action : actions_) {
        if (std::ranges::contains(before.actions_, action)) continue;
        if (std::ranges::contains(defaults, action)) {
            document["actions"].erase(action.name);
        } else {
            write_action(document, action);
        }
    }
    if (stick_dead_zone != before.stick_dead_zone) write_dead_zone(document, "stick_dead_zone", stick_dead_zone);
    if (trigger_dead_zone != before.trigger_dead_zone)
        write_dead_zone(document, "trigger_dead_zone", trigger_dead_zone);
    return write_bindings_file(file, document);
}

}  // namespace tactus
