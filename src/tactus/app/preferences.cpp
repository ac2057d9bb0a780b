#include <algorithm>
#include <tuple>
#include <utility>

#include <tactus/app/detail/preferences_file.hpp>
#include <tactus/app/settings.hpp>
#include <tactus/core/files.hpp>
#include <tactus/core/log.hpp>
#include <tactus/core/user_folder.hpp>
#include <tactus/core/write_queue.hpp>
#include <tactus/frame/schedule.hpp>
#include <tactus/frame/time.hpp>
#include <tactus/input/detail/settings_file.hpp>
#include <tactus/input/input.hpp>
#include <tactus/platform/window.hpp>
#include <tactus/scene_files/scenes.hpp>

#ifdef TACTUS_UI
#include <tactus/app/preference_widgets.hpp>
#endif
#ifdef TACTUS_AUDIO
#include <tactus/audio/audio.hpp>
#endif

namespace tactus {
namespace {

constexpr std::string_view preferences_name = "settings.json", bindings_name = "bindings.json";
/// A slider that is being dragged is saved once, when it has come to rest.
constexpr Duration rest_before_saving = std::chrono::milliseconds(500);

/// It fails if saving would not be safe.
Result<> set_aside_if_unread(const Log& log, const std::filesystem::path& file, const Result<>& loaded) {
    if (loaded || loaded.error().kind == Error::Kind::missing) return {};
    const Result<std::filesystem::path> aside = detail::set_aside(file);
    log.warning("{}; the file is ignored{}", loaded.error().message,
                aside ? ", and is now " + aside->filename().string() : "");
    return aside.transform([](const std::filesystem::path&) {});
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

/// After `install`, only the queue's writes use it, one at a time. They read the files again, since the player or
/// another run may have changed them.
struct PreferencesPlugin::Files {
    const Log& log;
    const UserFolder folder;
    const std::filesystem::path preferences_file = folder.file(preferences_name),
                                bindings_file = folder.file(bindings_name);
    /// As last loaded or saved. Only what differs is written, so a flag's value never is.
    Preferences saved_preferences;
    Bindings saved_bindings;
    Bindings default_bindings;

    Result<> write(const Preferences& wanted) {
        if (wanted == saved_preferences) return {};
        const std::filesystem::path file = folder.file(preferences_name);
        const FolderLock lock(folder.path());
        Preferences stored;
        if (Result<> safe = set_aside_if_unread(log, file, detail::read_preferences(file, stored)); !safe) return safe;
        return detail::change_preferences(file, saved_preferences, wanted).transform([&] {
            saved_preferences = wanted;
        });
    }

    Result<> write(const Bindings& wanted) {
        if (wanted == saved_bindings) return {};
        const std::filesystem::path file = folder.file(bindings_name);
        const FolderLock lock(folder.path());
        Bindings stored;
        if (Result<> safe = set_aside_if_unread(log, file, stored.load(file)); !safe) return safe;
        return wanted.save_changes(file, saved_bindings, default_bindings.actions()).transform([&] {
            saved_bindings = wanted;
        });
    }
};

void PreferencesPlugin::install(World& world) {
    const auto& settings = world.resource<const Settings>();
    files_ = std::make_shared<Files>(world.resource<Log>(), world.resource<UserFolder>());
    Files& files = *files_;
    const Preferences started{settings.frame_rate, settings.quality, settings.window.fullscreen};
    applied_ = started;
    std::ignore = set_aside_if_unread(files.log, files.preferences_file,
                                      detail::read_preferences(files.preferences_file, applied_));
    if (std::ranges::contains(settings.given_flags, "--target-fps")) applied_.frame_rate = started.frame_rate;
    if (std::ranges::contains(settings.given_flags, "--quality")) applied_.quality = started.quality;
    if (std::ranges::contains(settings.given_flags, "--fullscreen")) applied_.fullscreen = started.fullscreen;
    apply_preferences(world, started, applied_);
    files.saved_preferences = world.add_resource<Preferences>(applied_);
    refresh_hz_ = world.resource<Window>().state().refresh_hz;
    window_fullscreen_ = world.resource<Window>().state().fullscreen;

    auto& input = world.resource<Input>();
    files.default_bindings = bindings_ = input.bindings();
    world.add_resource<PreferencesStatus>().default_bindings = bindings_;
    std::ignore = set_aside_if_unread(files.log, files.bindings_file, bindings_.load(files.bindings_file));
    files.saved_bindings = bindings_;
    input.rebind(bindings_);

    world.subscribe<SaveFailed>([files = files_](World& all, const SaveFailed& failure) {
        if (failure.file == files->preferences_file || failure.file == files->bindings_file)
            all.resource<PreferencesStatus>().save_error = failure.error.message;
    });
    const auto each_frame = [this](World& all) {
        follow(all);
#ifdef TACTUS_UI
        detail::sync_preference_widgets(all);
#endif
        if (changed_at_ && all.resource<Time>().uptime - *changed_at_ >= rest_before_saving) save(all);
    };
    world.resource<Schedule>().add(std::string(entries::preferences), each_frame).in(phases::finalize);
}

void PreferencesPlugin::shutdown(World& world) {
    follow(world);
    save(world);
}

/// The player can leave full screen through the desktop or the browser too.
void PreferencesPlugin::follow_full_screen(World& world) {
    const bool fullscreen = world.resource<Window>().state().fullscreen;
    if (fullscreen == window_fullscreen_) return;
    window_fullscreen_ = fullscreen;
    bool& wanted = world.resource<Preferences>().fullscreen;
    // A choice that has just been made is newer than the window's state.
    if (wanted != applied_.fullscreen || wanted == fullscreen) return;
    wanted = applied_.fullscreen = fullscreen;
    changed_at_ = world.resource<Time>().uptime;
}

void PreferencesPlugin::follow(World& world) {
    follow_full_screen(world);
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
    world.resource<PreferencesStatus>().save_error.clear();
    auto& writes = world.resource<WriteQueue>();
    writes.add(files_->preferences_file, [files = files_, wanted = applied_] { return files->write(wanted); });
    writes.add(files_->bindings_file, [files = files_, wanted = bindings_] { return files->write(wanted); });
}

}  // namespace tactus
