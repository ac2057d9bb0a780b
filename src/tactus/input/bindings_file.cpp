#include <cmath>
#include <map>

#include <nlohmann/json.hpp>

#include <tactus/core/files.hpp>
#include <tactus/input/bindings.hpp>

namespace tactus {
namespace {

/// With floats for numbers, so that 0.15F is written as 0.15.
using Json = nlohmann::basic_json<std::map, std::vector, std::string, bool, std::int64_t, std::uint64_t, float>;

constexpr int bindings_version = 1;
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

Result<> read_bindings(const std::string& bytes, Bindings& bindings) try {
    if (bytes.starts_with('\xFF') || bytes.starts_with('\xFE')) return fail("it is UTF-16; save it as UTF-8");
    const Json document = Json::parse(bytes);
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

}  // namespace

Result<> Bindings::load(const std::filesystem::path& file) {
    const Result<std::string> bytes = read_file(file, largest_bindings_file);
    if (!bytes) return std::unexpected(bytes.error());
    Bindings loaded = *this;
    if (const Result<> read = read_bindings(*bytes, loaded); !read) {
        return fail("{}: {}", file.string(), read.error().message);
    }
    *this = std::move(loaded);
    return {};
}

Result<> Bindings::save(const std::filesystem::path& file) const {
    Json document{{"version", bindings_version}, {"actions", Json::object()}};
    for (const Action& action : actions_) {
        Json& list = document["actions"][action.name] = Json::array();
        for (const Binding& binding : action.bindings) {
            Json& entry = list.emplace_back(Json{{"control", binding.control.name()}});
            if (binding.scale != 1) entry["scale"] = binding.scale;
            if (binding.control.gamepad != any_gamepad) entry["gamepad"] = binding.control.gamepad;
        }
    }
    document["stick_dead_zone"] = {{"inner", stick_dead_zone.inner}, {"outer", stick_dead_zone.outer}};
    document["trigger_dead_zone"] = {{"inner", trigger_dead_zone.inner}, {"outer", trigger_dead_zone.outer}};

    return write_file(file, document.dump(2, ' ', false, Json::error_handler_t::replace) + '\n');
}

}  // namespace tactus
