#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include <tactus/core/type.hpp>
#include <tactus/ecs/component.hpp>
#include <tactus/ecs/effect_filter.hpp>
#include <tactus/ecs/restorer.hpp>

namespace tactus {

class Log;

namespace detail {

/// What every kind of event shares: the numbering, and the readers' places in it.
class EventStream {
public:
    struct Cursor {
        std::uint64_t next = 0, missed = 0;
        /// The name of the system that made it, if one did.
        std::string system;
        bool read_in_ticks = false, read_in_frames = false;
        /// A vector of the events that it had not read when the game was saved. They come before `next`.
        std::shared_ptr<void> loaded;
    };
    /// What a saved game knows a reader by: its system, and its place among that system's readers of these events.
    struct ReaderName {
        std::string_view system;
        std::uint32_t number = 0;
    };

    EventStream(std::string_view name, const Log& log, const bool& in_tick, EffectFilter* const& effects)
        : in_tick_(in_tick), effects_(effects), name_(name), log_(log) {}
    EventStream(const EventStream&) = delete;
    virtual ~EventStream() = default;

    /// How far a reader may fall behind before it misses events.
    std::size_t limit = 65'536;

    /// Drops the events that every reader has had.
    void trim();
    /// For snapshots: the events and the readers' places. A reader that is made later starts at the end of those.
    Restorer save();
    void forget_unread();

    /// Says of a reader that has yet to read, by its system's name, whether a tick may be the one to.
    using MayTick = FunctionRef<bool(std::string_view system)>;
    /// For rollbacks: what the ticks' readers have yet to read. Frames' readers go on from where they are.
    Restorer save_for_ticks(MayTick may_tick);
    void skip_for_ticks(MayTick may_tick);
    void each_tick_reader(MayTick may_tick, FunctionRef<void(ReaderName, Cursor&)> visit) const;
    /// The number of the next event.
    std::uint64_t end() const { return end_; }
    /// The events from this number up to `end` pass frames' readers by.
    void mute_from(std::uint64_t number);

    // For saved games, which hold what the ticks' readers have yet to read.

    std::string_view name() const { return name_; }
    /// The reflected type that stands for an event in a file, or null.
    const ComponentType* saved_type() const { return saved_type_; }
    /// Each event comes as a `saved_type`, or as null.
    void each_unread_in_ticks(FunctionRef<void(ReaderName, const void* saved)> visit) const;
    void each_unread_as_saved(const Cursor& cursor, FunctionRef<void(const void* saved)> visit) const;
    void forget_unread_in_ticks();
    void skip(Cursor& cursor) const;
    /// Gives a reader one event from a file. It does nothing if there is no such reader.
    void hand_back(ReaderName reader, const void* saved);
    void hand_back(Cursor& reader, const void* saved) { add_loaded_(reader, saved); }

protected:
    std::shared_ptr<Cursor> add_cursor();
    /// Moves a cursor that is more than `limit` behind, and says so.
    void catch_up(Cursor& cursor) const;
    void drop_before(std::uint64_t number);
    virtual void drop_oldest(std::size_t count) = 0;
    virtual Restorer save_events() = 0;
    /// As `Cursor::loaded`.
    virtual std::shared_ptr<void> copy_unread(const Cursor& cursor) const = 0;
    bool has_readers() const { return !cursors_.empty(); }
    bool is_muted(std::uint64_t number) const;
    /// Those that a tick would get.
    virtual void each_unread(const Cursor& cursor, FunctionRef<void(const void* event)> visit) const = 0;

    const ComponentType* saved_type_ = nullptr;
    std::function<void(const void* event, FunctionRef<void(const void* saved)> use)> to_saved_;
    std::function<void(Cursor& reader, const void* saved)> add_loaded_;
    std::uint64_t first_ = 0, end_ = 0;
    const bool& in_tick_;
    EffectFilter* const& effects_;
    /// Rising ranges of numbers, each without its end.
    std::vector<std::pair<std::uint64_t, std::uint64_t>> muted_;

private:
    void each_reader(FunctionRef<void(ReaderName, Cursor&)> visit) const;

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
    static constexpr bool transient = true;

    Events(const Log& log, const bool& in_tick, detail::EffectFilter* const& effects)
        : EventStream(type_name<Event>(), log, in_tick, effects) {
        if constexpr (Reflected<Event> && std::is_default_constructible_v<Event> && detail::copyable<Event>())
            save_as<Event>(std::identity(), std::identity());
    }

    /// Lets saved games hold events that are not reflected themselves, as the reflected `Plain`.
    template <class Plain, class To, class From>
    void save_as(To to_plain, From from_plain) {
        saved_type_ = &component_type<Plain>();
        to_saved_ = [to_plain](const void* event, FunctionRef<void(const void*)> use) {
            const Plain& plain = to_plain(*static_cast<const Event*>(event));
            use(&plain);
        };
        add_loaded_ = [from_plain](Cursor& reader, const void* saved) {
            if (!reader.loaded) reader.loaded = std::make_shared<std::vector<Event>>();
            loaded_of(reader.loaded).push_back(from_plain(*static_cast<const Plain*>(saved)));
        };
    }

    void send(Event event) {
        if (events_.size() >= 2 * limit) drop_before(end_ - limit);
        events_.push_back(std::move(event));
        ++end_;
        if (effects_ && in_tick_ && has_readers() && !effects_->is_new(detail::digest_of_effect(events_.back())))
            mute_from(end_ - 1);
    }

private:
    template <class>
    friend class EventReader;

    void drop_oldest(std::size_t count) override {
        events_.erase(events_.begin(), events_.begin() + static_cast<std::ptrdiff_t>(count));
    }

    Restorer save_events() override {
        if constexpr (detail::copyable<Event>()) {
            return [this, events = events_, first = first_, end = end_] {
                events_ = events;
                first_ = first;
                end_ = end;
            };
        }
        return {};  // nothing can read them
    }

    std::shared_ptr<void> copy_unread(const Cursor& cursor) const override {
        const auto copies = std::make_shared<std::vector<Event>>();
        if constexpr (detail::copyable<Event>())
            each_unread(cursor, [&](const void* event) { copies->push_back(*static_cast<const Event*>(event)); });
        return copies;
    }

    static std::vector<Event>& loaded_of(const std::shared_ptr<void>& loaded) {
        return *static_cast<std::vector<Event>*>(loaded.get());
    }

    void each_unread(const Cursor& cursor, FunctionRef<void(const void*)> visit) const override {
        if (cursor.loaded) {
            for (const Event& event : loaded_of(cursor.loaded)) visit(&event);
        }
        for (std::uint64_t number = std::max(cursor.next, first_); number < end_; ++number) {
            const Event& event = events_[number - first_];
            if constexpr (requires { event.cosmetic(); }) {
                if (event.cosmetic()) continue;
            }
            visit(&event);
        }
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
        (events_->in_tick_ ? cursor_->read_in_ticks : cursor_->read_in_frames) = true;
        if (cursor_->loaded) [[unlikely]] {
            const std::shared_ptr<void> loaded = std::move(cursor_->loaded);
            for (const Event& event : Events<Event>::loaded_of(loaded)) visit(event);
        }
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
            if (!events_->muted_.empty() && !events_->in_tick_ && events_->is_muted(cursor_->next - 1)) continue;
            visit(event);
        }
    }

    void skip() { events_->skip(*cursor_); }

    /// How many events this reader has lost by falling more than the limit behind.
    std::uint64_t missed() const { return cursor_->missed; }

private:
    const Events<Event>* events_ = nullptr;
    std::shared_ptr<detail::EventStream::Cursor> cursor_;
};

}  // namespace tactus
