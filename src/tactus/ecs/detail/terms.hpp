#pragma once

#include <algorithm>

#include <tactus/ecs/detail/archetype.hpp>

namespace tactus {

/// Filters for a query. They go in `Query<...>`, or among the parameters of the function given to `each`.
template <class T>
struct With {};
template <class T>
struct Without {};
/// Only entities whose `T` was added, or handed out for writing, since this query last ran. In a tick its
/// value must differ too, reflected or not, where that can be told. For `Query<...>` alone.
template <class T>
struct Changed {};

class Commands;

namespace detail {

template <class... Ts>
struct TypeList {};

template <class Function>
struct Signature : Signature<decltype(&Function::operator())> {};
template <class Return, class... Ps, bool no_throw>
struct Signature<Return (*)(Ps...) noexcept(no_throw)> {
    using Parameters = TypeList<Ps...>;
};
template <class Return, class Class, class... Ps, bool no_throw>
struct Signature<Return (Class::*)(Ps...) noexcept(no_throw)> : Signature<Return (*)(Ps...)> {};
template <class Return, class Class, class... Ps, bool no_throw>
struct Signature<Return (Class::*)(Ps...) const noexcept(no_throw)> : Signature<Return (*)(Ps...)> {};

template <class Function>
using ParametersOf = typename Signature<std::decay_t<Function>>::Parameters;

enum class Presence { ignored, required, optional, excluded };

/// One term of a query, for the code that is not a template.
struct Condition {
    TypeIndex type;
    std::string_view (*name)();
    Presence presence;
    bool reads, writes, switchable;
};

template <class T, Presence wanted, bool reading>
struct TermOf {
    using Component = std::remove_const_t<T>;
    static constexpr Presence presence = wanted;
    static constexpr bool reads = reading, writes = reading && !std::is_const_v<T>;
    static_assert(!(writes && ReadOnly<Component>),
                  "this component is read-only: take it as const, and change it with World::add");

    static Condition condition() {
        return {type_index<Component>(), type_name<Component>, presence, reads, writes, Switchable<Component>};
    }
    static T* array(const Page& page) {
        const std::uint32_t offset = page.archetype->slot(type_index<Component>()).offset;
        return wanted == Presence::required || offset != 0 ? page.at<T>(offset) : nullptr;
    }
};

/// What a function's parameter asks of an entity. `cursor` runs once a page, and `at` once a row.
template <class Parameter>
struct Term : Term<const Parameter&> {};

template <class T>
struct Term<T&> : TermOf<T, Presence::required, true> {
    static T* cursor(const Page& page, Commands*) { return Term::array(page); }
    static T& at(T* array, std::size_t row) { return array[is_tag<T> ? 0 : row]; }
};

template <class T>
struct Term<T*> : TermOf<T, Presence::optional, true> {
    static T* cursor(const Page& page, Commands*) { return Term::array(page); }
    static T* at(T* array, std::size_t row) {
        if constexpr (Switchable<T>) {
            return array && reinterpret_cast<const RowMask*>(array)->test(static_cast<std::uint32_t>(row)) ? array
                                                                                                           : nullptr;
        }
        return array && !is_tag<T> ? array + row : array;
    }
};

template <class Filter, class T, Presence wanted, bool reading = false>
struct FilterTerm : TermOf<const T, wanted, reading> {
    static Filter cursor(const Page&, Commands*) { return {}; }
    static Filter at(Filter, std::size_t) { return {}; }
};
template <class T>
struct Term<With<T>> : FilterTerm<With<T>, T, Presence::required> {};
template <class T>
struct Term<Without<T>> : FilterTerm<Without<T>, T, Presence::excluded> {};
template <class T>
struct Term<Changed<T>> : FilterTerm<Changed<T>, T, Presence::required, true> {};

template <>
struct Term<Entity> : TermOf<Entity, Presence::ignored, false> {
    static const Entity* cursor(const Page& page, Commands*) { return page.entities(); }
    static Entity at(const Entity* entities, std::size_t row) { return entities[row]; }
};
template <>
struct Term<const Entity&> : Term<Entity> {};

template <>
struct Term<Commands&> : TermOf<Entity, Presence::ignored, false> {
    static Commands* cursor(const Page&, Commands* commands) { return commands; }
    static Commands& at(Commands* commands, std::size_t) { return *commands; }
};

/// A page that a query matches. `rows` is null when it matches every row.
struct Match {
    const Page& page;
    const RowMask* rows;
    Commands* commands;
    /// How many bytes on the next page's arrays lie, if they are worth fetching meanwhile, or 0.
    std::uintptr_t ahead = 0;
};

/// The processor's own prefetcher has to find its stride again in every page, which halves the speed of a simple
/// loop over more than the cache holds. Fetching the same rows of the next page makes up for that.
inline constexpr std::size_t prefetch_rows = 32;

template <class Cursor>
void prefetch([[maybe_unused]] Cursor cursor, [[maybe_unused]] std::size_t row, [[maybe_unused]] std::uintptr_t ahead) {
    using Element = std::remove_pointer_t<Cursor>;
    // Of a larger component, a loop may well want only a part.
    if constexpr (std::is_pointer_v<Cursor> && !std::is_same_v<Element, Commands>) {
        if constexpr (!is_tag<Element> && sizeof(Element) <= 64) {
            if (!cursor) return;
            const std::uintptr_t first = reinterpret_cast<std::uintptr_t>(cursor + row) + ahead;
            for (std::size_t byte = 0; byte < prefetch_rows * sizeof(Element); byte += 64) {
                __builtin_prefetch(reinterpret_cast<const void*>(first + byte));  // NOLINT(performance-no-int-to-ptr)
            }
        }
    }
}

template <class Function, class... Ps>
void run_rows(Function& function, const Match& match, TypeList<Ps...>) {
    [&](auto... cursors) {
        if (match.rows) return match.rows->each([&](std::size_t row) { function(Term<Ps>::at(cursors, row)...); });
        const std::size_t size = match.page.size, ahead = match.ahead, block = ahead != 0 ? prefetch_rows : size;
        for (std::size_t first = 0; first < size; first += block) {
            if (ahead != 0) (prefetch(cursors, first, ahead), ...);
            const std::size_t end = std::min(first + block, size);
            for (std::size_t row = first; row < end; ++row) function(Term<Ps>::at(cursors, row)...);
        }
    }(Term<Ps>::cursor(match.page, match.commands)...);
}

}  // namespace detail
}  // namespace tactus
