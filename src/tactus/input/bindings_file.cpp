#include <algorithm>
#include <cmath>

#include <tactus/input/bindings.hpp>
#include <tactus/input/detail/settings_file.hpp>

namespace tactus {
namespace {

using Json = nlohmann::json;
using detail::cause_of;
using detail::fewest_digits;

constexpr int bindings_version = 1;
constexpr std::size_t largest_bindings_file = 256 * 1024UZ;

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

Result<> read_bindings(const Json& document, Bindings& bindings) {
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
}

/// Reads it onto `bindings`, and returns all that it holds.
Result<Json> read_bindings_file(const std::filesystem::path& file, Bindings& bindings) {
    return detail::read_settings_file(file, largest_bindings_file, bindings_version,
                                      [&](const Json& document) { return read_bindings(document, bindings); });
}

/// It starts from an empty document if the file is missing or damaged.
Result<> change_file(const std::filesystem::path& file, FunctionRef<void(Json&)> change) {
    Bindings stored;
    Result<Json> read = read_bindings_file(file, stored);
    if (!read && read.error().kind == Error::Kind::unreadable) return std::unexpected(read.error());
    if (!read && read.error().kind == Error::Kind::damaged) {
        if (const auto aside = detail::set_aside(file); !aside) return std::unexpected(aside.error());
    }
    Json document = read ? std::move(*read) : Json{{"version", bindings_version}, {"actions", Json::object()}};
    change(document);
    return detail::write_settings_file(file, document);
}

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

}  // namespace

Result<> Bindings::load(const std::filesystem::path& file) {
    Bindings loaded = *this;
    if (const Result<Json> document = read_bindings_file(file, loaded); !document)
        return std::unexpected(document.error());
    *this = std::move(loaded);
    return {};
}

Result<> Bindings::save(const std::filesystem::path& file) const {
    return change_file(file, [&](Json& document) {
        document["actions"] = Json::object();
        for (const Action& action : actions_) write_action(document, action);
        write_dead_zone(document, "stick_dead_zone", stick_dead_zone);
        write_dead_zone(document, "trigger_dead_zone", trigger_dead_zone);
    });
}

Result<> Bindings::save_changes(const std::filesystem::path& file, const Bindings& before,
                                std::span<const Action> defaults) const {
    return change_file(file, [&](Json& document) {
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
    });
}

}  // namespace tactus
