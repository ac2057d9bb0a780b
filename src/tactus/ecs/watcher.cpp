#include <tactus/ecs/world.hpp>

namespace tactus {

Watcher::~Watcher() {
    if (list_) list_->abandoned = true;
}

void Watcher::drain(FunctionRef<void(const PageView&, const RowMask&)> visit) {
    using detail::ChangeList;
    ChangeList& list = *list_;
    if (list.listed.empty()) return;
    world_->while_iterating([&] {
        const std::size_t count = list.listed.size();
        for (std::size_t i = 0; i < count; ++i) {
            const std::uint32_t index = list.listed[i];
            if (index == ChangeList::none) continue;
            ChangeList::Marks& marks = list.pages[index];
            const RowMask changed = marks.rows;
            if (list.moves || changed.any()) visit(marks.watched ? world_->page(index) : PageView(index), changed);
            marks.rows.exclude(changed);
            if (marks.rows.any()) continue;
            marks.position = ChangeList::none;
            list.listed[i] = ChangeList::none;
        }
        // What is left was changed during this drain.
        std::erase(list.listed, ChangeList::none);
        for (std::uint32_t i = 0; i < list.listed.size(); ++i) list.pages[list.listed[i]].position = i;
    });
}

void Watcher::skip() {
    drain([](const PageView&, const RowMask&) {});
}

}  // namespace tactus
