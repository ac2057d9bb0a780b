#include <tactus/frame/random.hpp>
#include <tactus/frame/schedule.hpp>
#include <tactus/frame/time.hpp>
#include <tactus/scene_files/detail/library.hpp>
#include <tactus/scene_files/saves/row_order.hpp>
#include <tactus/scene_files/scene_files_plugin.hpp>
#include <tactus/scene_files/scenes.hpp>

namespace tactus {
namespace {

struct SavedTime {
    std::uint64_t ticks = 0;
    std::uint32_t tick_rate = 60;
    TACTUS_FIELDS(SavedTime, ticks, tick_rate)

    std::string_view fault() const {
        // Game time counts nanoseconds in 63 bits, which last three times as long.
        constexpr std::uint64_t century_in_seconds = 3'200'000'000;
        if (tick_rate < 1 || tick_rate > 10'000) return "the tick rate must be from 1 to 10,000";
        return ticks / tick_rate > century_in_seconds ? "it is more than a century" : "";
    }
};

SavedTime take_time(World& world) {
    const Time& time = world.resource<const Time>();
    // As a tick ends, the world is done with it before Time is.
    const bool just_ended = time.ticking() && !time.tick_cut_short() && !world.in_tick();
    return {time.tick + (just_ended ? 1 : 0), static_cast<std::uint32_t>(time.tick_rate())};
}

void put_time(World& world, SavedTime saved) {
    Time& time = world.resource<Time>();
    time.jump_to(saved.ticks * static_cast<std::uint64_t>(time.tick_rate()) / saved.tick_rate);
}

}  // namespace

void SceneFilesPlugin::install(World& world) {
    auto& scenes = world.add_resource<Scenes>(world);
    scenes.save_resource<Random>();
    scenes.save_state<SavedTime>(take_time, put_time);
    scenes.save_state<scene_file::SavedOrder>(
        [&scenes](World& all) {
            return take_order(all, scenes.library_->roster(), [&](Entity entity) { return scenes.is_saved(entity); });
        },
        [&scenes](World& all, const scene_file::SavedOrder& order) {
            put_order(all, scenes.library_->roster(), order);
        });
    world.resource<Schedule>()
        .add(std::string(entries::scene_files), [&scenes](World&) { scenes.library_->maintain(); })
        .in(phases::finalize);
}

void SceneFilesPlugin::shutdown(World& world) {
    scene_file::Saver& saver = world.resource<Scenes>().library_->saver;
    if (world.resource<Time>().ticking()) saver.give_up();
    saver.flush();
}

}  // namespace tactus
