// Finding the pages and rows that a query matches.
#include <algorithm>
#include <atomic>
#include <memory_resource>

#include <tactus/core/log.hpp>
#include <tactus/core/workers.hpp>
#include <tactus/ecs/query.hpp>

namespace tactus {

using detail::Condition;
using detail::Presence;

/// One run of one query.
class World::Searcher {
public:
    Searcher(World& world, const Search& search, FunctionRef<void(const detail::Match&)> visit)
        : world_(world),
          storage_(world.storage_),
          conditions_(search.conditions),
          visit_(visit),
          switches_(std::ranges::any_of(conditions_, &Condition::switchable)) {}

    void run_serial(Commands* commands) const {
        std::size_t rows_visited = 0;
        each_archetype([&](const detail::Archetype& archetype) {
            rows_visited += archetype.entities;
            for (const std::uint32_t index : archetype.pages) {
                run_page(index, nullptr, commands,
                         rows_visited > cached_rows ? distance_to_next(storage_.page(index)) : 0);
            }
        });
    }

    void run_changed(Watcher& watcher, Commands* commands) const {
        detail::ChangeList& list = *watcher.list_;
        list.read_in_ticks |= world_.in_tick_;
        watcher.drain([&](const PageView& view, const RowMask& changed) {
            const detail::Page& page = storage_.page(view.index());
            if (!visible(*page.archetype)) return;
            // A frame that only takes a component as writable has marked it, and a tick must not be able to tell.
            const RowMask rows = world_.in_tick_ ? storage_.differing(list, view.index(), changed) : changed;
            if (matches(*page.archetype)) run_page(view.index(), &rows, commands);
            if (world_.in_tick_) storage_.differing(list, view.index(), rows);
        });
    }

    void run_parallel(Commands* commands) const {
        // Marks are shared between pages, so they are all made first.
        struct Span {
            const detail::Archetype* archetype;
            std::size_t end;
        };
        std::array<std::byte, 16384> buffer;
        std::pmr::monotonic_buffer_resource arena(buffer.data(), buffer.size());
        std::pmr::vector<Span> spans(&arena);
        std::size_t pages = 0;
        each_archetype([&](const detail::Archetype& archetype) {
            spans.push_back({&archetype, pages += archetype.pages.size()});
            RowMask rows;
            for (const std::uint32_t index : archetype.pages) mark(index, select(storage_.page(index), nullptr, rows));
        });

        const auto branches = commands ? commands->fork(pages) : std::span<const std::unique_ptr<Commands>>{};
        AccessScope::State state = AccessScope::current();
        std::pmr::vector<TypeIndex> written(&arena);
        for (const Condition& condition : conditions_) {
            if (condition.writes) written.push_back(condition.type);
        }
        // A loop inside another cannot write, and stays bound by the outer one.
        if (!state.loop_writes) state.loop_writes = &written;
        world_.share([&] {
            world_.services_.get<Workers>().parallel_for(pages, [&](std::size_t number) {
                const AccessScope scope(state);
                const Span span = *std::ranges::upper_bound(spans, number, {}, &Span::end);
                const detail::Page& page =
                    storage_.page(span.archetype->pages.end()[static_cast<std::ptrdiff_t>(number - span.end)]);
                RowMask rows;
                visit_({page, select(page, nullptr, rows), commands ? branches[number].get() : nullptr,
                        pages * page_rows > cached_rows ? distance_to_next(page) : 0});
            });
        });
    }

private:
    /// About as many rows as stay in a core's own cache from frame to frame.
    static constexpr std::size_t cached_rows = 16'384;

    std::uintptr_t distance_to_next(const detail::Page& page) const {
        const std::vector<std::uint32_t>& pages = page.archetype->pages;
        if (page.position + 1 == pages.size()) return 0;
        return reinterpret_cast<std::uintptr_t>(storage_.page(pages[page.position + 1]).data) -
               reinterpret_cast<std::uintptr_t>(page.data);
    }

    bool visible(const detail::Archetype& archetype) const { return archetype.simulated || !world_.in_tick_; }

    bool matches(const detail::Archetype& archetype) const {
        return std::ranges::all_of(conditions_, [&](const Condition& condition) {
            if (condition.presence == Presence::required) return archetype.has(condition.type);
            return condition.presence != Presence::excluded || condition.switchable || !archetype.has(condition.type);
        });
    }

    template <class Visit>
    void each_archetype(Visit visit) const {
        std::span<detail::Archetype* const> candidates = storage_.candidates({});
        for (const Condition& condition : conditions_) {
            if (condition.presence != Presence::required) continue;
            const auto having = storage_.candidates({&condition.type, 1});
            if (having.size() < candidates.size()) candidates = having;
        }
        bool any_visible = false, any_hidden = false;
        for (const detail::Archetype* archetype : candidates) {
            if (!matches(*archetype)) continue;
            (visible(*archetype) ? any_visible : any_hidden) = true;
            if (visible(*archetype) && archetype->entities != 0) visit(*archetype);
        }
        if (any_hidden && !any_visible) hint_at_simulated();
    }

    /// The likeliest reason for a `fixed_update` that does nothing.
    void hint_at_simulated() const {
        if (std::atomic_ref(world_.hinted_at_simulated_).exchange(true)) return;
        std::string names;
        for (const Condition& condition : conditions_) {
            if (condition.presence == Presence::required)
                names += text("{}{}", names.empty() ? "" : ", ", condition.name());
        }
        world_.services_.get<Log>().note(
            "a tick asked for entities with ({}), but only cosmetic ones match and a tick does not see those; spawn "
            "an entity with Simulated{{}} to make it part of the simulation",
            names);
    }

    /// The rows that pass the switchable tags, among `within` if that is given. Null stands for all of the page.
    const RowMask* select(const detail::Page& page, const RowMask* within, RowMask& scratch) const {
        if (!switches_) return within;
        scratch = within ? *within : RowMask::first(page.size);
        for (const Condition& condition : conditions_) {
            const std::uint32_t offset = page.archetype->slot(condition.type).offset;
            if (!condition.switchable || offset == 0) continue;
            if (condition.presence == Presence::required) scratch.intersect(*page.at<RowMask>(offset));
            if (condition.presence == Presence::excluded) scratch.exclude(*page.at<RowMask>(offset));
        }
        return &scratch;
    }

    void mark(std::uint32_t index, const RowMask* rows) const {
        const detail::Page& page = storage_.page(index);
        for (const Condition& condition : conditions_) {
            const detail::Archetype::Slot slot = page.archetype->slot(condition.type);
            if (!condition.writes || !slot.watched || page.size == 0) continue;
            detail::Storage::mark(page.archetype->columns[slot.column], index,
                                  rows ? *rows : RowMask::first(page.size));
        }
    }

    void run_page(std::uint32_t index, const RowMask* within, Commands* commands, std::uintptr_t ahead = 0) const {
        const detail::Page& page = storage_.page(index);
        if (page.size == 0) return;
        RowMask scratch;
        const RowMask* rows = select(page, within, scratch);
        mark(index, rows);
        visit_({page, rows, commands, ahead});
    }

    World& world_;
    const detail::Storage& storage_;
    std::span<const Condition> conditions_;
    FunctionRef<void(const detail::Match&)> visit_;
    bool switches_;
};

void World::visit_pages(const Search& search, FunctionRef<void(const detail::Match&)> visit) {
    if (shared_) {
        for (const Condition& condition : search.conditions) {
            if (condition.reads) check_access(condition.type, condition.name, condition.writes);
        }
    }
    Commands* commands = nullptr;
    if (search.takes_commands)
        commands = search.commands ? search.commands : &deferred("issue commands from the world's own query");
    const Searcher searcher(*this, search, visit);
    while_iterating([&] {
        if (search.changed) return searcher.run_changed(*search.changed, commands);
        if (search.parallel) {
            searcher.run_parallel(commands);
        } else {
            searcher.run_serial(commands);
        }
    });
}

}  // namespace tactus
