#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include <tactus/core/type.hpp>
#include <tactus/ecs/detail/copyable.hpp>
#include <tactus/ecs/restorer.hpp>

namespace tactus {

class Log;

namespace detail {

/// What every kind of event shares: the numbering, and the readers' places in it.
class EventStream {
public:
    struct Cursor {
        std::uint64_t next = 0, missed = 0;
    };

    EventStream(std::string_view name, const Log& log, const bool& in_tick)
        : in_tick_(in_tick), name_(name), log_(log) {}
    EventStream(const EventStream&) = delete;
    EventStream& operator=(const EventStream&) = delete;
    virtual ~EventStream() = default;

    /// How far a reader may fall behind before it misses events.
    std::size_t limit = 65'536;

    /// Drops the events that every reader has had.
    void trim();
    /// For snapshots: the events and the readers' places. A reader that is made later starts at the end of those.
    Restorer save();
    void forget_unread();

protected:
    std::shared_ptr<Cursor> add_cursor();
    /// Moves a cursor that is more than `limit` behind, and says so.
    void catch_up(Cursor& cursor) const;
    void drop_before(std::uint64_t number);
    virtual void drop_oldest(std::size_t count) = 0;
    virtual Restorer save_events() = 0;

    std::uint64_t first_ = 0, end_ = 0;
    const bool& in_tick_;

private:
    std::string_view name_;
    const Log& log_;
    std::vector<std::shared_ptr<Cursor>> cursors_;
};

}  // namespace detail

/// The events of one type. Each is kept until every reader has had it. An event whose `cosmetic()` is true, if its
/// type has that function, passes readers in a tick by.
template <class Event>
class Events final : public detail::EventStream {
public:
    Events(const Log& log, const bool& in_tick) : EventStream(type_name<Event>(), log, in_tick) {}

    void send(Event event) {
        if (events_.size() >= 2 * limit) drop_before(end_ - limit);
        events_.push_back(std::move(event));
        ++end_;
    }

private:
    template <class>
    friend class EventReader;

    void drop_oldest(std::size_t count) override {
        events_.erase(events_.begin(), events_.begin() + static_cast<std::ptrdiff_t>(count));
    }

    Restorer save_events() override {
        if constexpr (detail::copyable<Event>()) return remember(events_, first_, end_);
        return {};  // nothing can read them
    }

    std::vector<Event> events_;
};

/// Gets every event sent since it was made exactly once, however rarely it reads. Copies share one place.
template <class Event>
class EventReader {
public:
    EventReader() = default;
    explicit EventReader(Events<Event>& events) : events_(&events), cursor_(events.add_cursor()) {}

    /// Calls `visit(event)` for the unread events. Those that `visit` sends wait for the next time.
    template <class Visit>
    void each(Visit&& visit) {
        for (const std::uint64_t end = events_->end_; cursor_->next < end;) {
            if (events_->end_ - cursor_->next > events_->limit || cursor_->next < events_->first_) {
                events_->catch_up(*cursor_);
                continue;
            }
            // A copy, because sending may move the others.
            const Event event = events_->events_[cursor_->next++ - events_->first_];
            if constexpr (requires { event.cosmetic(); }) {
                if (events_->in_tick_ && event.cosmetic()) continue;
            }
            visit(event);
        }
    }

    void skip() { cursor_->next = events_->end_; }

    /// How many events this reader has lost by falling more than the limit behind.
    std::uint64_t missed() const { return cursor_->missed; }

private:
    const Events<Event>* events_ = nullptr;
    std::shared_ptr<detail::EventStream::Cursor> cursor_;
};

}  // namespace tactus
