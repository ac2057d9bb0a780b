#include <algorithm>
#include <utility>

#include <tactus/app/detail/preferences_file.hpp>
#include <tactus/app/settings.hpp>
#include <tactus/core/log.hpp>
#include <tactus/core/user_folder.hpp>
#include <tactus/frame/schedule.hpp>
#include <tactus/frame/time.hpp>
#include <tactus/input/input.hpp>
#include <tactus/platform/window.hpp>

#ifdef TACTUS_AUDIO
#include <tactus/audio/audio.hpp>
#endif

namespace tactus {
namespace {

constexpr std::string_view preferences_name = "settings.json", bindings_name = "bindings.json";
/// A slider that is being dragged is saved once, when it has come to rest.
constexpr Duration rest_before_saving = std::chrono::milliseconds(500);

/// A file that cannot be read is moved aside, since saving would lose what it holds.
void load_or_set_aside(World& world, std::string_view name, FunctionRef<Result<>(const std::filesystem::path&)> load) {
    const std::filesystem::path file = world.resource<UserFolder>().file(name);
    std::error_code error;
    if (!std::filesystem::exists(file, error)) return;
    const Result<> loaded = load(file);
    if (loaded) return;
    std::filesystem::path aside;
    for (int number = 1; aside.empty() || std::filesystem::exists(aside, error); ++number)
        aside = text("{}.unread-{}", file.string(), number);
    std::filesystem::rename(file, aside, error);
    world.resource<Log>().warning("{}; the defaults are used{}", loaded.error().message,
                                  error ? "" : ", and the file is now " + aside.filename().string());
}

void check_preferences(const Preferences& wanted) {
    const auto is_volume = [](float volume) { return volume >= 0 && volume <= 1; };
    if (!is_volume(wanted.volume) ||
        !std::ranges::all_of(wanted.bus_volumes, [&](const auto& bus) { return is_volume(bus.second); }))
        misuse("a volume in Preferences must be from 0 to 1");
    if (wanted.frame_rate != 0 && !(wanted.frame_rate >= 1 && wanted.frame_rate <= 10'000))
        misuse("Preferences::frame_rate must be 0, or from 1 to 10,000, not {}", wanted.frame_rate);
}

void apply_preferences(World& world, const Preferences& old, const Preferences& wanted) {
    auto& quality = world.resource<Quality>();
    auto& window = world.resource<Window>();
    if (wanted.frame_rate != old.frame_rate)
        quality.set_frame_rate(wanted.frame_rate > 0 ? wanted.frame_rate
                                                     : default_frame_rate(window.state().refresh_hz));
    if (wanted.quality != old.quality) quality.set_preset(wanted.quality);
    if (wanted.fullscreen != old.fullscreen) window.set_fullscreen(wanted.fullscreen);
#ifdef TACTUS_AUDIO
    auto& audio = world.resource<Audio>();
    audio.volume = wanted.volume;
    for (const auto& [bus, volume] : wanted.bus_volumes) audio.bus(bus).volume = volume;
#endif
}

}  // namespace

void PreferencesPlugin::install(World& world) {
    const auto& settings = world.resource<const Settings>();
    const Preferences started{settings.frame_rate, settings.quality, settings.window.fullscreen};
    const auto overridden = [&](Preferences all, const Preferences& by) {
        if (std::ranges::contains(settings.given_flags, "--target-fps")) all.frame_rate = by.frame_rate;
        if (std::ranges::contains(settings.given_flags, "--quality")) all.quality = by.quality;
        if (std::ranges::contains(settings.given_flags, "--fullscreen")) all.fullscreen = by.fullscreen;
        return all;
    };
    stored_ = overridden(started, {});
    load_or_set_aside(world, preferences_name, [&](const std::filesystem::path& file) {
        return detail::read_preferences(file, stored_).transform([&](Preferences read) { stored_ = std::move(read); });
    });
    applied_ = overridden(stored_, started);
    apply_preferences(world, started, applied_);
    world.add_resource<Preferences>(applied_);

    auto& input = world.resource<Input>();
    bindings_ = input.bindings();
    load_or_set_aside(world, bindings_name, [&](const std::filesystem::path& file) { return bindings_.load(file); });
    input.rebind(bindings_);

    const auto each_frame = [this](World& all) {
        follow(all);
        if (all.resource<Time>().uptime - changed_at_ >= rest_before_saving) save(all);
    };
    world.resource<Schedule>().add(std::string(entries::preferences), each_frame).in(phases::finalize);
}

void PreferencesPlugin::follow(World& world) {
    const Duration now = world.resource<Time>().uptime;
    if (const auto& wanted = world.resource<const Preferences>(); wanted != applied_) {
        check_preferences(wanted);
        apply_preferences(world, applied_, wanted);
        if (wanted.frame_rate != applied_.frame_rate) stored_.frame_rate = wanted.frame_rate;
        if (wanted.quality != applied_.quality) stored_.quality = wanted.quality;
        if (wanted.fullscreen != applied_.fullscreen) stored_.fullscreen = wanted.fullscreen;
        stored_.volume = wanted.volume;
        stored_.bus_volumes = wanted.bus_volumes;
        applied_ = wanted;
        preferences_changed_ = true;
        changed_at_ = now;
    }
    // A replay brings bindings of its own, which are not the player's.
    const Bindings& bindings = world.resource<const Input>().bindings();
    if (world.resource<const Settings>().replay.empty() && bindings != bindings_) {
        bindings_ = bindings;
        bindings_changed_ = true;
        changed_at_ = now;
    }
}

void PreferencesPlugin::save(World& world) {
    const auto& folder = world.resource<UserFolder>();
    const auto report = [&](const Result<>& saved) {
        if (!saved) world.resource<Log>().error("{}", saved.error().message);
    };
    if (std::exchange(preferences_changed_, false))
        report(detail::write_preferences(folder.file(preferences_name), stored_));
    if (std::exchange(bindings_changed_, false)) report(bindings_.save(folder.file(bindings_name)));
}

}  // namespace tactus
