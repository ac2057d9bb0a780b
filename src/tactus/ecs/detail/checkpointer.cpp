// Taking checkpoints.
#include <algorithm>
#include <map>

#include <tactus/ecs/detail/checkpointer.hpp>

namespace tactus::detail {

Checkpointer::~Checkpointer() {
    for (const std::shared_ptr<ChangeList>& tracker : trackers_) {
        if (tracker) tracker->abandoned = true;
    }
}

void Checkpointer::each_simulated(FunctionRef<void(Archetype&)> visit) const {
    for (Archetype* archetype : storage_.candidates({})) {
        if (archetype->simulated && archetype->entities != 0) visit(*archetype);
    }
}

ChangeList& Checkpointer::tracker_of(const ComponentType& type) {
    trackers_.resize(std::max<std::size_t>(trackers_.size(), type.index + 1));
    std::shared_ptr<ChangeList>& tracker = trackers_[type.index];
    if (!tracker) {
        tracker = std::make_shared<ChangeList>(std::vector{type.index}, true, true);
        storage_.watch(tracker);
    }
    return *tracker;
}

void Checkpointer::forget_changes() {
    for (const std::shared_ptr<ChangeList>& tracker : trackers_) {
        if (!tracker) continue;
        for (const std::uint32_t index : tracker->listed) {
            tracker->pages[index].listed = false;
            tracker->pages[index].rows = {};
        }
        tracker->listed.clear();
    }
}

const PageCopy* Checkpointer::last_copy(std::uint32_t index) const {
    const PageCopy* copy = index < copies_.size() ? copies_[index].get() : nullptr;
    const Archetype& archetype = *storage_.page(index).archetype;
    const bool fits =
        copy && copy->archetype_rank == archetype.rank && copy->columns.size() == archetype.columns.size();
    return fits ? copy : nullptr;
}

std::shared_ptr<const PageCopy> Checkpointer::copy_page(std::uint32_t index) {
    const Page& page = storage_.page(index);
    const std::vector<Column>& columns = page.archetype->columns;
    const PageCopy* last = last_copy(index);
    const bool same_rows = !tracker_of(component_type<Simulated>()).pages[index].listed && last;
    const auto is_unchanged = [&](std::size_t number) {
        const ComponentType& type = *columns[number].type;
        if (type.switchable)
            return same_rows && last->columns[number]->switches == *page.at<RowMask>(columns[number].offset);
        return type.size == 0 || !type.in_rollbacks || (!tracker_of(type).pages[index].listed && same_rows);
    };
    bool all_unchanged = same_rows;
    for (std::size_t number = 0; number < columns.size(); ++number) all_unchanged &= is_unchanged(number);
    if (all_unchanged) return copies_[index];

    auto copy = std::make_shared<PageCopy>(last ? *last : PageCopy{.archetype_rank = page.archetype->rank});
    copy->columns.resize(columns.size());
    if (!same_rows)
        copy->entities = std::make_shared<std::vector<Entity>>(page.entities(), page.entities() + page.size);
    for (std::size_t number = 0; number < columns.size(); ++number) {
        if (is_unchanged(number)) continue;
        const ComponentType& type = *columns[number].type;
        if (!type.copyable()) {
            misuse(
                "the simulation cannot be captured, because the {0} of {1} cannot be copied: give it `{0} clone() "
                "const`",
                type.name, to_string(page.entities()[0]));
        }
        auto values = std::make_shared<ColumnCopy>(type, page.size);
        if (type.switchable) {
            values->switches = *page.at<RowMask>(columns[number].offset);
        } else {
            values->fill(page.cell(columns[number], 0));
        }
        // Plain bytes can be compared instead.
        if (type.copy) {
            if (last) values->stamps = last->columns[number]->stamps;
            values->stamps.resize(page.size, ++last_stamp_);
            tracker_of(type).pages[index].rows.each([&](std::uint32_t row) { values->stamps[row] = last_stamp_; });
        }
        copy->columns[number] = std::move(values);
    }
    copies_.resize(storage_.page_slots());
    return copies_[index] = std::move(copy);
}

Checkpoint Checkpointer::take_entities() {
    Checkpoint checkpoint;
    each_simulated([&](Archetype& archetype) {
        ArchetypeCopy& copy = checkpoint.archetypes.emplace_back();
        copy.types.reserve(archetype.columns.size());
        for (const Column& column : archetype.columns) copy.types.push_back(column.type);
        for (const std::uint32_t index : archetype.pages) {
            if (storage_.page(index).size != 0) copy.pages.push_back(copy_page(index));
        }
    });
    // A Snapshot brings back the table with its revision, and marks every row.
    const bool rows_changed = !tracker_of(component_type<Simulated>()).listed.empty();
    if (!generations_ || rows_changed || generations_revision_ != storage_.entities.revision())
        generations_ = std::make_shared<std::vector<std::uint32_t>>(storage_.entities.generations());
    generations_revision_ = storage_.entities.revision();
    checkpoint.generations = generations_;
    forget_changes();
    return checkpoint;
}

Checkpoint Checkpointer::take(EventStream::MayTick may_tick) {
    Checkpoint checkpoint = take_entities();
    for (const std::shared_ptr<ChangeList>& list : storage_.watchers_) {
        if (list->moves || list->abandoned) continue;
        Checkpoint::Marks& marks = checkpoint.marks.emplace_back(Checkpoint::Marks{list, {}, list->digests});
        storage_.each_changed_page(*list, [&](std::uint32_t index, const Page& page) {
            marks.pages.emplace_back(page.entities()[0], list->pages[index].rows);
        });
    }
    // No tick may have written to a game's resource yet, and the next may.
    for (const World::CopiedResource& resource : world_.copied_resources_)
        checkpoint.resources.push_back(resource.simulated || resource.of_game ? resource.save(world_.resources_)
                                                                              : nullptr);
    for (EventStream* stream : world_.event_streams_) checkpoint.others.push_back(stream->save_for_ticks(may_tick));
    for (std::size_t part = world_.engine_parts_; part < world_.snapshot_parts_.size(); ++part)
        checkpoint.others.push_back(world_.snapshot_parts_[part]());
    return checkpoint;
}

std::vector<Checkpointer::Resource> Checkpointer::resources() const {
    std::vector<Resource> found;
    for (const World::CopiedResource& resource : world_.copied_resources_) {
        if (!resource.simulated && !resource.of_game) continue;
        found.push_back({resource.name(), resource.description ? &resource.description() : nullptr,
                         world_.resources_.find(resource.type),
                         resource.simulated || world_.written_in_ticks_[resource.type] != 0, resource.type});
    }
    return found;
}

void Checkpointer::each_changed_query(FunctionRef<void(const std::string&, ChangeList&)> visit) const {
    std::map<std::string_view, unsigned> counts;
    for (const std::shared_ptr<ChangeList>& list : storage_.watchers_) {
        if (list->add_value && !list->abandoned) visit(text("{} {}", list->system, counts[list->system]++), *list);
    }
}

std::vector<Checkpointer::UnseenChanges> Checkpointer::unseen_changes() const {
    std::vector<UnseenChanges> all;
    each_changed_query([&](const std::string& name, const ChangeList& list) {
        if (!list.read_in_ticks) return;
        UnseenChanges& unseen = all.emplace_back(name);
        storage_.each_changed_page(list, [&](std::uint32_t index, const Page& page) {
            list.pages[index].rows.each([&](std::uint32_t row) {
                const Entity entity = page.entities()[row];
                const std::uint64_t seen = entity.slot() < list.digests.size() ? list.digests[entity.slot()] : 0;
                if (seen != storage_.digest(list, Location::of(index, row))) unseen.entities.emplace_back(entity, seen);
            });
        });
        std::ranges::sort(unseen.entities);
    });
    return all;
}

void Checkpointer::set_unseen_changes(std::span<const UnseenChanges> all) {
    each_simulated([&](const Archetype& archetype) {
        for (const std::uint32_t index : archetype.pages) {
            for (const Column& column : archetype.columns)
                Storage::mark(column, index, RowMask::first(storage_.page(index).size));
        }
    });
    each_changed_query([&](const std::string& name, ChangeList& list) {
        list.digests.assign(generations_->size(), 0);
        const auto unseen = std::ranges::find(all, name, &UnseenChanges::query);
        if (unseen == all.end()) return;
        list.read_in_ticks = true;
        const auto is_watched = [&](std::uint32_t index) {
            return index < list.pages.size() && list.pages[index].watched;
        };
        each_simulated([&](const Archetype& archetype) {
            for (const std::uint32_t index : archetype.pages) {
                if (!is_watched(index)) continue;
                list.pages[index].rows = {};
                const Page& page = storage_.page(index);
                for (std::uint32_t row = 0; row < page.size; ++row)
                    list.digests[page.entities()[row].slot()] = storage_.digest(list, Location::of(index, row));
            }
        });
        for (const auto& [entity, seen] : unseen->entities) {
            const Location* location = entity.simulated() ? storage_.entities.find(entity) : nullptr;
            if (!location || !is_watched(location->page())) continue;
            list.digests[entity.slot()] = seen;
            list.touch(location->page()).set(location->row());
        }
    });
}

}  // namespace tactus::detail
