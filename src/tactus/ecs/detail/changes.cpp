// Connecting watchers to the columns that they watch.
#include <algorithm>

#include <tactus/ecs/detail/storage.hpp>

namespace tactus::detail {

void Storage::watch(std::shared_ptr<ChangeList> list) {
    for (Archetype* archetype : candidates(list->types)) attach(*list, *archetype);
    watchers_.push_back(std::move(list));
}

void Storage::mark(TypeIndex type, Location location) const {
    const Archetype& archetype = *pages_[location.page()].archetype;
    mark(archetype.columns[archetype.slots[type].column], location);
}

void Storage::attach(ChangeList& list, Archetype& archetype) {
    if (list.simulated_only && !archetype.simulated) return;
    if (!std::ranges::all_of(list.types, [&](TypeIndex type) { return archetype.has(type); })) return;
    Archetype::Slot& slot = archetype.slots[list.types.front()];
    slot.watched = arrays_[list.types.front()].watched = true;
    archetype.plain = false;
    archetype.columns[slot.column].watchers.push_back(&list);
    list.pages.resize(std::max(list.pages.size(), pages_.size()));
    for (const std::uint32_t index : archetype.pages) {
        list.pages[index].watched = true;
        if (pages_[index].size != 0) list.touch(index) = RowMask::first(pages_[index].size);
    }
}

void Storage::forget_abandoned_watchers() {
    std::erase_if(watchers_, [&](const std::shared_ptr<ChangeList>& list) {
        if (!list->abandoned) return false;
        for (Archetype* archetype : candidates(list->types)) {
            for (Column& column : archetype->columns) std::erase(column.watchers, list.get());
        }
        return true;
    });
}

}  // namespace tactus::detail
