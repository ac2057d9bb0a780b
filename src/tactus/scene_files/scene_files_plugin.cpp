#include <algorithm>

#include <tactus/frame/random.hpp>
#include <tactus/frame/schedule.hpp>
#include <tactus/frame/time.hpp>
#include <tactus/scene_files/detail/library.hpp>
#include <tactus/scene_files/scene_files_plugin.hpp>
#include <tactus/scene_files/scenes.hpp>

namespace tactus {
namespace {

using namespace scene_file;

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

/// The order in which queries visit the simulated entities, which decides who gets which random number. Among those
/// that have the same components, it lists each that does not simply follow the one before it in the scene's file.
struct SavedOrder {
    std::vector<Entity> breaks;
    TACTUS_FIELDS(SavedOrder, breaks)
};

/// `nobody` for one that is no part of the scene.
std::uint32_t place_in_file(const Roster& roster, Entity entity) {
    const std::uint32_t place = roster.by_entity.find(entity);
    return place == nobody || roster.members[place].spawned ? nobody : place;
}

/// Keys in the high half, over the rows in the low half.
std::vector<std::uint64_t> sorted_rows(std::size_t count, FunctionRef<std::uint32_t(std::size_t row)> key) {
    std::vector<std::uint64_t> rows(count);
    for (std::size_t row = 0; row < count; ++row) rows[row] = std::uint64_t{key(row)} << 32 | row;
    if (!std::ranges::is_sorted(rows)) std::ranges::sort(rows);
    return rows;
}

void sort_entities(std::span<Entity> rows, FunctionRef<std::uint32_t(Entity)> key) {
    const std::vector<Entity> before(rows.begin(), rows.end());
    auto next = rows.begin();
    for (const std::uint64_t row : sorted_rows(rows.size(), [&](std::size_t i) { return key(before[i]); }))
        *next++ = before[static_cast<std::uint32_t>(row)];
}

SavedOrder take_order(World& world, const Roster& roster, FunctionRef<bool(Entity)> is_saved) {
    SavedOrder order;
    world.arrange_rows([&](std::span<Entity> rows) {
        std::vector<char> follows(rows.size());
        std::uint32_t expected = 0;
        for (const std::uint64_t row :
             sorted_rows(rows.size(), [&](std::size_t i) { return place_in_file(roster, rows[i]); })) {
            if (row >> 32 == nobody) break;
            follows[static_cast<std::uint32_t>(row)] = static_cast<char>(static_cast<std::uint32_t>(row) == expected);
            expected = static_cast<std::uint32_t>(row) + 1;
        }
        for (std::size_t row = 0; row < rows.size(); ++row) {
            if (follows[row] == 0 && is_saved(rows[row])) order.breaks.push_back(rows[row]);
        }
    });
    return order;
}

void put_order(World& world, const Roster& roster, const SavedOrder& order) {
    std::vector<std::uint32_t> run_by_slot;
    for (std::uint32_t run = 1; const Entity entity : order.breaks) {
        if (!entity.simulated() || !world.alive(entity)) continue;
        run_by_slot.resize(std::max<std::size_t>(run_by_slot.size(), entity.slot() + 1));
        run_by_slot[entity.slot()] = run++;
    }
    world.arrange_rows([&](std::span<Entity> rows) {
        sort_entities(rows, [&](Entity entity) { return place_in_file(roster, entity); });
        std::uint32_t run = 0;
        sort_entities(rows, [&](Entity entity) {
            if (entity.slot() < run_by_slot.size() && run_by_slot[entity.slot()] != 0) run = run_by_slot[entity.slot()];
            return run;
        });
    });
}

}  // namespace

void SceneFilesPlugin::install(World& world) {
    auto& scenes = world.add_resource<Scenes>(world);
    scenes.save_resource<Random>();
    scenes.save_state<SavedTime>(take_time, put_time);
    scenes.save_state<SavedOrder>(
        [&scenes](World& all) {
            return take_order(all, scenes.library_->roster(), [&](Entity entity) { return scenes.is_saved(entity); });
        },
        [&scenes](World& all, const SavedOrder& order) { put_order(all, scenes.library_->roster(), order); });
    world.resource<Schedule>()
        .add(std::string(entries::scene_files), [&scenes](World&) { scenes.library_->maintain(); })
        .in(phases::finalize);
}

void SceneFilesPlugin::shutdown(World& world) {
    Saver& saver = world.resource<Scenes>().library_->saver;
    if (world.resource<Time>().ticking()) saver.give_up();
    saver.flush();
}

}  // namespace tactus
