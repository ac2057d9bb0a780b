#include <algorithm>

#include <tactus/core/log.hpp>
#include <tactus/ecs/events.hpp>

namespace tactus::detail {

std::shared_ptr<EventStream::Cursor> EventStream::add_cursor() {
    return cursors_.emplace_back(std::make_shared<Cursor>(end_));
}

void EventStream::catch_up(Cursor& cursor) const {
    const std::uint64_t oldest = std::max(first_, end_ - std::min<std::uint64_t>(end_, limit));
    log_.warning(
        "a reader of {0} fell more than {1} events behind and missed {2}; read more often, or raise "
        "world.events<{0}>().limit",
        name_, limit, oldest - cursor.next);
    cursor.missed += oldest - cursor.next;
    cursor.next = oldest;
}

void EventStream::drop_before(std::uint64_t number) {
    drop_oldest(number - first_);
    first_ = number;
}

Restorer EventStream::save() {
    std::vector<std::pair<std::weak_ptr<Cursor>, Cursor>> places;
    places.reserve(cursors_.size());
    for (const auto& cursor : cursors_) places.emplace_back(cursor, *cursor);
    return [this, places = std::move(places), events = save_events()] {
        if (events) events();
        forget_unread();
        for (const auto& [reader, place] : places) {
            if (const auto cursor = reader.lock()) *cursor = place;
        }
    };
}

void EventStream::forget_unread() {
    for (const auto& cursor : cursors_) cursor->next = end_;
}

void EventStream::trim() {
    if (first_ == end_) return;
    std::erase_if(cursors_, [](const std::shared_ptr<Cursor>& cursor) { return cursor.use_count() == 1; });
    std::uint64_t oldest_unread = end_;
    for (const auto& cursor : cursors_) oldest_unread = std::min(oldest_unread, cursor->next);
    // Dropping moves what is kept, so it waits until that is the smaller part.
    if (oldest_unread > first_ && oldest_unread - first_ >= end_ - oldest_unread) drop_before(oldest_unread);
}

}  // namespace tactus::detail
