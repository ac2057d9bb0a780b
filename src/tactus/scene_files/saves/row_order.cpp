#include <algorithm>

#include <tactus/ecs/world.hpp>
#include <tactus/scene_files/saves/row_order.hpp>

namespace tactus::scene_file {
namespace {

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

}  // namespace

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

}  // namespace tactus::scene_file
