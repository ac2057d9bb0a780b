// Adding, moving and removing rows.
#include <algorithm>
#include <cstring>
#include <utility>

#include <tactus/core/error.hpp>
#include <tactus/ecs/detail/storage.hpp>

namespace tactus::detail {
namespace {

/// Components are small, and two overlapping moves of a fixed size beat a call of memcpy.
[[gnu::always_inline]] inline void copy_cell(std::byte* to, const std::byte* from, std::size_t size) {
    const auto ends = [&]<std::size_t chunk>() {
        std::memcpy(to, from, chunk);
        std::memcpy(to + size - chunk, from + size - chunk, chunk);
    };
    if (size <= 16) {
        if (size >= 8) return ends.operator()<8>();
        if (size >= 4) return ends.operator()<4>();
        if (size == 0) return;
    } else if (size <= 64) {
        return size <= 32 ? ends.operator()<16>() : ends.operator()<32>();
    }
    std::memcpy(to, from, size);
}

void start_cell(const Page& page, const Column& column, Location location, bool with_default) {
    if (column.type->switchable) page.at<RowMask>(column.offset)->set(location.row());
    if (with_default && column.size != 0) column.type->construct(page.cell(column, location.row()));
    Storage::mark(column, location);
}

void clear_marks(ChangeList& list, Location location) {
    (list.moves ? list.touch(location.page()) : list.pages[location.page()].rows).reset(location.row());
}

void end_cell(const Page& page, const Column& column, Location location) {
    if (column.type->switchable) page.at<RowMask>(column.offset)->reset(location.row());
    if (column.type->destroy) column.type->destroy(page.cell(column, location.row()));
    for (ChangeList* list : column.watchers) {
        clear_marks(*list, location);
        // What a tick has seen of this value must not outlast it.
        const Entity entity = page.entities()[location.row()];
        if (entity.slot() < list->digests.size() && entity.simulated()) list->digests[entity.slot()] = 0;
    }
}

}  // namespace

Storage::~Storage() { destroy_components(); }

void Storage::destroy_components() {
    for (const Page& page : pages_) {
        if (!page.archetype) continue;
        for (const Column& column : page.archetype->columns) {
            for (std::uint32_t row = 0; column.type->destroy && row < page.size; ++row) {
                column.type->destroy(page.cell(column, row));
            }
        }
    }
}

void Storage::complete(Location location, std::span<const ComponentType::Getter> given) {
    const Page& page = pages_[location.page()];
    for (const Column& column : page.archetype->columns) {
        const bool is_given = std::ranges::any_of(given, [&](auto type) { return &type() == column.type; });
        start_cell(page, column, location, !is_given);
    }
}

void Storage::destroy(Entity entity, Location location) {
    const Page& page = pages_[location.page()];
    if (!page.archetype->plain) {
        for (const Column& column : page.archetype->columns) end_cell(page, column, location);
    }
    entities.release(entity);
    close_gap(location);
}

Location Storage::move(Entity entity, Location from, Archetype& to, const ComponentType* given, bool defaults) {
    const Location location = append(to, entity);
    const Page &old_page = pages_[from.page()], &new_page = pages_[location.page()];
    const Archetype& old = *old_page.archetype;
    const bool plain = old.plain && to.plain;
    for (const Column& column : to.columns) {
        const Archetype::Slot slot = old.slot(column.type->index);
        if (slot.offset == 0) {
            start_cell(new_page, column, location, defaults && column.type != given);
        } else if (plain) {
            copy_cell(new_page.cell(column, location.row()), old_page.cell(old.columns[slot.column], from.row()),
                      column.size);
        } else {
            carry(column, location, old.columns[slot.column], from);
        }
    }
    if (!old.plain) {
        for (const Column& column : old.columns) {
            if (!to.has(column.type->index)) end_cell(old_page, column, from);
        }
    }
    close_gap(from);
    return location;
}

void Storage::arrange(Archetype& archetype, std::span<const Entity> order) {
    const auto carry_row = [&](Entity entity, Location to, Location from) {
        for (const Column& column : archetype.columns) carry(column, to, column, from);
        pages_[to.page()].entities()[to.row()] = entity;
        entities.place(entity, to);
    };
    for (std::size_t next = 0, position = 0; next < order.size(); ++position) {
        const std::uint32_t index = archetype.pages[position];
        for (std::uint32_t row = 0; row < pages_[index].size; ++row) {
            const Entity wanted = order[next++], present = pages_[index].entities()[row];
            if (wanted == present) continue;
            // They change places by way of a spare row at the end.
            const Location here = Location::of(index, row), there = *entities.find(wanted);
            const Location spare = append(archetype, present);
            carry_row(present, spare, here);
            carry_row(wanted, here, there);
            carry_row(present, there, spare);
            close_gap(spare);
        }
    }
}

void Storage::carry(const Column& to_column, Location to, const Column& from_column, Location from) {
    const Page &to_page = pages_[to.page()], &from_page = pages_[from.page()];
    const ComponentType& type = *to_column.type;
    if (type.switchable) {
        RowMask& switches = *from_page.at<RowMask>(from_column.offset);
        to_page.at<RowMask>(to_column.offset)->assign(to.row(), switches.test(from.row()));
        switches.reset(from.row());
    } else if (type.relocate) {
        type.relocate(to_page.cell(to_column, to.row()), from_page.cell(from_column, from.row()));
    } else {
        copy_cell(to_page.cell(to_column, to.row()), from_page.cell(from_column, from.row()), type.size);
    }
    for (ChangeList* list : to_column.watchers) {
        const bool known = std::ranges::contains(from_column.watchers, list);
        if (list->moves || !known || list->pages[from.page()].rows.test(from.row()))
            list->touch(to.page()).set(to.row());
    }
    for (ChangeList* list : from_column.watchers) clear_marks(*list, from);
}

void Storage::close_gap(Location gap) {
    Page& page = pages_[gap.page()];
    Archetype& archetype = *page.archetype;
    // A cosmetic page fills the gap from its own end, and maintenance merges thin pages later. Simulated rows
    // may never be reordered between ticks, so they stay dense, with the archetype's last row.
    std::uint32_t donor_index = gap.page();
    if (archetype.simulated) {
        const std::uint32_t open = archetype.full_pages;
        const bool started = open < archetype.pages.size() && pages_[archetype.pages[open]].size != 0;
        donor_index = archetype.pages[started ? open : open - 1];
    }
    Page& donor = pages_[donor_index];
    if (donor.size == archetype.capacity) swap_pages(archetype, donor.position, --archetype.full_pages);
    const Location last = Location::of(donor_index, --donor.size);
    --archetype.entities;
    if (last.bits == gap.bits) return;

    const Entity moved = donor.entities()[last.row()];
    page.entities()[gap.row()] = moved;
    entities.place(moved, gap);
    if (archetype.plain) {
        for (const Column& column : archetype.columns) {
            copy_cell(page.cell(column, gap.row()), donor.cell(column, last.row()), column.size);
        }
    } else {
        for (const Column& column : archetype.columns) carry(column, gap, column, last);
    }
}

void Storage::swap_pages(Archetype& archetype, std::uint32_t a, std::uint32_t b) {
    std::swap(archetype.pages[a], archetype.pages[b]);
    pages_[archetype.pages[a]].position = a;
    pages_[archetype.pages[b]].position = b;
}

void Storage::add_page(Archetype& archetype) {
    if (free_pages_.empty()) {
        if (pages_.size() == ChangeList::none / page_rows) misuse("the world is full: it has {} pages", pages_.size());
        free_pages_.push_back(static_cast<std::uint32_t>(pages_.size()));
        pages_.emplace_back();
    }
    open_page(archetype, free_pages_.back(), memory_.allocate(archetype.page_bytes));
    free_pages_.pop_back();
}

Page& Storage::open_page(Archetype& archetype, std::uint32_t index, std::byte* memory) {
    Page& page = pages_[index];
    page = {memory, &archetype, 0, static_cast<std::uint32_t>(archetype.pages.size())};
    archetype.pages.push_back(index);
    for (const Column& column : archetype.columns) {
        Arrays& arrays = arrays_[column.type->index];
        arrays.pages = std::max(arrays.pages, index + 1);
        arrays.by_page.resize(arrays.pages);
        arrays.by_page[index] = page.data + column.offset;
        if (column.type->switchable) new (page.at<RowMask>(column.offset)) RowMask;
        for (ChangeList* list : column.watchers) {
            if (index >= list->pages.size()) list->pages.resize(index + 1);
            list->pages[index].watched = true;
        }
    }
    return page;
}

void Storage::release_page(Archetype& archetype, std::uint32_t index) {
    for (const Column& column : archetype.columns) {
        arrays_[column.type->index].by_page[index] = nullptr;
        for (ChangeList* list : column.watchers) {
            list->pages[index].watched = false;
        }
    }
    swap_pages(archetype, pages_[index].position, static_cast<std::uint32_t>(archetype.pages.size() - 1));
    archetype.pages.pop_back();
    memory_.release(pages_[index].data, archetype.page_bytes);
    pages_[index] = {};
    free_pages_.push_back(index);
}

}  // namespace tactus::detail
