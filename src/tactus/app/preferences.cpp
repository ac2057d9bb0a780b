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

/// A file that cannot be read is moved aside, since saving would lose what it holds. Returns whether saving is safe.
bool load_or_set_aside(World& world, const std::filesystem::path& file, FunctionRef<Result<>()> load) {
    std::error_code error;
    if (!std::filesystem::exists(file, error)) return true;
    const Result<> loaded = load();
    if (loaded) return true;
    std::filesystem::path aside;
    for (int number = 1; aside.empty() || std::filesystem::exists(aside, error); ++number)
        aside = text("{}.unread-{}", file.string(), number);
    std::filesystem::rename(file, aside, error);
    world.resource<Log>().warning("{}; the file is ignored{}", loaded.error().message,
                                  error ? "" : ", and is now " + aside.filename().string());
    return !error;
}

void check_preferences(const Preferences& wanted) {
    const auto is_volume = [](float volume) { return volume >= 0 && volume <= 1; };
    if (!is_volume(wanted.volume) ||
        !std::ranges::all_of(wanted.bus_volumes, [&](const auto& bus) { return is_volume(bus.second); }))
        misuse("a volume in Preferences must be from 0 to 1");
    if (wanted.frame_rate != 0 && !(wanted.frame_rate >= 1 && wanted.frame_rate <= 10'000))
        misuse("Preferences::frame_rate must be 0, or from 1 to 10,000, not {}", wanted.frame_rate);
}

void apply_frame_rate(World& world, double wanted) {
    world.resource<Quality>().set_frame_rate(
        wanted > 0 ? wanted : default_frame_rate(world.resource<Window>().state().refresh_hz));
}

/// Only what has changed, so that it does not undo what the game has set itself.
void apply_preferences(World& world, const Preferences& old, const Preferences& wanted) {
    if (wanted.frame_rate != old.frame_rate) apply_frame_rate(world, wanted.frame_rate);
    if (wanted.quality != old.quality) world.resource<Quality>().set_preset(wanted.quality);
    if (wanted.fullscreen != old.fullscreen) world.resource<Window>().set_fullscreen(wanted.fullscreen);
#ifdef TACTUS_AUDIO
    auto& audio = world.resource<Audio>();
    if (wanted.volume != old.volume) audio.volume = wanted.volume;
    for (const auto& bus : wanted.bus_volumes) {
        if (!std::ranges::contains(old.bus_volumes, bus)) audio.bus(bus.first).volume = bus.second;
    }
    for (const auto& [bus, volume] : old.bus_volumes) {
        if (!wanted.bus_volumes.contains(bus)) audio.bus(bus).volume = 1;
    }
#endif
}

}  // namespace

void PreferencesPlugin::install(World& world) {
    const auto& settings = world.resource<const Settings>();
    const auto& folder = world.resource<UserFolder>();
    const Preferences started{settings.frame_rate, settings.quality, settings.window.fullscreen};
    applied_ = started;
    const std::filesystem::path preferences_file = folder.file(preferences_name);
    load_or_set_aside(world, preferences_file, [&] { return detail::read_preferences(preferences_file, applied_); });
    if (std::ranges::contains(settings.given_flags, "--target-fps")) applied_.frame_rate = started.frame_rate;
    if (std::ranges::contains(settings.given_flags, "--quality")) applied_.quality = started.quality;
    if (std::ranges::contains(settings.given_flags, "--fullscreen")) applied_.fullscreen = started.fullscreen;
    apply_preferences(world, started, applied_);
    saved_ = world.add_resource<Preferences>(applied_);
    refresh_hz_ = world.resource<Window>().state().refresh_hz;

    auto& input = world.resource<Input>();
    bindings_ = input.bindings();
    const std::filesystem::path bindings_file = folder.file(bindings_name);
    load_or_set_aside(world, bindings_file, [&] { return bindings_.load(bindings_file); });
    input.rebind(saved_bindings_ = bindings_);

    const auto each_frame = [this](World& all) {
        follow(all);
        if (changed_at_ && all.resource<Time>().uptime - *changed_at_ >= rest_before_saving) save(all);
    };
    world.resource<Schedule>().add(std::string(entries::preferences), each_frame).in(phases::finalize);
}

void PreferencesPlugin::shutdown(World& world) {
    follow(world);
    save(world);
}

void PreferencesPlugin::follow(World& world) {
    const Duration now = world.resource<Time>().uptime;
    if (const auto& wanted = world.resource<const Preferences>(); wanted != applied_) {
        check_preferences(wanted);
        apply_preferences(world, applied_, wanted);
        applied_ = wanted;
        changed_at_ = now;
    }
    // The engine cannot tell a player's 60 from a display's, nor that a player has gone back to the display's rate.
    const double hz = world.resource<Window>().state().refresh_hz, old_hz = std::exchange(refresh_hz_, hz);
    if (hz != old_hz &&
        (applied_.frame_rate > 0 || world.resource<Quality>().settings().frame_rate == default_frame_rate(old_hz)))
        apply_frame_rate(world, applied_.frame_rate);
    // A replay brings bindings of its own, which are not the player's.
    const Bindings& bindings = world.resource<const Input>().bindings();
    if (world.resource<const Settings>().replay.empty() && bindings != bindings_) {
        bindings_ = bindings;
        changed_at_ = now;
    }
}

void PreferencesPlugin::save(World& world) {
    changed_at_.reset();
    const auto& folder = world.resource<UserFolder>();
    const auto succeeded = [&](const Result<>& saved) {
        if (!saved) world.resource<Log>().error("{}", saved.error().message);
        return saved.has_value();
    };
    // The files are read again, since the player or another run may have changed them.
    if (applied_ != saved_) {
        const std::filesystem::path file = folder.file(preferences_name);
        Preferences stored;
        if (load_or_set_aside(world, file, [&] { return detail::read_preferences(file, stored); }) &&
            succeeded(detail::change_preferences(file, saved_, applied_)))
            saved_ = applied_;
    }
    if (bindings_ == saved_bindings_) return;
    const std::filesystem::path file = folder.file(bindings_name);
    Bindings stored;
    if (!load_or_set_aside(world, file, [&] { return stored.load(file); })) return;
    stored.stick_dead_zone = bindings_.stick_dead_zone;
    stored.trigger_dead_zone = bindings_.trigger_dead_zone;
    for (const Bindings::Action& action : bindings_.actions()) {
        if (!std::ranges::contains(saved_bindings_.actions(), action)) stored.bind(action.name, action.bindings);
    }
    if (succeeded(stored.save(file))) saved_bindings_ = bindings_;
}

}  // namespace tactus
