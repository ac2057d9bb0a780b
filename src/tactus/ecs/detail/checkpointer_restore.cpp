// Restoring a checkpoint in place: first which entities there are and in what order, and then their values. Only the
// rows that differ count as changed, so mirrors such as the renderer's keep the rest.
#include <algorithm>
#include <cstring>

#include <tactus/ecs/detail/checkpointer.hpp>

namespace tactus::detail {
namespace {

void copy_value(const ComponentType& type, std::byte* to, const std::byte* from) {
    if (type.copy) return type.copy(to, from);
    std::memcpy(to, from, type.size);
}

}  // namespace

void Checkpointer::restore(const Checkpoint& checkpoint, EventStream::MayTick may_tick) {
    ++world_.rollbacks_;
    std::vector<Archetype*> archetypes;
    archetypes.reserve(checkpoint.archetypes.size());
    for (const ArchetypeCopy& copy : checkpoint.archetypes)
        archetypes.push_back(&storage_.find_or_make(copy.types, true));
    restore_rows(checkpoint, archetypes);

    copies_.resize(storage_.page_slots());
    for (std::size_t i = 0; i < archetypes.size(); ++i) {
        for (std::size_t position = 0; const std::shared_ptr<const PageCopy>& copy : checkpoint.archetypes[i].pages) {
            const std::uint32_t index = archetypes[i]->pages[position++];
            restore_values(index, *copy);
            copies_[index] = copy;
        }
    }
    forget_changes();
    for (const Checkpoint::Marks& marks : checkpoint.marks) restore_marks(marks);

    for (std::size_t place = 0; !checkpoint.resources.empty() && place < world_.copied_resources_.size(); ++place) {
        const World::CopiedResource& resource = world_.copied_resources_[place];
        if (!resource.simulated && !(resource.of_game && world_.written_in_ticks_[resource.type] != 0)) continue;
        if (place < checkpoint.resources.size() && checkpoint.resources[place]) {
            checkpoint.resources[place]();
        } else {
            world_.resources_.hide(resource.type);
        }
    }
    for (EventStream* stream : world_.event_streams_) stream->skip_for_ticks(may_tick);
    for (const Restorer& other : checkpoint.others) other();
}

bool Checkpointer::has_same_rows(const Archetype& archetype, const ArchetypeCopy* copy) {
    if (!copy) return archetype.entities == 0;
    const ChangeList& moves = tracker_of(component_type<Simulated>());
    std::size_t rows = 0;
    for (std::size_t position = 0; position < copy->pages.size(); ++position) {
        if (position == archetype.pages.size()) return false;
        const std::uint32_t index = archetype.pages[position];
        const std::vector<Entity>& wanted = *copy->pages[position]->entities;
        const PageCopy* last = last_copy(index);
        const bool untouched = !moves.pages[index].listed && last && last->entities.get() == &wanted;
        if (!untouched && !std::ranges::equal(wanted, world_.page(index).entities())) return false;
        rows += wanted.size();
    }
    return rows == archetype.entities;
}

void Checkpointer::restore_rows(const Checkpoint& checkpoint, std::span<Archetype* const> archetypes) {
    const std::vector<std::uint32_t>& generations = *checkpoint.generations;
    std::vector<Entity> gone;
    std::vector<std::pair<Archetype*, const ArchetypeCopy*>> differing;
    for (Archetype* archetype : storage_.candidates({})) {
        if (!archetype->simulated) continue;
        const auto place = static_cast<std::size_t>(std::ranges::find(archetypes, archetype) - archetypes.begin());
        const ArchetypeCopy* copy = place < archetypes.size() ? &checkpoint.archetypes[place] : nullptr;
        if (has_same_rows(*archetype, copy)) continue;
        if (copy) differing.emplace_back(archetype, copy);
        for (const std::uint32_t index : archetype->pages) {
            for (const Entity entity : world_.page(index).entities()) {
                if (entity.slot() >= generations.size() || generations[entity.slot()] != entity.generation)
                    gone.push_back(entity);
            }
        }
    }
    for (const Entity entity : gone) storage_.destroy(entity, *storage_.entities.find(entity));

    storage_.entities.make_room(generations.size());
    for (const auto& [archetype, copy] : differing) {
        for (const std::shared_ptr<const PageCopy>& page : copy->pages) {
            for (std::uint32_t row = 0; row < page->entities->size(); ++row) bring_back(*archetype, *page, row);
        }
    }
    std::vector<Entity> order;
    for (const auto& [archetype, copy] : differing) {
        order.clear();
        for (const std::shared_ptr<const PageCopy>& page : copy->pages)
            order.insert(order.end(), page->entities->begin(), page->entities->end());
        storage_.arrange(*archetype, order);
    }

    if (!differing.empty() || generations_ != checkpoint.generations ||
        generations_revision_ != storage_.entities.revision())
        storage_.entities.set_generations(generations);
    generations_ = checkpoint.generations;
    generations_revision_ = storage_.entities.revision();
}

void Checkpointer::bring_back(Archetype& archetype, const PageCopy& copy, std::uint32_t row) {
    const Entity entity = (*copy.entities)[row];
    const Location* found = storage_.entities.find(entity);
    const Archetype* old = found ? storage_.page(found->page()).archetype : nullptr;
    if (old == &archetype) return;
    const Location location =
        old ? storage_.move(entity, *found, archetype, nullptr, false) : storage_.append(archetype, entity);
    for (std::size_t number = 0; number < archetype.columns.size(); ++number) {
        const Column& column = archetype.columns[number];
        if (old && old->has(column.type->index)) continue;
        Storage::mark(column, location);
        if (column.size == 0) continue;
        std::byte* cell = storage_.page(location.page()).cell(column, location.row());
        if (copy.columns[number]) {
            copy_value(*column.type, cell, copy.columns[number]->at(row));
        } else {
            column.type->construct(cell);
        }
    }
}

void Checkpointer::restore_values(std::uint32_t index, const PageCopy& copy) {
    const Page& page = storage_.page(index);
    const PageCopy* last = last_copy(index);
    for (std::size_t number = 0; number < copy.columns.size(); ++number) {
        const Column& column = page.archetype->columns[number];
        const ComponentType& type = *column.type;
        const ColumnCopy *wanted = copy.columns[number].get(), *known = last ? last->columns[number].get() : nullptr;
        if (!wanted) continue;
        RowMask changed;
        if (type.switchable) {
            changed = wanted->switches;
            changed.exclude(std::exchange(*page.at<RowMask>(column.offset), wanted->switches));
        } else if (const RowMask& written = tracker_of(type).pages[index].rows; wanted != known || written.any()) {
            const std::size_t stamped = known ? std::min(known->stamps.size(), wanted->stamps.size()) : 0;
            for (std::uint32_t row = 0; row < page.size; ++row) {
                std::byte* cell = page.cell(column, row);
                if (type.copy ? row < stamped && !written.test(row) && known->stamps[row] == wanted->stamps[row]
                              : std::memcmp(cell, wanted->at(row), type.size) == 0) {
                    continue;
                }
                if (type.destroy) type.destroy(cell);
                copy_value(type, cell, wanted->at(row));
                changed.set(row);
            }
        }
        if (changed.any()) Storage::mark(column, index, changed);
    }
}

/// A tick's watchers see just what they would have seen. Those of frames keep the marks that the restore has made.
void Checkpointer::restore_marks(const Checkpoint::Marks& marks) const {
    const std::shared_ptr<ChangeList> list = marks.list.lock();
    if (!list || list->abandoned || !list->drained_in_ticks) return;
    storage_.each_changed_page(*list, [&](std::uint32_t index, const Page&) { list->pages[index].rows = {}; });
    for (const auto& [first, rows] : marks.pages) list->touch(storage_.entities.find(first)->page()) = rows;
    list->digests = marks.digests;
}

}  // namespace tactus::detail
