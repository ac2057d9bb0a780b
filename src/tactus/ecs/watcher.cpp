#include <algorithm>

#include <tactus/ecs/world.hpp>

namespace tactus {

Watcher::~Watcher() {
    if (list_) list_->abandoned = true;
}

void Watcher::drain(FunctionRef<void(const PageView&, const RowMask&)> visit) {
    using detail::ChangeList;
    ChangeList& list = *list_;
    list.drained_in_ticks |= world_->in_tick();
    if (list.listed.empty()) return;
    // The order of first changes depends on what happened between ticks. That of a query does not.
    if (world_->in_tick()) {
        std::erase(list.listed, ChangeList::none);
        std::ranges::sort(list.listed, {}, [&](std::uint32_t index) {
            const detail::Page& page = world_->storage_.page(index);
            using Place = std::array<std::uint64_t, 4>;
            if (!page.archetype) return Place{};
            return Place{page.archetype->rank[0], page.archetype->rank[1], page.archetype->number, page.position};
        });
    }
    world_->while_iterating([&] {
        const std::size_t count = list.listed.size();
        for (std::size_t i = 0; i < count; ++i) {
            const std::uint32_t index = list.listed[i];
            if (index == ChangeList::none) continue;
            ChangeList::Marks& marks = list.pages[index];
            const RowMask changed = marks.rows;
            if (list.moves || changed.any()) visit(marks.watched ? world_->page(index) : PageView(index), changed);
            marks.rows.exclude(changed);
            marks.listed = marks.rows.any();
            if (!marks.listed) list.listed[i] = ChangeList::none;
        }
        // What is left was changed during this drain.
        std::erase(list.listed, ChangeList::none);
    });
}

void Watcher::skip() {
    drain([](const PageView&, const RowMask&) {});
}

}  // namespace tactus
