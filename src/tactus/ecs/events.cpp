#include <algorithm>
#include <map>

#include <tactus/core/log.hpp>
#include <tactus/ecs/access.hpp>
#include <tactus/ecs/events.hpp>

namespace tactus::detail {
namespace {

bool is_for_ticks(const EventStream::Cursor& cursor, EventStream::MayTick may_tick) {
    return cursor.read_in_ticks || (!cursor.read_in_frames && may_tick(cursor.system));
}

}  // namespace

std::shared_ptr<EventStream::Cursor> EventStream::add_cursor() {
    return cursors_.emplace_back(std::make_shared<Cursor>(end_, 0, std::string(AccessScope::current().system)));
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
    std::erase_if(muted_, [&](const auto& range) { return range.second <= number; });
}

void EventStream::mute_from(std::uint64_t number) {
    if (number == end_) return;
    for (; !muted_.empty() && muted_.back().second >= number; muted_.pop_back())
        number = std::min(number, muted_.back().first);
    muted_.emplace_back(number, end_);
}

bool EventStream::is_muted(std::uint64_t number) const {
    const auto range = std::ranges::upper_bound(muted_, number, {}, [](const auto& each) { return each.second; });
    return range != muted_.end() && range->first <= number;
}

Restorer EventStream::save() {
    std::vector<std::pair<std::weak_ptr<Cursor>, Cursor>> places;
    places.reserve(cursors_.size());
    for (const auto& cursor : cursors_) places.emplace_back(cursor, *cursor);
    return [this, places = std::move(places), events = save_events(), muted = muted_] {
        muted_ = muted;
        if (events) events();
        forget_unread();
        for (const auto& [reader, place] : places) {
            if (const auto cursor = reader.lock()) *cursor = place;
        }
    };
}

void EventStream::forget_unread() {
    for (const auto& cursor : cursors_) skip(*cursor);
}

void EventStream::skip(Cursor& cursor) const {
    cursor.next = end_;
    cursor.loaded = nullptr;
}

Restorer EventStream::save_for_ticks(MayTick may_tick) {
    std::vector<std::pair<std::weak_ptr<Cursor>, std::shared_ptr<void>>> unread;
    for (const auto& cursor : cursors_) {
        if ((cursor->next != end_ || cursor->loaded) && is_for_ticks(*cursor, may_tick))
            unread.emplace_back(cursor, copy_unread(*cursor));
    }
    return [this, unread = std::move(unread)] {
        for (const auto& [reader, events] : unread) {
            const auto cursor = reader.lock();
            if (!cursor || (cursor->read_in_frames && !cursor->read_in_ticks)) continue;
            cursor->next = end_;
            cursor->loaded = events;
        }
    };
}

void EventStream::skip_for_ticks(MayTick may_tick) {
    for (const auto& cursor : cursors_) {
        if (is_for_ticks(*cursor, may_tick)) skip(*cursor);
    }
}

void EventStream::each_tick_reader(MayTick may_tick, FunctionRef<void(ReaderName, Cursor&)> visit) const {
    each_reader([&](ReaderName name, Cursor& cursor) {
        if (is_for_ticks(cursor, may_tick)) visit(name, cursor);
    });
}

void EventStream::each_reader(FunctionRef<void(ReaderName, Cursor&)> visit) const {
    std::map<std::string_view, std::uint32_t> counts;
    for (const auto& cursor : cursors_) {
        if (cursor.use_count() > 1) visit({cursor->system, counts[cursor->system]++}, *cursor);
    }
}

void EventStream::each_unread_in_ticks(FunctionRef<void(ReaderName, const void*)> visit) const {
    each_reader([&](ReaderName reader, const Cursor& cursor) {
        if (cursor.read_in_ticks) each_unread_as_saved(cursor, [&](const void* saved) { visit(reader, saved); });
    });
}

void EventStream::each_unread_as_saved(const Cursor& cursor, FunctionRef<void(const void*)> visit) const {
    each_unread(cursor, [&](const void* event) { to_saved_ ? to_saved_(event, visit) : visit(nullptr); });
}

void EventStream::forget_unread_in_ticks() {
    for (const auto& cursor : cursors_) {
        if (cursor->read_in_ticks) skip(*cursor);
    }
}

void EventStream::hand_back(ReaderName reader, const void* saved) {
    each_reader([&](ReaderName name, Cursor& cursor) {
        if (name.system != reader.system || name.number != reader.number) return;
        cursor.read_in_ticks = true;
        hand_back(cursor, saved);
    });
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
