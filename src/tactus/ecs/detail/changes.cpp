// Connecting watchers to the columns that they watch, and telling a changed value from one that was only handed out.
#include <algorithm>

#include <tactus/ecs/detail/storage.hpp>
#include <tactus/ecs/state_hash.hpp>

namespace tactus::detail {
namespace {

struct ValueDigest {
    std::uint64_t bits;
    bool complete;
};

const Column& watched_column(const ChangeList& list, const Page& page) {
    return page.archetype->columns[page.archetype->slots[list.types.front()].column];
}

ValueDigest digest_of(const ChangeList& list, const Page& page, std::uint32_t row) {
    Hasher hasher;
    hasher.add(page.entities()[row]);
    const bool complete = list.add_value(hasher, page.cell(watched_column(list, page), row));
    return {hasher.digest(), complete};
}

std::uint64_t& noted_digest(ChangeList& list, Entity entity) {
    if (entity.slot() >= list.digests.size()) list.digests.resize(entity.slot() + 1);
    return list.digests[entity.slot()];
}

/// Calls `visit(list, page, marks)` for the marked pages of simulated entities, in the lists with partial digests.
template <class Visit>
void each_partial_page(const Storage& storage, std::span<const std::shared_ptr<ChangeList>> lists, Visit visit) {
    for (const std::shared_ptr<ChangeList>& list : lists) {
        if (!list->partial || list->abandoned) continue;
        storage.each_changed_page(
            *list, [&](std::uint32_t index, const Page& page) { visit(*list, page, list->pages[index].rows); });
    }
}

}  // namespace

void Storage::each_changed_page(const ChangeList& list, FunctionRef<void(std::uint32_t, const Page&)> visit) const {
    for (const std::uint32_t index : list.listed) {
        if (index == ChangeList::none || !list.pages[index].watched) continue;
        if (const Page& page = pages_[index]; page.size != 0 && page.archetype->simulated) visit(index, page);
    }
}

RowMask Storage::differing(ChangeList& list, std::uint32_t page, const RowMask& rows) const {
    const Page& stored = pages_[page];
    if (watched_column(list, stored).size == 0) return rows;
    RowMask result;
    rows.each([&](std::uint32_t row) {
        const ValueDigest digest = digest_of(list, stored, row);
        std::uint64_t& noted = noted_digest(list, stored.entities()[row]);
        result.assign(row, noted != digest.bits || !digest.complete);
        noted = digest.bits;
        list.partial |= !digest.complete;
    });
    return result;
}

std::uint64_t Storage::digest(const ChangeList& list, Location location) const {
    return digest_of(list, pages_[location.page()], location.row()).bits;
}

void Storage::discount_frame_marks() const {
    each_partial_page(*this, watchers_, [](ChangeList& list, const Page& page, RowMask& marks) {
        // Nothing at all may be known of such a value, and it is better to see too much than to miss a write.
        const ComponentType& type = *watched_column(list, page).type;
        if (type.relocate && !type.description) return;
        RowMask unchanged;
        marks.each([&](std::uint32_t row) {
            unchanged.assign(row, digest_of(list, page, row).bits == noted_digest(list, page.entities()[row]));
        });
        marks.exclude(unchanged);
    });
}

void Storage::confirm_tick_marks() const {
    each_partial_page(*this, watchers_, [](ChangeList& list, const Page& page, const RowMask& marks) {
        marks.each([&](std::uint32_t row) {
            if (!digest_of(list, page, row).complete) noted_digest(list, page.entities()[row]) = 0;
        });
    });
}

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
